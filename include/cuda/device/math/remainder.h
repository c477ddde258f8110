/* remainder.h: fmod, remainder and remquo, all exact. */
#ifndef __JITCU_DEVICE_MATH_REMAINDER_H
#define __JITCU_DEVICE_MATH_REMAINDER_H

/* SLEEF's routine takes quotients of up to a thousand bits, so a longer one goes in three parts. */
__JITCU_DEVICE double __jitcu_long_fmod(double a, double b)
{
    double multiple = b * 0x1p700;
    return __nv_fmod(__nv_fmod(__nv_fmod(a, multiple * 0x1p700), multiple), b);
}

/* While the quotient is a whole number of type T, or one too many, an FMA gives what is left
 * exactly. Longer quotients are rare. */
#define __JITCU_REMAINDERS(T, f, digits)                                \
    __JITCU_DEVICE T __jitcu_leftover(T a, T b)                         \
    {                                                                   \
        T left = fma##f(-trunc##f(a / b), b, a);                        \
        return a < b ? a : left < 0 ? left + b : left;                  \
    }                                                                   \
    __JITCU_DEVICE T fmod##f(T x, T y)                                  \
    {                                                                   \
        T a = fabs##f(x), b = fabs##f(y);                               \
        if (__builtin_expect(a > b * (1LL << digits), 0))               \
            return copysign##f(__jitcu_long_fmod(a, b), x);             \
        return copysign##f(__jitcu_leftover(a, b), x);                  \
    }                                                                   \
    __JITCU_DEVICE T remquo##f(T x, T y, int *quotient)                 \
    {                                                                   \
        T b = fabs##f(y), eighths = fmod##f(fabs##f(x), 8 * b);         \
        T left = __jitcu_leftover(eighths, b);                          \
        int count = (int)rint##f((eighths - left) / b);                 \
        bool up = left > b - left || (left == b - left && count % 2);   \
        *quotient = ((count + up) & 7) * ((x < 0) == (y < 0) ? 1 : -1); \
        return (up ? left - b : left) * copysign##f(1, x);              \
    }                                                                   \
    __JITCU_DEVICE T remainder##f(T x, T y)                             \
    {                                                                   \
        int quotient;                                                   \
        return remquo##f(x, y, &quotient);                              \
    }
__JITCU_REMAINDERS(float, f, 23)
__JITCU_REMAINDERS(double, , 52)

#endif
