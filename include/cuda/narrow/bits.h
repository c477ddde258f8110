/* bits.h: what both 16-bit formats need in order to round only once.
 *
 * They compute in float. Sums, products, quotients and roots survive the second rounding, since a
 * float has over twice the digits. Anything else is first "rounded to odd": an inexact float gets
 * its last bit set, which keeps it off the ties and on the right side of every 16-bit value. */
#ifndef __JITCU_NARROW_BITS_H
#define __JITCU_NARROW_BITS_H

#include "../vector_functions.h"

#ifdef __cplusplus
#include <math.h>
#include <type_traits>

#define __JITCU_NARROW_NAN 0x7fff

template <typename To, typename From> __JITCU_BOTH To __jitcu_bit_cast(From from)
{
    To to;
    __builtin_memcpy((void *)&to, &from, sizeof to);
    return to;
}

/* `error` has the sign of the exact value minus `nearest`. */
template <typename Error> __JITCU_BOTH float __jitcu_make_odd(float nearest, Error error)
{
    unsigned bits = __jitcu_bit_cast<unsigned>(nearest);
    Error beyond = bits >> 31 ? -error : error;
    return __jitcu_bit_cast<float>(beyond > 0 ? bits | 1 : beyond < 0 ? (bits - 1) | 1 : bits);
}

template <typename T> __JITCU_BOTH float __jitcu_round_to_odd(T x, std::false_type /* integer */)
{
    return sizeof(T) == 4 ? (float)x : __jitcu_make_odd((float)x, (x > (float)x) - (x < (float)x));
}

template <typename T> __JITCU_BOTH float __jitcu_round_to_odd(T x, std::true_type /* integer */)
{
    T low = x & 0xffff;
    return __jitcu_make_odd((float)x, (double)(x - low) - (float)x + low);
}

template <typename T> __JITCU_BOTH float __jitcu_round_to_odd(T x)
{
    return __jitcu_round_to_odd(+x, std::is_integral<decltype(+x)>());
}

/* The product of two 16-bit values is exact in float. */
__JITCU_BOTH float __jitcu_fma_to_odd(float a, float b, float c)
{
    float product = a * b, sum = fmaf(a, b, c), share = sum - product;
    return __jitcu_make_odd(sum, (product - (sum - share)) + (c - share));
}

/* A GPU ignores a NaN operand, and puts -0 below +0; the host's fminf need not do the second. */
__JITCU_BOTH float __jitcu_narrow_min(float a, float b)
{
    return a < b || b != b || (a == b && copysignf(1, a) < 0) ? a : b;
}

/* As a GPU converts: saturating, with a NaN as zero but in 64 bits. */
template <typename Integer> __JITCU_BOTH Integer __jitcu_saturate(float whole)
{
    typedef typename std::make_unsigned<Integer>::type Unsigned;
    const Integer high = (Unsigned)-1 >> std::is_signed<Integer>::value, low = (Integer)~high;
    if (whole != whole)
        return sizeof(Integer) == 8 ? (Integer)(1ULL << 63) : 0;
    return whole >= (float)high ? high : whole <= (float)low ? low : (Integer)whole;
}
#endif

#endif
