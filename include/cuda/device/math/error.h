/* error.h: the error function's family: erf, erfc, erfcx, normcdf and their inverses. */
#ifndef __JITCU_DEVICE_MATH_ERROR_H
#define __JITCU_DEVICE_MATH_ERROR_H

#define __JITCU_HALF_ROOT_PI 0.886226925452758

/* An odd polynomial below 1. Above, a polynomial is the logarithm of what is missing from 1. */
__JITCU_DEVICE float erff(float x)
{
    float z = x * x, near = fmaf(7.806904e-5f, z, -0.0007997853f);
    near = fmaf(near, z, 0.005187162f);
    near = fmaf(near, z, -0.026853347f);
    near = fmaf(near, z, 0.11283579f);
    near = fmaf(near, z, -0.37612626f);
    near = fmaf(near, z, 0.12837917f);
    float t = (4 < fabsf(x) ? 4 : fabsf(x)) - 1, far = fmaf(9.0029534e-5f, t, -0.0014809292f);
    far = fmaf(far, t, 0.009452613f);
    far = fmaf(far, t, -0.0412622f);
    far = fmaf(far, t, -0.8431724f);
    far = fmaf(far, t, -2.6389627f);
    far = fmaf(far, t, -1.8496056f);
    return t < 0 ? fmaf(near, x, x) : copysignf(1 - expf(far), x);
}

/* e^(a^2) erfc(a), for finite a >= 0. Times 1 + 2a it is nearly constant, and a short polynomial in
 * (a - 2) / (a + 2): Shepherd and Laframboise, Mathematics of Computation 36 (1981). */
__JITCU_BOTH float __jitcu_erfcx(float a)
{
    float q = (a - 2) / (a + 2), p = fmaf(0.00015658396f, q, -0.0001851014f);
    p = fmaf(p, q, -0.0013853601f);
    p = fmaf(p, q, 0.0010463729f);
    p = fmaf(p, q, 0.008680331f);
    p = fmaf(p, q, -0.007945116f);
    p = fmaf(p, q, -0.05420891f);
    p = fmaf(p, q, 0.1640365f);
    p = fmaf(p, q, -0.16603146f);
    p = fmaf(p, q, -0.09276313f);
    p = fmaf(p, q, 0.2769784f);
    /* (1 + p) / (1 + 2a), corrected by what the division leaves over. */
    float inverse = 0.5f / (a + 0.5f), rough = fmaf(p, inverse, inverse);
    return fmaf(fmaf(rough, -2 * a, 1) - rough + p, inverse, rough);
}

/* factor * e^(a * b), making up for the rounding of the product. */
__JITCU_BOTH float __jitcu_times_gaussian(float factor, float a, float b)
{
#pragma clang fp contract(off)
    float product = a * b;
    return fmaf(factor, fmaf(a, b, -product), factor) * expf(product);
}

__JITCU_DEVICE float erfcf(float x)
{
    float a = 11 < fabsf(x) ? 11 : fabsf(x), tail = __jitcu_times_gaussian(__jitcu_erfcx(a), a, -a);
    return x < 0 ? 2 - tail : tail;
}

__JITCU_BOTH float __jitcu_normcdf(float x)
{
    float a = 15 < fabsf(x) ? 15 : fabsf(x);
    float tail = __jitcu_times_gaussian(__jitcu_erfcx(a * 0.70710677f) / 2, a, -a / 2);
    return x < 0 ? tail : 1 - tail;
}

/* Far out, erfc magnifies the rounding of its argument; the slope there makes up for it. */
__JITCU_BOTH double __jitcu_normcdf(double x)
{
#pragma clang fp contract(off)
    double a = x * -0.7071067811865476, half = erfc(a) / 2;
    double lost = fma(x, 4.833646656726457e-17, fma(x, -0.7071067811865476, -a));
    return a > 1 && a < 30 ? fma(half, -2 * a * lost, half) : half;
}

/* Where erfc would underflow, the asymptotic series has converged. */
__JITCU_BOTH double __jitcu_erfcx(double x)
{
#pragma clang fp contract(off)
    if (x < 25) {
        double square = x * x, tail = erfc(x);
        return x < -27 ? __JITCU_INFINITY : fma(tail, fma(x, x, -square), tail) * exp(square);
    }
    double sum = 1, step = -0.5 / (x * x);
    for (int odd = 13; odd > 0; odd -= 2)
        sum = fma(odd * step, sum, 1.0);
    return sum * 0.5641895835477563 /* 1 / sqrt(pi) */ / x;
}

/* A step of Newton's method towards log(erfc(x)) = target. */
__JITCU_BOTH double __jitcu_approach_erfc(double x, double target)
{
    double scaled = __jitcu_erfcx(x);
    return fma(log(scaled) - fma(x, x, target), scaled * __JITCU_HALF_ROOT_PI, x);
}

/* The x with erf(x) = p and erfc(|x|) = tail, to 27 bits. The middle is a polynomial in
 * log(1 - p^2), as in Giles, "Approximating the erfinv function" (2011). */
__JITCU_BOTH double __jitcu_erfinv_rough(double p, double tail)
{
    double w = -log(tail * (2 - tail)) - 3;
    if (__builtin_expect(w > 3, 0)) {
        double target = log(tail), x = sqrt(-target - log(-3.141592653589793 * target) / 2);
        for (int step = 0; step < 2; step++)
            x = __jitcu_approach_erfc(x, target);
        return copysign(tail == 0 ? __JITCU_INFINITY : x, p);
    }
    double ratio = fma(6.255096844231472e-10, w, -5.47363119973343e-9);
    ratio = fma(ratio, w, -1.8335590212707322e-8);
    ratio = fma(ratio, w, 4.4842309044370606e-7);
    ratio = fma(ratio, w, -1.775828418315817e-6);
    ratio = fma(ratio, w, -1.2708833090953755e-5);
    ratio = fma(ratio, w, 0.0001951276146851493);
    ratio = fma(ratio, w, -0.0008361927011242025);
    ratio = fma(ratio, w, -0.005738193563038956);
    ratio = fma(ratio, w, 0.24163040735940916);
    return fma(ratio, w, 1.6235420148404143) * p;
}

/* The same to the precision of T, which for a double takes one more step. */
template <typename T> __JITCU_BOTH double __jitcu_erfinv(double p, double tail)
{
    double x = __jitcu_erfinv_rough(p, tail);
    if (sizeof(T) == 4 || tail == 0 || p == 0)
        return x;
    if (tail > 0.5)
        return fma(p - erf(x), exp(x * x) * __JITCU_HALF_ROOT_PI, x);
    return copysign(__jitcu_approach_erfc(fabs(x), log(tail)), p);
}

template <typename T> __JITCU_BOTH double __jitcu_erfcinv(double y)
{
#pragma clang fp contract(off)
    return __jitcu_erfinv<T>(1 - y, y > 1 ? 2 - y : y);
}

__JITCU_EXTRA(erfcx, __jitcu_erfcx((double)x))
__JITCU_EXTRA(normcdf, __jitcu_normcdf(x))
__JITCU_EXTRA(erfinv, __jitcu_erfinv<Floating>(x, 1 - fabs((double)x)))
__JITCU_EXTRA(erfcinv, __jitcu_erfcinv<Floating>(x))
__JITCU_EXTRA(normcdfinv, 0 - 1.4142135623730951 * __jitcu_erfcinv<Floating>(2.0 * x))

#endif
