/* exact.h: the math functions that have one right answer: roots, rounding to integers, and taking
 * numbers apart. */
#ifndef __JITCU_DEVICE_MATH_EXACT_H
#define __JITCU_DEVICE_MATH_EXACT_H

/* Defines name##f and name as the LLVM intrinsic `llvm`. */
#define __JITCU_FROM_LLVM_AS(name, T, symbol, parameters, arguments) \
    __JITCU_INTRINSIC(T __jitcu_##name parameters(T), symbol);       \
    __JITCU_DEVICE T name parameters(T) { return __jitcu_##name arguments; }
#define __JITCU_FROM_LLVM(name, llvm, arity)                                               \
    __JITCU_FROM_LLVM_AS(name##f, float, "llvm." #llvm ".f32", __JITCU_PARAMETERS_##arity, \
                         __JITCU_ARGUMENTS_##arity)                                        \
    __JITCU_FROM_LLVM_AS(name, double, "llvm." #llvm ".f64", __JITCU_PARAMETERS_##arity,   \
                         __JITCU_ARGUMENTS_##arity)
#define __JITCU_PARAMETERS_1(T) (T x)
#define __JITCU_PARAMETERS_2(T) (T x, T y)
#define __JITCU_PARAMETERS_3(T) (T x, T y, T z)
#define __JITCU_ARGUMENTS_1 (x)
#define __JITCU_ARGUMENTS_2 (x, y)
#define __JITCU_ARGUMENTS_3 (x, y, z)

__JITCU_FROM_LLVM(sqrt, sqrt, 1)
__JITCU_FROM_LLVM(fabs, fabs, 1)
__JITCU_FROM_LLVM(floor, floor, 1)
__JITCU_FROM_LLVM(ceil, ceil, 1)
__JITCU_FROM_LLVM(trunc, trunc, 1)
__JITCU_FROM_LLVM(round, round, 1)
__JITCU_FROM_LLVM(rint, rint, 1)
__JITCU_FROM_LLVM(nearbyint, nearbyint, 1)
__JITCU_FROM_LLVM(copysign, copysign, 2)
__JITCU_FROM_LLVM(fma, fma, 3)

/* A GPU ignores a NaN operand, and puts -0 below +0. */
#if __JITCU_LLVM__ >= 22
__JITCU_FROM_LLVM(fmin, minimumnum, 2)
__JITCU_FROM_LLVM(fmax, maximumnum, 2)
#else
#define __JITCU_MIN_MAX(T, f)                                                \
    __JITCU_DEVICE T fmin##f(T x, T y)                                       \
    {                                                                        \
        return x < y || y != y || (x == y && copysign##f(1, x) < 0) ? x : y; \
    }                                                                        \
    __JITCU_DEVICE T fmax##f(T x, T y)                                       \
    {                                                                        \
        return x > y || y != y || (x == y && copysign##f(1, x) > 0) ? x : y; \
    }
__JITCU_MIN_MAX(float, f)
__JITCU_MIN_MAX(double, )
#endif

#define __JITCU_INFINITY __builtin_inff()
#define __JITCU_NAN __builtin_nanf("")

/* 2^n, for the n of a normal double. */
__JITCU_DEVICE double __jitcu_power_of_two(int n)
{
    return __longlong_as_double((long long)(n + 1023) << 52);
}

__JITCU_DEVICE int __jitcu_clamp(int n, int low, int high)
{
    return n < low ? low : n > high ? high : n;
}

__JITCU_DEVICE float ldexpf(float x, int n)
{
    return (float)(x * __jitcu_power_of_two(__jitcu_clamp(n, -300, 300)));
}

/* A step down leaves 53 bits of room, so that only the last product can round. */
__JITCU_DEVICE int __jitcu_scaling_step(int n)
{
    return n > 1023 ? 1023 : n < -1022 ? -1022 + 53 : 0;
}

__JITCU_DEVICE double ldexp(double x, int n)
{
    int first = __jitcu_scaling_step(n), second = __jitcu_scaling_step(n - first);
    int last = __jitcu_clamp(n - first - second, -1022, 1023);
    return x * __jitcu_power_of_two(first) * __jitcu_power_of_two(second) *
           __jitcu_power_of_two(last);
}

__JITCU_DEVICE double frexp(double x, int *exponent)
{
    bool tiny = fabs(x) < 0x1p-1022, ordinary = x != 0 && fabs(x) < __JITCU_INFINITY;
    long long bits = __double_as_longlong(tiny ? x * 0x1p54 : x);
    *exponent = ordinary ? (int)(bits >> 52 & 0x7ff) - (tiny ? 1022 + 54 : 1022) : 0;
    return ordinary ? __longlong_as_double((bits & ~(0x7ffLL << 52)) | 1022LL << 52) : x;
}

__JITCU_DEVICE float frexpf(float x, int *exponent) { return (float)frexp((double)x, exponent); }

__JITCU_DEVICE int ilogb(double x)
{
    int exponent;
    double fraction = fabs(frexp(x, &exponent));
    return fraction > 1 ? 0x7fffffff : fraction > 0 ? exponent - 1 : -0x7fffffff - 1;
}

__JITCU_DEVICE double logb(double x)
{
    return x == 0 ? -__JITCU_INFINITY : fabs(x) < __JITCU_INFINITY ? ilogb(x) : fabs(x);
}

__JITCU_DEVICE int ilogbf(float x) { return ilogb((double)x); }
__JITCU_DEVICE float logbf(float x) { return (float)logb((double)x); }

/* The neighbour of x that is `steps` further from zero. */
__JITCU_DEVICE float __jitcu_step(float x, int steps)
{
    return __uint_as_float(__float_as_uint(x) + steps);
}
__JITCU_DEVICE double __jitcu_step(double x, int steps)
{
    return __longlong_as_double((__jitcu_u64)__double_as_longlong(x) + steps);
}

/* What is the same in both precisions. */
#define __JITCU_EXACT(T, f)                                                     \
    __JITCU_DEVICE long lrint##f(T x) { return (long)rint##f(x); }              \
    __JITCU_DEVICE long lround##f(T x) { return (long)round##f(x); }            \
    __JITCU_DEVICE long long llrint##f(T x) { return (long long)rint##f(x); }   \
    __JITCU_DEVICE long long llround##f(T x) { return (long long)round##f(x); } \
    __JITCU_DEVICE T fdim##f(T x, T y) { return x <= y ? 0 : x - y; }           \
    __JITCU_DEVICE T nan##f(const char *) { return __JITCU_NAN; }               \
    __JITCU_DEVICE T scalbn##f(T x, int n) { return ldexp##f(x, n); }           \
    __JITCU_DEVICE T scalbln##f(T x, long n)                                    \
    {                                                                           \
        return ldexp##f(x, n < -9999 ? -9999 : n > 9999 ? 9999 : (int)n);       \
    }                                                                           \
    __JITCU_DEVICE T modf##f(T x, T *whole)                                     \
    {                                                                           \
        *whole = trunc##f(x);                                                   \
        return copysign##f(x == *whole ? 0 : fma##f(-1, *whole, x), x);         \
    }                                                                           \
    __JITCU_DEVICE T nextafter##f(T x, T y)                                     \
    {                                                                           \
        T from = x == 0 ? copysign##f(0, y) : x;                                \
        T next = __jitcu_step(from, x == 0 || (x < y) == (x > 0) ? 1 : -1);     \
        return x == y ? y : x < y || x > y ? next : x + y;                      \
    }
__JITCU_EXACT(float, f)
__JITCU_EXACT(double, )

__JITCU_DEVICE float __saturatef(float x)
{
    float low = x > 0 ? x : 0;
    return low < 1 ? low : 1;
}

#endif
