// Arithmetic in each rounding mode, where results overflow, underflow, cancel or tie.
#define MODES(X, name, arguments) X(name##_rn arguments) X(name##_rz arguments) X(name##_ru arguments) X(name##_rd arguments)
#define OPERATIONS(X)                                                                                            \
    MODES(X, __fadd, (a, b)) MODES(X, __fsub, (a, b)) MODES(X, __fmul, (a, b)) MODES(X, __fdiv, (a, b))           \
    MODES(X, __fmaf, (a, b, c)) MODES(X, __frcp, (a * b)) MODES(X, __fsqrt, (a * b)) X(__frsqrt_rn(a * b))        \
    MODES(X, __dadd, (x, y)) MODES(X, __dsub, (x, y)) MODES(X, __dmul, (x, y)) MODES(X, __ddiv, (x, y))           \
    MODES(X, __fma, (x, y, z)) MODES(X, __drcp, (x * y)) MODES(X, __dsqrt, (x * y))                               \
    X(__fadd_rn(__fmul_rn(a, b), c)) X(__dmul_rn(x, y) + z)
#include "../edges.h"
