/* special.h: CUDA's additions to the C math library, for the host as well. */
#ifndef __JITCU_DEVICE_MATH_SPECIAL_H
#define __JITCU_DEVICE_MATH_SPECIAL_H

/* clang-format off */
__JITCU_BOTH float rsqrtf(float x) { return 1 / sqrtf(x); }
__JITCU_BOTH double rsqrt(double x) { return 1 / sqrt(x); }
__JITCU_BOTH float rsqrt(float x) { return rsqrtf(x); }
/* clang-format on */

#endif
