// Inline PTX: floating-point arithmetic in every rounding mode.
#define CASES \
    X(f, f, "add.f32 %0, %1, %2") \
    X(f, f, "add.rz.f32 %0, %1, %2") \
    X(f, f, "add.rm.f32 %0, %1, %2") \
    X(f, f, "sub.rp.f32 %0, %1, %2") \
    X(f, f, "add.ftz.sat.f32 %0, %1, %2") \
    X(f, f, "mul.rz.f32 %0, %1, %2") \
    X(f, f, "mul.rp.f32 %0, %1, %2") \
    X(f, f, "mul.ftz.f32 %0, %1, %2") \
    X(f, f, "div.rn.f32 %0, %1, %2") \
    X(f, f, "div.rm.f32 %0, %1, %2") \
    X(f, f, "min.f32 %0, %1, %2") \
    X(f, f, "max.f32 %0, %1, %2") \
    X(f, f, "copysign.f32 %0, %1, %2") \
    X(f, f, "fma.rn.f32 %0, %1, %2, %3") \
    X(f, f, "fma.rz.f32 %0, %1, %2, %3") \
    X(f, f, "fma.rm.f32 %0, %1, %2, %3") \
    X(f, f, "neg.f32 %0, %1") \
    X(f, f, "abs.ftz.f32 %0, %1") \
    X(f, f, "sqrt.rn.f32 %0, %1") \
    X(f, f, "sqrt.rp.f32 %0, %1") \
    X(f, f, "rcp.rn.f32 %0, %1") \
    X(f, f, "rcp.rz.f32 %0, %1") \
    X(d, d, "sub.f64 %0, %1, %2") \
    X(d, d, "div.rn.f64 %0, %1, %2") \
    X(d, d, "fma.rn.f64 %0, %1, %2, %3") \
    X(f, f, "mul.f32 %0, %1, 0f3FC00000") \
    X(d, d, "add.f64 %0, %1, -2.5e-1") \
    X(r, f, ".reg .pred p; testp.finite.f32 p, %1; selp.u32 %0, 5, 6, p") \
    X(f, f, ".reg .b32 v; .reg .f16 a, b; cvt.rn.f16x2.f32 v, %1, %2; add.f16x2 v, v, v; mov.b32 {a, b}, v; sub.f16 a, a, b; cvt.f32.f16 %0, a")

#include "table.h"
