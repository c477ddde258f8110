/* hyperbolic.h: the hyperbolic functions, and others for which SLEEF covers part of the range. */
#ifndef __JITCU_DEVICE_MATH_HYPERBOLIC_H
#define __JITCU_DEVICE_MATH_HYPERBOLIC_H

/* t / (t + 2), with t = e^2x - 1, corrected by what the division leaves over. */
__JITCU_DEVICE float tanhf(float x)
{
    float twice = 2 * (10 < fabsf(x) ? 10 : fabsf(x)), rounder = __JITCU_ROUNDER_F + 127;
    float rounded = fmaf(twice, 1.442695f, rounder), n = rounded - rounder;
    float r = fmaf(n, -0.6931472f, twice), scale = __uint_as_float(__float_as_uint(rounded) << 23);
    float t = fmaf(fmaf(__jitcu_exp_tail(r) * r, r, r), scale, scale - 1);
    float inverse = 1 / (t + 2), rough = t * inverse;
    return copysignf(fmaf(fmaf(-rough, t, fmaf(rough, -2, t)), inverse, rough), x);
}

__JITCU_DEVICE float __tanhf(float x) { return tanhf(x); }

/* SLEEF's routines overflow early. Out there, each is a plain exponential or logarithm. */
#define __JITCU_WIDEN_RANGE(T, f)                                                              \
    __JITCU_DEVICE T cosh##f(T x)                                                              \
    {                                                                                          \
        return fabs##f(x) > 64 ? (T)__jitcu_exp_shifted(fabs##f(x), -1) : __nv_cosh##f(x);     \
    }                                                                                          \
    __JITCU_DEVICE T sinh##f(T x)                                                              \
    {                                                                                          \
        return fabs##f(x) > 64 ? copysign##f(__jitcu_exp_shifted(fabs##f(x), -1), x)           \
                               : __nv_sinh##f(x);                                              \
    }                                                                                          \
    __JITCU_DEVICE T acosh##f(T x)                                                             \
    {                                                                                          \
        return x > 0x1p60f ? log##f(x) + (T)0.6931471805599453 : __nv_acosh##f(x);             \
    }                                                                                          \
    __JITCU_DEVICE T asinh##f(T x)                                                             \
    {                                                                                          \
        return fabs##f(x) > 0x1p60f ? copysign##f(acosh##f(fabs##f(x)), x) : __nv_asinh##f(x); \
    }                                                                                          \
    __JITCU_DEVICE T log1p##f(T x) { return x > 0x1p60f ? log##f(x) : __nv_log1p##f(x); }      \
    __JITCU_DEVICE T lgamma##f(T x)                                                            \
    {                                                                                          \
        return x > 0x1p60f ? x * (log##f(x) - 1) : __nv_lgamma##f(x);                          \
    }
__JITCU_WIDEN_RANGE(float, f)
__JITCU_WIDEN_RANGE(double, )

/* The routine for floats loses digits on the way to a denormal result. */
__JITCU_DEVICE float tgammaf(float x) { return tgamma((double)x); }

#endif
