#include "engine/spillage/upkeep.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "engine/flood/series.hpp"

namespace spillway {
namespace {

/// What a steady rate (m/s) gives in one step. It is rounded so that the steps add up to the right total.
double micrometres_in(std::int64_t step, double rate) {
    const double per_step = rate * spillage_step * micrometres_per_metre;
    return std::round(per_step * static_cast<double>(step + 1)) - std::round(per_step * static_cast<double>(step));
}

Micrometres checked(double micrometres) {
    if (micrometres <= deepest_water * micrometres_per_metre) return static_cast<Micrometres>(micrometres);
    throw std::runtime_error(
        "A source or an edge put more than 2000 m of water in a cell, which is the most it can hold.");
}

bool is_fed(const Opening& opening) {
    return opening.edge.type == ShoreType::level || opening.edge.type == ShoreType::inflow;
}

}  // namespace

Upkeep::Upkeep(Terrain& terrain, const FloodSettings& settings)
    : terrain_(&terrain),
      feeds_(terrain.land(), settings),
      infiltration_(soil_of(terrain, settings.soil).infiltration) {
    const Land& land = terrain.land();
    for (const auto& [cell, side] : rim_of(land, settings)) rim_.push_back(cell);
    std::sort(rim_.begin(), rim_.end());
    rim_.erase(std::unique(rim_.begin(), rim_.end()), rim_.end());
    is_needed_ = land.count() < land.grid().count() || !feeds_.springs.empty() || infiltration_.everywhere > 0 ||
                 !infiltration_.values.empty() || std::any_of(feeds_.openings.begin(), feeds_.openings.end(), is_fed);
}

Upkeep::Tally Upkeep::carry_out(SpillageSolver& solver, std::int64_t step) const {
    Tally tally;
    Band band;
    for (const CellRect& cells : bands_of(terrain_->land().grid())) {
        band.cells = cells;
        band.water.resize(cells.count());
        solver.get_water(cells, band.water);
        see_to(band, step, tally);
        solver.set_water(cells, band.water);
    }
    return tally;
}

void Upkeep::see_to(Band& band, std::int64_t step, Tally& tally) const {
    const Land& land = terrain_->land();
    const CellRect map = land.grid().all();
    for (const Cell cell : rim_) {  // as over the map's edge, half of the depth spills
        if (!band.holds(cell)) continue;
        Micrometres& depth = band.at(cell);
        tally.outflow += depth / 2;
        depth -= depth / 2;
    }
    for (const Spring& spring : feeds_.springs)
        add_flow(spring.cells, spring.source.flow, spring.source.scale, step, band, tally);
    for (const Opening& opening : feeds_.openings) {
        const Shore& edge = opening.edge;
        if (edge.type == ShoreType::inflow) add_flow(opening.cells, edge.flow, edge.scale, step, band, tally);
        if (edge.type == ShoreType::level)
            hold_level(opening, static_cast<double>(step + 1) * spillage_step, band, tally);
    }

    const bool has_voids = land.count() < map.count();
    const double usual_intake = micrometres_in(step, infiltration_.everywhere);
    for (int y = band.cells.y0; y < band.cells.y1; ++y) {
        std::int64_t stray_rain = 0, infiltrated = 0, stored = 0;
        for (int x = 0; x < map.x1; ++x) {
            Micrometres& depth = band.at({x, y});
            if (depth == 0) continue;
            if (has_voids && !land.holds({x, y})) stray_rain += std::exchange(depth, 0);
            const double intake = infiltration_.values.empty()
                                      ? usual_intake
                                      : micrometres_in(step, infiltration_.values[map.index(x, y)]);
            const auto taken = static_cast<Micrometres>(std::min<double>(depth, intake));
            infiltrated += taken;
            stored += depth -= taken;
            tally.deepest = std::max(tally.deepest, depth);
        }
        tally.stray_rain += stray_rain;
        tally.infiltrated += infiltrated;
        tally.stored += stored;
    }
}

void Upkeep::add_flow(std::span<const Cell> cells, const Series& flow, double scale, std::int64_t step, Band& band,
                      Tally& tally) const {
    const Grid& grid = terrain_->land().grid();
    const double start = static_cast<double>(step) * spillage_step;
    const double area = static_cast<double>(cells.size()) * grid.cell.x * grid.cell.y;
    const double each =
        micrometres_in(step, scale * mean_of(flow, start, start + spillage_step, interpolated_at) / area);
    for (const Cell cell : cells) {
        if (!band.holds(cell)) continue;
        Micrometres& depth = band.at(cell);
        depth = checked(depth + each);
        tally.inflow += static_cast<std::int64_t>(each);
    }
}

void Upkeep::hold_level(const Opening& opening, double time, Band& band, Tally& tally) const {
    const Land& land = terrain_->land();
    const double level = interpolated_at(opening.edge.level, time) - land.datum();
    const CellRect bounds = opening.bounds.within(band.cells);
    if (bounds.empty()) return;
    const std::vector<float> ground = terrain_->heights(bounds);
    for (const Cell cell : opening.cells) {
        if (!band.holds(cell)) continue;
        const double wanted = std::max(level - ground[bounds.index(cell.x, cell.y)], 0.0);
        Micrometres& depth = band.at(cell);
        const Micrometres change = checked(std::round(wanted * micrometres_per_metre)) - depth;
        (change > 0 ? tally.inflow : tally.outflow) += std::abs(change);
        depth += change;
    }
}

}  // namespace spillway
