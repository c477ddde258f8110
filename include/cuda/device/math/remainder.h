/* remainder.h: fmod, remainder and remquo, all exact. */
#ifndef __JITCU_DEVICE_MATH_REMAINDER_H
#define __JITCU_DEVICE_MATH_REMAINDER_H

/* While the quotient is a whole number of type T, or one too many, an FMA gives what is left
 * exactly. A longer quotient is first worn down by larger multiples of the divisor. */
#define __JITCU_REMAINDERS(T, f, digits)                                              \
    __JITCU_DEVICE T __jitcu_leftover(T a, T b)                                       \
    {                                                                                 \
        T left = fma##f(-trunc##f(a / b), b, a);                                      \
        return a < b ? a : left < 0 ? left + b : left;                                \
    }                                                                                 \
    __JITCU_DEVICE T fmod##f(T x, T y)                                                \
    {                                                                                 \
        T a = fabs##f(x), b = fabs##f(y);                                             \
        while (a > b * (2LL << digits) && a < __JITCU_INFINITY && b > 0)              \
            a = __jitcu_leftover(a, ldexp##f(b, ilogb##f(a) - ilogb##f(b) - digits)); \
        return copysign##f(__jitcu_leftover(a, b), x);                                \
    }                                                                                 \
    __JITCU_DEVICE T remquo##f(T x, T y, int *quotient)                               \
    {                                                                                 \
        T b = fabs##f(y), eighths = fmod##f(fabs##f(x), 8 * b);                       \
        T left = __jitcu_leftover(eighths, b);                                        \
        int count = (int)rint##f((eighths - left) / b);                               \
        bool up = left > b - left || (left == b - left && count % 2);                 \
        *quotient = ((count + up) & 7) * ((x < 0) == (y < 0) ? 1 : -1);               \
        return (up ? left - b : left) * copysign##f(1, x);                            \
    }                                                                                 \
    __JITCU_DEVICE T remainder##f(T x, T y)                                           \
    {                                                                                 \
        int quotient;                                                                 \
        return remquo##f(x, y, &quotient);                                            \
    }
__JITCU_REMAINDERS(float, f, 22)
__JITCU_REMAINDERS(double, , 51)

#endif
