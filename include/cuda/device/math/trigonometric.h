/* trigonometric.h: sines, cosines and tangents. */
#ifndef __JITCU_DEVICE_MATH_TRIGONOMETRIC_H
#define __JITCU_DEVICE_MATH_TRIGONOMETRIC_H

/* clang-format off */
__JITCU_DEVICE void sincosf(float x, float *s, float *c) { *s = sinf(x), *c = cosf(x); }
__JITCU_DEVICE void sincos(double x, double *s, double *c) { *s = sin(x), *c = cos(x); }
__JITCU_DEVICE float __sinf(float x) { return sinf(x); }
__JITCU_DEVICE float __cosf(float x) { return cosf(x); }
__JITCU_DEVICE float __tanf(float x) { return tanf(x); }
__JITCU_DEVICE void __sincosf(float x, float *s, float *c) { sincosf(x, s, c); }
/* clang-format on */

#endif
