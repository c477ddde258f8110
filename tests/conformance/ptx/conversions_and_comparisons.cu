// Inline PTX: cvt, setp and their relatives, with guards, scopes and branches.
#define CASES \
    X(r, f, "cvt.rni.s32.f32 %0, %1") \
    X(r, f, "cvt.rzi.u32.f32 %0, %1") \
    X(r, f, "cvt.rmi.s32.f32 %0, %1") \
    X(r, f, "cvt.rpi.ftz.s32.f32 %0, %1") \
    X(r, f, "cvt.rni.sat.u8.f32 %0, %1") \
    X(l, d, "cvt.rzi.s64.f64 %0, %1") \
    X(h, f, "cvt.rzi.s16.f32 %0, %1") \
    X(h, f, "cvt.rn.f16.f32 %0, %1") \
    X(h, f, "cvt.rz.f16.f32 %0, %1") \
    X(h, f, "cvt.rn.bf16.f32 %0, %1") \
    X(f, d, "cvt.rn.f32.f64 %0, %1") \
    X(f, d, "cvt.rz.f32.f64 %0, %1") \
    X(f, d, "cvt.rm.f32.f64 %0, %1") \
    X(f, d, "cvt.rp.f32.f64 %0, %1") \
    X(f, f, "cvt.rni.f32.f32 %0, %1") \
    X(f, f, "cvt.sat.f32.f32 %0, %1") \
    X(f, r, "cvt.rn.f32.s32 %0, %1") \
    X(f, r, "cvt.rz.f32.u32 %0, %1") \
    X(d, l, "cvt.rn.f64.u64 %0, %1") \
    X(l, r, "cvt.s64.s32 %0, %1") \
    X(l, r, "cvt.u64.u16 %0, %1") \
    X(r, r, "cvt.s32.s8 %0, %1") \
    X(r, r, "cvt.sat.s8.s32 %0, %1") \
    X(r, r, "cvt.sat.u32.s32 %0, %1") \
    X(r, l, "cvt.sat.s32.u64 %0, %1") \
    X(r, r, "set.lt.u32.s32 %0, %1, %2") \
    X(r, r, "set.hs.u32.u32 %0, %1, %2") \
    X(f, f, "set.geu.f32.f32 %0, %1, %2") \
    X(r, r, "slct.u32.s32 %0, %1, %2, %3") \
    X(r, r, ".reg .pred p, q; setp.ne.u32 p, %3, 0; setp.le.and.s32 p|q, %1, %2, !p; selp.u32 %0, 1, 2, p; @q add.u32 %0, %0, 4") \
    X(r, r, ".reg .u32 t<2>; mov.u32 t1, %1; { .reg .u32 t1; mov.u32 t1, %2; mov.u32 t0, t1; } sub.u32 %0, t0, t1") \
    X(r, r, ".reg .pred p; .reg .u32 n; mov.u32 %0, 0; mov.u32 n, %1; again: add.u32 %0, %0, n; shr.u32 n, n, 3; setp.eq.u32 p, n, 0; @!p bra again")

#include "table.h"
