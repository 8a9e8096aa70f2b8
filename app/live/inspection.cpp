#include "app/live/inspection.hpp"

#include <algorithm>

#include "engine/batch/runner.hpp"

namespace spillway {
namespace {

/// In the cell that holds a point. NaN in a body, outside the domain, and where the field is undefined.
double value_at(Model& model, const Scene& scene, std::size_t field, Vec2 point) {
    const Grid grid = grid_of(scene);
    const Cell cell = grid.cell_at(point);
    if (glm::distance(glm::clamp(point, Vec2(0), grid.extent()), point) > grid.cell.x / 2) return std::nan("");
    Texel texel{};
    model.write_field(field, {.region = {cell.x, cell.y, cell.x + 1, cell.y + 1}, .texels = &texel});
    const bool is_solid = type_of(scene).fields()[field].backdrop == Backdrop::bodies && texel.backdrop < 0;
    return is_solid || !(texel.backdrop < no_value) || texel.value <= -no_value ? std::nan("") : texel.value;
}

Transect transect_of(Model& model, const Scene& scene, std::string name, Vec2 from, Vec2 to) {
    constexpr double most_points = 200;
    const int pieces = static_cast<int>(std::clamp(glm::length((to - from) / grid_of(scene).cell), 1.0, most_points));
    Transect transect{std::move(name)};
    for (int i = 0; i <= pieces; ++i) {
        const Vec2 point = glm::mix(from, to, static_cast<double>(i) / pieces);
        transect.points.emplace_back(glm::distance(from, point), value_at(model, scene, scene.view.field, point));
    }
    return transect;
}

/// With a margin for what streams in. None if they are too many to draw, as just after a change of grid.
CellRect cells_around(const Grid& grid, const std::array<Vec2, 2>& corners) {
    constexpr std::size_t most_cells = 1 << 15;
    const Cell low = grid.cell_at(corners[0]), high = grid.cell_at(corners[1]);
    const CellRect cells = CellRect{low.x, low.y, high.x + 1, high.y + 1}.grown(2);
    return cells.count() <= most_cells ? cells : CellRect();
}

}  // namespace

Inspection inspect(Model& model, const Scene& scene, const Inquiry& inquiry, bool has_diverged) {
    const Grid grid = grid_of(scene);
    Inspection found{.grid = grid,
                     .inquiry = inquiry,
                     .field = type_of(scene).fields()[scene.view.field].name,
                     .status = model.status(),
                     .has_diverged = has_diverged};
    if (inquiry.close_up) found.close_up = model.close_up(cells_around(grid, *inquiry.close_up));
    if (inquiry.selected) {
        const Cell cell = grid.cell_at(*inquiry.selected);
        found.selected = model.close_up({cell.x, cell.y, cell.x + 1, cell.y + 1});
    }
    if (inquiry.findings && !has_diverged) found.findings = final_findings(model);
    const auto fields = type_of(scene).fields_for(scene);
    for (std::size_t i = 0; i < fields.size() && inquiry.point; ++i) {
        const double value = value_at(model, scene, i, *inquiry.point);
        if (!std::isnan(value)) found.at_point.push_back({std::string(fields[i].label), value, fields[i].unit});
    }
    if (!inquiry.profiles) return found;
    const Georeference place = scene.domain.place();
    const auto add = [&](const auto& lines) {
        for (const auto& line : lines)
            found.transects.push_back(
                transect_of(model, scene, line.name, place.to_grid(line.from), place.to_grid(line.to)));
    };
    add(scene.flow.lines);
    add(scene.flood.sections);
    return found;
}

}  // namespace spillway
