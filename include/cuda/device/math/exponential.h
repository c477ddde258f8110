/* exponential.h: exponentials and logarithms.
 *
 * Each reduces its argument to a short interval and evaluates a minimax polynomial there. Special
 * values fall out of the arithmetic or are selected, so no lane branches. */
#ifndef __JITCU_DEVICE_MATH_EXPONENTIAL_H
#define __JITCU_DEVICE_MATH_EXPONENTIAL_H

/* Adding one of these rounds a small number to an integer, and leaves that in the lowest bits. */
#define __JITCU_ROUNDER_F 0x1.8p23f
#define __JITCU_ROUNDER 0x1.8p52

/* In this form it is two instructions, and a NaN stays a NaN. */
template <typename T> __JITCU_DEVICE T __jitcu_limit(T x, T low, T high)
{
    T raised = low > x ? low : x;
    return high < raised ? high : raised;
}

/* (e^r - 1 - r) / r^2, for |r| <= ln(2) / 2. */
__JITCU_DEVICE float __jitcu_exp_tail(float r)
{
    float p = fmaf(0.0013897135f, r, 0.0083671855f);
    p = fmaf(p, r, 0.041667014f);
    p = fmaf(p, r, 0.16666538f);
    return fmaf(p, r, 0.49999997f);
}

/* e^r * 2^n, where `rounded` is n + __JITCU_EXP_ROUNDER and |n| <= 254. The power is applied in two
 * halves, so that results overflow and underflow as they should. At n = -254 both are zero, which
 * spares very negative arguments the CPU's slow path for denormals. */
#define __JITCU_EXP_ROUNDER (__JITCU_ROUNDER_F + 2 * 127)
__JITCU_DEVICE float __jitcu_exp_scaled(float r, float rounded)
{
    unsigned halved = __float_as_uint(rounded) << 22, first = halved & 0x7f800000;
    float power = fmaf(fmaf(__jitcu_exp_tail(r), r, 1), r, 1);
    return power * __uint_as_float(first) * __uint_as_float(halved + halved - first);
}

__JITCU_DEVICE float expf(float x)
{
    x = __jitcu_limit(x, -176.0f, 89.0f);
    float rounded = fmaf(x, 1.442695f, __JITCU_EXP_ROUNDER), n = rounded - __JITCU_EXP_ROUNDER;
    return __jitcu_exp_scaled(fmaf(n, 1.9046542e-9f, fmaf(n, -0.6931472f, x)), rounded);
}

__JITCU_DEVICE float exp2f(float x)
{
    x = __jitcu_limit(x, -254.0f, 129.0f);
    float rounded = x + __JITCU_EXP_ROUNDER, n = rounded - __JITCU_EXP_ROUNDER;
    return __jitcu_exp_scaled((x - n) * 0.6931472f, rounded);
}

__JITCU_DEVICE float exp10f(float x)
{
    x = __jitcu_limit(x, -76.4f, 39.0f);
    float rounded = fmaf(x, 3.321928f, __JITCU_EXP_ROUNDER), n = rounded - __JITCU_EXP_ROUNDER;
    float r = fmaf(n, 1.4320989e-8f, fmaf(n, -0.30103f, x));
    return __jitcu_exp_scaled(r * 2.3025851f, rounded);
}

/* The same steps in double. */
__JITCU_DEVICE double __jitcu_exp_tail(double r)
{
    double p = fma(2.499993679936024e-8, r, 2.7630526774830226e-7);
    p = fma(p, r, 2.7557588161725563e-6);
    p = fma(p, r, 2.4801492377454833e-5);
    p = fma(p, r, 0.00019841269503050748);
    p = fma(p, r, 0.0013888888944261612);
    p = fma(p, r, 0.008333333333496765);
    p = fma(p, r, 0.041666666666528046);
    p = fma(p, r, 0.16666666666666408);
    return fma(p, r, 0.5000000000000011);
}

/* x * 2^n, where `rounded` is n + __JITCU_ROUNDER + 2 * 1023. */
__JITCU_DEVICE double __jitcu_scale(double x, double rounded)
{
    __jitcu_u64 halved = (__jitcu_u64)__double_as_longlong(rounded) << 51;
    __jitcu_u64 first = halved & 0x7ffULL << 52;
    return x * __longlong_as_double(first) * __longlong_as_double(halved + halved - first);
}

/* e^x * 2^shift. */
__JITCU_DEVICE double __jitcu_exp_shifted(double x, int shift)
{
    x = __jitcu_limit(x, -1400.0, 712.0);
    double rounder = __JITCU_ROUNDER + (2 * 1023 + shift);
    double rounded = fma(x, 1.4426950408889634, rounder), n = rounded - rounder;
    double r = fma(n, -2.3190468138462996e-17, fma(n, -0.6931471805599453, x));
    return __jitcu_scale(fma(fma(__jitcu_exp_tail(r), r, 1.0), r, 1.0), rounded);
}

__JITCU_DEVICE double exp(double x) { return __jitcu_exp_shifted(x, 0); }

/* The logarithm of x if that is infinite or NaN, else `exponent`. */
template <typename T> __JITCU_DEVICE T __jitcu_log_special(T x, T exponent)
{
    T positive = x < __JITCU_INFINITY ? exponent : x;
    return x == 0 ? -__JITCU_INFINITY : x < 0 ? __JITCU_NAN : positive;
}

/* Returns f and sets the exponent so that x = (1 + f) * 2^exponent, with 1 + f within a factor
 * of sqrt(2) of 1. For a special x, f is finite and the exponent is already the answer. */
__JITCU_DEVICE float __jitcu_log_reduce(float x, float *exponent)
{
    bool tiny = x < 0x1p-126f;
    unsigned bits = __float_as_uint(tiny ? x * 0x1p23f : x), offset = bits - 0x3f3504f3;
    *exponent = __jitcu_log_special(x, (float)(((int)offset >> 23) - (tiny ? 23 : 0)));
    return __uint_as_float(bits - (offset & 0xff800000)) - 1;
}

/* (log(1 + f) - f) / f. */
__JITCU_DEVICE float __jitcu_log_tail(float f)
{
    float p = fmaf(-0.07621772f, f, 0.12904422f);
    p = fmaf(p, f, -0.13242984f);
    p = fmaf(p, f, 0.14181828f);
    p = fmaf(p, f, -0.16609085f);
    p = fmaf(p, f, 0.20001973f);
    p = fmaf(p, f, -0.25001583f);
    p = fmaf(p, f, 0.33333325f);
    return fmaf(p, f, -0.49999988f) * f;
}

__JITCU_DEVICE float logf(float x)
{
    float exponent, f = __jitcu_log_reduce(x, &exponent);
    return fmaf(exponent, 0.6931472f, fmaf(__jitcu_log_tail(f), f, f));
}

__JITCU_DEVICE float log2f(float x)
{
    float exponent, f = __jitcu_log_reduce(x, &exponent);
    float tail = fmaf(__jitcu_log_tail(f), 1.442695f, 1.925963e-8f);
    return exponent + fmaf(f, 1.442695f, f * tail);
}

/* Both parts of log10(2) are positive, so that an infinite exponent stays infinite. */
__JITCU_DEVICE float log10f(float x)
{
    float exponent, f = __jitcu_log_reduce(x, &exponent);
    float fraction = fmaf(__jitcu_log_tail(f), f, f) * 0.4342945f;
    return fmaf(exponent, 0.30102998f, fmaf(exponent, 1.5481334e-8f, fraction));
}

/* The exponent becomes a double through its bits, since AVX2 cannot convert 64-bit integers. */
__JITCU_DEVICE double __jitcu_log_reduce(double x, double *exponent)
{
    bool tiny = x < 0x1p-1022;
    __jitcu_u64 bits = __double_as_longlong(tiny ? x * 0x1p52 : x), root = 0x3fe6a09e667f3bcd;
    __jitcu_u64 offset = bits + (0x3ffULL << 52) - root;
    double biased = __longlong_as_double(offset >> 52 | 0x433ULL << 52);
    *exponent = __jitcu_log_special(x, biased - (tiny ? 0x1p52 + 1075 : 0x1p52 + 1023));
    return __longlong_as_double((offset & 0xfffffffffffff) + root) - 1;
}

/* With s = f / (2 + f), log(1 + f) is 2 atanh(s). Its terms are regrouped so that f leads. */
__JITCU_DEVICE double log(double x)
{
    double exponent, f = __jitcu_log_reduce(x, &exponent);
    double s = f / (2 + f), z = s * s, half_square = 0.5 * f * f;
    double p = fma(0.14795634911936364, z, 0.1531408468579169);
    p = fma(p, z, 0.18183562857323365);
    p = fma(p, z, 0.22222198604936066);
    p = fma(p, z, 0.2857142874202942);
    p = fma(p, z, 0.39999999999416636);
    p = fma(p, z, 0.6666666666666734);
    double tail = fma(s, fma(p, z, half_square), -half_square);
    return fma(exponent, 0.6931471805599453, f + fma(exponent, 2.3190468138462996e-17, tail));
}

/* The fast intrinsics. Most of the accurate functions have next to nothing to leave out. */
__JITCU_DEVICE float __expf(float x) { return expf(x); }
__JITCU_DEVICE float __exp10f(float x) { return exp10f(x); }
__JITCU_DEVICE float __logf(float x) { return logf(x); }
__JITCU_DEVICE float __log2f(float x) { return log2f(x); }
__JITCU_DEVICE float __log10f(float x) { return log10f(x); }

#endif
