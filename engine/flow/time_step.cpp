#include "engine/flow/time_step.hpp"

#include <algorithm>
#include <cmath>

#include "engine/flow/scales.hpp"

namespace spillway {

double lattice_speed(const Scene& scene) {
    // A shedding wake makes sound, whose error in the forces has to fall with that of the grid.
    constexpr double fastest = 0.1, slowest = 0.05, cells_at_fastest = 20;
    const Body* body = inlet_side(scene.flow) ? first_body(scene) : nullptr;
    const double cells = body != nullptr ? frontal_size(scene, *body) / grid_of(scene).cell.x : cells_at_fastest;
    return scene.flow.lattice.speed.value_or(std::clamp(fastest * cells_at_fastest / cells, slowest, fastest));
}

double longest_time_step(const Scene& scene, double speed, double viscosity) {
    const double cell = grid_of(scene).cell.x;
    if (const auto step = scene.flow.lattice.time_step) return *step;
    if (const auto tau = scene.flow.lattice.relaxation_time)
        return (*tau - 0.5) * cell * cell / (3 * scene.flow.fluid.viscosity);
    double step = cell * cell / (6 * std::max(viscosity, scene.flow.heat.diffusivity.value_or(0)));
    if (speed <= 0) return step;
    step = std::min(step, lattice_speed(scene) * cell / speed);

    // Between walls, pressure only seeps along a channel, in a time of 12 viscosity (length / width / sound speed)².
    // That has to be well within the flow's own time, or the two ends carry different flows.
    const std::optional<Side> inlet = inlet_side(scene.flow);
    if (!inlet) return step;
    const auto is_wall = [&](Side side) { return scene.flow.edges[side].type == EdgeType::wall; };
    if (is_upright(*inlet) ? !is_wall(bottom) && !is_wall(top) : !is_wall(left) && !is_wall(right)) return step;
    const double width = glm::dot(scene.domain.size, along(*inlet)),
                 length = glm::dot(scene.domain.size, glm::abs(inward(*inlet)));
    const double allowed = std::min(length / speed, width * width / viscosity) / 2;
    return std::min(step, sound_speed * cell / (length / width * std::sqrt(12 * viscosity / allowed)));
}

double planned_time_step(const Scene& scene) {
    return longest_time_step(scene, std::max(imposed_speed(scene.flow), forced_speed(scene)),
                             scene.flow.fluid.viscosity);
}

double governed_time_step(double step, double ceiling, const FlowSurvey& flow, const Scene& scene) {
    // Flow past a cylinder peaks at about twice the stream's speed. Pressures scale with the square of the step.
    const double easy_speed = std::min(2 * lattice_speed(scene), 0.24);
    constexpr double easy_density = 0.2, tolerance = 1.25, most_growth = 1.5, most_shrinkage = 4;
    const double strain = std::max(flow.speed / easy_speed, std::sqrt(flow.density / easy_density));
    if (strain > tolerance)
        return std::min(step, std::max(step / std::min(strain, most_shrinkage), ceiling / most_shortening));
    const double allowed = std::min(ceiling, step / std::max(strain, 1 / most_growth));
    return allowed > tolerance * step ? allowed : step;
}

}  // namespace spillway
