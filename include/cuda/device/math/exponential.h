/* exponential.h: exponentials, logarithms, powers and the hyperbolic functions.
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

/* e^x * 2^shift, in the manner of expf. */
__JITCU_DEVICE double __jitcu_exp_shifted(double x, int shift)
{
    x = __jitcu_limit(x, -1400.0, 712.0);
    double rounder = __JITCU_ROUNDER + (2 * 1023 + shift);
    double rounded = fma(x, 1.4426950408889634, rounder), n = rounded - rounder;
    double r = fma(n, -2.3190468138462996e-17, fma(n, -0.6931471805599453, x));
    double p = fma(2.499993679936024e-8, r, 2.7630526774830226e-7);
    p = fma(p, r, 2.7557588161725563e-6);
    p = fma(p, r, 2.4801492377454833e-5);
    p = fma(p, r, 0.00019841269503050748);
    p = fma(p, r, 0.0013888888944261612);
    p = fma(p, r, 0.008333333333496765);
    p = fma(p, r, 0.041666666666528046);
    p = fma(p, r, 0.16666666666666408);
    p = fma(p, r, 0.5000000000000011);
    p = fma(fma(p, r, 1.0), r, 1.0);
    __jitcu_u64 halved = (__jitcu_u64)__double_as_longlong(rounded) << 51;
    __jitcu_u64 first = halved & 0x7ffULL << 52;
    return p * __longlong_as_double(first) * __longlong_as_double(halved + halved - first);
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

/* With s = f / (2 + f), log(1 + f) = 2 atanh(s) = f - s * (f - tail). The exponent becomes a double
 * through its bits, since AVX2 cannot convert 64-bit integers. */
__JITCU_DEVICE double log(double x)
{
    bool tiny = x < 0x1p-1022;
    __jitcu_u64 bits = __double_as_longlong(tiny ? x * 0x1p52 : x), root = 0x3fe6a09e667f3bcd;
    __jitcu_u64 offset = bits + (0x3ffULL << 52) - root;
    double biased = __longlong_as_double(offset >> 52 | 0x433ULL << 52);
    double exponent = __jitcu_log_special(x, biased - (tiny ? 0x1p52 + 1075 : 0x1p52 + 1023));
    double f = __longlong_as_double((offset & 0xfffffffffffff) + root) - 1;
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

/* log2(x), to 35 bits. */
__JITCU_DEVICE double __jitcu_log2_wide(float x)
{
    float exponent;
    double f = __jitcu_log_reduce(x, &exponent);
    double p = fma(0.07737008869283665, f, -0.14283811345256886);
    p = fma(p, f, 0.1447476269723259);
    p = fma(p, f, -0.14315654304150385);
    p = fma(p, f, 0.1587699786365255);
    p = fma(p, f, -0.18030061529938834);
    p = fma(p, f, 0.20617534642639385);
    p = fma(p, f, -0.2404531641657643);
    p = fma(p, f, 0.28853729386885374);
    p = fma(p, f, -0.3606736748634375);
    p = fma(p, f, 0.4808983613911071);
    p = fma(p, f, -0.7213475208685712);
    return fma(fma(p, f, 1.4426950408687131), f, (double)exponent);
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

/* Works in double, so a power that is a float comes out exactly. Squares are so common that they
 * are worth a test, which a constant exponent folds away. */
__JITCU_DEVICE float powf(float x, float y)
{
    if (y == 2)
        return x * x;
    float size = fabsf(x), power = __jitcu_exp2_wide(y * __jitcu_log2_wide(size));
    power = size == 1 || y == 0 ? 1 : power;
    bool whole = truncf(y) == y, odd = whole && truncf(y / 2) != y / 2;
    bool undefined = x < 0 && size < __JITCU_INFINITY && !whole;
    return undefined ? __JITCU_NAN : odd ? copysignf(power, x) : power;
}

__JITCU_DEVICE double pow(double x, double y) { return y == 2 ? x * x : __nv_pow(x, y); }

/* t / (t + 2), with t = e^2x - 1. */
__JITCU_DEVICE float tanhf(float x)
{
    float twice = 2 * (10 < fabsf(x) ? 10 : fabsf(x)), rounder = __JITCU_ROUNDER_F + 127;
    float rounded = fmaf(twice, 1.442695f, rounder), n = rounded - rounder;
    float r = fmaf(n, -0.6931472f, twice), scale = __uint_as_float(__float_as_uint(rounded) << 23);
    float t = fmaf(fmaf(__jitcu_exp_tail(r) * r, r, r), scale, scale - 1);
    return copysignf(t / (t + 2), x);
}

/* SLEEF's routines overflow early. Out there, each is a plain exponential or logarithm. */
#define __JITCU_HYPERBOLIC(T, f)                                                               \
    __JITCU_DEVICE T sinh##f(T x)                                                              \
    {                                                                                          \
        return fabs##f(x) > 64 ? copysign##f(__jitcu_exp_shifted(fabs##f(x), -1), x)           \
                               : __nv_sinh##f(x);                                              \
    }                                                                                          \
    __JITCU_DEVICE T cosh##f(T x)                                                              \
    {                                                                                          \
        return fabs##f(x) > 64 ? (T)__jitcu_exp_shifted(fabs##f(x), -1) : __nv_cosh##f(x);     \
    }                                                                                          \
    __JITCU_DEVICE T acosh##f(T x)                                                             \
    {                                                                                          \
        return x > 0x1p60f ? log##f(x) + (T)0.6931471805599453 : __nv_acosh##f(x);             \
    }                                                                                          \
    __JITCU_DEVICE T asinh##f(T x)                                                             \
    {                                                                                          \
        return fabs##f(x) > 0x1p60f ? copysign##f(acosh##f(fabs##f(x)), x) : __nv_asinh##f(x); \
    }                                                                                          \
    __JITCU_DEVICE T log1p##f(T x) { return x > 0x1p60f ? log##f(x) : __nv_log1p##f(x); }
__JITCU_HYPERBOLIC(float, f)
__JITCU_HYPERBOLIC(double, )

/* The fast intrinsics. Most of the accurate functions have next to nothing to leave out. */
__JITCU_DEVICE float __expf(float x) { return expf(x); }
__JITCU_DEVICE float __exp10f(float x) { return exp10f(x); }
__JITCU_DEVICE float __logf(float x) { return logf(x); }
__JITCU_DEVICE float __log2f(float x) { return log2f(x); }
__JITCU_DEVICE float __log10f(float x) { return log10f(x); }
__JITCU_DEVICE float __tanhf(float x) { return tanhf(x); }
__JITCU_DEVICE float __powf(float x, float y) { return exp2f(y * log2f(x)); }

#endif
