#pragma once

#include <vector>

#include "engine/flood/footprint.hpp"
#include "engine/flood/works.hpp"
#include "kernels/cpu/workers.hpp"

namespace spillway {

/// The ground of a scene: the land with earthworks and other works on top. Heights are worked out when asked for and
/// never stored, so a cell's height depends on the scene alone, and not on the edits that led to it.
class Terrain {
public:
    /// `settings` are on the grid, here and below.
    Terrain(Land land, const WorkSettings& settings, int threads);

    const Land& land() const { return land_; }
    ParcelStore& parcels() { return parcels_; }

    /// Above the land's datum, row by row. A cell off the map has the height of the nearest one on it.
    std::vector<float> heights(const CellRect& cells);

    /// Returns cells that take in every changed height. If it throws, nothing has changed.
    std::vector<CellRect> set_works(const WorkSettings& settings, double time);

private:
    void keep(const std::vector<Earthwork>& earthworks);
    std::vector<float> heights_on_map(const CellRect& cells, std::span<const std::size_t> earthworks,
                                      std::span<const Work* const> works) const;

    Land land_;
    Grid grid_;
    ParcelStore parcels_{land_};
    std::vector<Earthwork> earthworks_;
    std::vector<Footprint> footprints_;  ///< of earthworks_, into which they point
    std::vector<Work> works_;
    Workers workers_;
};

}  // namespace spillway
