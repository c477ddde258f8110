/* channel_descriptor.h: cudaCreateChannelDesc<T>(), and what textures need to know of a type. */
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "cuda_runtime_api.h"

#ifdef __cplusplus

/* These functions are never called. The size of what one points to is a constant that holds the
 * kind and the bytes of a texel's channels. */
#define __JITCU_CHANNEL(Type, kind, bytes) \
    __host__ __device__ char (             \
        *__jitcu_channel(const Type *))[cudaChannelFormatKind##kind * 8 + bytes];
#define __JITCU_CHANNEL_FAMILY(Scalar, name, kind) \
    __JITCU_CHANNEL(Scalar, kind, sizeof(Scalar))  \
    __JITCU_CHANNEL(name##1, kind, sizeof(Scalar)) \
    __JITCU_CHANNEL(name##2, kind, sizeof(Scalar)) \
    __JITCU_CHANNEL(name##4, kind, sizeof(Scalar))

__JITCU_CHANNEL_FAMILY(signed char, char, Signed)
__JITCU_CHANNEL_FAMILY(short, short, Signed)
__JITCU_CHANNEL_FAMILY(int, int, Signed)
__JITCU_CHANNEL_FAMILY(unsigned char, uchar, Unsigned)
__JITCU_CHANNEL_FAMILY(unsigned short, ushort, Unsigned)
__JITCU_CHANNEL_FAMILY(unsigned, uint, Unsigned)
__JITCU_CHANNEL_FAMILY(float, float, Float)
__JITCU_CHANNEL(char, Signed, 1)
__JITCU_CHANNEL(void, None, 1)

#define __JITCU_CHANNEL_KIND(T) (sizeof *__jitcu_channel((const T *)0) / 8)
#define __JITCU_CHANNEL_BYTES(T) (sizeof *__jitcu_channel((const T *)0) % 8)
#define __JITCU_CHANNELS(T) (int)(sizeof(T) / __JITCU_CHANNEL_BYTES(T))

template <class T> __JITCU_HOST cudaChannelFormatDesc cudaCreateChannelDesc(void)
{
    int bits = 8 * __JITCU_CHANNEL_BYTES(T), count = __JITCU_CHANNELS(T);
    cudaChannelFormatKind kind = (cudaChannelFormatKind)__JITCU_CHANNEL_KIND(T);
    if (kind == cudaChannelFormatKindNone)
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
