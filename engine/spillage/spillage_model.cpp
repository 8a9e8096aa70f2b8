#include "engine/spillage/spillage_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "engine/core/archive.hpp"
#include "engine/core/errors.hpp"
#include "engine/flood/flood_type.hpp"
#include "engine/flood/idle_works.hpp"
#include "engine/ranks/solvers.hpp"
#include "kernels/spillage_tiles.hpp"

namespace spillway {
namespace {

// Steps are planned in batches, so that a GPU seldom waits for the host, but only until their rain fills a table.
constexpr int batch_steps = 256;
constexpr int batch_grain = 4;  // steps; whole passes on every back end
constexpr std::size_t batch_table_size = 1 << 21;

constexpr double pouring_rate = 60;  // metres of depth for each second that the brush is held

Micrometres in_micrometres(double depth) {
    return static_cast<Micrometres>(std::lround(std::clamp(depth, 0.0, deepest_water) * micrometres_per_metre));
}

double in_metres(Micrometres water) {
    return water / double{micrometres_per_metre};
}

SpillRules rules_of(const FloodSettings& settings) {
    return {settings.rounding, static_cast<float>(settings.stop_at_spill.value_or(SpillRules().calm))};
}

}  // namespace

SpillageModel::SpillageModel(const Scene& scene, const Backend& backend)
    : scene_(scene),
      settings_(on_grid(scene.flood, scene.domain.place())),
      grid_(grid_of(scene)),
      rules_(rules_of(settings_)),
      terrain_(Land(scene), settings_.works, backend.threads),
      weather_(grid_, settings_),
      upkeep_(terrain_, settings_),
      landmarks_(landmarks_of(scene, settings_)),
      idle_warnings_(warn_of_idle_works(terrain_, settings_)),
      solver_(make_spillage_solver(grid_.all(), backend)) {
    const StartingWater first(terrain_, settings_.first_water);
    for (const CellRect& band : bands_of(grid_)) fill(band, first);
    ledger_.stored = ledger_.initial;
    set_probes(placed(scene.probes));
}

std::vector<float> SpillageModel::ground_of(const CellRect& cells) {
    std::vector<float> ground = terrain_.heights(cells);
    // No surface is higher or lower than NaN, so such a cell neither gives nor takes: it is a wall.
    for (const Side side : sides) {
        if (settings_.edges[side].type == ShoreType::open) continue;
        const CellRect wall = beyond(grid_.all(), side).within(cells);
        for (int y = wall.y0; y < wall.y1; ++y) {
            for (int x = wall.x0; x < wall.x1; ++x) ground[cells.index(x, y)] = std::nanf("");
        }
    }
    return ground;
}

std::vector<float> SpillageModel::lay_ground(const CellRect& cells) {
    const CellRect with_ring = cells.grown(1);
    std::vector<float> ground = ground_of(with_ring);
    solver_->set_ground(with_ring, ground);
    return ground;
}

void SpillageModel::fill(const CellRect& cells, const StartingWater& first) {
    const CellRect with_ring = cells.grown(1);
    const std::vector<float> ground = lay_ground(cells);
    if (settings_.first_water == FirstWater()) return;

    std::vector<Micrometres> water(cells.count());
    for (int y = cells.y0; y < cells.y1; ++y) {
        for (int x = cells.x0; x < cells.x1; ++x) {
            const double depth = first.depth_at(grid_.all().index(x, y), ground[with_ring.index(x, y)]);
            if (depth > deepest_water) {
                throw SettingError(
                    "terrain.initial_level",
                    fmt::format("it puts {:.0f} m of water in a cell, which holds {} m", depth, deepest_water));
            }
            const Micrometres cell = water[cells.index(x, y)] = in_micrometres(depth);
            ledger_.initial += cell;
            ledger_.deepest = std::max(ledger_.deepest, cell);
        }
    }
    solver_->set_water(cells, water);
}

MemoryNeed SpillageModel::memory_need(const Scene& scene) {
    const Grid grid = grid_of(scene);
    const auto table_size = [&](double radius) {
        const Vec2 cells = glm::min(2 * radius / grid.cell, Vec2(grid.nx, grid.ny));
        return cells.x + cells.y + 3 * column_group;
    };
    double step_table = static_cast<double>(scene.flood.front.clouds) * table_size(scene.flood.front.radius);
    for (const Cloud& cloud : scene.flood.clouds) step_table += table_size(cloud.radius);
    const double tables = 2 * (batch_table_size + batch_grain * step_table) * sizeof(float);  // with room to grow
    constexpr double cell_bytes = sizeof(float) + 2 * sizeof(Micrometres);
    constexpr double band_bytes = 32e6;
    const bool is_stored = scene.domain.site || scene.flood.relief.preset > Preset::low_dam;
    const double host_bytes =
        is_stored ? 3 * sizeof(float) : 0;  // a cell: the land, the soil, and water for the upkeep
    return {cell_bytes * static_cast<double>(stored_cells(grid.all()).count()) + tables,
            band_bytes + host_bytes * static_cast<double>(grid.count())};
}

void SpillageModel::advance(Span span, Sampler* sampler) {
    if (!overflow_.empty()) throw std::runtime_error(overflow_);
    const std::int64_t first = steps_;
    while (steps_ - first < span.steps && !has_reached(time(), span.until) && !has_ended()) {
        if (upkeep_.is_needed() || has_breach_to_come()) {
            take_steps(1, nullptr);
            keep_up(sampler);
            continue;
        }
        std::int64_t batch = 1;
        while (batch < std::min<std::int64_t>(batch_steps, span.steps - (steps_ - first)) &&
               !has_reached(time() + static_cast<double>(batch) * spillage_step, span.until)) {
            ++batch;
        }
        take_steps(batch, sampler);
    }
}

void SpillageModel::take_steps(std::int64_t most, Sampler* sampler) {
    RainPlan plan;
    Weather ahead = weather_;
    while (std::ssize(plan.steps) < most &&
           (plan.table_size() < batch_table_size || plan.steps.size() % batch_grain != 0)) {
        ahead.plan_step(plan);
    }
    const SpillRecord record = solver_->advance(plan, rules_);
    if (record.tallies.size() == plan.steps.size()) {
        weather_ = std::move(ahead);
    } else {
        RainPlan taken;
        while (taken.steps.size() < record.tallies.size()) weather_.plan_step(taken);
    }

    for (std::size_t step = 0; step < record.tallies.size(); ++step) {
        enter(plan.steps[step], record.tallies[step]);
        if (sampler == nullptr || !sampler->wants(time(), spillage_step)) continue;
        const auto depths = std::span(record.gauge_depths).subspan(step * probes_.size(), probes_.size());
        sampler->offer(time(), values_of(readings_with(depths)));
    }
}

bool SpillageModel::has_breach_to_come() const {
    const std::vector<Strip>& breaches = settings_.works.breaches;
    return std::any_of(breaches.begin(), breaches.end(), [&](const Strip& breach) { return breach.time > time(); });
}

void SpillageModel::keep_up(Sampler* sampler) {
    if (upkeep_.is_needed()) {
        const Upkeep::Tally tally = upkeep_.carry_out(*solver_, steps_ - 1);
        ledger_.rain -= tally.stray_rain;
        ledger_.poured += tally.inflow;
        ledger_.outflow += tally.outflow;
        ledger_.infiltrated += tally.infiltrated;
        ledger_.stored = tally.stored;
        ledger_.deepest = tally.deepest;
    }
    open_breaches();
    if (sampler != nullptr && sampler->wants(time(), spillage_step)) sampler->offer(time(), values_of(readings()));
}

void SpillageModel::enter(const StepRain& rain, const SpillTally& tally) {
    WaterLedger next = ledger_;
    next.rain += WaterSum{rain.everywhere} * grid_.count() + tally.cloud_rain;
    next.outflow += tally.outflow;
    next.stored = tally.stored;
    next.deepest = tally.deepest;
    next.last_spill = tally.largest_spill;
    if (tally.largest_spill > next.record_spill) {
        next.record_spill = tally.largest_spill;
        next.record_step = steps_;
    }
    // A cell that overflows loses 2^32 micrometres at a stroke, which the published rounding cannot come near.
    if (next.error() - ledger_.error() > std::numeric_limits<Micrometres>::max()) {
        overflow_ =
            fmt::format("In minute {} the water in a cell passed 2147 m, which is the most it can hold. Use less rain.",
                        steps_ + 1);
        throw std::runtime_error(overflow_);
    }
    ledger_ = next;
    deepest_is_stale_ = false;
    ++steps_;
}

bool SpillageModel::apply(const Scene& scene) {
    const auto is_walled_alike = [](const Shore& a, const Shore& b) { return a.type == b.type; };
    const auto& edges = scene.flood.edges;
    if (!start_alike(scene, scene_) ||
        !std::equal(edges.begin(), edges.end(), settings_.edges.begin(), is_walled_alike))
        return false;
    FloodSettings settings = on_grid(scene.flood, scene.domain.place());
    const bool same_upkeep =
        settings.sources == settings_.sources && settings.edges == settings_.edges && settings.soil == settings_.soil;
    auto upkeep = same_upkeep ? std::nullopt : std::optional(Upkeep(terrain_, settings));
    std::vector<PlacedProbe> probes = placed(scene.probes);
    for (const CellRect& cells : terrain_.set_works(settings.works, time()))
        lay_ground(cells);  // the last that can refuse

    if (upkeep) upkeep_ = std::move(*upkeep);
    set_probes(std::move(probes));
    rules_ = rules_of(settings);
    if (steps_ == 0) {
        weather_ = Weather(grid_, settings);
    } else {
        weather_.change(settings);
    }
    if (!idle_warnings_.empty()) idle_warnings_ = warn_of_idle_works(terrain_, settings);
    landmarks_ = landmarks_of(scene, settings);
    settings_ = std::move(settings);
    scene_ = scene;
    return true;
}

std::vector<SpillageModel::PlacedProbe> SpillageModel::placed(const std::vector<Probe>& probes) const {
    const Land& land = terrain_.land();
    std::vector<PlacedProbe> result;
    for (const Probe& probe : probes) {
        const Cell at = land.cell_at(land.place().to_grid(probe.at), fmt::format("probe.{}.at", probe.name));
        result.push_back({probe.name, {at.x, at.y, at.x + 1, at.y + 1}});
    }
    return result;
}

void SpillageModel::set_probes(std::vector<PlacedProbe> probes) {
    probes_ = std::move(probes);
    std::vector<Gauge> gauges;
    for (PlacedProbe& probe : probes_) {
        gauges.push_back({probe.cell.x0, probe.cell.y0, static_cast<int>(gauges.size())});
        probe.ground = terrain_.land().datum() + terrain_.heights(probe.cell).front();
    }
    solver_->set_gauges(gauges);
}

void SpillageModel::keep_state(Archive& archive) {
    ledger();
    for (WaterSum* sum : {&ledger_.initial, &ledger_.rain, &ledger_.infiltrated, &ledger_.poured, &ledger_.outflow,
                          &ledger_.drained, &ledger_.stored}) {
        auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(*sum);
        archive(halves);
        *sum = std::bit_cast<WaterSum>(halves);
    }
    archive(ledger_.deepest, ledger_.last_spill, ledger_.record_spill, ledger_.record_step, steps_, weather_);
    if (archive.is_reading()) open_breaches();
    for (const CellRect& band : bands_of(grid_)) {
        std::vector<Micrometres> depths = water(band);
        // Row by row, so that the format does not depend on the bands.
        for (int y = band.y0; y < band.y1; ++y)
            archive.exactly(std::span(depths).subspan(band.index(0, y), band.width()));
        if (archive.is_reading()) solver_->set_water(band, depths);
    }
}

void SpillageModel::open_breaches() {
    if (settings_.works.breaches.empty()) return;
    for (const CellRect& cells : terrain_.set_works(settings_.works, time())) lay_ground(cells);
    set_probes(probes_);
}

void SpillageModel::act(const Action& action) {
    if (action.brush != pouring_brush) return;
    const Footprint footprint(grid_, action.stroke.path, action.stroke.radius);
    std::vector<CellRect> blocks;
    footprint.add_blocks(blocks);
    const bool has_voids = terrain_.land().count() < grid_.count();
    const Micrometres brim = in_micrometres(deepest_water);
    for (const CellRect& cells : merged_blocks(std::move(blocks))) {
        const std::vector<float> strengths = footprint.strengths(cells);
        std::vector<Micrometres> depths = water(cells);
        for (std::size_t i = 0; i < depths.size(); ++i) {
            const int column = static_cast<int>(i % cells.width()), row = static_cast<int>(i / cells.width());
            if (has_voids && !terrain_.land().holds({cells.x0 + column, cells.y0 + row})) continue;
            const Micrometres amount = in_micrometres(pouring_rate * action.held * strengths[i]);
            const Micrometres change = action.stroke.inverse ? -std::min(amount, depths[i])
                                                             : std::clamp(brim - std::max(depths[i], 0), 0, amount);
            deepest_is_stale_ = deepest_is_stale_ || (change < 0 && depths[i] == ledger_.deepest);
            depths[i] += change;
            (change < 0 ? ledger_.outflow : ledger_.poured) += std::abs(change);
            ledger_.drained += std::max(-change, 0);
            ledger_.stored += change;
            ledger_.deepest = std::max(ledger_.deepest, depths[i]);
        }
        solver_->set_water(cells, depths);
    }
}

const WaterLedger& SpillageModel::ledger() {
    if (std::exchange(deepest_is_stale_, false)) {
        ledger_.deepest = 0;
        for (const CellRect& band : bands_of(grid_)) {
            for (const Micrometres cell : water(band)) ledger_.deepest = std::max(ledger_.deepest, cell);
        }
    }
    return ledger_;
}

std::vector<Micrometres> SpillageModel::water(const CellRect& cells) {
    std::vector<Micrometres> result(cells.count());
    solver_->get_water(cells, result);
    return result;
}

CloseUp SpillageModel::close_up(const CellRect& wanted) {
    const CellRect cells = wanted.within(grid_.all()), with_ring = cells.grown(1), wet = with_ring.within(grid_.all());
    if (cells.empty()) return {};
    const std::vector<float> ground = ground_of(with_ring);
    const std::vector<Micrometres> depths = water(wet);
    const auto column_at = [&](Cell cell) {
        return SpillColumn{ground[with_ring.index(cell.x, cell.y)],
                           wet.contains(cell.x, cell.y) ? depths[wet.index(cell.x, cell.y)] : 0};
    };
    const auto level_of = [&](SpillColumn column) {
        return terrain_.land().datum() + column.ground + in_metres(column.water);
    };
    CloseUp found{.cells = cells};
    for (int y = cells.y0; y < cells.y1; ++y) {
        for (int x = cells.x0; x < cells.x1; ++x) {
            const SpillColumn own = column_at({x, y});
            std::array<SpillColumn, 4> neighbours;
            for (const Side side : sides) neighbours[side] = column_at(Cell{x, y}.beside(side));
            const std::array<Micrometres, 4> shares = spill_shares(own, neighbours);
            CellSpill& spill = found.spills.emplace_back(CellSpill{level_of(own), in_metres(own.water)});
            for (const Side side : sides) {
                spill.differences[side] = spill.level - level_of(neighbours[side]);
                spill.shares[side] = in_metres(shares[side]);
            }
        }
    }
    return found;
}

void SpillageModel::write_field(std::size_t /*field*/, const FieldTarget& target) {
    solver_->write_depth(target);
}

double SpillageModel::field_range(std::size_t /*field*/) const {
    constexpr double lake_depth = 20;  // m; about where the presets' hollows overflow
    return std::max(lake_depth, settings_.first_water.depth.number);
}

double SpillageModel::volume_of(WaterSum water) const {
    return static_cast<double>(water) / micrometres_per_metre * grid_.cell.x * grid_.cell.y;
}

std::vector<Reading> SpillageModel::readings_with(std::span<const Micrometres> probe_depths) const {
    std::vector<Reading> readings{
        {"water.rain", volume_of(ledger_.rain), "m³"},
        {"water.inflow", volume_of(ledger_.poured), "m³"},
        {"water.outflow", volume_of(ledger_.outflow), "m³"},
        {"water.infiltrated", volume_of(ledger_.infiltrated), "m³"},
        {"water.stored", volume_of(ledger_.stored), "m³"},
        {"water.error", volume_of(ledger_.error()), "m³"},
        {"water.deepest", in_metres(ledger_.deepest), "m"},
        {"spill.largest", ledger_.last_spill, "m"},
        {"spill.record", ledger_.record_spill, "m"},
        {"spill.record_time", static_cast<double>(ledger_.record_step) * spillage_step, "s"},
    };
    for (std::size_t i = 0; i < probes_.size(); ++i) {
        const double depth = in_metres(probe_depths[i]);
        readings.push_back({probes_[i].name + ".depth", depth, "m"});
        readings.push_back({probes_[i].name + ".level", probes_[i].ground + depth, "m"});
    }
    return readings;
}

std::vector<Reading> SpillageModel::readings() {
    ledger();
    std::vector<Micrometres> depths;
    for (const PlacedProbe& probe : probes_) depths.push_back(water(probe.cell).front());
    return readings_with(depths);
}

std::vector<Reading> SpillageModel::headlines() {
    const WaterLedger& now = ledger();
    std::vector<Reading> lines;
    if (now.initial > 0) lines.push_back({"At the start", volume_of(now.initial), "m³"});
    lines.push_back({"Rain so far", volume_of(now.rain), "m³"});
    if (now.poured > 0) lines.push_back({"Flowed in", volume_of(now.poured), "m³"});
    lines.push_back({"On the land", volume_of(now.stored), "m³"});
    lines.push_back({"Run off", volume_of(now.outflow - now.drained), "m³"});
    if (now.infiltrated > 0) lines.push_back({"Soaked in", volume_of(now.infiltrated), "m³"});
    if (now.drained > 0) lines.push_back({"Drained", volume_of(now.drained), "m³"});
    lines.push_back({"Balance error", volume_of(now.error()), "m³"});
    lines.push_back({"Deepest water", in_metres(now.deepest), "m"});
    return lines;
}

Status SpillageModel::status() const {
    Status status{.steps = steps_,
                  .time = time(),
                  .time_step = spillage_step,
                  .ended = has_ended(),
                  .warnings = terrain_.land().warnings(),
                  .clouds = weather_.markers(),
                  .landmarks = landmarks_};
    status.warnings.insert(status.warnings.end(), idle_warnings_.begin(), idle_warnings_.end());
    if (!overflow_.empty()) status.warnings.push_back(overflow_);
    return status;
}

}  // namespace spillway
