#pragma once

#include <vector>

#include "kernels/spillage_solver.hpp"
#include "kernels/spillage_tiles.hpp"

namespace spillway::cpu {

inline constexpr int most_spill_steps = 8;     ///< in one pass
inline constexpr int widest_spill_tile = 448;  ///< so that the rows in use stay in a 32 KiB cache
inline constexpr int tallest_spill_tile = 128;

/// What one thread needs to take a tile through a pass. Rows hold a tile with its halo, and a spare group either side.
struct alignas(64) SpillWorkspace {
    static constexpr int halo = spill_reach * most_spill_steps;
    static_assert(halo <= spill_halo);
    static constexpr int margin = round_up(halo, column_group) + column_group;
    static constexpr int row_length = widest_spill_tile + 2 * margin;

    Micrometres water[tallest_spill_tile + 2 * halo][row_length];
    float surface[3][row_length];
    float depth[2][row_length];
    Micrometres westward[2][row_length];
    Micrometres eastward[2][row_length];
    std::vector<const Shower*> showers[most_spill_steps];
    SpillTally tallies[most_spill_steps];  ///< of every tile that this thread has swept
};

/// The cell rules, compiled for one kind of vector.
struct SpillKernels {
    void (*sweep_tile)(const SpillPass& pass, Rounding rounding, int tile, SpillWorkspace& workspace);
    void (*tabulate)(const Shower& shower, float* squared_offsets);
    float (*depth)(Micrometres water);
    std::array<Micrometres, 4> (*shares)(SpillColumn cell, const std::array<SpillColumn, 4>& neighbours);
};

/// For the widest vectors this processor has, or for one cell at a time.
SpillKernels spill_kernels(bool scalar);

}  // namespace spillway::cpu
