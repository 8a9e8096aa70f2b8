#pragma once

// The value type of the cell rules on the GPU is a plain float. kernels/cpu/lanes-inl.hpp documents the operations.

#include <cuda_runtime.h>

#define SPILLWAY_RULE __device__ __forceinline__
#define SPILLWAY_LAMBDA
#define SPILLWAY_UNROLL _Pragma("unroll")
#define SPILLWAY_NO_UNROLL _Pragma("unroll 1")

namespace spillway::cuda {

SPILLWAY_RULE float mul_add(float a, float b, float c) {
    return fmaf(a, b, c);
}

SPILLWAY_RULE float neg_mul_add(float a, float b, float c) {
    return fmaf(-a, b, c);
}

SPILLWAY_RULE float minimum(float a, float b) {
    return fminf(a, b);
}

SPILLWAY_RULE float maximum(float a, float b) {
    return fmaxf(a, b);
}

SPILLWAY_RULE float select(bool condition, float yes, float no) {
    return condition ? yes : no;
}

SPILLWAY_RULE float fast_root(float a) {
    asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(a));
    return a;
}

SPILLWAY_RULE float fast_reciprocal(float a) {
    asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(a));
    return a;
}

SPILLWAY_RULE float keep_if(bool condition, float value) {
    return condition ? value : 0.0F;
}

SPILLWAY_RULE bool any(bool condition, float /*like*/) {
    return condition;
}

SPILLWAY_RULE float magnitude(float a) {
    return fabsf(a);
}

SPILLWAY_RULE float inverse_cube_root(float a) {
    asm("lg2.approx.ftz.f32 %0, %0;" : "+f"(a));
    a *= -1.0F / 3;
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(a));
    return a;
}

template <class Real>
SPILLWAY_RULE Real load_as(const float* from) {
    return *from;
}

SPILLWAY_RULE void store(float value, float* to) {
    *to = value;
}

// The next three are the compiler's own sequences, less its branches for numbers near the ends of the float range.

SPILLWAY_RULE float divide_by(float a, float divisor, float inverse) {
    const float quotient = a * inverse;
    return mul_add(neg_mul_add(divisor, quotient, a), inverse, quotient);
}

SPILLWAY_RULE float divide(float a, float b) {
    const float inverse = fast_reciprocal(b);
    return divide_by(a, b, mul_add(neg_mul_add(b, inverse, 1.0F), inverse, inverse));
}

SPILLWAY_RULE float exact_root(float a) {
    const float inverse = minimum(rsqrtf(a), 1e19F);  // finite for 0
    const float root = a * inverse;
    return mul_add(neg_mul_add(root, root, a), 0.5F * inverse, root);
}

template <class Function>
SPILLWAY_RULE float in_double(float a, Function function) {
    double wide = 0;  // a cast would spend four more instructions on flushing denormals
    asm("cvt.f64.f32 %0, %1;" : "=d"(wide) : "f"(a));
    asm("cvt.rn.f32.f64 %0, %1;" : "=f"(a) : "d"(function(wide)));
    return a;
}

SPILLWAY_RULE float to_real(int a) {
    return static_cast<float>(a);
}

SPILLWAY_RULE int truncated(float a) {
    return __float2int_rz(a);
}

}  // namespace spillway::cuda
