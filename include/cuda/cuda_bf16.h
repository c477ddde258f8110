/* cuda_bf16.h: the top 16 bits of a float, as __nv_bfloat16 and __nv_bfloat162. The format is here;
 * its types and functions are those of narrow/, which half precision shares. */
#ifndef __CUDA_BF16_H__
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

typedef struct __align__(2) {
    unsigned short x;
} __nv_bfloat16_raw;
typedef struct __align__(4) {
    unsigned short x, y;
} __nv_bfloat162_raw;

#ifdef __cplusplus
__JITCU_BOTH unsigned short __jitcu_round_bfloat16(float x)
{
    unsigned bits = __jitcu_bit_cast<unsigned>(x);
    return x == x ? (bits + 0x7fff + (bits >> 16 & 1)) >> 16 : __JITCU_NARROW_NAN;
}

__JITCU_BOTH float __jitcu_widen_bfloat16(unsigned short bits)
{
    return __jitcu_bit_cast<float>((unsigned)bits << 16);
}

#define __JITCU_NARROW __nv_bfloat16
#define __JITCU_NARROW_RAW __nv_bfloat16_raw
#define __JITCU_PAIR __nv_bfloat162
#define __JITCU_PAIR_RAW __nv_bfloat162_raw
#define __JITCU_NAMED(before, after) before##bfloat16##after
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define __JITCU_NARROW_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define __JITCU_NARROW_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define __JITCU_PAIR_OPERATORS
#endif
#include "narrow/format.inc"

typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

__JITCU_BOTH __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a)
{
    return {a, a};
}

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(__JITCU_NARROW_NAN)
#endif

#endif
