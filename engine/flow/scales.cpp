#include "engine/flow/scales.hpp"

#include <algorithm>
#include <cmath>

#include "engine/core/round_numbers.hpp"
#include "engine/flow/frame.hpp"

namespace spillway {
namespace {

double fastest_edge(const FlowSettings& flow, EdgeType type) {
    double speed = 0;
    for (const Edge& edge : flow.edges) {
        if (edge.type == type) speed = std::max(speed, std::abs(edge.speed.value_or(0)));
    }
    return speed;
}

/// Bodies wrap round periodic edges, and so lose nothing there.
Vec2 exposed_size(const Scene& scene, const Body& body) {
    const Box box = bounds(body.shape);
    const Vec2 whole = body.shape.kind == ShapeKind::circle ? Vec2(2 * body.shape.radius) : box.high - box.low;
    Vec2 size = glm::min(whole, scene.domain.size);
    for (const int axis : {0, 1}) {
        if (scene.flow.edges[axis == 0 ? left : bottom].type == EdgeType::periodic) continue;
        const double outside = std::max(0.0, -box.low[axis]) + std::max(0.0, box.high[axis] - scene.domain.size[axis]);
        size[axis] = std::max(0.0, whole[axis] - outside);
    }
    return size.x > 0 && size.y > 0 ? size : Vec2(0);
}

/// Free fall over `run`, unless viscosity holds the fluid back as it would between walls `width` apart.
double speed_from(double acceleration, double run, double width, double viscosity) {
    return std::min(std::sqrt(acceleration * run), acceleration * width * width / (8 * viscosity));
}

double pushed_speed(const Scene& scene, Vec2 force) {
    const FlowSettings& flow = scene.flow;
    const Vec2 size = scene.domain.size;
    const double longer = std::max(size.x, size.y), shorter = std::min(size.x, size.y);
    const auto across = [](Vec2 way, Vec2 area) { return std::abs(way.x) >= std::abs(way.y) ? area.y : area.x; };
    double speed = speed_from(glm::length(force), longer, across(force, size), flow.fluid.viscosity);
    for (const Pump& pump : flow.pumps) {
        const double push = glm::length(pump.force),
                     run = push > 0 ? glm::dot(glm::abs(pump.force), glm::min(pump.size, size)) / push : 0;
        // Its jet spreads, so viscosity holds it back as over a width between its own and the domain's.
        const double width = push > 0 ? across(pump.force, glm::min(pump.size, size)) : 0;
        speed = std::max(speed, speed_from(push, run, std::sqrt(width * shorter), flow.fluid.viscosity));
    }
    return speed;
}

double greatest_buoyancy(const FlowSettings& flow) {
    const auto [coldest, hottest] = temperature_span(flow);
    return std::abs(buoyancy(flow)) * (hottest - coldest);
}

Range joined(Range range, double value) {
    return {std::min(range.low, value), std::max(range.high, value)};
}

/// Empty, with its ends the wrong way round, if nothing is held.
Range span_of_held(const FlowSettings& flow) {
    Range span{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
    for (const Side side : sides) {
        if (const auto held = held_temperature(flow, side)) span = joined(span, *held);
    }
    for (const Body& body : flow.bodies) {
        if (body.temperature) span = joined(span, *body.temperature);
    }
    return span;
}

double across_inflow(const FlowSettings& flow, Vec2 size) {
    return is_upright(inlet_side(flow).value_or(left)) ? size.y : size.x;
}

}  // namespace

std::optional<Side> inlet_side(const FlowSettings& flow) {
    std::optional<Side> fastest;
    for (const Side side : sides) {
        if (flow.edges[side].type != EdgeType::inlet) continue;
        if (!fastest || flow.edges[side].speed > flow.edges[*fastest].speed) fastest = side;
    }
    return fastest;
}

double driving_speed(const FlowSettings& flow) {
    const double inflow = fastest_edge(flow, EdgeType::inlet);
    return inflow > 0 ? inflow : imposed_speed(flow);
}

double imposed_speed(const FlowSettings& flow) {
    double initial = 0;
    if (flow.initial.type == InitialFlow::uniform) initial = glm::length(flow.initial.velocity);
    if (flow.initial.type == InitialFlow::vortices) initial = flow.initial.speed;
    return std::max(
        {fastest_edge(flow, EdgeType::inlet), fastest_edge(flow, EdgeType::wall), spin_speed(flow), initial});
}

double spin_speed(const FlowSettings& flow) {
    double speed = 0;
    for (const Body& body : flow.bodies) speed = std::max(speed, std::abs(body.spin) * body.shape.radius);
    return speed;
}

bool is_forced(const FlowSettings& flow) {
    return flow.fluid.force != Vec2(0) || !flow.pumps.empty() || buoyancy(flow) != 0;
}

double buoyancy(const FlowSettings& flow) {
    return flow.heat.expansion.value_or(0) * flow.heat.gravity.value_or(0);
}

double greatest_force(const Scene& scene) {
    double pumped = 0;
    for (const Pump& pump : scene.flow.pumps) pumped = std::max(pumped, glm::length(pump.force));
    return glm::length(scene.flow.fluid.force) + pumped + greatest_buoyancy(scene.flow);
}

double forced_speed(const Scene& scene) {
    // Even a plume reaches only about half the speed of free fall.
    return std::max(pushed_speed(scene, scene.flow.fluid.force),
                    std::sqrt(greatest_buoyancy(scene.flow) * scene.domain.size.y) / 2);
}

double typical_speed(const Scene& scene) {
    // Convection in a box peaks at about a quarter of the speed of free fall, and creeps at 1/270 of a H² / viscosity.
    const Vec2 size = scene.domain.size;
    const double convection =
        speed_from(greatest_buoyancy(scene.flow) / 8, size.y, std::min(size.x, size.y) / 2, scene.flow.fluid.viscosity);
    return std::max(
        {driving_speed(scene.flow), pushed_speed(scene, scene.flow.fluid.force * driven_axes(scene.flow)), convection});
}

std::optional<double> held_temperature(const FlowSettings& flow, Side side) {
    const Edge& edge = flow.edges[side];
    return edge.type == EdgeType::inlet && !edge.temperature ? flow.heat.initial : edge.temperature;
}

Range temperature_span(const FlowSettings& flow) {
    return joined(span_of_held(flow), flow.heat.initial.value_or(0));
}

double prevailing_temperature(const FlowSettings& flow) {
    if (const auto inlet = inlet_side(flow)) return held_temperature(flow, *inlet).value_or(0);
    const Range held = span_of_held(flow);
    return held.low < held.high ? (held.low + held.high) / 2 : flow.heat.initial.value_or(0);
}

Range held_span(const FlowSettings& flow) {
    const Range held = span_of_held(flow);
    return held.low < held.high ? held : temperature_span(flow);
}

const Body* first_body(const Scene& scene) {
    for (const Body& body : scene.flow.bodies) {
        if (!body.erase && exposed_size(scene, body).x > 0) return &body;
    }
    return nullptr;
}

double frontal_size(const Scene& scene, const Body& body) {
    return across_inflow(scene.flow, exposed_size(scene, body));
}

double body_length(const Scene& scene, const Body& body) {
    return body.shape.kind == ShapeKind::airfoil ? body.shape.chord : frontal_size(scene, body);
}

double stream_width(const Scene& scene) {
    return across_inflow(scene.flow, scene.domain.size);
}

double reference_length(const Scene& scene) {
    const Body* body = first_body(scene);
    return body != nullptr ? body_length(scene, *body) : stream_width(scene);
}

double feature_length(const Scene& scene) {
    const Body* body = first_body(scene);
    const Vec2 size = body != nullptr ? exposed_size(scene, *body) : Vec2(0);
    return std::max(reference_length(scene), std::min(std::max(size.x, size.y), stream_width(scene)));
}

double viscosity_for(const Scene& scene, double reynolds) {
    return driving_speed(scene.flow) * reference_length(scene) / reynolds;
}

double rayleigh_number(const Scene& scene) {
    const FlowSettings& flow = scene.flow;
    const Range span = held_span(flow);
    return buoyancy(flow) * (span.high - span.low) * std::pow(scene.domain.size.y, 3) /
           (flow.fluid.viscosity * flow.heat.diffusivity.value());
}

double least_diffusivity(const FlowSettings& flow) {
    return std::min(flow.fluid.viscosity, flow.heat.diffusivity.value_or(flow.fluid.viscosity));
}

double crossing_time(const Scene& scene) {
    const Vec2 size = scene.domain.size;
    const double narrow = std::min(size.x, size.y);
    const double diffusion = narrow * narrow / least_diffusivity(scene.flow);
    const double speed = typical_speed(scene);
    return speed > 0 ? std::min(std::max(size.x, size.y) / speed, diffusion) : diffusion;
}

double diffusion_time(const Scene& scene, double diffusivity) {
    const Vec2 size = scene.domain.size;
    const Vec2 bounded = size * Vec2(scene.flow.edges[left].type != EdgeType::periodic,
                                     scene.flow.edges[bottom].type != EdgeType::periodic);
    const double length = bounded == Vec2(0) ? std::max(size.x, size.y) : std::max(bounded.x, bounded.y);
    return length * length / diffusivity;
}

double settling_time(const Scene& scene) {
    const FlowSettings& flow = scene.flow;
    const auto [coldest, hottest] = temperature_span(flow);
    const bool is_kept_up =
        fastest_edge(flow, EdgeType::wall) > 0 || spin_speed(flow) > 0 || is_forced(flow) || coldest < hottest;
    if (inlet_side(flow) || !is_kept_up) return 5 * crossing_time(scene);
    // With no stream to flush it, only diffusion settles a flow; where that goes round and round, nothing hastens it.
    double crossings = driven_axes(flow) == Vec2(0) ? 200 : 2000;
    // A fluid that starts far from its walls' temperatures slows down as it nears them.
    if (const Range held = held_span(flow); buoyancy(flow) != 0 && held.high > held.low)
        crossings *= std::sqrt((hottest - coldest) / (held.high - held.low));
    return std::min(diffusion_time(scene, least_diffusivity(flow)), crossings * crossing_time(scene));
}

double typical_magnitude(const Scene& scene, FlowField field, double speed, double length) {
    const FlowSettings& flow = scene.flow;
    const bool streams = inlet_side(flow) || flow.initial.type == InitialFlow::uniform;
    const auto rounded = [](double value) { return round_number_above(value, {1, 1.5, 2, 2.5, 3, 4, 5, 6, 8}); };
    if (field == FlowField::speed || field == FlowField::ux) return rounded((streams ? 2 : 1) * speed);
    if (field == FlowField::uy) return rounded(speed);
    if (field == FlowField::vorticity) {
        const double swirl = flow.initial.type == InitialFlow::vortices ? 12.0 * static_cast<double>(flow.initial.pairs)
                             : streams                                  ? 3.5
                                                                        : 8;
        return rounded(swirl * speed / length);
    }
    const double friction = 6 * flow.fluid.viscosity * speed * scene.domain.size.x / (length * scene.domain.size.y);
    const double weight = std::pow(forced_speed(scene), 2) / 2;
    return rounded(flow.fluid.density * std::max({(streams ? 1.5 : 0.15) * speed * speed, friction, weight}));
}

}  // namespace spillway
