#pragma once

#include <stdexcept>
#include <string>

#include "engine/close_up.hpp"
#include "engine/scene/scene.hpp"
#include "kernels/flow_solver.hpp"

namespace spillway {

/// What a flow model throws once its flow has diverged. It says when, where and what to do. The model's fields and
/// cells can still be looked at.
class Divergence : public std::runtime_error {
public:
    Divergence(const std::string& message, std::optional<Vec2> origin, const LatticeScales& scales)
        : std::runtime_error(message), origin_(origin), scales_(scales) {}

    /// Nothing once it has spread everywhere.
    std::optional<Vec2> origin() const { return origin_; }
    /// The likely cause, for someone who is learning the method.
    std::string explanation() const;

private:
    std::optional<Vec2> origin_;
    LatticeScales scales_;
};

/// For a solver whose survey has found a diverged flow: one that is faster than `too_fast` on the lattice.
Divergence divergence_of(const Scene& scene, FlowSolver& solver, double time, const LatticeScales& scales,
                         double too_fast);

}  // namespace spillway
