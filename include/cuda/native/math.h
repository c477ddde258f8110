/* math.h: the system's, which is read as C. In a .cu file the device library adds C++'s overloads.
 */
#ifndef __JITCU_MATH_H
#define __JITCU_MATH_H

#if defined __cplusplus && !defined __CUDACC__
#error the native frontend does not support the math overloads of C++ outside a .cu file
#endif

#include_next <math.h>

#ifndef __cplusplus
#define __JITCU_BY_SIZE(name, x) \
    (sizeof(x) == 4 ? name##f(x) : sizeof(x) == 8 ? name(x) : name##l(x))
#define __builtin_isnan(x) __JITCU_BY_SIZE(__isnan, x)
#define __builtin_isinf_sign(x) __JITCU_BY_SIZE(__isinf, x)
#define __builtin_isfinite(x) __JITCU_BY_SIZE(__finite, x)
#define __builtin_signbit(x) __JITCU_BY_SIZE(__signbit, x)
#endif

#endif
