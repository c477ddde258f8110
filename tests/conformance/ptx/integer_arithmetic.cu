// Inline PTX: integer arithmetic, carry chains and the video instructions.
#define CASES \
    X(r, r, "add.sat.s32 %0, %1, %2") \
    X(r, r, "sub.sat.s32 %0, %1, %2") \
    X(r, r, "mul.lo.s32 %0, %1, %2") \
    X(r, r, "mul.hi.s32 %0, %1, %2") \
    X(r, r, "mul.hi.u32 %0, %1, %2") \
    X(r, r, "mul24.lo.s32 %0, %1, %2") \
    X(r, r, "mul24.hi.u32 %0, %1, %2") \
    X(r, r, "mul24.hi.s32 %0, %1, %2") \
    X(r, r, "min.s32 %0, %1, %2") \
    X(r, r, "max.u32 %0, %1, %2") \
    X(l, r, "mul.wide.s32 %0, %1, %2") \
    X(l, r, "mul.wide.u32 %0, %1, %2") \
    X(l, l, "mul.hi.s64 %0, %1, %2") \
    X(l, l, "mul.hi.u64 %0, %1, %2") \
    X(h, h, "add.u16 %0, %1, %2") \
    X(h, h, "mul.hi.s16 %0, %1, %2") \
    X(r, r, "mad.lo.u32 %0, %1, %2, %3") \
    X(r, r, "mad.hi.s32 %0, %1, %2, %3") \
    X(r, r, "mad.hi.sat.s32 %0, %1, %2, %3") \
    X(r, r, "mad24.lo.u32 %0, %1, %2, %3") \
    X(r, r, "sad.s32 %0, %1, %2, %3") \
    X(r, r, "sad.u32 %0, %1, %2, %3") \
    X(r, r, "dp4a.s32.u32 %0, %1, %2, %3") \
    X(r, r, "dp4a.u32.u32 %0, %1, %2, %3") \
    X(r, r, "dp2a.lo.s32.s32 %0, %1, %2, %3") \
    X(r, r, "dp2a.hi.u32.s32 %0, %1, %2, %3") \
    X(r, r, "vadd.u32.u32.u32.add %0, %1, %2, %3") \
    X(r, r, "vabsdiff.s32.s32.s32.sat.max %0, %1, %2, %3") \
    X(r, r, "vshr.u32.u32.u32.clamp.add %0, %1, %2, %3") \
    X(r, r, "vshl.u32.u32.u32.clamp.add %0, %1, %2, %3") \
    X(r, r, "vabsdiff4.u32.u32.u32.add %0, %1, %2, %3") \
    X(r, r, "vadd4.s32.s32.s32.sat %0, %1, %2, %3") \
    X(r, r, "vsub2.u32.u32.u32.sat %0, %1, %2, %3") \
    X(r, r, "vmax4.u32.u32.u32 %0, %1, %2, %3") \
    X(r, r, "abs.s32 %0, %1") \
    X(r, r, "neg.s32 %0, %1") \
    X(r, r, "or.b32 %0, %2, 2; and.b32 %0, %0, -2; div.s32 %0, %1, %0") \
    X(l, l, "or.b64 %0, %2, 1; rem.u64 %0, %1, %0") \
    X(r, r, ".reg .u32 t; add.cc.u32 t, %1, %2; addc.cc.u32 t, %3, t; addc.u32 %0, t, 0") \
    X(l, l, ".reg .u64 t; sub.cc.u64 t, %1, %2; subc.cc.u64 t, %3, t; subc.u64 %0, t, 0") \
    X(r, r, ".reg .u32 t; mad.lo.cc.u32 t, %1, %2, %3; madc.hi.u32 %0, %1, %2, t")

#include "table.h"
