// Every conversion between integers, floats and doubles, in each rounding mode.
#define MODES(X, name, value) X(name##_rn(value)) X(name##_rz(value)) X(name##_ru(value)) X(name##_rd(value))
#define INTEGERS(X, name, value) \
    MODES(X, name##int, value) MODES(X, name##uint, value) MODES(X, name##ll, value) MODES(X, name##ull, value)
#define OPERATIONS(X)                                                                                               \
    INTEGERS(X, __float2, a * b) INTEGERS(X, __double2, x * y) MODES(X, __double2float, x * y)                       \
    MODES(X, __int2float, u - v) MODES(X, __uint2float, u - v) MODES(X, __ll2float, l) MODES(X, __ull2float, l)      \
    MODES(X, __ll2double, l) MODES(X, __ull2double, l) X(__int2double_rn(i)) X(__uint2double_rn(u))
#include "../edges.h"
