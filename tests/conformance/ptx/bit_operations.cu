// Inline PTX: logic, shifts, bit fields and byte permutations.
#define CASES \
    X(r, r, "not.b32 %0, %1") \
    X(r, r, "cnot.b32 %0, %1") \
    X(r, r, "popc.b32 %0, %1") \
    X(r, r, "clz.b32 %0, %1") \
    X(r, r, "brev.b32 %0, %1") \
    X(r, r, "bfind.u32 %0, %1") \
    X(r, r, "bfind.s32 %0, %1") \
    X(r, r, "bfind.shiftamt.u32 %0, %1") \
    X(r, l, "popc.b64 %0, %1") \
    X(r, l, "clz.b64 %0, %1") \
    X(r, l, "bfind.s64 %0, %1") \
    X(r, r, "xor.b32 %0, %1, %2") \
    X(r, r, "shl.b32 %0, %1, %2") \
    X(r, r, "shr.u32 %0, %1, %2") \
    X(r, r, "shr.s32 %0, %1, %2") \
    X(r, r, "shf.l.wrap.b32 %0, %1, %2, %3") \
    X(r, r, "shf.l.clamp.b32 %0, %1, %2, %3") \
    X(r, r, "shf.r.wrap.b32 %0, %1, %2, %3") \
    X(r, r, "shf.r.clamp.b32 %0, %1, %2, %3") \
    X(r, r, "bfe.u32 %0, %1, %2, %3") \
    X(r, r, "bfe.s32 %0, %1, %2, %3") \
    X(r, r, "prmt.b32 %0, %1, %2, %3") \
    X(r, r, "prmt.b32.f4e %0, %1, %2, %3") \
    X(r, r, "prmt.b32.b4e %0, %1, %2, %3") \
    X(r, r, "prmt.b32.rc8 %0, %1, %2, %3") \
    X(r, r, "prmt.b32.ecl %0, %1, %2, %3") \
    X(r, r, "prmt.b32.ecr %0, %1, %2, %3") \
    X(r, r, "prmt.b32.rc16 %0, %1, %2, %3") \
    X(r, r, "bfi.b32 %0, %1, 0x5a5a5a5a, %2, %3") \
    X(l, l, "bfi.b64 %0, %1, %2, 28, 9") \
    X(l, l, "bfe.s64 %0, %1, 60, 9") \
    X(r, r, "lop3.b32 %0, %1, %2, %3, 0xca") \
    X(l, l, ".reg .b32 n; cvt.u32.u64 n, %2; shr.s64 %0, %1, n") \
    X(l, l, ".reg .b32 lo, hi; mov.b64 {lo, hi}, %1; mov.b64 %0, {hi, lo}")

#include "table.h"
