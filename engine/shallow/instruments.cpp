#include "engine/shallow/instruments.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/archive.hpp"
#include "engine/flood/footprint.hpp"
#include "engine/flood/works.hpp"
#include "engine/geometry/cover.hpp"

namespace spillway {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
constexpr float standing_water = 0.05F;  // m; less is rain running off the levee or the hill that it ends in
constexpr float overflow = 0.02F;        // m on the crest; less is rain

/// As pieces of rows.
std::vector<CellRect> runs_along(const Grid& grid, std::span<const Vec2> path, double radius) {
    std::vector<CellRect> runs;
    for_each_cell_along(grid, grid.all(), path, radius, [&](int x, int y, double) {
        if (runs.empty() || runs.back().y0 != y || runs.back().x1 != x) runs.push_back({x, y, x, y + 1});
        ++runs.back().x1;
    });
    return runs;
}

/// Those in the domain, once each, and row by row.
std::vector<Cell> cells_in(std::vector<CellRect> runs, const Land& land) {
    std::vector<Cell> cells;
    for (const CellRect& run : merged_blocks(std::move(runs))) {
        for (Cell cell{run.x0, run.y0}; cell.x < run.x1; ++cell.x) {
            if (land.holds(cell)) cells.push_back(cell);
        }
    }
    return cells;
}

}  // namespace

Instruments::Instruments(const Land& land, const Scene& scene, const FloodSettings& settings, const Feeds& feeds,
                         std::span<const std::pair<Cell, Side>> rim)
    : datum_(land.datum()) {
    for (const Probe& probe : scene.probes) {
        gauges_.push_back({probe.name, cells_.size(), cells_.size() + 1});
        cells_.push_back(land.cell_at(land.place().to_grid(probe.at), fmt::format("probe.{}.at", probe.name)));
    }
    for (const Strip& levee : settings.works.levees) add_levee(land, levee);
    marks_.resize(cells_.size());

    for (const Side side : sides) {
        discharges_.push_back({fmt::format("{}.outflow", side_names[side]), faces_.size(), faces_.size()});
        for (const Cell cell : feeds.openings[side].cells) add_face(cell, side, 1);
    }
    if (land.count() < land.grid().count()) {
        discharges_.push_back({"nodata.outflow", faces_.size(), faces_.size()});
        for (const auto& [cell, side] : rim) add_face(cell, side, 1);
    }
    for (const Section& line : settings.sections) add_line(land, line);
}

void Instruments::add_face(Cell cell, Side side, float sign) {
    faces_.push_back({cell, side});
    signs_.push_back(sign);
    ++discharges_.back().end;
}

/// Watches its own cells and those on its flanks.
void Instruments::add_levee(const Land& land, const Strip& levee) {
    std::vector<CellRect> runs;
    for (const auto& [x0, y0, x1, y1] : runs_along(land.grid(), levee.path, levee.width / 2))
        runs.insert(runs.end(), {{x0, y0 - 1, x1, y0}, {x0 - 1, y0, x1 + 1, y1}, {x0, y1, x1, y1 + 1}});
    const std::vector<Cell> flanks = cells_in(std::move(runs), land);
    levees_.push_back({levee.name, cells_.size(), cells_.size() + flanks.size(), levee_work(land, levee).first_level});
    cells_.insert(cells_.end(), flanks.begin(), flanks.end());
}

/// Sums the faces between cells whose centres lie on either side of the line, which is exactly what crosses it.
void Instruments::add_line(const Land& land, const Section& line) {
    const Grid& grid = land.grid();
    const Vec2 along = line.to - line.from;
    const auto leftness = [&](Cell cell) { return cross(along, grid.centre(cell.x, cell.y) - line.from); };
    discharges_.push_back({line.name + ".discharge", faces_.size(), faces_.size()});
    for (const Cell cell : cells_in(runs_along(grid, std::array{line.from, line.to}, glm::length(grid.cell)), land)) {
        for (const Side side : sides) {
            const Cell next = cell.beside(side);
            const double here = leftness(cell), there = leftness(next);
            const bool is_left = here > 0;
            if (is_left == (there > 0) || (!is_left && land.holds(next))) continue;
            const Vec2 crossing =
                glm::mix(grid.centre(cell.x, cell.y), grid.centre(next.x, next.y), here / (here - there));
            const double share = glm::dot(crossing - line.from, along) / glm::dot(along, along);
            if (share > -1e-9 && share < 1 + 1e-9) add_face(cell, side, is_left ? 1 : -1);
        }
    }
}

void Instruments::take_over(const Instruments& earlier) {
    const auto keep_marks = [&](const Part& part, const std::vector<Part>& old_parts) {
        const auto cells = std::span(cells_).subspan(part.first, part.end - part.first);
        for (const Part& old : old_parts) {
            const auto old_cells = std::span(earlier.cells_).subspan(old.first, old.end - old.first);
            if (!std::equal(cells.begin(), cells.end(), old_cells.begin(), old_cells.end())) continue;
            std::copy_n(earlier.marks_.data() + old.first, cells.size(), marks_.data() + part.first);
            return true;
        }
        return false;
    };
    for (const Part& gauge : gauges_) keep_marks(gauge, earlier.gauges_);
    for (const Part& levee : levees_) {
        if (!keep_marks(levee, earlier.levees_))
            std::fill(marks_.data() + levee.first, marks_.data() + levee.end, Mark{std::nanf("")});
    }
}

void Instruments::Mark::note(const shallow::CellReading& cell, float least) {
    const float depth = cell.peak_depth > peak_depth ? cell.peak_depth : cell.depth;
    if (depth >= least) level = std::max(level, double{cell.ground} + depth);
    peak_depth = cell.peak_depth;
}

/// Until water stands against it, the margin is that to its lowest foot.
double Instruments::freeboard(const Part& levee, const shallow::Survey& survey) {
    double highest = -std::numeric_limits<double>::infinity(), foot = levee.crest;
    for (std::size_t i = levee.first; i < levee.end; ++i) {
        const shallow::CellReading& cell = survey.cells[i];
        marks_[i].note(cell, cell.ground == levee.crest ? overflow : standing_water);
        if (cell.ground > levee.crest) continue;
        highest = std::max(highest, marks_[i].level);
        foot = std::min<double>(foot, cell.ground);
    }
    return foot < levee.crest ? levee.crest - std::max(highest, foot) : undefined;
}

std::vector<Reading> Instruments::read(const shallow::Survey& survey) {
    std::vector<Reading> readings;
    for (const Part& part : discharges_) {
        double sum = 0;
        for (std::size_t i = part.first; i < part.end; ++i) sum += signs_[i] * survey.faces[i];
        readings.push_back({part.name, sum, "m³/s"});
    }
    for (const Part& levee : levees_) readings.push_back({levee.name + ".freeboard", freeboard(levee, survey), "m"});
    for (const Part& gauge : gauges_) {
        const shallow::CellReading& cell = survey.cells[gauge.first];
        marks_[gauge.first].note(cell, 0);
        readings.insert(readings.end(), {{gauge.name + ".depth", cell.depth, "m"},
                                         {gauge.name + ".level", datum_ + cell.ground + cell.depth, "m"},
                                         {gauge.name + ".speed", std::hypot(cell.velocity_x, cell.velocity_y), "m/s"},
                                         {gauge.name + ".peak_depth", cell.peak_depth, "m"},
                                         {gauge.name + ".peak_level", datum_ + marks_[gauge.first].level, "m"},
                                         {gauge.name + ".arrival", cell.arrival < 0 ? undefined : cell.arrival, "s"}});
    }
    return readings;
}

void Instruments::keep(Archive& archive) {
    archive.expect(marks_.size());
    for (Mark& mark : marks_) archive(mark.peak_depth, mark.level);
}

}  // namespace spillway
