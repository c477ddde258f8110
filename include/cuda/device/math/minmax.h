/* minmax.h: CUDA's min and max, on the host too. Mixed operands convert as they do for `<`. */
#ifndef __JITCU_DEVICE_MATH_MINMAX_H
#define __JITCU_DEVICE_MATH_MINMAX_H

#define __JITCU_ORDERED(min, max, T, First, Second)                       \
    __JITCU_BOTH T min(First a, Second b) { return (T)a < (T)b ? a : b; } \
    __JITCU_BOTH T max(First a, Second b) { return (T)a > (T)b ? a : b; }
#define __JITCU_ORDERED_INTEGERS(T)                               \
    __JITCU_ORDERED(min, max, T, T, T)                            \
    __JITCU_ORDERED(min, max, unsigned T, unsigned T, unsigned T) \
    __JITCU_ORDERED(min, max, unsigned T, T, unsigned T)          \
    __JITCU_ORDERED(min, max, unsigned T, unsigned T, T)
#define __JITCU_ORDERED_REALS(T, f, First, Second)                        \
    __JITCU_BOTH T min(First a, Second b) { return fmin##f((T)a, (T)b); } \
    __JITCU_BOTH T max(First a, Second b) { return fmax##f((T)a, (T)b); }

__JITCU_ORDERED_INTEGERS(int)
__JITCU_ORDERED_INTEGERS(long)
__JITCU_ORDERED_INTEGERS(long long)
__JITCU_ORDERED(umin, umax, unsigned, unsigned, unsigned)
__JITCU_ORDERED(llmin, llmax, long long, long long, long long)
__JITCU_ORDERED(ullmin, ullmax, __jitcu_u64, __jitcu_u64, __jitcu_u64)
__JITCU_ORDERED_REALS(float, f, float, float)
__JITCU_ORDERED_REALS(double, , double, double)
__JITCU_ORDERED_REALS(double, , float, double)
__JITCU_ORDERED_REALS(double, , double, float)

/* The 32-bit intrinsics for dynamic programming. A _relu form is never negative. */
#define __JITCU_DYNAMIC(pick, T, suffix, least)            \
    __JITCU_BOTH T __vi##pick##3_##suffix(T a, T b, T c)   \
    {                                                      \
        return max(pick(pick(a, b), c), least);            \
    }                                                      \
    __JITCU_BOTH T __viadd##pick##_##suffix(T a, T b, T c) \
    {                                                      \
        return max(pick((T)((unsigned)a + b), c), least);  \
    }
#define __JITCU_DYNAMIC_ALL(pick)            \
    __JITCU_DYNAMIC(pick, int, s32, INT_MIN) \
    __JITCU_DYNAMIC(pick, int, s32_relu, 0)  \
    __JITCU_DYNAMIC(pick, unsigned, u32, 0u) \
    __JITCU_BOTH int __vi##pick##_s32_relu(int a, int b) { return max(pick(a, b), 0); }
__JITCU_DYNAMIC_ALL(min)
__JITCU_DYNAMIC_ALL(max)

#endif
