#pragma once

// How the GPU's two multi-step kernels share a lattice. Marching is the faster but knows only plain cells, so it takes
// the inside of the domain, and tiles take the frame and redo whatever lies within a pass's reach of a special cell.

#include <span>
#include <vector>

#include "kernels/flow_cells.hpp"

namespace spillway {

inline constexpr int most_pass_steps = 8;

/// Carried heat leaves too few registers for the most.
constexpr int pass_steps_for(Contents contents) {
    return contents == Contents::flow_and_heat ? 6 : most_pass_steps;
}

/// Of the warps that march up a strip together.
inline constexpr int largest_team = 4;

/// Columns that a team of so many warps finishes.
constexpr int strip_width(int steps, int warps) {
    return 64 * warps - 2 * steps;
}

/// What the device runs at once.
struct GpuCapacity {
    int multiprocessors = 0;
    int marching_warps = 0;  ///< 0 if only tiles can do the job
    int tile_cells = 0;      ///< that a tile can hold, with its halo
};

struct FlowPlan {
    CellRect marched;  ///< empty if tiles do everything
    int teams = 0, team_warps = 0;
    /// They may reach past the last column and row, and wrap. None overlap.
    std::vector<CellRect> tiles;
};

/// Cells that a tile holds during a pass.
constexpr int cells_held(const CellRect& tile, int steps) {
    return static_cast<int>(tile.grown(steps - 1).count());
}

/// The quicker of tiles alone and marching with tiles. `specials` cover the special cells in the domain.
FlowPlan plan_flow_pass(const FlowGrid& grid, std::span<const CellRect> specials, const GpuCapacity& capacity);

}  // namespace spillway
