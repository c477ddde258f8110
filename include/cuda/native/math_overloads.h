/* math_overloads.h: what C++ adds to <math.h>, for a .cpp file. A function has a form for each
 * floating type, and takes integers, or a mixture, as doubles. */
#include <stdlib.h>

/* clang-format off */
extern "C++" {
template <class T> static inline double __jitcu_promote(T x)
{
    static_assert(sizeof(T) <= sizeof(double), "mixing long double with other types needs clang");
    return x;
}

#define __JITCU_UNARY(name)                                                 \
    static inline auto name(float x) { return name##f(x); }                 \
    static inline auto name(long double x) { return name##l(x); }           \
    template <class T> static inline auto name(T x) { return name(__jitcu_promote(x)); }
#define __JITCU_SECOND(name, Second)                                        \
    static inline auto name(float x, Second y) { return name##f(x, y); }    \
    static inline auto name(long double x, Second y) { return name##l(x, y); }
#define __JITCU_BINARY(name)                                                \
    static inline auto name(float x, float y) { return name##f(x, y); }     \
    static inline auto name(long double x, long double y) { return name##l(x, y); } \
    template <class T, class U> static inline double name(T x, U y)         \
    { return name(__jitcu_promote(x), __jitcu_promote(y)); }
#define __JITCU_TEST(name, builtin) \
    template <class T> static inline bool name(T x) { return builtin(x); }

__JITCU_UNARY(acos)  __JITCU_UNARY(acosh)  __JITCU_UNARY(asin)   __JITCU_UNARY(asinh)
__JITCU_UNARY(atan)  __JITCU_UNARY(atanh)  __JITCU_UNARY(cbrt)   __JITCU_UNARY(ceil)
__JITCU_UNARY(cos)   __JITCU_UNARY(cosh)   __JITCU_UNARY(erf)    __JITCU_UNARY(erfc)
__JITCU_UNARY(exp)   __JITCU_UNARY(exp2)   __JITCU_UNARY(expm1)  __JITCU_UNARY(fabs)
__JITCU_UNARY(floor) __JITCU_UNARY(ilogb)  __JITCU_UNARY(lgamma) __JITCU_UNARY(llrint)
__JITCU_UNARY(log)   __JITCU_UNARY(log10)  __JITCU_UNARY(log1p)  __JITCU_UNARY(llround)
__JITCU_UNARY(log2)  __JITCU_UNARY(logb)   __JITCU_UNARY(lrint)  __JITCU_UNARY(lround)
__JITCU_UNARY(rint)  __JITCU_UNARY(round)  __JITCU_UNARY(sin)    __JITCU_UNARY(nearbyint)
__JITCU_UNARY(sinh)  __JITCU_UNARY(sqrt)   __JITCU_UNARY(tan)    __JITCU_UNARY(tanh)
__JITCU_UNARY(trunc) __JITCU_UNARY(tgamma)
__JITCU_BINARY(atan2) __JITCU_BINARY(copysign) __JITCU_BINARY(fdim)  __JITCU_BINARY(fmax)
__JITCU_BINARY(fmin)  __JITCU_BINARY(fmod)     __JITCU_BINARY(hypot) __JITCU_BINARY(nextafter)
__JITCU_BINARY(pow)   __JITCU_BINARY(remainder)
__JITCU_SECOND(frexp, int *) __JITCU_SECOND(ldexp, int) __JITCU_SECOND(scalbn, int)
static inline float modf(float x, float *whole) { return modff(x, whole); }
static inline float fma(float x, float y, float z) { return fmaf(x, y, z); }

#undef isnan
#undef isinf
#undef isfinite
#undef signbit
__JITCU_TEST(isnan, __builtin_isnan)       __JITCU_TEST(isinf, __builtin_isinf_sign)
__JITCU_TEST(isfinite, __builtin_isfinite) __JITCU_TEST(signbit, __builtin_signbit)
}
/* clang-format on */
