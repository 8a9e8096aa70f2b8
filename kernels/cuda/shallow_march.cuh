#pragma once

// A warp walks up a tile, two cells to a lane. Neighbours to the sides come by shuffle and those below wait in
// registers, so each cell is read once and each flux worked out once.

#include <cuda_pipeline_primitives.h>

#include "kernels/cuda/duo.cuh"
#include "kernels/cuda/warp.cuh"
#include "kernels/shallow_pass.hpp"

namespace spillway::shallow::gpu {

using namespace spillway::cuda;

#include "kernels/physics/shallow-inl.hpp"
#include "kernels/physics/shallow_discharge-inl.hpp"

inline constexpr int halo = 2;  ///< columns on each side, which only help their neighbours
inline constexpr int tile_width = 2 * warp_size - 2 * halo;

/// The same for each of four fields.
template <class Fields>
SPILLWAY_RULE Fields all_shifted(const Fields& fields, int offset) {
    const auto& [a, b, c, d] = fields;
    return {shifted(a, offset), shifted(b, offset), shifted(c, offset), shifted(d, offset)};
}

/// What a warp needs from memory to step a row: the water above it, its own soil, and the record below it.
struct Delivery {
    static constexpr int planes = static_cast<int>(Plane::arrival) + 1;
    alignas(Duo) float values[planes][2 * warp_size];

    SPILLWAY_RULE const float* now(Plane plane) const { return values[static_cast<int>(plane)]; }
};

/// A busy memory takes about a row's time to answer, so several rows are on their way at once.
inline constexpr int deliveries = 3;

/// A lane's part in stepping the `busy` rows of a tile.
struct Marcher {
    const Pass& pass;
    const Step& step;
    int tile;
    CellRect busy;
    int lane;
    Delivery* ring;  ///< shared memory

    CellRect cells = pass.tiles.cells_of(tile);
    int x = min(cells.x0 - halo + 2 * lane, pass.tiles.stored.x1 - 2), y = busy.y0 - 1;
    bool owns_columns = x >= cells.x0 && x < cells.x1;  // one past the map is a wall, and stays dry
    const Disc *first_disc = pass.discs + pass.first_disc[tile], *last_disc = pass.discs + pass.first_disc[tile + 1];
    Index row = pass.tiles.stored.width(), cell = pass.tiles.stored.index(x, y);
    int slot = 0;  ///< in the ring, of row y

    Column<Duo> below = column_at<Duo>(pass, cell - row), here = column_at<Duo>(pass, cell);
    Column<Duo> above{};
    // Those of the row below, which settles once the flux through its top is known.
    Brink<Duo> north{};
    Flux<Duo> through_bottom{};
    Change<Duo> change{};
    Soil<Duo> soil_below = even_soil();

    Exchange<float> sums{};
    float fastest = 0;
    int first_wet = busy.y1, end_wet = busy.y0;

    /// Returns the tile's fastest wave, in cells a step.
    SPILLWAY_RULE float march() {
        for (int ahead = 0; ahead < deliveries; ++ahead) order<false>(ahead, ring[ahead]);
        receive();
        const auto opens = [](Duo ground) { return __any_sync(whole_warp, any(is_opening(ground), ground)) != 0; };
        if (pass.forcing.manning >= 0 && pass.forcing.infiltration >= 0 && !opens(maximum(below.ground, here.ground))) {
            while (y <= busy.y1 && !opens(above.ground)) step_row<true>();
        }
        while (y <= busy.y1) step_row<false>();
        hand_in();
        return __int_as_float(most_in_warp(__float_as_int(fastest)));  // floats that are not negative sort as integers
    }

    SPILLWAY_RULE Soil<Duo> even_soil() const { return {Duo(pass.forcing.manning), Duo(pass.forcing.infiltration)}; }

    /// For the row that lies `ahead` of y.
    template <bool is_plain>
    SPILLWAY_RULE void order(int ahead, Delivery& delivery) const {
        const auto copy = [&](Plane first, Plane last, int rows_up) {
            SPILLWAY_UNROLL
            for (int plane = static_cast<int>(first); plane <= static_cast<int>(last); ++plane) {
                __pipeline_memcpy_async(&delivery.values[plane][2 * lane],
                                        pass.planes[plane] + (cell + (ahead + rows_up) * row), sizeof(Duo));
            }
        };
        if (y + ahead <= busy.y1) {
            copy(Plane::depth, Plane::ground, 1);
            if (!is_plain && pass.forcing.manning < 0) copy(Plane::manning, Plane::manning, 0);
            if (!is_plain && pass.forcing.infiltration < 0) copy(Plane::infiltration, Plane::infiltration, 0);
            if (ahead >= 2) {  // the first two rows settle none
                copy(Plane::residual, Plane::residual, -1);
                copy(Plane::peak_depth, Plane::arrival, -1);
            }
        }
        __pipeline_commit();
    }

    SPILLWAY_RULE void receive() {
        __pipeline_wait_prior(deliveries - 1);
        above = column_at<Duo>(ring[slot], 2 * lane);
    }

    /// Looks ahead in row y, and settles the one below it. A plain row has even soil and no opening near, as most do.
    template <bool is_plain>
    SPILLWAY_RULE void step_row() {
        const Soil<Duo> soil = is_plain ? even_soil() : soil_at<Duo>(pass.forcing, ring[slot], 2 * lane);
        const bool counts = owns_columns && y >= busy.y0 && y < busy.y1;
        const auto add = [](float& sum, bool condition, Duo depth) {
            sum += keep_if(condition, depth.west + depth.east);
        };
        const Duo columns(static_cast<float>(x), static_cast<float>(x + 1));
        const Duo supply =
            supply_at(step, first_disc, last_disc, columns, y, here.ground, [&](bool is_rain, Duo depth) {
                add(sums.rain, counts && is_rain, depth);
                add(sums.inflow, counts && !is_rain, depth);
            });
        const Triplet<Duo> sideways{all_shifted(here, -1), here, all_shifted(here, 1)};
        const Outlook<Duo> outlook = look_ahead<Duo, !is_plain>(
            sideways, {below.turned(), here.turned(), above.turned()}, soil, supply, step, [&](int, Duo depth) {
                add(sums.outflow, counts, maximum(depth, Duo(0)));
                add(sums.inflow, counts, maximum(-depth, Duo(0)));
            });
        const Flux<Duo> east =
            flux_between(outlook.east, all_shifted(outlook.west, 1), sideways.high.ground - here.ground);
        const Flux<Duo> west = all_shifted(east, -1);
        const Flux<Duo> south = flux_between(north, outlook.south, here.ground - below.ground);
        if (owns_columns && y > busy.y0) {
            change = with_fluxes(change.turned(), through_bottom, south, step.per_height).turned();
            const Outcome<Duo> outcome =
                settle(pass, step, cell - row, below, change, soil_below, record_at<Duo>(ring[slot], 2 * lane));
            fastest = maximum(fastest, maximum(outcome.fastest.west, outcome.fastest.east));
            add(sums.infiltrated, true, outcome.infiltrated);
            if (maximum(outcome.depth.west, outcome.depth.east) > 0) {
                first_wet = min(first_wet, y - 1);
                end_wet = y;
            }
        }
        change = with_fluxes(outlook.change, west, east, step.per_width);
        through_bottom = south;
        north = outlook.north;
        soil_below = soil;
        below = here;
        here = above;
        order<is_plain>(deliveries, ring[slot]);
        slot = slot + 1 == deliveries ? 0 : slot + 1;
        ++y;
        cell += row;
        receive();
    }

    SPILLWAY_RULE void hand_in() const {
        const bool is_wet = first_wet < end_wet;
        const CellRect wet{least_in_warp(is_wet ? x : cells.x1), least_in_warp(first_wet),
                           most_in_warp(is_wet ? min(x + 2, cells.x1) : cells.x0), most_in_warp(end_wet)};
        const auto total = [](float sum) { return __any_sync(whole_warp, sum != 0) ? sum_in_warp<double>(sum) : 0; };
        const Exchange<double> exchange{total(sums.rain), total(sums.inflow), total(sums.outflow),
                                        total(sums.infiltrated)};
        if (lane != 0) return;
        pass.wet_next(tile) = wet;
        pass.accounts[tile].add(exchange);
        pass.accounts[tile].stock_is_stale = true;
    }
};

/// Each lane takes two columns.
SPILLWAY_RULE Stock take_stock(const Pass& pass, int tile, float flood_depth, int lane) {
    const CellRect cells = pass.tiles.cells_of(tile);
    double stored = 0;
    int flooded = 0;
    float deepest = 0;
    for (int x = cells.x0 + lane; x < cells.x1; x += warp_size) {
        for (int y = cells.y0; y < cells.y1; ++y) {
            const Index cell = pass.tiles.stored.index(x, y);
            const float depth = pass.now(Plane::depth)[cell];
            stored += double{depth} + pass.now(Plane::residual)[cell];
            flooded += depth > flood_depth ? 1 : 0;
            deepest = maximum(deepest, depth);
        }
    }
    return {sum_in_warp(stored), sum_in_warp(flooded), __int_as_float(most_in_warp(__float_as_int(deepest)))};
}

}  // namespace spillway::shallow::gpu
