/* trigonometric.h: sines, cosines and the arc tangent of floats.
 *
 * sin and cos subtract a multiple of pi/2, held in three parts, that leaves the sine of an angle
 * within a quarter turn of zero. Arguments too large for that are rare, and go to SLEEF. */
#ifndef __JITCU_DEVICE_MATH_TRIGONOMETRIC_H
#define __JITCU_DEVICE_MATH_TRIGONOMETRIC_H

/* sin(x - turns * pi), negated if the lowest bit of `rounded` is set. */
__JITCU_DEVICE float __jitcu_sine(float x, float turns, float rounded)
{
    float r = fmaf(turns, -3.1415927f, x);
    r = fmaf(turns, 3.430249e-15f, fmaf(turns, 8.742278e-8f, r));
    float z = r * r, p = fmaf(2.599519e-6f, z, -0.0001980685f);
    p = fmaf(p, z, 0.00833303f);
    p = fmaf(p, z, -0.16666658f);
    return __uint_as_float(__float_as_uint(fmaf(p * z, r, r)) ^ __float_as_uint(rounded) << 31);
}

__JITCU_DEVICE double __jitcu_sine(double x, double turns, double rounded)
{
    double r = fma(turns, -3.141592653589793, x);
    r = fma(turns, 2.994769810131746e-33, fma(turns, -1.2246467991473532e-16, r));
    double z = r * r, p = fma(2.7214140083868953e-15, z, -7.643018957211145e-13);
    p = fma(p, z, 1.60589409903744e-10);
    p = fma(p, z, -2.5052106904258254e-8);
    p = fma(p, z, 2.75573192115684e-6);
    p = fma(p, z, -0.00019841269841212476);
    p = fma(p, z, 0.008333333333333207);
    p = fma(p, z, -0.16666666666666666);
    __jitcu_u64 sign = (__jitcu_u64)__double_as_longlong(rounded) << 63;
    return __longlong_as_double(__double_as_longlong(fma(p * z, r, r)) ^ sign);
}

/* The tests for zero keep the sign of sin(-0), and make cos(0) exactly 1. */
#define __JITCU_SINE_COSINE(T, f, rounder, largest)                      \
    __JITCU_DEVICE T sin##f(T x)                                         \
    {                                                                    \
        if (__builtin_expect(fabs##f(x) > largest, 0))                   \
            return __nv_sin##f(x);                                       \
        T rounded = fma##f(x, (T)0.3183098861837907, rounder);           \
        T sine = __jitcu_sine(x, rounded - rounder, rounded);            \
        return x == 0 ? x : sine;                                        \
    }                                                                    \
    __JITCU_DEVICE T cos##f(T x)                                         \
    {                                                                    \
        if (__builtin_expect(fabs##f(x) > largest, 0))                   \
            return __nv_cos##f(x);                                       \
        T rounded = fma##f(x, (T)0.3183098861837907, (T)0.5) + rounder;  \
        T cosine = __jitcu_sine(x, rounded - rounder - (T)0.5, rounded); \
        return x == 0 ? 1 : cosine;                                      \
    }                                                                    \
    __JITCU_DEVICE void sincos##f(T x, T *sine, T *cosine)               \
    {                                                                    \
        *sine = sin##f(x);                                               \
        *cosine = cos##f(x);                                             \
    }
__JITCU_SINE_COSINE(float, f, __JITCU_ROUNDER_F, 0x1p16f)
__JITCU_SINE_COSINE(double, , __JITCU_ROUNDER, 0x1p30)

/* atan(t), for t in [0, 1]. */
__JITCU_DEVICE float __jitcu_atan(float t)
{
    float z = t * t, p = fmaf(0.00292608f, z, -0.016382283f);
    p = fmaf(p, z, 0.043224633f);
    p = fmaf(p, z, -0.07552566f);
    p = fmaf(p, z, 0.10665937f);
    p = fmaf(p, z, -0.14211011f);
    p = fmaf(p, z, 0.19993767f);
    p = fmaf(p, z, -0.33333153f);
    return fmaf(p * z, t, t);
}

/* The angle in the first octant, reflected into place. Two zeros or infinities have no ratio. */
__JITCU_DEVICE float atan2f(float y, float x)
{
    float rise = fabsf(y), run = fabsf(x);
    bool steep = rise > run;
    float ratio = (steep ? run : rise) / (steep ? rise : run);
    float angle = __jitcu_atan(rise != run ? ratio : rise == 0 ? 0 : 1);
    angle = steep ? 1.5707964f - angle : angle;
    return copysignf(__float_as_int(x) < 0 ? 3.1415927f - angle : angle, y);
}

__JITCU_DEVICE float atanf(float x)
{
    float size = fabsf(x), angle = __jitcu_atan(size > 1 ? 1 / size : size);
    return copysignf(size > 1 ? 1.5707964f - angle : angle, x);
}

/* Like the GPU's, the fast intrinsics work in turns, with an absolute error that grows with x. */
__JITCU_DEVICE float __jitcu_turn_fraction(float x)
{
#pragma clang fp contract(off)
    float turns = x * 0.15915494f;
    return turns - rintf(turns);
}

/* sin(2 pi t), for |t| <= 1/4. */
__JITCU_DEVICE float __jitcu_turn_sine(float t)
{
    float z = t * t, p = fmaf(40.87591f, z, -76.72798f);
    p = fmaf(p, z, 81.608635f);
    p = fmaf(p, z, -41.341766f);
    return fmaf(p, z, 6.2831855f) * t;
}

__JITCU_DEVICE float __sinf(float x)
{
    float t = __jitcu_turn_fraction(x);
    return __jitcu_turn_sine(fabsf(t) > 0.25f ? copysignf(0.5f, t) - t : t);
}

__JITCU_DEVICE float __cosf(float x)
{
    return __jitcu_turn_sine(0.25f - fabsf(__jitcu_turn_fraction(x)));
}

__JITCU_DEVICE float __tanf(float x) { return __sinf(x) / __cosf(x); }

__JITCU_DEVICE void __sincosf(float x, float *sine, float *cosine)
{
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

#endif
