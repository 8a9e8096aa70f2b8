#include "engine/flow/divergence.hpp"

#include <fmt/core.h>

#include <cmath>
#include <vector>

namespace spillway {
namespace {

/// The fastest cell, while that can be told. Later, since trouble spreads evenly, the middle of those that are
/// too fast.
std::optional<Vec2> origin_of_divergence(const Grid& grid, FlowSolver& solver, double too_fast) {
    std::vector<Texel> row(grid.nx);
    Vec2 sum(0), fastest(0);
    double diverged = 0, fluid = 0, greatest_speed = 0;
    bool is_finite = true;
    for (int y = 0; y < grid.ny; ++y) {
        solver.write_field({}, {.region = {0, y, grid.nx, y + 1}, .texels = row.data()});
        for (int x = 0; x < grid.nx; ++x) {
            fluid += row[x].backdrop >= 0 ? 1 : 0;
            if (row[x].value < too_fast) continue;
            sum += grid.centre(x, y);
            ++diverged;
            is_finite = is_finite && std::isfinite(row[x].value);
            if (row[x].value > greatest_speed) fastest = grid.centre(x, y);
            greatest_speed = std::max<double>(greatest_speed, row[x].value);
        }
    }
    if (diverged == 0 || diverged > 0.9 * fluid) return std::nullopt;
    return is_finite ? fastest : sum / diverged;
}

}  // namespace

std::string Divergence::explanation() const {
    constexpr double hasty_mach = 0.35;  // a flow round a body is twice as fast
    if (scales_.mach() > hasty_mach) {
        return fmt::format(
            "The flow was driven at Mach {:.2f} on the lattice. The equilibrium holds only well below the speed of "
            "sound: near it, populations turn negative and collisions no longer calm them.",
            scales_.mach());
    }
    return fmt::format(
        "The relaxation time was only {:.2g} above 1/2, so each collision overshot equilibrium by almost as much as it "
        "had been off. With a Reynolds number of {:.0f} across a single cell, ripples of that size grew faster than "
        "viscosity could damp them.",
        scales_.relaxation_time - 0.5, scales_.cell_reynolds());
}

Divergence divergence_of(const Scene& scene, FlowSolver& solver, double time, const LatticeScales& scales,
                         double too_fast) {
    const Lattice& lattice = scene.flow.lattice;
    const std::optional<Vec2> origin = origin_of_divergence(grid_of(scene), solver, too_fast);
    return {fmt::format("The flow diverged by {:.4g} s, {}. Use {}smaller cells or a higher viscosity{}{}.", time,
                        origin ? fmt::format("around [{:.3g}, {:.3g}] m", origin->x, origin->y) : "all over the domain",
                        lattice.collision == Collision::regularised ? "" : "lattice.collision = \"regularised\", ",
                        lattice.fixes_step() ? ", or leave out lattice." : "", lattice.fixing_key()),
            origin, scales};
}

}  // namespace spillway
