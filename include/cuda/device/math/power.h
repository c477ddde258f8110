/* power.h: powf and pow, as the exponential of y times a logarithm. Both steps carry extra bits,
 * so a power that the type can hold comes out exactly. */
#ifndef __JITCU_DEVICE_MATH_POWER_H
#define __JITCU_DEVICE_MATH_POWER_H

/* log2(x), to 32 bits. The small terms need only floats, of which a register holds more. */
__JITCU_DEVICE double __jitcu_log2_wide(float x)
{
    float exponent, f = __jitcu_log_reduce(x, &exponent);
    float small = fmaf(0.07737009f, f, -0.14283811f);
    small = fmaf(small, f, 0.14474763f);
    small = fmaf(small, f, -0.14315654f);
    small = fmaf(small, f, 0.15876998f);
    small = fmaf(small, f, -0.18030062f);
    small = fmaf(small, f, 0.20617535f);
    small = fmaf(small, f, -0.24045316f);
    double wide = f, p = fma((double)small, wide, 0.28853729386885374);
    p = fma(p, wide, -0.3606736748634375);
    p = fma(p, wide, 0.4808983613911071);
    p = fma(p, wide, -0.7213475208685712);
    return fma(fma(p, wide, 1.4426950408687131), wide, (double)exponent);
}

/* 2^x, to 28 bits. */
__JITCU_DEVICE float __jitcu_exp2_wide(double x)
{
    x = __jitcu_limit(x, -200.0, 200.0);
    double rounded = x + (__JITCU_ROUNDER + 1023), r = x - (rounded - (__JITCU_ROUNDER + 1023));
    double p = fma(0.00015353348928497953, r, 0.0013398873702163295);
    p = fma(p, r, 0.00961843741542234);
    p = fma(p, r, 0.05550332473470428);
    p = fma(p, r, 0.2402264791296806);
    p = fma(fma(p, r, 0.6931472028529887), r, 1.0);
    return (float)(p * __longlong_as_double((__jitcu_u64)__double_as_longlong(rounded) << 52));
}

__JITCU_DEVICE float __jitcu_power(float x, float y)
{
    return __jitcu_exp2_wide(y * __jitcu_log2_wide(x));
}

/* Returns a + b, and adds what rounding lost to `low`. Either |a| >= |b|, or a is 0. */
__JITCU_DEVICE double __jitcu_add_wide(double a, double b, double *low)
{
#pragma clang fp contract(off)
    double sum = a + b;
    *low += a - sum + b;
    return sum;
}

/* log(1 + f) to 64 bits, as the result plus `low`: 2s + 2s^3/3 + ..., with s = f / (2 + f). */
__JITCU_DEVICE double __jitcu_log1p_wide(double f, double *low)
{
#pragma clang fp contract(off)
    double divisor = 2 + f, inverse = 1 / divisor, s = f * inverse;
    double s_low = fma(-s, 2 - divisor + f, fma(-s, divisor, f)) * inverse;
    double z = s * s, cube = z * s, cube_low = fma(fma(s, s, -z), s, fma(z, s, -cube));
    double second = cube * (2.0 / 3);
    double second_low =
        fma(cube_low, 2.0 / 3, fma(cube, 3.700743415417188e-17, fma(cube, 2.0 / 3, -second)));
    double p = fma(0.13196291940222143, z, 0.13256821321517057);
    p = fma(p, z, 0.15386757196432674);
    p = fma(p, z, 0.18181784369581838);
    p = fma(p, z, 0.22222222519901055);
    p = fma(p, z, 0.28571428570099655);
    p = fma(p, z, 0.40000000000002256);
    *low = fma(cube * z, p, fma(2 * s_low, fma(z, z, z + 1), second_low));
    return __jitcu_add_wide(2 * s, second, low);
}

/* e^(x + low), where `low` is far below 1. */
__JITCU_DEVICE double __jitcu_exp_wide(double x, double low)
{
    x = __jitcu_limit(x, -1400.0, 712.0);
    double rounder = __JITCU_ROUNDER + 2 * 1023;
    double rounded = fma(x, 1.4426950408889634, rounder), n = rounded - rounder;
    double r = fma(n, -0.6931471805599453, x), r_low = fma(n, -2.3190468138462996e-17, low);
    double tail = __jitcu_exp_tail(r) * r * r, head = __jitcu_add_wide(1, r, &tail);
    return __jitcu_scale(head + fma(r_low, head + tail, tail), rounded);
}

/* The first part of ln(2) is short enough that its product with an exponent is exact. */
__JITCU_DEVICE double __jitcu_power(double x, double y)
{
    double exponent, low, high = __jitcu_log1p_wide(__jitcu_log_reduce(x, &exponent), &low);
    high = __jitcu_add_wide(exponent * 0x1.62e42fefa2p-1, high, &low);
    double rest = 0,
           whole = __jitcu_add_wide(high, fma(exponent, 7.371002565167799e-13, low), &rest);
    double product = y * (whole == whole ? whole : exponent);
    double lost = fma(y, rest, fma(y, whole, -product));
    return __jitcu_exp_wide(product, fabs(product) < 1000 ? lost : 0);
}

/* Squares and cubes are common enough to be worth a test, which a constant exponent folds away. */
#define __JITCU_POWER(T, f)                                                     \
    __JITCU_DEVICE T pow##f(T x, T y)                                           \
    {                                                                           \
        if (y == 2 || y == 3)                                                   \
            return y == 2 ? x * x : x * x * x;                                  \
        T size = fabs##f(x), power = __jitcu_power(size, y);                    \
        if (__builtin_expect(x > 0 && power == power, 1))                       \
            return power;                                                       \
        power = size == 1 || y == 0 ? 1 : power;                                \
        bool whole = trunc##f(y) == y, odd = whole && trunc##f(y / 2) != y / 2; \
        bool undefined = x < 0 && size < __JITCU_INFINITY && !whole;            \
        return undefined ? __JITCU_NAN : odd ? copysign##f(power, x) : power;   \
    }
__JITCU_POWER(float, f)
__JITCU_POWER(double, )

__JITCU_DEVICE float __powf(float x, float y) { return exp2f(y * log2f(x)); }

#endif
