/* overloads.h: C++'s overloads of the math functions, so that sqrt(2.0f) is a float.
 *
 * Under clang the C++ library has them for the host, and templates that promote other arguments to
 * double. The native frontend reads only C's headers, so it gets all of that from here. */
#ifndef __JITCU_DEVICE_MATH_OVERLOADS_H
#define __JITCU_DEVICE_MATH_OVERLOADS_H

#ifdef __JITCU_NATIVE__
#define __JITCU_STANDARD __JITCU_BOTH
#define __JITCU_PROMOTE_1(Result, name) \
    template <typename T> __JITCU_BOTH Result name(T x) { return name(__jitcu_promote(x)); }
#define __JITCU_PROMOTE_2(Result, name)                                          \
    template <typename T, typename Other> __JITCU_BOTH Result name(T x, Other y) \
    {                                                                            \
        return name(__jitcu_promote(x), __jitcu_promote(y));                     \
    }
#define __JITCU_PROMOTE_FIRST(name, Count)                       \
    template <typename T> __JITCU_BOTH double name(T x, Count n) \
    {                                                            \
        return name(__jitcu_promote(x), n);                      \
    }

template <typename T> __JITCU_BOTH double __jitcu_promote(T x)
{
    static_assert(sizeof(T) <= sizeof(double), "math overloads for long double need clang");
    return x;
}

template <typename T, typename Second, typename Third>
__JITCU_BOTH double fma(T x, Second y, Third z)
{
    return fma(__jitcu_promote(x), __jitcu_promote(y), __jitcu_promote(z));
}
#else
#define __JITCU_STANDARD __JITCU_DEVICE
#define __JITCU_PROMOTE_1(Result, name)
#define __JITCU_PROMOTE_2(Result, name)
#define __JITCU_PROMOTE_FIRST(name, Count)
#endif

#define __JITCU_UNARY(name)                                     \
    __JITCU_STANDARD float name(float x) { return name##f(x); } \
    __JITCU_PROMOTE_1(double, name)
#define __JITCU_BINARY(name)                                                \
    __JITCU_STANDARD float name(float x, float y) { return name##f(x, y); } \
    __JITCU_PROMOTE_2(double, name)
#define __JITCU_INTEGRAL(Result, name)                           \
    __JITCU_STANDARD Result name(float x) { return name##f(x); } \
    __JITCU_PROMOTE_1(Result, name)
#define __JITCU_SCALING(name, Count)                                        \
    __JITCU_STANDARD float name(float x, Count n) { return name##f(x, n); } \
    __JITCU_PROMOTE_FIRST(name, Count)

/* clang-format off */
__JITCU_UNARY(acos)   __JITCU_UNARY(acosh)  __JITCU_UNARY(asin)      __JITCU_UNARY(asinh)
__JITCU_UNARY(atan)   __JITCU_UNARY(atanh)  __JITCU_UNARY(cbrt)      __JITCU_UNARY(ceil)
__JITCU_UNARY(cos)    __JITCU_UNARY(cosh)   __JITCU_UNARY(erf)       __JITCU_UNARY(erfc)
__JITCU_UNARY(exp)    __JITCU_UNARY(exp2)   __JITCU_UNARY(expm1)     __JITCU_UNARY(fabs)
__JITCU_UNARY(floor)  __JITCU_UNARY(lgamma) __JITCU_UNARY(log)       __JITCU_UNARY(log10)
__JITCU_UNARY(log1p)  __JITCU_UNARY(log2)   __JITCU_UNARY(logb)      __JITCU_UNARY(nearbyint)
__JITCU_UNARY(rint)   __JITCU_UNARY(round)  __JITCU_UNARY(sin)       __JITCU_UNARY(sinh)
__JITCU_UNARY(sqrt)   __JITCU_UNARY(tan)    __JITCU_UNARY(tanh)      __JITCU_UNARY(tgamma)
__JITCU_UNARY(trunc)

__JITCU_BINARY(atan2) __JITCU_BINARY(copysign) __JITCU_BINARY(fdim)  __JITCU_BINARY(fmax)
__JITCU_BINARY(fmin)  __JITCU_BINARY(fmod)     __JITCU_BINARY(hypot) __JITCU_BINARY(nextafter)
__JITCU_BINARY(pow)   __JITCU_BINARY(remainder)

__JITCU_INTEGRAL(int, ilogb)
__JITCU_INTEGRAL(long, lrint)       __JITCU_INTEGRAL(long, lround)
__JITCU_INTEGRAL(long long, llrint) __JITCU_INTEGRAL(long long, llround)

__JITCU_SCALING(ldexp, int) __JITCU_SCALING(scalbn, int) __JITCU_SCALING(scalbln, long)
__JITCU_SCALING(frexp, int *)
    /* clang-format on */

    __JITCU_STANDARD float fma(float x, float y, float z)
{
    return fmaf(x, y, z);
}
__JITCU_STANDARD float modf(float x, float *whole) { return modff(x, whole); }
__JITCU_STANDARD float remquo(float x, float y, int *quotient) { return remquof(x, y, quotient); }
__JITCU_BOTH void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
__JITCU_BOTH float exp10(float x) { return exp10f(x); }
__JITCU_STANDARD long abs(long x) { return labs(x); }
__JITCU_STANDARD long long abs(long long x) { return llabs(x); }
__JITCU_STANDARD float abs(float x) { return fabsf(x); }
__JITCU_STANDARD double abs(double x) { return fabs(x); }

#endif
