/* exponential.h: exponentials, logarithms and powers. */
#ifndef __JITCU_DEVICE_MATH_EXPONENTIAL_H
#define __JITCU_DEVICE_MATH_EXPONENTIAL_H

/* clang-format off */
__JITCU_DEVICE float __expf(float x) { return expf(x); }
__JITCU_DEVICE float __exp10f(float x) { return exp10f(x); }
__JITCU_DEVICE float __logf(float x) { return logf(x); }
__JITCU_DEVICE float __log2f(float x) { return log2f(x); }
__JITCU_DEVICE float __log10f(float x) { return log10f(x); }
__JITCU_DEVICE float __powf(float x, float y) { return powf(x, y); }
__JITCU_DEVICE float __fdividef(float x, float y) { return x / y; }
/* clang-format on */

#endif
