/* math.h: the system's, which is read as C, and what its macros expect of the compiler. */
#ifndef __JITCU_MATH_H
#define __JITCU_MATH_H

#include_next <math.h>

#define __JITCU_BY_SIZE(name, x) \
    (sizeof(x) == 4 ? name##f(x) : sizeof(x) <= 8 ? name(x) : name##l(x))
#define __builtin_isnan(x) __JITCU_BY_SIZE(__isnan, x)
#define __builtin_isinf_sign(x) __JITCU_BY_SIZE(__isinf, x)
#define __builtin_isfinite(x) __JITCU_BY_SIZE(__finite, x)
#define __builtin_signbit(x) __JITCU_BY_SIZE(__signbit, x)
#define __builtin_fpclassify(nan, infinite, normal, subnormal, zero, x) \
    __JITCU_BY_SIZE(__fpclassify, x)
#define __builtin_isnormal(x) (fpclassify(x) == FP_NORMAL)

/* In a .cu file, the device library has these for both sides. */
#if defined __cplusplus && !defined __CUDACC__
#include "math_overloads.h"
#endif

#endif
