#include "engine/flow/gauges.hpp"

#include <algorithm>
#include <cmath>

#include "engine/flow/scales.hpp"

namespace spillway {
namespace {

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

std::size_t bodies_to_last_measured(const std::vector<Body>& bodies) {
    return bodies.rend() - std::find_if(bodies.rbegin(), bodies.rend(), [](const Body& b) { return b.has_results(); });
}

std::vector<Vec2> places_of(const std::vector<Probe>& probes) {
    std::vector<Vec2> places(probes.size());
    std::transform(probes.begin(), probes.end(), places.begin(), [](const Probe& probe) { return probe.at; });
    return places;
}

std::size_t count_fluid(const BodyMap& bodies) {
    std::size_t count = 0;
    for (int y = 0; y < bodies.grid().ny; ++y) {
        for (int x = 0; x < bodies.grid().nx; ++x) count += bodies.is_solid({x, y}) ? 0 : 1;
    }
    return count;
}

}  // namespace

Gauges::Gauges(const Scene& scene, const FlowGrid& grid, const BodyMap& bodies, const LatticeUnits& units)
    : scene_(scene),
      grid_(grid),
      bodies_(bodies),
      units_(units),
      stream_(inward(inlet_side(scene.flow).value_or(left))),
      first_probe_tally_(tally::of_body(bodies_to_last_measured(scene.flow.bodies))),
      probes_(probes_at(places_of(scene.probes))) {
    for (std::size_t i = 0; i < scene.flow.bodies.size(); ++i) {
        if (scene.flow.bodies[i].has_results()) measured_.push_back({i, body_length(scene, scene.flow.bodies[i])});
    }
    if (scene.flow.heat.is_on()) find_held_surfaces();
    if (scene.flow.lattice.collision == Collision::compressible) fluid_cells_ = count_fluid(bodies);
}

void Gauges::find_held_surfaces() {
    const FlowSettings& flow = scene_.flow;
    const Range span = held_span(flow);
    const std::optional<Side> inlet = inlet_side(flow);
    const double ambient = inlet ? held_temperature(flow, *inlet).value() : (span.low + span.high) / 2;
    const auto difference_at = [&](double surface) { return (surface > ambient ? 1 : -1) * (span.high - span.low); };
    const auto add = [&](const std::string& name, int tally, double length, double surface, double difference) {
        held_.push_back({name, tally, surface * difference != 0 ? length / (surface * difference) : undefined});
    };
    const Vec2 extent = bodies_.grid().extent();
    for (const Side side : sides) {
        const Edge& edge = flow.edges[side];
        if (!edge.temperature || edge.type == EdgeType::inlet) continue;
        add(side_names[side], tally::first_edge + side, glm::dot(extent, glm::abs(inward(side))),
            glm::dot(extent, along(side)), difference_at(*edge.temperature));
    }
    const std::vector<double> wetted = bodies_.wetted_lengths(flow.bodies.size());
    for (const Measured& measured : measured_) {
        const Body& body = flow.bodies[measured.index];
        if (!body.temperature) continue;
        // The shape's own perimeter is the more exact, where the fluid touches all of it.
        const double whole = perimeter_of(body.shape), wet = wetted[measured.index];
        const bool is_bare = std::abs(wet - whole) < std::max(3 * units_.length, 0.01 * whole);
        const bool in_stream = inlet && *body.temperature != ambient;
        add(body.name, tally::of_body(measured.index) + tally::heat, measured.length, is_bare ? whole : wet,
            in_stream ? *body.temperature - ambient : difference_at(*body.temperature));
    }
}

Probes Gauges::probes_at(std::span<const Vec2> points) const {
    return {grid_.contents, bodies_, points, first_probe_tally_};
}

const Lamina& Gauges::lamina(const Measured& body) const {
    if (body.lamina) return *body.lamina;
    const std::vector<Body>& all = scene_.flow.bodies;
    std::vector<const Shape*> erasers;
    for (std::size_t i = body.index; i < all.size(); ++i) {
        if (all[i].erase) erasers.push_back(&all[i].shape);
    }
    constexpr double endless = std::numeric_limits<double>::infinity();
    const Vec2 beyond(bodies_.periodic_x() ? endless : 0, bodies_.periodic_y() ? endless : 0);
    return body.lamina.emplace(lamina_of(all[body.index].shape, erasers, {-beyond, bodies_.grid().extent() + beyond}));
}

std::vector<Load> Gauges::loads(tally::Row row) const {
    const double force_unit = units_.pressure() * units_.length, arm_unit = tally::arm_unit(bodies_.grid());
    std::vector<Load> loads(measured_.empty() ? 0 : measured_.back().index + 1);
    for (const Measured& body : measured_) {
        const int first = tally::of_body(body.index);
        loads[body.index] = {tally::pair(row, first) * force_unit,
                             tally::value(row, first + tally::torque) * force_unit * arm_unit};
    }
    return loads;
}

Vec2 Gauges::along_stream(Vec2 force) const {
    return {glm::dot(force, stream_), glm::dot(force, Vec2(-stream_.y, stream_.x))};
}

std::vector<Vec2> Gauges::coefficients(const Instant& instant) const {
    std::vector<Vec2> found;
    for (const Measured& body : measured_) {
        const double scale = units_.density * instant.inlet_speed * instant.inlet_speed * body.length / 2;
        found.push_back(along_stream(instant.loads[body.index].force) / (scale > 0 ? scale : undefined));
    }
    return found;
}

double Gauges::nusselt(const Held& held, tally::Row row) const {
    const double flow = tally::value(row, held.tally) * units_.temperature * units_.length * units_.speed();  // K m²/s
    return held.weight * flow / scene_.flow.heat.diffusivity.value();
}

std::optional<double> Gauges::heat_imbalance(tally::Row row) const {
    const FlowSettings& flow = scene_.flow;
    const auto is_open = [&](Side side) {
        return flow.edges[side].type == EdgeType::inlet || flow.edges[side].type == EdgeType::outlet;
    };
    const auto is_unmeasured = [](const Body& body) { return body.temperature && !body.has_results(); };
    const Range span = held_span(flow);
    if (!(span.high > span.low) || std::ranges::any_of(sides, is_open) ||
        std::ranges::any_of(flow.bodies, is_unmeasured))
        return std::nullopt;
    double given = 0, taken = 0;
    for (const Held& held : held_) {
        const double heat = tally::value(row, held.tally);
        (heat > 0 ? given : taken) += std::abs(heat);
    }
    // Walls that no fluid joins pass no heat, and leave only rounding.
    const auto passes_heat = [&](const Held& held) { return std::abs(nusselt(held, row)) > 0.01; };
    return std::ranges::any_of(held_, passes_heat) ? std::optional((given - taken) / std::max(given, taken))
                                                   : std::nullopt;
}

template <class Add>
void Gauges::list(const Instant& instant, Add add) const {
    if (fluid_cells_) {
        const double sum = static_cast<double>(instant.row[tally::speeds]) / speed_tally_scale;
        add("fluid", {"mean_speed", "m/s"}, sum / static_cast<double>(*fluid_cells_) * units_.speed());
    }
    const std::vector<Vec2> scaled = coefficients(instant);
    for (std::size_t i = 0; i < measured_.size() && grid_.contents != Contents::heat; ++i) {
        const Body& body = scene_.flow.bodies[measured_[i].index];
        const auto [force, torque] = instant.loads[measured_[i].index];
        const Vec2 pivot =
            body.shape.kind == ShapeKind::airfoil ? quarter_chord(body.shape) : lamina(measured_[i]).centroid;
        const Vec2 arm = pivot - bodies_.grid().extent() / 2.0, turned = along_stream(force);
        add(body.name, {"drag", "N/m"}, turned.x);
        add(body.name, {"lift", "N/m"}, turned.y);
        add(body.name, {"torque", "N m/m"}, torque - (arm.x * force.y - arm.y * force.x));
        add(body.name, {"cd", ""}, scaled[i].x);
        add(body.name, {"cl", ""}, scaled[i].y);
    }
    for (const Held& held : held_) add(held.name, {"nusselt", ""}, nusselt(held, instant.row));
    std::vector<double> probed;
    probes_.add_values(probed, instant.row, units_, bodies_, scene_.flow.bodies);
    auto value = probed.begin();
    for (const Probe& probe : scene_.probes) {
        for (const Quantity quantity : probes_.quantities()) add(probe.name, quantity, *value++);
    }
}

std::vector<double> Gauges::values(const Instant& instant) const {
    std::vector<double> values;
    list(instant, [&](std::string_view, Quantity, double value) { values.push_back(value); });
    return values;
}

std::vector<Reading> Gauges::readings(const Instant& instant) const {
    std::vector<Reading> readings;
    list(instant, [&](const std::string& owner, Quantity quantity, double value) {
        readings.push_back({owner + "." + quantity.name, value, quantity.unit});
    });
    return readings;
}

std::vector<Reading> Gauges::sizes() const {
    std::vector<Reading> sizes;
    const double speed = driving_speed(scene_.flow), width = stream_width(scene_);
    for (const Measured& measured : measured_) {
        const Body& body = scene_.flow.bodies[measured.index];
        sizes.push_back({body.name + ".area", lamina(measured).area, "m²"});
        if (grid_.contents == Contents::heat) continue;
        sizes.push_back(
            {body.name + ".reynolds", speed > 0 ? speed * measured.length / scene_.flow.fluid.viscosity : undefined});
        sizes.push_back({body.name + ".blockage", frontal_size(scene_, body) / width});
    }
    return sizes;
}

std::vector<Reading> Gauges::headlines(const Instant& instant) const {
    constexpr std::size_t most_bodies = 3, most_held = 2;
    const FlowSettings& flow = scene_.flow;
    std::vector<std::size_t> touched;  // into measured_
    for (std::size_t i = 0; i < measured_.size(); ++i) {
        if (instant.loads[measured_[i].index].force != Vec2(0)) touched.push_back(i);
    }
    if (touched.size() > most_bodies) touched.erase(touched.begin() + 1, touched.end() - (most_bodies - 1));

    std::vector<Reading> lines;
    if (grid_.contents != Contents::heat && (driving_speed(flow) > 0 || !is_forced(flow))) {
        const double length = touched.empty() ? reference_length(scene_) : measured_[touched.front()].length;
        lines.push_back({"Reynolds number", driving_speed(flow) * length / flow.fluid.viscosity});
    }
    if (buoyancy(flow) != 0) lines.push_back({"Rayleigh number", rayleigh_number(scene_)});
    for (const std::size_t i : touched) {
        const std::size_t index = measured_[i].index;
        const Vec2 force = along_stream(instant.loads[index].force);
        lines.push_back({"Drag on " + flow.bodies[index].name, force.x, "N/m"});
        if (touched.size() > 1) continue;
        lines.push_back({"Lift", force.y, "N/m"});
        const bool is_wing = flow.bodies[index].shape.kind == ShapeKind::airfoil;
        const double coefficient = coefficients(instant)[i][is_wing ? 1 : 0];
        if (!std::isnan(coefficient)) lines.push_back({is_wing ? "Lift coefficient" : "Drag coefficient", coefficient});
    }
    for (const Held& held : std::span(held_).first(std::min(held_.size(), most_held))) {
        lines.push_back({"Nusselt number, " + held.name, nusselt(held, instant.row)});
    }
    return lines;
}

}  // namespace spillway
