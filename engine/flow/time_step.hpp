#pragma once

// How the engine picks the time step, and keeps the lattice within its limits.

#include "engine/scene/scene.hpp"
#include "kernels/flow_solver.hpp"

namespace spillway {

/// What one lattice unit of each quantity is in SI.
struct LatticeUnits {
    double length = 1, time = 1, density = 1;
    double zero_temperature = 0;  ///< °C
    double temperature = 1;       ///< K in a tally; the lattice itself holds kelvin

    double speed() const { return length / time; }
    double acceleration() const { return speed() / time; }
    double pressure() const { return density * speed() * speed(); }
    double relaxation_time(double viscosity) const { return 0.5 + 3 * viscosity * time / (length * length); }
};

/// 1 - 1 / tau, rounded so that 1 less it is exact. Otherwise each step would gain or lose 6e-8 of what it relaxes.
inline float kept_share(double tau) {
    return 1 - static_cast<float>(1 / tau);
}

/// lattice.speed, or its default.
double lattice_speed(const Scene& scene);

/// The longest step that keeps `speed` within lattice_speed(), the relaxation times within 1, and a narrow channel
/// nearly incompressible; or the one that the scene fixes.
double longest_time_step(const Scene& scene, double speed, double viscosity);

/// That for the scene's own speeds and viscosity.
double planned_time_step(const Scene& scene);

/// A flow that still outruns a step so many times shorter than its own speeds call for has diverged.
inline constexpr double most_shortening = 1e4;

/// The step to go on with, given what the flow has come to. It is never above `ceiling`, and changes rarely.
double governed_time_step(double step, double ceiling, const FlowSurvey& flow, const Scene& scene);

}  // namespace spillway
