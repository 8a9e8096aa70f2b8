#pragma once

// How both spillage solvers lay out the map and share it out.
//
// A ring of cells surrounds the map. Each has the ground of its neighbour on the map and is emptied after every step,
// which is the model's open edge, so the cell rule needs no case for it. Each tile knows the box round its water, and
// a pass leaves alone whatever no water can reach.

#include <array>
#include <span>
#include <vector>

#include "kernels/spillage_cells.hpp"

namespace spillway {

/// A cell's next depth depends on its neighbours' spills, and those on their neighbours.
inline constexpr int spill_reach = 2;

/// What the arrays hold: the map and its ring, between columns that are always dry.
constexpr CellRect stored_cells(const CellRect& map) {
    return {-column_group, map.y0 - 1, round_up(map.x1 + column_group / 2, column_group), map.y1 + 1};
}

/// The share of those that goes with `part`, which is some of the map's rows.
constexpr CellRect stepped_cells(const CellRect& map, const CellRect& part) {
    const CellRect all = stored_cells(map);
    return {all.x0, part.y0 > map.y0 ? part.y0 : all.y0, all.x1, part.y1 < map.y1 ? part.y1 : all.y1};
}

/// Rows that the arrays of a part hold on each side of it, which is as many as the longest pass reads.
inline constexpr int spill_halo = 16;

struct SpillTiles {
    CellRect map;
    CellRect stepped;  ///< what the tiles cover
    CellRect stored;
    int width = 0, height = 0;  ///< of a tile; no less than the steps of a pass
    int across = 0, up = 0;

    SpillTiles(const CellRect& cells, const CellRect& part, int tile_width, int tile_height)
        : map(cells),
          stepped(stepped_cells(cells, part)),
          stored(stepped.grown(spill_halo).within(stored_cells(cells))),
          width(tile_width),
          height(tile_height),
          across(divide_up(stepped.width(), tile_width)),
          up(divide_up(stepped.height(), tile_height)) {}

    constexpr int count() const { return across * up; }
    constexpr int tile_at(int x, int y) const { return (y - stepped.y0) / height * across + (x - stepped.x0) / width; }

    constexpr CellRect cells_of(int tile) const {
        const int x = stepped.x0 + tile % across * width;
        const int y = stepped.y0 + tile / across * height;
        return CellRect{x, y, x + width, y + height}.within(stepped);
    }

    /// Widens the tiles' wet boxes to take in `water`, which holds `cells` row by row. Water beside the tiles counts
    /// as if it lay in their nearest row.
    void note_water(const CellRect& cells, std::span<const Micrometres> water, std::span<CellRect> wet) const;
};

/// Gauges in the order of their tiles: those of tile t are first[t] up to first[t + 1].
struct GaugeTable {
    std::vector<Gauge> gauges;
    std::vector<int> first;

    GaugeTable(const SpillTiles& tiles, std::span<const Gauge> unsorted);
};

/// One trip through memory. The pointers are the back end's own, and those that go by step start at the first.
struct SpillPass {
    SpillTiles tiles;
    int steps;
    bool rains_everywhere;  ///< in any of the steps
    const float* ground;
    const Micrometres* source;
    Micrometres* target;
    const CellRect* source_wet;
    CellRect* target_wet;
    const StepRain* rain;
    const Shower* showers;
    const float* squared_offsets;
    const Gauge* gauges;
    const int* first_gauge;
    int gauge_count;
    Micrometres* gauge_depths;

    /// The cells among `cells` that water in `wet` can get to, at one cell a step.
    constexpr CellRect reached(const CellRect& wet, const CellRect& cells) const {
        return wet.empty() ? wet : wet.grown(steps).within(cells);
    }

    static constexpr int claims = 10;

    /// Clouds aside, a tile's work is the box round its claims: where water can come from it and its eight neighbours,
    /// and lastly what the target still holds from before, or all of it under even rain.
    constexpr CellRect claim(int tile, int which) const {
        const CellRect cells = tiles.cells_of(tile);
        const int column = std::clamp(tile % tiles.across + which % 3 - 1, 0, tiles.across - 1);
        const int row = std::clamp(tile / tiles.across + which / 3 - 1, 0, tiles.up - 1);
        const bool is_last = which == claims - 1;
        const CellRect wet = *(is_last ? target_wet + tile : source_wet + (row * tiles.across + column));
        if (!is_last) return reached(wet, cells);
        return rains_everywhere ? cells : wet;
    }

    /// Whether a shower can change anything in `cells` during this pass.
    constexpr bool matters(const Shower& shower, const CellRect& cells) const {
        return shower.may_wet(cells.grown(spill_reach * steps));
    }
};

/// All that a solver keeps for its passes, in its back end's kind of array.
template <template <class...> class Array>
struct SpillArrays {
    Array<float> ground;
    std::array<Array<Micrometres>, 2> water;
    std::array<Array<CellRect>, 2> wet;
    Array<Gauge> gauges;
    Array<int> first_gauge;
    std::size_t gauge_count = 0;

    const RainPlan* plan = nullptr;  ///< on the host; the arrays below go with it
    Array<StepRain> rain;
    Array<Shower> showers;
    Array<float> squared_offsets;
    Array<Micrometres> gauge_depths;

    SpillPass pass(const SpillTiles& tiles, int first, int steps, int source) {
        return {.tiles = tiles,
                .steps = steps,
                .rains_everywhere = plan->rains_everywhere(first, steps),
                .ground = ground.data(),
                .source = water[source].data(),
                .target = water[1 - source].data(),
                .source_wet = wet[source].data(),
                .target_wet = wet[1 - source].data(),
                .rain = rain.data() + first,
                .showers = showers.data(),
                .squared_offsets = squared_offsets.data(),
                .gauges = gauges.data(),
                .first_gauge = first_gauge.data(),
                .gauge_count = static_cast<int>(gauge_count),
                .gauge_depths = gauge_depths.data() + first * gauge_count};
    }
};

}  // namespace spillway
