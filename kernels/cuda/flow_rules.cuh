#pragma once

// The flow physics, compiled for the GPU, and what every stepping kernel is given.

#include <cuda_fp16.h>

#include <limits>

#include "kernels/cuda/launcher.cuh"
#include "kernels/cuda/values.cuh"
#include "kernels/flow_plan.hpp"
#include "kernels/flow_solver.hpp"

namespace spillway::cuda::flow {

/// Runs of 32 cells hold their populations together, so that a cell's addresses differ by constants.
template <int Count>
constexpr unsigned place_in_row(unsigned x, unsigned i, int /*pitch*/) {
    return x + x / warp_size * ((Count - 1) * warp_size) + i * warp_size;
}

using Half = __half;

SPILLWAY_RULE float widened(float stored) {
    return stored;
}

SPILLWAY_RULE float widened(Half stored) {
    return __half2float(stored);
}

SPILLWAY_RULE void narrow(float& stored, float value) {
    stored = value;
}

SPILLWAY_RULE void narrow(Half& stored, float value) {
    stored = __float2half_rn(value);
}

SPILLWAY_RULE float scrambled(float value, std::uint32_t dither) {
    return __int_as_float(static_cast<int>((__float_as_int(value) ^ dither) & lost_bits));
}

SPILLWAY_RULE float cut_short(float value, float noise) {
    constexpr float largest_half = 65504;  // in place of NaN, whose bits would wrap round to 0 and hide a divergence
    return __int_as_float(
        static_cast<int>((__float_as_int(minimum(value, largest_half)) + __float_as_int(noise)) & ~lost_bits));
}

SPILLWAY_RULE float rounded_to_half(float value) {
    return __half2float(__float2half_rn(value));
}

/// Clipped to ±limit.
SPILLWAY_RULE float limited(float value, float limit) {
#if __CUDA_ARCH__ >= 860
    asm("min.xorsign.abs.ftz.f32 %0, %0, %1;" : "+f"(value) : "f"(limit));  // one instruction instead of two
    return value;
#else
    return minimum(maximum(value, -limit), limit);
#endif
}

#include "kernels/physics/flow-inl.hpp"

/// A kernel's argument. The inputs travel with each launch, so a slider costs no copy and no wait.
template <Contents Held>
struct Pass {
    Lattice<Held> from, to;
    /// By grid.all().index(): an index into the rules, whose first is that of a plain cell.
    const std::uint32_t* rule_of;
    const CellRule* rules;
    const RareRule* rare_rules;
    std::int64_t* tallies;

    int steps;
    StepInput inputs[pass_steps_for(Held)];
};

SPILLWAY_RULE void add_to_tally(std::int64_t* tally, std::int64_t value) {
    atomicAdd(reinterpret_cast<unsigned long long*>(tally), value);
}

/// In 16-byte loads, of which the compiler keeps those that are used.
SPILLWAY_RULE CellRule load_rule(const CellRule* stored) {
    uint4 pieces[sizeof(CellRule) / sizeof(uint4)];
    SPILLWAY_UNROLL
    for (unsigned i = 0; i < std::size(pieces); ++i) pieces[i] = __ldg(reinterpret_cast<const uint4*>(stored) + i);
    CellRule rule;
    memcpy(static_cast<void*>(&rule), pieces, sizeof(rule));
    return rule;
}

/// A cell's rules as flow_boundary-inl.hpp asks for them. What is seldom needed stays in memory, to save registers.
template <Contents Held>
struct CellRules {
    const Pass<Held>& pass;
    const StepInput& input;
    std::uint32_t index;
    CellRule rule;
    bool is_own = false;  ///< else another tile tallies this cell

    static SPILLWAY_RULE bool has_link(std::uint8_t links, int i) { return (links >> (i - 1) & 1) != 0; }
    SPILLWAY_RULE const CellRule& stored() const { return pass.rules[index]; }
    SPILLWAY_RULE const RareRule& rare() const { return pass.rare_rules[index]; }

    SPILLWAY_RULE bool is_tallied() const { return input.first_tally >= 0 && is_own; }
    SPILLWAY_RULE bool any(Duties duties) const { return (rule.duties & duties) != 0; }
    SPILLWAY_RULE bool has(Duties duties) const { return any(duties); }
    SPILLWAY_RULE bool is_cut(int i) const { return has_link(rule.cut, i); }
    SPILLWAY_RULE bool is_held(int i) const { return has_link(__ldg(&rare().held), i); }
    SPILLWAY_RULE bool is_swept(int i) const { return has_link(__ldg(&rare().swept), i); }
    SPILLWAY_RULE float sponge() const { return rule.sponge; }
    SPILLWAY_RULE float correction(int i) const { return rule.correction[i - 1]; }
    SPILLWAY_RULE Pair<float> arm() const { return {__ldg(&stored().arm_x), __ldg(&stored().arm_y)}; }
    SPILLWAY_RULE Pair<float> pump() const { return {__ldg(&rare().pump_x), __ldg(&rare().pump_y)}; }
    SPILLWAY_RULE float resistance() const { return __ldg(&rare().resistance); }
    SPILLWAY_RULE float haste() const { return __ldg(&rare().haste); }
    SPILLWAY_RULE float fluid_fraction(int i) const { return __ldg(&rare().fraction[i - 1]); }
    SPILLWAY_RULE float wall_temperature(int i) const { return __ldg(&rare().temperature[i - 1]); }
    SPILLWAY_RULE Pair<float> velocity() const {
        return driven_velocity(input.drives[rule.drive], Pair<float>{rule.ux, rule.uy});
    }

    SPILLWAY_RULE void tally(int sum, float value) const {
        add_to_tally(pass.tallies + input.first_tally + sum,
                     static_cast<std::int64_t>(limited(value, tally_limit) * tally_scale));
    }
    SPILLWAY_RULE void tally_force(int n, float value) const { tally(rule.force_tally + n, value); }
    SPILLWAY_RULE void tally_probe(int n, float value) const { tally(__ldg(&stored().probe_tally) + n, value); }
    SPILLWAY_RULE void tally_heat(int i, float value) const {
        if (is_held(i)) tally(__ldg(&rare().heat_tally[i - 1]), value);
    }
};

/// A block's sums of speeds, for the kinds that want them. It lies in shared memory, which adds only 32 bits at once.
template <class K>
struct SpeedSums {
    unsigned parts[K::sums_speeds ? most_pass_steps : 1][2];  ///< by step: the lower 16 bits, and the rest

    /// A barrier must follow.
    SPILLWAY_RULE void clear() {
        if (K::sums_speeds && threadIdx.x < most_pass_steps) parts[threadIdx.x][0] = parts[threadIdx.x][1] = 0;
    }

    SPILLWAY_RULE void add(int step, bool counts, Pair<float> u) {
        if constexpr (K::sums_speeds) {
            const unsigned speed = counts ? truncated(scaled_speed(u)) : 0;
            atomicAdd(&parts[step][0], speed & 0xffffU);
            atomicAdd(&parts[step][1], speed >> 16);
        }
    }

    /// After a barrier.
    SPILLWAY_RULE void hand_in(const Pass<K::contents>& pass) const {
        const int step = static_cast<int>(threadIdx.x);
        if (!K::sums_speeds || step >= pass.steps || pass.inputs[step].first_tally < 0) return;
        add_to_tally(pass.tallies + pass.inputs[step].first_tally,
                     parts[step][0] + (std::int64_t{parts[step][1]} << 16));
    }
};

inline constexpr int single_step_threads = 128;

/// One step, a thread a cell, at the speed of memory. Without `store` it only tallies.
template <class K>
__global__ void __launch_bounds__(single_step_threads)
    single_step(const __grid_constant__ Pass<K::contents> pass, bool store) {
    __shared__ SpeedSums<K> speeds;
    const FlowGrid& grid = pass.from.grid;
    const int per_row = divide_up(grid.columns, single_step_threads);
    const Cell cell{static_cast<int>(blockIdx.x % per_row * single_step_threads + threadIdx.x),
                    static_cast<int>(blockIdx.x / per_row)};
    wait_for_previous_kernel();
    speeds.clear();
    if constexpr (K::sums_speeds) __syncthreads();
    const std::uint32_t index = cell.x < grid.columns ? pass.rule_of[grid.all().index(cell.x, cell.y)] : 0;
    if (cell.x < grid.columns && (store || index != 0 || K::sums_speeds)) {
        State<K, float> f = pass.from.arriving(cell);
        const StepInput& input = pass.inputs[0];
        if (index == 0) {
            speeds.add(0, true, step_plain<K, float>(f, input.medium));
        } else {
            const CellRules<K::contents> rules{pass, input, index, load_rule(pass.rules + index), true};
            speeds.add(0, !rules.any(uncounted), step_special<K, float>(f, input.medium, rules));
        }
        SPILLWAY_UNROLL
        for (int i = 0; i < K::count; ++i) {
            if (store) narrow(pass.to.leaving(cell, i), f[i]);
        }
    }
    if constexpr (K::sums_speeds) __syncthreads();
    speeds.hand_in(pass);
}

}  // namespace spillway::cuda::flow
