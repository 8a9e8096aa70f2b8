#pragma once

#include <span>
#include <vector>

#include "engine/flow/probes.hpp"
#include "engine/geometry/measures.hpp"
#include "engine/model.hpp"

namespace spillway {

/// What a body gets from the fluid, per metre of depth.
struct Load {
    Vec2 force{0};      ///< N/m
    double torque = 0;  ///< N, about the middle of the domain
};

/// One step, as the gauges see it.
struct Instant {
    tally::Row row;
    std::vector<Load> loads;  ///< by body
    double inlet_speed = 0;   ///< m/s
};

/// Turns a step's tallies into results in SI units. It refers to what it is made with, so make another after an edit.
class Gauges {
public:
    Gauges(const Scene& scene, const FlowGrid& grid, const BodyMap& bodies, const LatticeUnits& units);

    int tallies() const { return probes_.end_tally(); }
    const Probes& probes() const { return probes_; }
    /// For other points than the scene's probes, in their place.
    Probes probes_at(std::span<const Vec2> points) const;

    std::vector<Load> loads(tally::Row row) const;

    /// Of drag and lift, for each body with results; NaN without an inlet.
    std::vector<Vec2> coefficients(const Instant& instant) const;

    std::vector<double> values(const Instant& instant) const;
    std::vector<Reading> readings(const Instant& instant) const;

    /// The heat that walls give less what they take, over the greater of the two. Nothing where that need not settle
    /// at 0.
    std::optional<double> heat_imbalance(tally::Row row) const;

    /// The results that hold still: areas, Reynolds numbers and blockages.
    std::vector<Reading> sizes() const;

    /// The numbers that characterise the flow, the forces on the first and the newest of the bodies that it touches,
    /// and the first Nusselt numbers.
    std::vector<Reading> headlines(const Instant& instant) const;

private:
    /// A body with results.
    struct Measured {
        std::size_t index;
        double length;                         ///< m
        mutable std::optional<Lamina> lamina;  ///< found when first needed, which a brush stroke in progress is not
    };

    /// An edge or a body with a Nusselt number.
    struct Held {
        std::string name;
        int tally;
        double weight;  ///< the Nusselt number's length over that of the surface and the temperature difference, 1/K
    };

    /// Calls add(owner, quantity, value) for each instantaneous result.
    template <class Add>
    void list(const Instant& instant, Add add) const;
    void find_held_surfaces();
    const Lamina& lamina(const Measured& body) const;
    Vec2 along_stream(Vec2 force) const;
    double nusselt(const Held& held, tally::Row row) const;

    const Scene& scene_;
    FlowGrid grid_;
    const BodyMap& bodies_;
    const LatticeUnits& units_;
    Vec2 stream_;  ///< the direction of drag; lift is a quarter turn anticlockwise from it
    std::vector<Measured> measured_;
    std::vector<Held> held_;
    int first_probe_tally_;
    Probes probes_;
    std::optional<std::size_t> fluid_cells_;  ///< where speeds are summed
};

}  // namespace spillway
