/* cuda_fp16.h: IEEE half precision, as __half and __half2. The format is here; its types and
 * functions are those of narrow/, which bfloat16 shares. */
#ifndef __CUDA_FP16_H__
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include "narrow/bits.h"

typedef struct __align__(2) {
    unsigned short x;
} __half_raw;
typedef struct __align__(4) {
    unsigned short x, y;
} __half2_raw;

#ifdef __cplusplus
#ifdef __CUDACC__
/* In kernels, the CPU converts whole vectors. */
__JITCU_DEVICE unsigned short __jitcu_round_half(float x)
{
    return x == x ? __jitcu_bit_cast<unsigned short>((_Float16)x) : __JITCU_NARROW_NAN;
}

__JITCU_DEVICE float __jitcu_widen_half(unsigned short bits)
{
    return __jitcu_bit_cast<_Float16>(bits);
}
#endif

__JITCU_HOST unsigned short __jitcu_round_half(float x)
{
    unsigned sign = __jitcu_bit_cast<unsigned>(x) >> 16 & 0x8000;
    float size = fabsf(x);
    if (!(size < 65520))
        return x == x ? sign | 0x7c00 : __JITCU_NARROW_NAN;
    if (size < 1.0f / (1 << 14))
        return sign | (unsigned)rintf(size * (1 << 24));
    unsigned bits = __jitcu_bit_cast<unsigned>(size) - ((127 - 15) << 23);
    return sign | (bits + 0xfff + (bits >> 13 & 1)) >> 13;
}

__JITCU_HOST float __jitcu_widen_half(unsigned short bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                 : exponent     ? ldexpf(1024 + fraction, exponent - 25)
                                : ldexpf(fraction, -24);
    return bits & 0x8000 ? -size : size;
}

#define __JITCU_NARROW __half
#define __JITCU_NARROW_RAW __half_raw
#define __JITCU_PAIR __half2
#define __JITCU_PAIR_RAW __half2_raw
#define __JITCU_NAMED(before, after) before##half##after
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define __JITCU_NARROW_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define __JITCU_NARROW_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define __JITCU_PAIR_OPERATORS
#endif
#include "narrow/format.inc"

typedef __half half, nv_half, __nv_half;
typedef __half2 half2, nv_half2, __nv_half2;

__JITCU_BOTH __half2 __half2half2(__half a)
{
    return {a, a};
}

#define CUDART_ZERO_FP16 __ushort_as_half(0)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CUDART_ONE_FP16 __ushort_as_half(0x3c00)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half(1)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CUDART_INF_FP16 __ushort_as_half(0x7c00)
#define CUDART_NAN_FP16 __ushort_as_half(__JITCU_NARROW_NAN)
#endif

#endif
