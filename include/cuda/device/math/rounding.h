/* rounding.h: arithmetic and conversions in a stated rounding mode: _rn, _rz, _ru and _rd.
 *
 * Lanes share the CPU's mode, so it is never changed. An operation rounds to nearest, works out on
 * which side the exact result lies, and steps to the neighbour if the mode asks for that. */
#ifndef __JITCU_DEVICE_MATH_ROUNDING_H
#define __JITCU_DEVICE_MATH_ROUNDING_H

enum __jitcu_rounding { __jitcu_rn, __jitcu_rz, __jitcu_ru, __jitcu_rd };

/* `error` has the sign of the exact result minus `nearest`. Zero or NaN means that it is exact. */
template <typename T>
__JITCU_DEVICE T __jitcu_direct(T nearest, double error, __jitcu_rounding mode)
{
    bool negative = copysign(1.0, (double)nearest) < 0;
    bool outward = mode == (negative ? __jitcu_rd : __jitcu_ru);
    double beyond = negative ? -error : error;
    return mode == __jitcu_rn ? nearest
                              : __jitcu_step(nearest, outward ? beyond > 0 : -(beyond < 0));
}

/* What rounding lost from sum = x + y. */
__JITCU_DEVICE double __jitcu_sum_error(double x, double y, double sum)
{
#pragma clang fp contract(off)
    bool ordered = fabs(x) >= fabs(y);
    return (ordered ? y : x) - (sum - (ordered ? x : y));
}

/* A sum that cancels is +0, except when rounding down. `mirrored` is that of the negated terms. */
template <typename T> __JITCU_DEVICE T __jitcu_sign_zero(T sum, T mirrored, __jitcu_rounding mode)
{
    return mode == __jitcu_rd && sum == 0 ? -mirrored : sum;
}

template <typename T> __JITCU_DEVICE T __jitcu_add(T x, T y, __jitcu_rounding mode)
{
#pragma clang fp contract(off)
    T sum = __jitcu_sign_zero(x + y, -x - y, mode);
    return __jitcu_direct(sum, __jitcu_sum_error(x, y, sum), mode);
}

template <typename T> __JITCU_DEVICE T __jitcu_subtract(T x, T y, __jitcu_rounding mode)
{
    return __jitcu_add(x, -y, mode);
}

/* Errors are worked out on the operands' fractions, where nothing can underflow. */
template <typename T> __JITCU_DEVICE T __jitcu_multiply(T x, T y, __jitcu_rounding mode)
{
#pragma clang fp contract(off)
    T product = x * y;
    if (mode == __jitcu_rn)
        return product;
    int x_exponent, y_exponent;
    double a = frexp((double)x, &x_exponent), b = frexp((double)y, &y_exponent);
    double scaled = ldexp((double)product, -x_exponent - y_exponent);
    return __jitcu_direct(product, fma(a, b, -scaled), mode);
}

template <typename T> __JITCU_DEVICE T __jitcu_divide(T x, T y, __jitcu_rounding mode)
{
    T quotient = x / y;
    if (mode == __jitcu_rn)
        return quotient;
    int x_exponent, y_exponent;
    double a = frexp((double)x, &x_exponent), b = frexp((double)y, &y_exponent);
    double scaled = ldexp((double)quotient, y_exponent - x_exponent);
    return __jitcu_direct(quotient, fma(-scaled, b, a) * b, mode);
}

template <typename T> __JITCU_DEVICE T __jitcu_root(T x, __jitcu_rounding mode)
{
    T root = sizeof(T) == 4 ? sqrtf(x) : (T)sqrt((double)x);
    double scale = x < 1 ? 0x1p128 : 1, scaled = root * scale;
    return __jitcu_direct(root, fma(-scaled, scaled, x * scale * scale), mode);
}

__JITCU_DEVICE float __jitcu_fused(float x, float y, float z, __jitcu_rounding mode)
{
#pragma clang fp contract(off)
    float nearest = __jitcu_sign_zero(fmaf(x, y, z), fmaf(-x, y, -z), mode);
    double product = (double)x * y, sum = product + z;
    return __jitcu_direct(nearest, sum - nearest + __jitcu_sum_error(product, z, sum), mode);
}

/* After Boldo and Muller, "Exact and approximated error of the FMA" (2011). The larger term is
 * scaled to about 1; of a far smaller one, only the sign matters. */
__JITCU_DEVICE double __jitcu_fused(double x, double y, double z, __jitcu_rounding mode)
{
#pragma clang fp contract(off)
    double nearest = __jitcu_sign_zero(fma(x, y, z), fma(-x, y, -z), mode);
    if (mode == __jitcu_rn)
        return nearest;
    int x_exponent, y_exponent, z_exponent;
    double a = frexp(x, &x_exponent), b = frexp(y, &y_exponent), c = frexp(z, &z_exponent);
    int exponent = x_exponent + y_exponent;
    int top = c == 0 || (a * b != 0 && exponent > z_exponent) ? exponent : z_exponent;
    a *= __jitcu_power_of_two(__jitcu_clamp(exponent - top, -200, 0));
    c *= __jitcu_power_of_two(__jitcu_clamp(z_exponent - top, -200, 0));
    double high = a * b, low = fma(a, b, -high), tail = c + low, sum = high + tail;
    double error = sum - ldexp(nearest, -top) + __jitcu_sum_error(high, tail, sum);
    return __jitcu_direct(nearest, error + __jitcu_sum_error(c, low, tail), mode);
}

template <typename T> __JITCU_DEVICE T __jitcu_narrow(double x, __jitcu_rounding mode)
{
    return __jitcu_direct((T)x, (x > (T)x) - (x < (T)x), mode);
}

template <typename T, typename Integer>
__JITCU_DEVICE T __jitcu_from_integer(Integer x, __jitcu_rounding mode)
{
    unsigned low = x & 0xffff;
    return __jitcu_direct((T)x, (double)(x - (Integer)low) - (T)x + low, mode);
}

#define __JITCU_MODES(T, name, parameters, function, ...)                               \
    __JITCU_DEVICE T name##_rn parameters { return function(__VA_ARGS__, __jitcu_rn); } \
    __JITCU_DEVICE T name##_rz parameters { return function(__VA_ARGS__, __jitcu_rz); } \
    __JITCU_DEVICE T name##_ru parameters { return function(__VA_ARGS__, __jitcu_ru); } \
    __JITCU_DEVICE T name##_rd parameters { return function(__VA_ARGS__, __jitcu_rd); }
#define __JITCU_ARITHMETIC(T, prefix)                                 \
    __JITCU_MODES(T, prefix##add, (T x, T y), __jitcu_add, x, y)      \
    __JITCU_MODES(T, prefix##sub, (T x, T y), __jitcu_subtract, x, y) \
    __JITCU_MODES(T, prefix##mul, (T x, T y), __jitcu_multiply, x, y) \
    __JITCU_MODES(T, prefix##div, (T x, T y), __jitcu_divide, x, y)   \
    __JITCU_MODES(T, prefix##rcp, (T x), __jitcu_divide, (T)1, x)     \
    __JITCU_MODES(T, prefix##sqrt, (T x), __jitcu_root, x)
/* The casts saturate, like every cast in device code. */
#define __JITCU_TO_INTEGER(Integer, name, T, f)                           \
    __JITCU_DEVICE Integer name##_rn(T x) { return (Integer)rint##f(x); } \
    __JITCU_DEVICE Integer name##_rz(T x) { return (Integer)x; }          \
    __JITCU_DEVICE Integer name##_ru(T x) { return (Integer)ceil##f(x); } \
    __JITCU_DEVICE Integer name##_rd(T x) { return (Integer)floor##f(x); }
#define __JITCU_CONVERSIONS(Integer, name)                                              \
    __JITCU_TO_INTEGER(Integer, __float2##name, float, f)                               \
    __JITCU_TO_INTEGER(Integer, __double2##name, double, )                              \
    __JITCU_MODES(float, __##name##2float, (Integer x), __jitcu_from_integer<float>, x) \
    __JITCU_MODES(double, __##name##2double, (Integer x), __jitcu_from_integer<double>, x)

__JITCU_ARITHMETIC(float, __f)
__JITCU_ARITHMETIC(double, __d)
__JITCU_MODES(float, __fmaf, (float x, float y, float z), __jitcu_fused, x, y, z)
__JITCU_MODES(float, __fmaf_ieee, (float x, float y, float z), __jitcu_fused, x, y, z)
__JITCU_MODES(double, __fma, (double x, double y, double z), __jitcu_fused, x, y, z)
__JITCU_MODES(float, __double2float, (double x), __jitcu_narrow<float>, x)
__JITCU_CONVERSIONS(int, int)
__JITCU_CONVERSIONS(unsigned, uint)
__JITCU_CONVERSIONS(long long, ll)
__JITCU_CONVERSIONS(unsigned long long, ull)

__JITCU_DEVICE float __frsqrt_rn(float x) { return (float)(1 / sqrt((double)x)); }

#endif
