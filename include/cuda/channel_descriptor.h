/* channel_descriptor.h: cudaCreateChannelDesc<T>(), and what textures need to know of a type. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus

/* The kind and the size of one channel of a texel. Only the pointer's type matters. */
#define __JITCU_CHANNEL(Type, kind)                                  \
    __JITCU_BOTH int __jitcu_channel(const Type *)                   \
    {                                                                \
        return cudaChannelFormatKind##kind << 8 | (int)sizeof(Type); \
    }
#define __JITCU_CHANNEL_KIND(T) ((cudaChannelFormatKind)(__jitcu_channel((const T *)0) >> 8))
#define __JITCU_CHANNEL_BYTES(T) (__jitcu_channel((const T *)0) & 255)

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

template <class Vector> __JITCU_BOTH int __jitcu_channel(const Vector *texel)
{
    return __jitcu_channel((const __typeof__(texel->x) *)0);
}

template <class T> __JITCU_HOST cudaChannelFormatDesc cudaCreateChannelDesc(void)
{
    int bits = 8 * __JITCU_CHANNEL_BYTES(T), count = 8 * (int)sizeof(T) / bits;
    if (count == 3 || __JITCU_CHANNEL_KIND(T) == cudaChannelFormatKindNone)
        return cudaCreateChannelDesc(0, 0, 0, 0, cudaChannelFormatKindNone);
    return cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                 count > 3 ? bits : 0, __JITCU_CHANNEL_KIND(T));
}

#define cudaCreateChannelDescHalf() cudaCreateChannelDesc(16, 0, 0, 0, cudaChannelFormatKindFloat)
#define cudaCreateChannelDescHalf1() cudaCreateChannelDescHalf()
#define cudaCreateChannelDescHalf2() cudaCreateChannelDesc(16, 16, 0, 0, cudaChannelFormatKindFloat)
#define cudaCreateChannelDescHalf4() \
    cudaCreateChannelDesc(16, 16, 16, 16, cudaChannelFormatKindFloat)

#endif
#endif
