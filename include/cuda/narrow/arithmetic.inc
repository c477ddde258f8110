/* arithmetic.inc: arithmetic, comparisons, math and atomics in a 16-bit format. See format.inc.
 * A row gives the names of an operation on one value and on a pair, and its result in float. */

#define __JITCU_NARROW_1(where, one, two, result)  \
    where __JITCU_NARROW one(__JITCU_NARROW first) \
    {                                              \
        float a = __jitcu_wide(first);             \
        return __JITCU_NAMED(__float2, )(result);  \
    }                                              \
    where __JITCU_PAIR two(__JITCU_PAIR a) { return {one(a.x), one(a.y)}; }
#define __JITCU_NARROW_2(one, two, result)                                       \
    __JITCU_BOTH __JITCU_NARROW one(__JITCU_NARROW first, __JITCU_NARROW second) \
    {                                                                            \
        float a = __jitcu_wide(first), b = __jitcu_wide(second);                 \
        return __JITCU_NAMED(__float2, )(result);                                \
    }                                                                            \
    __JITCU_BOTH __JITCU_PAIR two(__JITCU_PAIR a, __JITCU_PAIR b)                \
    {                                                                            \
        return {one(a.x, b.x), one(a.y, b.y)};                                   \
    }
#define __JITCU_NARROW_FUSED(one, two, result)                                             \
    __JITCU_BOTH __JITCU_NARROW one(__JITCU_NARROW a, __JITCU_NARROW b, __JITCU_NARROW c)  \
    {                                                                                      \
        float sum = __jitcu_fma_to_odd(__jitcu_wide(a), __jitcu_wide(b), __jitcu_wide(c)); \
        return __JITCU_NAMED(__float2, )(result);                                          \
    }                                                                                      \
    __JITCU_BOTH __JITCU_PAIR two(__JITCU_PAIR a, __JITCU_PAIR b, __JITCU_PAIR c)          \
    {                                                                                      \
        return {one(a.x, b.x, c.x), one(a.y, b.y, c.y)};                                   \
    }
#define __JITCU_NARROW_UNIT(x) (x > 1 ? 1 : x > 0 ? x : 0)
#define __JITCU_NARROW_BASIC(name, symbol)              \
    __JITCU_NARROW_2(name, name##2, a symbol b)         \
    __JITCU_NARROW_2(name##_rn, name##2_rn, a symbol b) \
    __JITCU_NARROW_2(name##_sat, name##2_sat, __JITCU_NARROW_UNIT(a symbol b))

__JITCU_NARROW_BASIC(__hadd, +)
__JITCU_NARROW_BASIC(__hsub, -)
__JITCU_NARROW_BASIC(__hmul, *)
__JITCU_NARROW_2(__hdiv, __h2div, a / b)
__JITCU_NARROW_2(__hmin, __hmin2, __jitcu_narrow_min(a, b))
__JITCU_NARROW_2(__hmax, __hmax2, -__jitcu_narrow_min(-a, -b))
__JITCU_NARROW_2(__hmin_nan, __hmin2_nan, a != a || b != b ? NAN : __jitcu_narrow_min(a, b))
__JITCU_NARROW_2(__hmax_nan, __hmax2_nan, a != a || b != b ? NAN : -__jitcu_narrow_min(-a, -b))
__JITCU_NARROW_FUSED(__hfma, __hfma2, sum)
__JITCU_NARROW_FUSED(__hfma_sat, __hfma2_sat, __JITCU_NARROW_UNIT(sum))
__JITCU_NARROW_FUSED(__hfma_relu, __hfma2_relu, sum <= 0 ? 0 : sum)
__JITCU_NARROW_1(__JITCU_BOTH, __hneg, __hneg2, -a)
__JITCU_NARROW_1(__JITCU_BOTH, __habs, __habs2, fabsf(a))

/* A complex multiply-add. */
__JITCU_BOTH __JITCU_PAIR __hcmadd(__JITCU_PAIR a, __JITCU_PAIR b, __JITCU_PAIR c)
{
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),
            __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};
}

/* On pairs, a comparison gives ones and zeros, a mask, or whether it holds for both. */
#define __JITCU_NARROW_COMPARE(name, holds)                                              \
    __JITCU_BOTH bool __h##name(__JITCU_NARROW first, __JITCU_NARROW second)             \
    {                                                                                    \
        float a = __jitcu_wide(first), b = __jitcu_wide(second);                         \
        return holds;                                                                    \
    }                                                                                    \
    __JITCU_BOTH __JITCU_PAIR __h##name##2(__JITCU_PAIR a, __JITCU_PAIR b)               \
    {                                                                                    \
        return __JITCU_NAMED(__floats2, 2_rn)(__h##name(a.x, b.x), __h##name(a.y, b.y)); \
    }                                                                                    \
    __JITCU_BOTH unsigned __h##name##2_mask(__JITCU_PAIR a, __JITCU_PAIR b)              \
    {                                                                                    \
        return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u;        \
    }                                                                                    \
    __JITCU_BOTH bool __hb##name##2(__JITCU_PAIR a, __JITCU_PAIR b)                      \
    {                                                                                    \
        return __h##name(a.x, b.x) && __h##name(a.y, b.y);                               \
    }
__JITCU_NARROW_COMPARE(eq, a == b)
__JITCU_NARROW_COMPARE(ne, b > a || a > b)
__JITCU_NARROW_COMPARE(lt, a < b)
__JITCU_NARROW_COMPARE(le, a <= b)
__JITCU_NARROW_COMPARE(gt, a > b)
__JITCU_NARROW_COMPARE(ge, a >= b)
__JITCU_NARROW_COMPARE(equ, !(b > a || a > b))
__JITCU_NARROW_COMPARE(neu, a != b)
__JITCU_NARROW_COMPARE(ltu, !(a >= b))
__JITCU_NARROW_COMPARE(leu, !(a > b))
__JITCU_NARROW_COMPARE(gtu, !(a <= b))
__JITCU_NARROW_COMPARE(geu, !(a < b))

__JITCU_BOTH bool __hisnan(__JITCU_NARROW a) { return __hneu(a, a); }
__JITCU_BOTH __JITCU_PAIR __hisnan2(__JITCU_PAIR a) { return __hneu2(a, a); }
__JITCU_BOTH int __hisinf(__JITCU_NARROW a)
{
    return (__jitcu_wide(a) == INFINITY) - (__jitcu_wide(a) == -INFINITY);
}

#define __JITCU_NARROW_OPERATOR(T, symbol, function)                                  \
    __JITCU_BOTH T operator symbol(const T &a, const T &b) { return function(a, b); } \
    __JITCU_BOTH T &operator symbol## = (T & a, const T &b) { return a = function(a, b); }
#define __JITCU_NARROW_RELATION(T, symbol, function) \
    __JITCU_BOTH bool operator symbol(const T &a, const T &b) { return function(a, b); }
#define __JITCU_NARROW_STEP(T, symbol, function, one)                      \
    __JITCU_BOTH T &operator symbol(T &a) { return a = function(a, one); } \
    __JITCU_BOTH T operator symbol(T &a, int)                              \
    {                                                                      \
        T old = a;                                                         \
        symbol a;                                                          \
        return old;                                                        \
    }
#define __JITCU_NARROW_ALL_OPERATORS(T, two, compare, one) \
    __JITCU_NARROW_OPERATOR(T, +, __hadd##two)             \
    __JITCU_NARROW_OPERATOR(T, -, __hsub##two)             \
    __JITCU_NARROW_OPERATOR(T, *, __hmul##two)             \
    __JITCU_NARROW_OPERATOR(T, /, __h##two##div)           \
    __JITCU_NARROW_RELATION(T, ==, compare##eq##two)       \
    __JITCU_NARROW_RELATION(T, !=, compare##neu##two)      \
    __JITCU_NARROW_RELATION(T, <, compare##lt##two)        \
    __JITCU_NARROW_RELATION(T, <=, compare##le##two)       \
    __JITCU_NARROW_RELATION(T, >, compare##gt##two)        \
    __JITCU_NARROW_RELATION(T, >=, compare##ge##two)       \
    __JITCU_NARROW_STEP(T, ++, __hadd##two, one)           \
    __JITCU_NARROW_STEP(T, --, __hsub##two, one)           \
    __JITCU_BOTH T operator+(const T &a) { return a; }     \
    __JITCU_BOTH T operator-(const T &a) { return __hneg##two(a); }
#ifdef __JITCU_NARROW_OPERATORS
__JITCU_NARROW_ALL_OPERATORS(__JITCU_NARROW, , __h, __JITCU_NAMED(__float2, )(1))
#endif
#ifdef __JITCU_PAIR_OPERATORS
__JITCU_NARROW_ALL_OPERATORS(__JITCU_PAIR, 2, __hb, __JITCU_NAMED(__float2, 2_rn)(1))
#endif

#ifdef __CUDACC__
#define __JITCU_NARROW_MATH(name, result) \
    __JITCU_NARROW_1(__JITCU_DEVICE, h##name, h2##name, result)
__JITCU_NARROW_MATH(ceil, ceilf(a))
__JITCU_NARROW_MATH(floor, floorf(a))
__JITCU_NARROW_MATH(trunc, truncf(a))
__JITCU_NARROW_MATH(rint, rintf(a))
__JITCU_NARROW_MATH(sqrt, sqrtf(a))
__JITCU_NARROW_MATH(rsqrt, rsqrtf(a))
__JITCU_NARROW_MATH(rcp, 1 / a)
__JITCU_NARROW_MATH(exp, expf(a))
__JITCU_NARROW_MATH(exp2, exp2f(a))
__JITCU_NARROW_MATH(exp10, exp10f(a))
__JITCU_NARROW_MATH(log, logf(a))
__JITCU_NARROW_MATH(log2, log2f(a))
__JITCU_NARROW_MATH(log10, log10f(a))
__JITCU_NARROW_MATH(sin, sinf(a))
__JITCU_NARROW_MATH(cos, cosf(a))
__JITCU_NARROW_MATH(tanh, tanhf(a))
__JITCU_NARROW_MATH(tanh_approx, tanhf(a))

#define __JITCU_NARROW_ATOMIC(T, Bits, add)                                \
    __JITCU_DEVICE T atomicAdd(T *p, T value)                              \
    {                                                                      \
        Bits seen = __atomic_load_n((Bits *)p, __ATOMIC_RELAXED), old;     \
        do {                                                               \
            old = seen;                                                    \
            T sum = add(__jitcu_bit_cast<T>(old), value);                  \
            seen = atomicCAS((Bits *)p, old, __jitcu_bit_cast<Bits>(sum)); \
        } while (seen != old);                                             \
        return __jitcu_bit_cast<T>(old);                                   \
    }
__JITCU_NARROW_ATOMIC(__JITCU_NARROW, unsigned short, __hadd)
__JITCU_NARROW_ATOMIC(__JITCU_PAIR, unsigned, __hadd2)
#endif
