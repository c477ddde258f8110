/* extra.h: CUDA's additions to the C math library: reciprocal roots, sinpi and norms. */
#ifndef __JITCU_DEVICE_MATH_EXTRA_H
#define __JITCU_DEVICE_MATH_EXTRA_H

/* Defines name and name##f, for the host as well, from an expression in x, whose type is Floating.
 * They are templates so that they give way to a function of the same name, such as the sinpi of
 * newer C libraries. */
#define __JITCU_EXTRA(name, ...)                                                                   \
    template <typename Floating> __JITCU_BOTH Floating __jitcu_##name##_in(Floating x)             \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }                                                                                              \
    template <typename T> __JITCU_BOTH double name(T x) { return __jitcu_##name##_in<double>(x); } \
    template <typename T> __JITCU_BOTH float name##f(T x)                                          \
    {                                                                                              \
        return __jitcu_##name##_in<float>(x);                                                      \
    }                                                                                              \
    __JITCU_BOTH float name(float x) { return __jitcu_##name##_in(x); }

__JITCU_BOTH float __jitcu_rsqrt(float x) { return 1 / sqrtf(x); }
__JITCU_BOTH double __jitcu_rsqrt(double x) { return 1 / sqrt(x); }

__JITCU_DEVICE float __fdividef(float x, float y) { return x / y; }
__JITCU_DEVICE float fdividef(float x, float y) { return x / y; }
__JITCU_DEVICE double fdivide(double x, double y) { return x / y; }

/* In these two, a step of Newton's method with an exact residual wins back a rounding. */
__JITCU_BOTH double __jitcu_fine_rsqrt(double x)
{
    double r = __jitcu_rsqrt(x), root = x * r;
    double residual = fma(fma(x, r, -root), r, fma(root, r, -1.0));
    return residual == residual ? fma(residual / -2, r, r) : r;
}

__JITCU_BOTH double __jitcu_rcbrt(double x)
{
#pragma clang fp contract(off)
    double r = 1 / cbrt(x), square = r * r, product = x * r;
    double lost = fma(product, fma(r, r, -square), fma(x, r, -product) * square);
    double residual = fma(product, square, -1.0) + lost;
    return residual == residual ? fma(residual / -3, r, r) : r;
}

/* sin(pi * (x + quarters / 2)). Whole quarter turns come off exactly, however large x is. */
__JITCU_BOTH double __jitcu_sinpi(double x, int quarters)
{
#pragma clang fp contract(off)
    double within = x - 2 * rint(x / 2), halves = rint(2 * within), r = within - halves / 2;
    double z = r * r, sine = fma(0.0004615988766011898, z, -0.0073700350914425354);
    sine = fma(sine, z, 0.08214587022337015);
    sine = fma(sine, z, -0.5992645289781344);
    sine = fma(sine, z, 2.5501640398740593);
    sine = fma(sine, z, -5.16771278004996);
    sine = fma(r, 3.141592653589793, fma(sine, z, 1.2246467991473532e-16) * r);
    double cosine = fma(-0.00010298039214671752, z, 0.0019293401846432097);
    cosine = fma(cosine, z, -0.025806875175521295);
    cosine = fma(cosine, z, 0.23533062976212593);
    cosine = fma(cosine, z, -1.3352627688430898);
    cosine = fma(cosine, z, 4.058712126416665);
    cosine = fma(fma(cosine, z, -4.934802200544679), z, 1.0);
    int quadrant = (int)(halves == halves ? halves : 0) + quarters;
    double size = quadrant & 1 ? cosine : sine, zero = quarters ? 0 : x * 0;
    return size == 0 ? zero : quadrant & 2 ? -size : size;
}

__JITCU_EXTRA(rsqrt, __jitcu_rsqrt(x))
__JITCU_EXTRA(rcbrt, sizeof x == 4 ? 1 / cbrt((double)x) : __jitcu_rcbrt(x))
__JITCU_EXTRA(sinpi, __jitcu_sinpi(x, 0))
__JITCU_EXTRA(cospi, __jitcu_sinpi(x, 1))

template <typename T, typename Floating>
__JITCU_BOTH void sincospi(T x, Floating *sine, Floating *cosine)
{
    *sine = __jitcu_sinpi((Floating)x, 0);
    *cosine = __jitcu_sinpi((Floating)x, 1);
}

template <typename T> __JITCU_BOTH void sincospif(T x, float *sine, float *cosine)
{
    sincospi(x, sine, cosine);
}

/* The length of a vector, or its reciprocal. A power of two keeps the squares of doubles in range.
 * An infinite coordinate outweighs a NaN. */
template <typename T> __JITCU_DEVICE T __jitcu_norm(int count, const T *p, bool reciprocal)
{
    double largest = 0, sum = 0;
    for (int i = 0; i < count; i++)
        largest = fabs((double)p[i]) > largest ? fabs((double)p[i]) : largest;
    double scale = sizeof(T) == 4       ? 1
                   : largest > 0x1p400  ? 0x1p-600
                   : largest < 0x1p-400 ? 0x1p600
                                        : 1;
    for (int i = 0; i < count; i++)
        sum = fma(p[i] * scale, p[i] * scale, sum);
    sum = largest == __JITCU_INFINITY ? largest : sum;
    if (!reciprocal)
        return sqrt(sum) / scale;
    return scale * (sizeof(T) == 4 ? __jitcu_rsqrt(sum) : __jitcu_fine_rsqrt(sum));
}

#define __JITCU_NORM(T, name, reciprocal, parameters, ...)        \
    __JITCU_DEVICE T name parameters                              \
    {                                                             \
        T p[] = {__VA_ARGS__};                                    \
        return __jitcu_norm(sizeof p / sizeof(T), p, reciprocal); \
    }
#define __JITCU_NORMS(T, f)                                                                   \
    __JITCU_NORM(T, rhypot##f, true, (T x, T y), x, y)                                        \
    __JITCU_NORM(T, norm3d##f, false, (T x, T y, T z), x, y, z)                               \
    __JITCU_NORM(T, rnorm3d##f, true, (T x, T y, T z), x, y, z)                               \
    __JITCU_NORM(T, norm4d##f, false, (T x, T y, T z, T w), x, y, z, w)                       \
    __JITCU_NORM(T, rnorm4d##f, true, (T x, T y, T z, T w), x, y, z, w)                       \
    __JITCU_DEVICE T norm##f(int count, const T *p) { return __jitcu_norm(count, p, false); } \
    __JITCU_DEVICE T rnorm##f(int count, const T *p) { return __jitcu_norm(count, p, true); }
__JITCU_NORMS(float, f)
__JITCU_NORMS(double, )
__JITCU_NORM(float, hypotf, false, (float x, float y), x, y)
__JITCU_NORM(double, hypot, false, (double x, double y), x, y)

#endif
