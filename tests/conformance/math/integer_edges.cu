// Bit and integer intrinsics on awkward operands.
#define OPERATIONS(X)                                                                                               \
    X(__fns(u, v % 32, j % 5)) X(__fns(u, second, -1)) X(__fns(u, 0, second)) X(__byte_perm(u, ~u * 77, v))          \
    X(__popcll(l)) X(__clzll(m)) X(__ffsll(m)) X(__brevll(l)) X(__mul64hi(l, m)) X(__umul64hi(l, m))                 \
    X((unsigned)abs(i)) X(llabs(l)) X(min(l, m)) X(max(l, (u64)m)) X(umin(u, v)) X(llmax(l, m)) X(ullmin(l, m))      \
    X(__hiloint2double(i, j)) X(__double2hiint(x == x ? x : 0)) X(__double2loint(x == x ? x : 0))                    \
    X(__vimax3_s32(i, j, 5)) X(__vimin3_u32(u, v, 200u)) X(__vimax3_s32_relu(i, j, -9)) X(__vimin_s32_relu(i, j))    \
    X(__viaddmax_s32(i >> 1, j >> 1, 3)) X(__viaddmin_u32(u, v, 999u)) X(__viaddmax_s32_relu(i >> 1, j >> 1, -3))
#include "../edges.h"
