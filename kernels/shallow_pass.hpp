#pragma once

// How both shallow-water solvers lay out the map, share it out and choose a step. Each tile knows the box round its
// water, and a step leaves alone whatever no water can reach.

#include <cmath>
#include <span>

#include "kernels/shallow_cells.hpp"

namespace spillway::shallow {

/// Of a cell in a plane. On a GPU, 32 bits save an instruction at each access.
using Index = std::uint32_t;

struct Tiles {
    static constexpr int margin = 16;  ///< columns: the widest vector
    static constexpr int doubled_planes = static_cast<int>(Plane::ground);
    static constexpr int planes = static_cast<int>(Plane::arrival) + 1 + doubled_planes;

    static constexpr int reach = 2;  ///< rows on each side that a cell's step reads

    CellRect map;     ///< the whole, or some of its rows
    CellRect stored;  ///< the map, amid walls or the rows that adjoin it
    float cell_width = 0, cell_height = 0;
    int width = 0, height = 0;  ///< of a tile
    int across = 0, up = 0;

    static constexpr CellRect stored_for(const CellRect& map) {
        return {-margin, map.y0 - reach, round_up(map.x1, margin) + 2 * margin, map.y1 + reach};
    }

    constexpr int count() const { return across * up; }
    constexpr int tile_at(Cell cell) const { return (cell.y - map.y0) / height * across + cell.x / width; }

    /// Planes are staggered, so that they do not all compete for the same lines of a cache.
    constexpr std::size_t plane_size() const { return (stored.count() / 1024 + 1) * 1024 + 5 * margin; }

    constexpr CellRect cells_of(int tile) const {
        const int x = tile % across * width, y = map.y0 + tile / across * height;
        return CellRect{x, y, x + width, y + height}.within(map);
    }

    template <class Visit>
    void for_each_over(const CellRect& cells, Visit visit) const {
        const CellRect on_map = cells.within(map);
        if (on_map.empty()) return;
        for (int row = (on_map.y0 - map.y0) / height; map.y0 + row * height < on_map.y1; ++row) {
            for (int column = on_map.x0 / width; column * width < on_map.x1; ++column) visit(row * across + column);
        }
    }
};

/// All that a step reads and writes. The pointers are the back end's own.
struct Pass {
    Tiles tiles;
    Forcing forcing;
    float* planes[Tiles::planes];  ///< by Plane, and then the other copy of the water
    CellRect* wet;                 ///< by copy of the water, then by tile
    Account* accounts;
    const Disc* discs;
    const int* first_disc;  ///< those of tile t are first_disc[t] up to first_disc[t + 1]
    int present;            ///< which copy of the water is read

    constexpr void place_planes(float* memory) {
        for (int i = 0; i < Tiles::planes; ++i) planes[i] = memory + i * tiles.plane_size();
    }

    /// Makes the other copy of the water the present one.
    constexpr void turn() {
        for (int i = 0; i < Tiles::doubled_planes; ++i) {
            float* const was_present = planes[i];
            planes[i] = next(static_cast<Plane>(i));
            planes[Tiles::planes - Tiles::doubled_planes + i] = was_present;
        }
        present = 1 - present;
    }

    constexpr float* now(Plane plane) const { return planes[static_cast<int>(plane)]; }
    constexpr float* next(Plane plane) const {
        return planes[Tiles::planes - Tiles::doubled_planes + static_cast<int>(plane)];
    }
    constexpr CellRect& wet_now(int tile) const { return wet[present * tiles.count() + tile]; }
    constexpr CellRect& wet_next(int tile) const { return wet[(1 - present) * tiles.count() + tile]; }

    constexpr void mark_wet(int tile, const CellRect& cells) const {
        const CellRect part = cells.within(tiles.cells_of(tile));
        if (part.empty()) return;
        wet_now(tile) = wet_now(tile).joined(part);
        accounts[tile].stock_is_stale = true;
    }

    /// The box round the cells of a tile that this step can change, or that the other copy still holds water in.
    constexpr CellRect busy(int tile) const {
        const CellRect cells = tiles.cells_of(tile);
        if (forcing.rain > 0) return cells;
        CellRect box = wet_next(tile);
        const auto claim = [&](const CellRect& water) {
            if (!water.empty()) box = box.joined(water.grown(1).within(cells));
        };
        claim(wet_now(tile));
        if (cells.x0 > 0) claim(wet_now(tile - 1));
        if (cells.x1 < tiles.map.x1) claim(wet_now(tile + 1));
        if (cells.y0 > tiles.map.y0) claim(wet_now(tile - tiles.across));
        if (cells.y1 < tiles.map.y1) claim(wet_now(tile + tiles.across));
        for (const CellRect& fed : forcing.fed) claim(fed);
        for (int i = first_disc[tile]; i < first_disc[tile + 1]; ++i) claim(discs[i].cells);
        return box;
    }

    /// Steps lengthen gradually, since water at rest on a slope gives no sign of how fast it is about to run.
    constexpr Step step_after(const Clock& clock) const {
        constexpr float growth = 1.25F;
        float allowed = std::min(growth * clock.allowed, static_cast<float>(forcing.longest_step));
        if (clock.fastest > 0) allowed = std::min(allowed, static_cast<float>(courant_number) / clock.fastest);
        const double left = forcing.until - clock.time;
        const bool lands = left <= allowed;
        // The last few steps share what is left, since an abrupt change of step shows in the discharge of thin sheets.
        constexpr double sharing = 32;
        const double exact = lands                      ? left
                             : left < sharing * allowed ? left / (static_cast<int>(left / allowed) + 1)
                                                        : allowed;
        const auto seconds = static_cast<float>(exact);
        const double end = lands ? forcing.until : clock.time + exact;
        const double middle = clock.time - forcing.from + exact / 2;
        const auto rain = static_cast<float>(forcing.rain * exact);
        const auto edge = [&](int side) { return static_cast<float>(forcing.edges[side].after(middle)); };
        return {.after = {end, clock.rain + rain, clock.steps + 1, allowed},
                .seconds = seconds,
                .per_width = seconds / tiles.cell_width,
                .per_height = seconds / tiles.cell_height,
                .cell_width = tiles.cell_width,
                .cell_height = tiles.cell_height,
                .slowness = seconds / std::max(tiles.cell_width, tiles.cell_height),
                .middle = static_cast<float>(middle),
                .end = static_cast<float>(end),
                .rain = rain,
                .edges = {edge(0), edge(1), edge(2), edge(3)}};
    }

    /// Whether a step from this clock belongs to the present forcing, and ends before `horizon`.
    constexpr bool may_take(const Clock& clock, const Step& step, double horizon) const {
        return clock.time < forcing.until && step.after.time < horizon;
    }

    constexpr CellReading reading_at(Cell cell) const {
        const std::size_t i = tiles.stored.index(cell.x, cell.y);
        return {now(Plane::depth)[i],  now(Plane::velocity_x)[i], now(Plane::velocity_y)[i],
                now(Plane::ground)[i], now(Plane::peak_depth)[i], now(Plane::arrival)[i]};
    }

    SPILLWAY_HOST_DEVICE void draw(Map map, const FieldTarget& target, int column, int row) const {
        const std::size_t i =
            tiles.stored.index(target.region.x0 + column * target.stride, target.region.y0 + row * target.stride);
        constexpr Plane by_map[] = {Plane::depth,   Plane::depth,       Plane::peak_depth, Plane::peak_speed,
                                    Plane::arrival, Plane::peak_hazard, Plane::velocity_x, Plane::velocity_y};
        float value = now(by_map[static_cast<int>(map)])[i];
        if (map == Map::speed) {
            const float u = now(Plane::velocity_x)[i], v = now(Plane::velocity_y)[i];
            value = sqrtf(u * u + v * v);
        }
        if (map == Map::arrival && value < 0) value = -no_value;
        target.texels[static_cast<std::size_t>(row) * target.width() + column] = {value, now(Plane::ground)[i]};
    }
};

}  // namespace spillway::shallow
