#pragma once

// A pass of plain cells, in registers. A team of warps walks up a strip, two cells a lane, with every step in flight,
// each one row behind the last.
//
// With each step a lane's cells move one column to the west. It then needs populations from its west alone, so a warp
// can take them from a neighbour that runs a row ahead of it, and only the team's first columns are halo.

#include <cuda_pipeline_primitives.h>

#include "kernels/cuda/flow_rules.cuh"
#include "kernels/cuda/warp.cuh"

namespace spillway::cuda::flow {

/// A lane's two cells of one row.
template <class K>
struct Twins {
    State<K, float> west, east;

    SPILLWAY_RULE float2 get(int i) const { return {west[i], east[i]}; }
    SPILLWAY_RULE void set(int i, float2 value) {
        west[i] = value.x;
        east[i] = value.y;
    }
};

/// What a lane hands to the one on its east: both cells' populations that move east, and one's that stay.
template <class K>
struct Parcel {
    /// Populations that move up or down alike are used at the same time, and so lie together.
    static constexpr int rank_of(int i) { return (3 * d2q9::cy(i) - d2q9::cx(i)) * K::count + i; }

    static constexpr int values_before(int rank) {
        int values = 0;
        for (int i = 0; i < K::count; ++i) values += rank_of(i) < rank ? d2q9::cx(i) + 1 : 0;
        return values;
    }

    static constexpr int start_of(int i) { return values_before(rank_of(i)); }
    static constexpr int size = values_before(std::numeric_limits<int>::max());

    float values[size];

    static SPILLWAY_RULE Parcel of(const Twins<K>& row) {
        Parcel parcel;
        SPILLWAY_UNROLL
        for (int i = 0; i < K::count; ++i) {
            if (d2q9::cx(i) > 0) parcel.values[start_of(i)] = row.west[i];
            if (d2q9::cx(i) >= 0) parcel.values[start_of(i) + d2q9::cx(i)] = row.east[i];
        }
        return parcel;
    }

    /// Population i after its move along the row, for the lane that was handed this and holds `row`.
    SPILLWAY_RULE float2 streamed(int i, const Twins<K>& row) const {
        if (d2q9::cx(i) > 0) return {values[start_of(i)], values[start_of(i) + 1]};
        return d2q9::cx(i) == 0 ? float2{values[start_of(i)], row.west[i]} : row.get(i);
    }
};

/// Shared memory that parcels pass through. A lane uses its own number plus that of the step as a slot, so the last
/// lane's parcels, for which it has a place apart, outlast the row.
template <class K, int Steps>
struct Hatch {
    static constexpr int quads = Parcel<K>::size / 4, rest = Parcel<K>::size % 4;
    static constexpr int even_edge = 39, odd_edge = even_edge + Steps;  // in the banks that the last lane leaves free
    float4 by_four[quads][odd_edge + Steps];
    float by_one[rest][odd_edge + Steps];

    SPILLWAY_RULE void put(int slot, const Parcel<K>& parcel) {
        const float* v = parcel.values;
        SPILLWAY_UNROLL
        for (int i = 0; i < quads; ++i, v += 4) by_four[i][slot] = {v[0], v[1], v[2], v[3]};
        SPILLWAY_UNROLL
        for (int i = 0; i < rest; ++i) by_one[i][slot] = v[i];
    }

    SPILLWAY_RULE Parcel<K> get(int slot) const {
        Parcel<K> parcel;
        SPILLWAY_UNROLL
        for (int i = 0; i < quads; ++i) {
            const float4 four = by_four[i][slot];
            memcpy(parcel.values + 4 * i, &four, sizeof(four));
        }
        SPILLWAY_UNROLL
        for (int i = 0; i < rest; ++i) parcel.values[4 * quads + i] = by_one[i][slot];
        return parcel;
    }
};

/// One step of the pipeline: populations that wait for the row above them.
template <class K>
struct Stage {
    Twins<K> next;   ///< what has arrived so far in the row that is stepped next
    Twins<K> above;  ///< and in the row above it

    /// Takes a row, and gives back what arrives in the row below it.
    SPILLWAY_RULE void stream(Twins<K>& row, const Parcel<K>& from_west) {
        Twins<K> arrived;
        SPILLWAY_UNROLL
        for (int i = 0; i < K::count; ++i) {
            const float2 moved = from_west.streamed(i, row);
            arrived.set(i, d2q9::cy(i) < 0 ? moved : next.get(i));
            if (d2q9::cy(i) == 0) next.set(i, moved);
            if (d2q9::cy(i) > 0) {
                next.set(i, above.get(i));
                above.set(i, moved);
            }
        }
        row = arrived;
    }
};

/// A branch here would stop the compiler from overlapping the stores with arithmetic.
SPILLWAY_RULE void store_if(bool condition, float* to, float2 value) {
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %0, 0; @p st.global.v2.f32 [%1], {%2, %3}; }" ::"r"(
                     static_cast<unsigned>(condition)),
                 "l"(to), "f"(value.x), "f"(value.y));
}

SPILLWAY_RULE void store_if(bool condition, Half* to, float2 value) {
    if (condition) *reinterpret_cast<__half2*>(to) = __floats2half2_rn(value.x, value.y);
}

SPILLWAY_RULE float2 widened(float2 stored) {
    return stored;
}

SPILLWAY_RULE float2 widened(const __half2& stored) {
    return __half22float2(stored);
}

/// A warp's shared memory.
template <class K>
struct Bench {
    static constexpr int steps = pass_steps_for(K::contents);
    /// Each step waits for the last, so where registers allow, the second half of them works a row later than the
    /// first, and side by side with it.
    static constexpr int chains = K::count == d2q9::count ? 2 : 1, chain_steps = steps / chains;
    static constexpr int rows_ordered = 2;

    Hatch<K, chain_steps> hatches[chains];
    std::conditional_t<K::halved, __half2, float2> deliveries[rows_ordered][K::count][warp_size];
};

/// A lane's part in stepping `cells`, which are at most a strip wide.
template <class K>
struct Marcher {
    using Room = Bench<K>;
    using Slots = Hatch<K, Room::chain_steps>;
    static constexpr int steps = Room::steps, chains = Room::chains, chain_steps = Room::chain_steps;

    const Pass<K::contents>& pass;
    CellRect cells;
    int warp;
    Room* benches;

    int lane = static_cast<int>(threadIdx.x % warp_size);
    Room& bench = benches[warp];
    const Room& to_the_west = benches[lane == 0 ? max(warp - 1, 0) : warp];
    int slot_out = lane == warp_size - 1 ? Slots::even_edge : lane, slot_in = lane == 0 ? Slots::even_edge : lane - 1;

    int x = cells.x0 - steps + 2 * static_cast<int>(threadIdx.x);  ///< before the first step
    int row_values = K::count * pass.from.pitch;
    const typename Lattice<K::contents>::Stored* source = &pass.from.leaving({x, cells.y0 - steps}, 0);
    int rows_to_order = x < cells.x1 + steps ? cells.height() + 2 * steps : 0;
    int delivery = 0;

    Stage<K> stages[steps] = {};
    Twins<K> rows[chains] = {};  ///< in the hands of each chain

    SPILLWAY_RULE void march() {
        for (int i = 0; i < Room::rows_ordered; ++i) order(i);
        for (int i = 0; i < warp; ++i) __barrier_sync(0);

        // Loops are not unrolled, since they would outgrow the instruction cache. While the pipeline starts to fill,
        // its second half has nothing to do.
        SPILLWAY_NO_UNROLL
        for (int y = 0; y < steps; ++y) {
            turn<1, steps / 2>();
            end_row();
        }
        const bool finishes = x - steps >= cells.x0 && x - steps < cells.x1;
        const int first_row = -steps - (chains - 1);
        auto* target = &pass.to.leaving({max(x - steps, 0), cells.y0 + first_row}, 0);
        SPILLWAY_NO_UNROLL
        for (int y = first_row; y < cells.height(); ++y, target += row_values) {
            turn<chains, chain_steps>();
            SPILLWAY_UNROLL
            for (int i = 0; i < K::count; ++i)
                store_if(finishes && y >= 0, target + place_in_row<K::count>(0, i, 0), rows[chains - 1].get(i));
            end_row();
        }
        for (int i = warp + 1; i < static_cast<int>(blockDim.x / warp_size); ++i) __barrier_sync(0);
    }

    SPILLWAY_RULE void order(int place) {
        if (rows_to_order-- > 0) {
            SPILLWAY_UNROLL
            for (int i = 0; i < K::count; ++i) {
                auto& twins = bench.deliveries[place][i][lane];
                __pipeline_memcpy_async(&twins, source + place_in_row<K::count>(0, i, 0), sizeof(twins));
            }
        }
        __pipeline_commit();
        source += row_values;
    }

    /// Takes in a row, and has the first chains take their first steps.
    template <int Chains, int Steps>
    SPILLWAY_RULE void turn() {
        __pipeline_wait_prior(Room::rows_ordered - 1);
        SPILLWAY_UNROLL
        for (int i = 0; i < K::count; ++i) rows[0].set(i, widened(bench.deliveries[delivery][i][lane]));
        SPILLWAY_UNROLL
        for (int step = 0; step < Steps; ++step) {
            SPILLWAY_UNROLL
            for (int c = 0; c < Chains; ++c) bench.hatches[c].put(slot_out + step, Parcel<K>::of(rows[c]));
            __syncwarp();
            SPILLWAY_UNROLL
            for (int c = 0; c < Chains; ++c)
                stages[c * chain_steps + step].stream(rows[c], to_the_west.hatches[c].get(slot_in + step));
            __syncwarp();
            SPILLWAY_UNROLL
            for (int c = 0; c < Chains; ++c) {
                const Medium& medium = pass.inputs[c * chain_steps + step].medium;
                step_plain<K, float>(rows[c].west, medium);
                step_plain<K, float>(rows[c].east, medium);
            }
            if (step == 1) order(delivery);  // well apart from the stores
        }
    }

    SPILLWAY_RULE void end_row() {
        rows[chains - 1] = rows[0];
        delivery = (delivery + 1) % Room::rows_ordered;
        constexpr int flip = Slots::even_edge ^ Slots::odd_edge;
        slot_out ^= lane == warp_size - 1 ? flip : 0;
        slot_in ^= lane == 0 ? flip : 0;
        __barrier_sync(0);  // unlike __syncthreads(), warps may reach this by different paths
    }
};

/// A block is a team, with a Bench for each warp. The strips are laid end to end, and shared out evenly. `area` starts
/// at an even column, and lies as many cells inside the lattice as a pass has steps.
template <class K>
__global__ void __launch_bounds__(largest_team* warp_size)
    march(const __grid_constant__ Pass<K::contents> pass, CellRect area) {
    extern __shared__ float4 benches[];
    const int warp = most_in_warp(static_cast<int>(threadIdx.x / warp_size));
    const int width = strip_width(Bench<K>::steps, static_cast<int>(blockDim.x / warp_size));
    const int rows = divide_up(area.width(), width) * area.height(), team = static_cast<int>(blockIdx.x);
    const int teams = static_cast<int>(gridDim.x), end = part_start(rows, team + 1, teams);
    wait_for_previous_kernel();
    for (int row = part_start(rows, team, teams); row < end;) {
        const int x0 = area.x0 + row / area.height() * width, y0 = area.y0 + row % area.height();
        const CellRect cells = CellRect{x0, y0, x0 + width, y0 + end - row}.within(area);
        Marcher<K>{pass, cells, warp, reinterpret_cast<Bench<K>*>(benches)}.march();
        row += cells.height();
    }
}

}  // namespace spillway::cuda::flow
