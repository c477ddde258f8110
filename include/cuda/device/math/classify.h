/* classify.h: isnan and its family. C has them as macros, and C++ as overloads. Those of the C++
 * library are constexpr, and so already serve device code under clang. */
#ifndef __JITCU_DEVICE_MATH_CLASSIFY_H
#define __JITCU_DEVICE_MATH_CLASSIFY_H

#ifdef __JITCU_NATIVE__
#undef isnan
#undef isinf
#undef isfinite
#undef signbit
template <typename T> __JITCU_BOTH bool isnan(T x) { return x != x; }
template <typename T> __JITCU_BOTH bool isinf(T x) { return abs(x + 0.0f) == __JITCU_INFINITY; }
template <typename T> __JITCU_BOTH bool isfinite(T x) { return abs(x + 0.0f) < __JITCU_INFINITY; }
template <typename T> __JITCU_BOTH bool signbit(T x) { return copysign(1.0, (double)x) < 0; }
#endif

/* glibc's own names for them. */
__JITCU_DEVICE int __isnanf(float x) { return isnan(x); }
__JITCU_DEVICE int __isnan(double x) { return isnan(x); }
__JITCU_DEVICE int __isinff(float x) { return isinf(x); }
__JITCU_DEVICE int __isinf(double x) { return isinf(x); }
__JITCU_DEVICE int __finitef(float x) { return isfinite(x); }
__JITCU_DEVICE int __finite(double x) { return isfinite(x); }
__JITCU_DEVICE int __signbitf(float x) { return signbit(x); }
__JITCU_DEVICE int __signbit(double x) { return signbit(x); }

#endif
