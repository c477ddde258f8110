/* fetch.h: tex2D and its kin, for objects and for references. One row defines each. */
#ifndef __JITCU_TEXTURE_FETCH_H
#define __JITCU_TEXTURE_FETCH_H

#include "../channel_descriptor.h"
#include "references.h"
#include "sample.h"

/* Calls one of the ways to sample on the texture `unit`, for a T. */
#define __JITCU_BY(how, ...)                                                             \
    __jitcu_narrow<T>(                                                                   \
        how<__JITCU_CHANNELS(T), __JITCU_CHANNEL_KIND(T) == cudaChannelFormatKindFloat>( \
            unit, __VA_ARGS__))

/* Keeps as many channels as T has, and as much of each. */
template <class T> __JITCU_DEVICE T __jitcu_narrow(uint4 texel)
{
    static_assert(__JITCU_CHANNEL_KIND(T) != cudaChannelFormatKindNone,
                  "a texture is read as 1, 2 or 4 floats or integers of up to 32 bits");
    const size_t size = __JITCU_CHANNEL_BYTES(T);
    T result;
    char *bytes = (char *)&result;
    __builtin_memcpy(bytes, &texel.x, size);
    if (sizeof(T) > size)
        __builtin_memcpy(bytes + size, &texel.y, size);
    if (sizeof(T) > 2 * size) {
        __builtin_memcpy(bytes + 2 * size, &texel.z, size);
        __builtin_memcpy(bytes + 3 * size, &texel.w, size);
    }
    return result;
}

/* Where the texels already are what the caller wants, adjacent lanes get a plain vector load. */
template <class T> __JITCU_DEVICE T __jitcu_fetch_as(const __jitcu_texture *unit, int index)
{
    if (unit->texel_bytes != sizeof(T) || unit->channel_bits != 8 * __JITCU_CHANNEL_BYTES(T) ||
        unit->read_as != __JITCU_READ_AS_IS)
        return __JITCU_BY(__jitcu_fetch, index);
    if ((unsigned)index < (unsigned)unit->levels->width)
        return ((const T *)unit->levels->texels)[index];
    return __jitcu_narrow<T>(make_uint4(0, 0, 0, 0));
}

/* clang-format off */
#define __JITCU_LIST(...) __VA_ARGS__

/* `result` computes a T from the texture `unit` and the parameters. */
#define __JITCU_FOR_OBJECTS(name, parameters, arguments, result)                                  \
    template <class T> __JITCU_DEVICE T name(cudaTextureObject_t object, __JITCU_LIST parameters) \
    {                                                                                             \
        const __jitcu_texture *unit = __jitcu_texture_of(object);                                 \
        return result;                                                                            \
    }                                                                                             \
    template <class T>                                                                            \
    __JITCU_DEVICE void name(T *to, cudaTextureObject_t object, __JITCU_LIST parameters)          \
    {                                                                                             \
        *to = name<T>(object, __JITCU_LIST arguments);                                            \
    }

#define __JITCU_FOR_REFERENCES(name, type, mode, Result, parameters, arguments)                   \
    template <class T>                                                                            \
    __JITCU_DEVICE Result name(const texture<T, type, mode> &reference, __JITCU_LIST parameters)  \
    {                                                                                             \
        return name<Result>(__JITCU_OBJECT_OF(reference), __JITCU_LIST arguments);                \
    }

#define __JITCU_FETCH(name, type, parameters, arguments, result)                                  \
    __JITCU_FOR_OBJECTS(name, parameters, arguments, result)                                      \
    __JITCU_FOR_REFERENCES(name, type, cudaReadModeElementType, T, parameters, arguments)         \
    __JITCU_FOR_REFERENCES(name, type, cudaReadModeNormalizedFloat, __JITCU_AS_FLOATS(T),         \
                           parameters, arguments)

/* The plain form, and the one that names a level of detail. */
#define __JITCU_SAMPLE(name, type, parameters, arguments, place)                                  \
    __JITCU_FETCH(name, type, parameters, arguments, __JITCU_BY(__jitcu_sample, place))           \
    __JITCU_FETCH(name##Lod, type, (__JITCU_LIST parameters, float level),                        \
                  (__JITCU_LIST arguments, level), __JITCU_BY(__jitcu_sample_lod, place, level))

/* The form that takes the level from two steps, which `widen` turns into a float4. */
#define __JITCU_GRADIENT(name, Step, widen, parameters, arguments)                                \
    __JITCU_FOR_OBJECTS(name##Grad, (__JITCU_LIST parameters, Step across, Step down),            \
                        (__JITCU_LIST arguments, across, down),                                   \
                        name##Lod<T>(object, __JITCU_LIST arguments,                              \
                                     __jitcu_detail(unit, widen(across), widen(down))))
#define __JITCU_STEP_1D(step) make_float4(step, 0, 0, 0)
#define __JITCU_STEP_2D(step) make_float4(step.x, step.y, 0, 0)

__JITCU_FETCH(tex1Dfetch, cudaTextureType1D, (int x), (x), __jitcu_fetch_as<T>(unit, x))
__JITCU_SAMPLE(tex1D, cudaTextureType1D, (float x), (x), __jitcu_in_layer(x, 0, 0))
__JITCU_SAMPLE(tex2D, cudaTextureType2D, (float x, float y), (x, y), __jitcu_in_layer(x, y, 0))
__JITCU_SAMPLE(tex3D, cudaTextureType3D, (float x, float y, float z), (x, y, z),
               __jitcu_in_volume(x, y, z))
__JITCU_SAMPLE(tex1DLayered, cudaTextureType1DLayered, (float x, int layer), (x, layer),
               __jitcu_in_layer(x, 0, layer))
__JITCU_SAMPLE(tex2DLayered, cudaTextureType2DLayered, (float x, float y, int layer), (x, y, layer),
               __jitcu_in_layer(x, y, layer))
__JITCU_SAMPLE(texCubemap, cudaTextureTypeCubemap, (float x, float y, float z), (x, y, z),
               __jitcu_on_cube(x, y, z, 0))
__JITCU_SAMPLE(texCubemapLayered, cudaTextureTypeCubemapLayered,
               (float x, float y, float z, int layer), (x, y, z, layer),
               __jitcu_on_cube(x, y, z, layer))
__JITCU_GRADIENT(tex1D, float, __JITCU_STEP_1D, (float x), (x))
__JITCU_GRADIENT(tex2D, float2, __JITCU_STEP_2D, (float x, float y), (x, y))
__JITCU_GRADIENT(tex3D, float4, , (float x, float y, float z), (x, y, z))
__JITCU_GRADIENT(tex1DLayered, float, __JITCU_STEP_1D, (float x, int layer), (x, layer))
__JITCU_GRADIENT(tex2DLayered, float2, __JITCU_STEP_2D, (float x, float y, int layer), (x, y, layer))

__JITCU_FOR_OBJECTS(tex2Dgather, (float x, float y, int channel = 0), (x, y, channel),
                    __JITCU_BY(__jitcu_gather, __jitcu_in_layer(x, y, 0), channel))
__JITCU_FOR_REFERENCES(tex2Dgather, cudaTextureType2D, cudaReadModeElementType, __JITCU_AS_FOUR(T),
                       (float x, float y, int channel = 0), (x, y, channel))
__JITCU_FOR_REFERENCES(tex2Dgather, cudaTextureType2D, cudaReadModeNormalizedFloat, float4,
                       (float x, float y, int channel = 0), (x, y, channel))
/* clang-format on */

#endif
