/* channel_descriptor.h: cudaCreateChannelDesc<T>(), and what textures need to know of a type. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus

/* These functions are never called: the size of what one points to is a constant that tells the
 * kind of a channel, and __jitcu_first gives the type of a texel's first channel. */
#define __JITCU_CHANNEL(Type, kind)                       \
    __host__ __device__ Type __jitcu_first(const Type *); \
    __host__ __device__ char (*__jitcu_kind(const Type *))[cudaChannelFormatKind##kind + 1];

__JITCU_CHANNEL(char, Signed)
__JITCU_CHANNEL(signed char, Signed)
__JITCU_CHANNEL(short, Signed)
__JITCU_CHANNEL(int, Signed)
__JITCU_CHANNEL(long, None)
__JITCU_CHANNEL(unsigned char, Unsigned)
__JITCU_CHANNEL(unsigned short, Unsigned)
__JITCU_CHANNEL(unsigned, Unsigned)
__JITCU_CHANNEL(unsigned long, None)
__JITCU_CHANNEL(float, Float)
__JITCU_CHANNEL(double, None)

template <class Vector>
__host__ __device__ __typeof__(((Vector *)0)->x) __jitcu_first(const Vector *);

#define __JITCU_CHANNEL_OF(T) __typeof__(__jitcu_first((const T *)0))
#define __JITCU_CHANNEL_BYTES(T) sizeof(__JITCU_CHANNEL_OF(T))
#define __JITCU_CHANNELS(T) (int)(sizeof(T) / __JITCU_CHANNEL_BYTES(T))
#define __JITCU_CHANNEL_KIND(T) (sizeof *__jitcu_kind((const __JITCU_CHANNEL_OF(T) *)0) - 1)

template <class T> __JITCU_HOST cudaChannelFormatDesc cudaCreateChannelDesc(void)
{
    int bits = 8 * __JITCU_CHANNEL_BYTES(T), count = __JITCU_CHANNELS(T);
    cudaChannelFormatKind kind = (cudaChannelFormatKind)__JITCU_CHANNEL_KIND(T);
    if (count == 3 || kind == cudaChannelFormatKindNone)
        return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone);
    return cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                 count > 3 ? bits : 0, kind);
}

#define cudaCreateChannelDescHalf() cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindFloat)
#define cudaCreateChannelDescHalf1() cudaCreateChannelDescHalf()
#define cudaCreateChannelDescHalf2() cudaCreateChannelDesc(16, 16, 0, 0, cudaChannelFormatKindFloat)
#define cudaCreateChannelDescHalf4() \
    cudaCreateChannelDesc(16, 16, 16, 16, cudaChannelFormatKindFloat)

#endif
#endif
