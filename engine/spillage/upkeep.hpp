#pragma once

#include "engine/flood/coverings.hpp"
#include "engine/flood/feeds.hpp"
#include "kernels/spillage_solver.hpp"

namespace spillway {

/// Micrometres summed over cells and steps. A day of GPU time would overflow 64 bits.
__extension__ using WaterSum = __int128;

/// Sources, inflows, levels, infiltration and cells outside the domain. The spillage rule knows none of them, so they
/// are seen to on the host after each step, which makes a scene that has any slower.
class Upkeep {
public:
    struct Tally {
        WaterSum stray_rain = 0;  ///< that fell outside the domain
        WaterSum inflow = 0, outflow = 0, infiltrated = 0, stored = 0;
        Micrometres deepest = 0;
    };

    /// `settings` are on the grid. Throws SettingError.
    Upkeep(Terrain& terrain, const FloodSettings& settings);

    bool is_needed() const { return is_needed_; }

    /// After `step`, counted from 0.
    Tally carry_out(SpillageSolver& solver, std::int64_t step) const;

private:
    /// The water in some rows of the map.
    struct Band {
        CellRect cells;
        std::vector<Micrometres> water;

        bool holds(Cell cell) const { return cells.contains(cell.x, cell.y); }
        Micrometres& at(Cell cell) { return water[cells.index(cell.x, cell.y)]; }
    };

    void see_to(Band& band, std::int64_t step, Tally& tally) const;
    void add_flow(std::span<const Cell> cells, const Series& flow, double scale, std::int64_t step, Band& band,
                  Tally& tally) const;
    void hold_level(const Opening& opening, double time, Band& band, Tally& tally) const;

    Terrain* terrain_;
    Feeds feeds_;
    Covering infiltration_;
    std::vector<Cell> rim_;
    bool is_needed_;
};

}  // namespace spillway
