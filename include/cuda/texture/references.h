/* references.h: `texture<T, type, mode>` and `surface<void, type>`, and the calls that bind them.
 * The native frontend has the first built in, and leaves programs with the second to clang. */
#ifndef __JITCU_TEXTURE_REFERENCES_H
#define __JITCU_TEXTURE_REFERENCES_H

#include "../channel_descriptor.h"

/* In device code a reference is only the object that the runtime put there. */
#define __JITCU_OBJECT_OF(reference) (*(const unsigned long long *)&(reference))

#ifndef __JITCU_NATIVE__
template <class T, int type = cudaTextureType1D, cudaTextureReadMode mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
    explicit texture(int normalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                     cudaTextureAddressMode address = cudaAddressModeClamp,
                     cudaChannelFormatDesc format = cudaCreateChannelDesc<T>())
        : textureReference{normalized, filter, {address, address, address}, format}
    {
    }
};

template <class T, int type = cudaSurfaceType1D>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {
};

template <class T, int type>
__JITCU_HOST cudaError_t cudaBindSurfaceToArray(const surface<T, type> &reference,
                                                cudaArray_const_t array)
{
    return cudaBindSurfaceToArray(&reference, array, 0);
}

template <class T, int type>
__JITCU_HOST cudaError_t cudaBindSurfaceToArray(const surface<T, type> &reference,
                                                cudaArray_const_t array,
                                                const cudaChannelFormatDesc &format)
{
    return cudaBindSurfaceToArray(&reference, array, &format);
}
#endif

/* The types of a normalized read of T and of a gather from it. These functions are never called. */
#define __JITCU_AS_FLOATS(T) __typeof__(__jitcu_as_floats((T *)0))
#define __JITCU_AS_FOUR(T) __typeof__(__jitcu_as_four((T *)0))

/* clang-format off */
#define __JITCU_TEXELS(Scalar, name)                                                    \
    __device__ float __jitcu_as_floats(Scalar *);   __device__ name##4 __jitcu_as_four(Scalar *);  \
    __device__ float1 __jitcu_as_floats(name##1 *); __device__ name##4 __jitcu_as_four(name##1 *); \
    __device__ float2 __jitcu_as_floats(name##2 *); __device__ name##4 __jitcu_as_four(name##2 *); \
    __device__ float4 __jitcu_as_floats(name##4 *); __device__ name##4 __jitcu_as_four(name##4 *);
__JITCU_TEXELS(signed char, char)
__JITCU_TEXELS(unsigned char, uchar)
__JITCU_TEXELS(short, short)
__JITCU_TEXELS(unsigned short, ushort)
__JITCU_TEXELS(int, int)
__JITCU_TEXELS(unsigned, uint)
__JITCU_TEXELS(float, float)
/* clang-format on */
__device__ float __jitcu_as_floats(char *);
__device__ char4 __jitcu_as_four(char *);

/* Starts a host function of a texture reference. */
#define __JITCU_OF_REFERENCE template <class T, int type, cudaTextureReadMode mode> __JITCU_HOST

__JITCU_OF_REFERENCE cudaError_t cudaBindTexture(size_t *offset,
                                                 const texture<T, type, mode> &reference,
                                                 const void *start,
                                                 const cudaChannelFormatDesc &format,
                                                 size_t size = 0xffffffffu)
{
    return cudaBindTexture(offset, &reference, start, &format, size);
}

__JITCU_OF_REFERENCE cudaError_t cudaBindTexture(size_t *offset,
                                                 const texture<T, type, mode> &reference,
                                                 const void *start, size_t size = 0xffffffffu)
{
    return cudaBindTexture(offset, reference, start, reference.channelDesc, size);
}

__JITCU_OF_REFERENCE cudaError_t cudaBindTexture2D(size_t *offset,
                                                   const texture<T, type, mode> &reference,
                                                   const void *start,
                                                   const cudaChannelFormatDesc &format,
                                                   size_t width, size_t height, size_t pitch)
{
    return cudaBindTexture2D(offset, &reference, start, &format, width, height, pitch);
}

__JITCU_OF_REFERENCE cudaError_t cudaBindTexture2D(size_t *offset,
                                                   const texture<T, type, mode> &reference,
                                                   const void *start, size_t width, size_t height,
                                                   size_t pitch)
{
    return cudaBindTexture2D(offset, reference, start, reference.channelDesc, width, height, pitch);
}

__JITCU_OF_REFERENCE cudaError_t cudaBindTextureToArray(const texture<T, type, mode> &reference,
                                                        cudaArray_const_t array,
                                                        const cudaChannelFormatDesc &format)
{
    return cudaBindTextureToArray(&reference, array, &format);
}

__JITCU_OF_REFERENCE cudaError_t cudaBindTextureToArray(const texture<T, type, mode> &reference,
                                                        cudaArray_const_t array)
{
    return cudaBindTextureToArray(&reference, array, (const cudaChannelFormatDesc *)0);
}

__JITCU_OF_REFERENCE cudaError_t cudaBindTextureToMipmappedArray(
    const texture<T, type, mode> &reference, cudaMipmappedArray_const_t mipmap)
{
    return cudaBindTextureToMipmappedArray(&reference, mipmap, (const cudaChannelFormatDesc *)0);
}

__JITCU_OF_REFERENCE cudaError_t cudaUnbindTexture(const texture<T, type, mode> &reference)
{
    return cudaUnbindTexture(&reference);
}

__JITCU_OF_REFERENCE cudaError_t
cudaGetTextureAlignmentOffset(size_t *offset, const texture<T, type, mode> &reference)
{
    return cudaGetTextureAlignmentOffset(offset, &reference);
}

#endif
