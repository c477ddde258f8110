// Conversions, arithmetic and comparisons of one 16-bit format, on awkward values. NAMED pastes the format's name.
__device__ unsigned long long bits(Narrow value) { return __hisnan(value) ? ~0ull : NAMED(__, _as_ushort)(value); }
__device__ unsigned long long bits(Pair value) { return bits(value.x) << 16 ^ bits(value.y); }

#define P Narrow(a)
#define Q Narrow(b)
#define R Narrow(c)
#define MODES(X, before, after, value) \
    X(NAMED(before, after##_rn)(value)) X(NAMED(before, after##_rz)(value)) X(NAMED(before, after##_ru)(value)) X(NAMED(before, after##_rd)(value))
#define OPERATIONS(X)                                                                                                  \
    MODES(X, __float2, , a * b) MODES(X, __int2, , u - v) MODES(X, __ull2, , l) MODES(X, __short2, , u + v)             \
    MODES(X, __, 2int, P * Q) MODES(X, __, 2ushort, P * Q) MODES(X, __, 2ll, P) X(NAMED(__double2, )(x * y))            \
    X(P + Q) X(P - Q) X(P * Q) X(P / Q) X(-P) X(__habs(P)) X(__hadd_sat(P, Q)) X(__hmul_sat(P, Q)) X(__hfma(P, Q, R))   \
    X(__hfma_relu(P, Q, R)) X(__hfma_sat(P, Q, R)) X(__hmin(P, Q)) X(__hmax(P, Q)) X(__hmax_nan(P, Q)) X(P != Q)        \
    X(__hne(P, Q)) X(__hgeu(P, Q)) X(__hisinf(P)) X(hfloor(P)) X(hrint(P)) X(hsqrt(P)) X(Pair(P, Q) * Pair(R, P))       \
    X(__hlt2(Pair(P, Q), Pair(Q, R))) X(__hle2_mask(Pair(P, Q), Pair(Q, R))) X(Pair(P, Q) != Pair(Q, Q))                \
    X(__hcmadd(Pair(P, Q), Pair(Q, R), Pair(R, P))) X(float(P * Q))
#include "../edges.h"
