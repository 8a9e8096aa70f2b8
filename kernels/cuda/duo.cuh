#pragma once

// A value type for the cell rules that holds two cells side by side, so that a lane shares its addresses, branches and
// shuffles between them.

#include "kernels/cuda/runtime.cuh"
#include "kernels/cuda/values.cuh"

namespace spillway::cuda {

struct alignas(8) Duo {
    float west, east;

    Duo() = default;
    SPILLWAY_RULE explicit Duo(float both) : west(both), east(both) {}
    SPILLWAY_RULE Duo(float in_west, float in_east) : west(in_west), east(in_east) {}
};

struct DuoMask {
    bool west, east;
};

SPILLWAY_RULE Duo operator+(Duo a, Duo b) {
    return {a.west + b.west, a.east + b.east};
}

SPILLWAY_RULE Duo operator-(Duo a, Duo b) {
    return {a.west - b.west, a.east - b.east};
}

SPILLWAY_RULE Duo operator-(Duo a) {
    return {-a.west, -a.east};
}

SPILLWAY_RULE Duo operator*(Duo a, Duo b) {
    return {a.west * b.west, a.east * b.east};
}

SPILLWAY_RULE DuoMask operator>(Duo a, Duo b) {
    return {a.west > b.west, a.east > b.east};
}

/// Gives a function of floats an overload that applies it to each cell.
#define SPILLWAY_FOR_DUOS(function)                                                                     \
    template <class... Duos>                                                                            \
    requires(sizeof...(Duos) > 0 && (is_duo<Duos> && ...)) SPILLWAY_RULE Duo function(Duos... values) { \
        return {function(values.west...), function(values.east...)};                                    \
    }

template <class T>
inline constexpr bool is_duo = std::is_same_v<T, Duo> || std::is_same_v<T, DuoMask>;

SPILLWAY_FOR_DUOS(mul_add)
SPILLWAY_FOR_DUOS(neg_mul_add)
SPILLWAY_FOR_DUOS(minimum)
SPILLWAY_FOR_DUOS(maximum)
SPILLWAY_FOR_DUOS(select)
SPILLWAY_FOR_DUOS(keep_if)
SPILLWAY_FOR_DUOS(magnitude)
SPILLWAY_FOR_DUOS(fast_root)
SPILLWAY_FOR_DUOS(fast_reciprocal)
SPILLWAY_FOR_DUOS(inverse_cube_root)
#undef SPILLWAY_FOR_DUOS

SPILLWAY_RULE bool any(DuoMask condition, Duo /*like*/) {
    return condition.west || condition.east;
}

/// At an even index, as is store()'s.
template <>
SPILLWAY_RULE Duo load_as<Duo>(const float* from) {
    const float2 both = *reinterpret_cast<const float2*>(from);
    return {both.x, both.y};
}

SPILLWAY_RULE void store(Duo value, float* to) {
    *reinterpret_cast<float2*>(to) = {value.west, value.east};
}

/// The cells one to the right if `offset` is positive, or else one to the left; garbage at the ends of the warp.
SPILLWAY_RULE Duo shifted(Duo value, int offset) {
    return offset > 0 ? Duo(value.east, __shfl_down_sync(whole_warp, value.west, 1))
                      : Duo(__shfl_up_sync(whole_warp, value.east, 1), value.west);
}

}  // namespace spillway::cuda
