/* surface.h: surf2Dread, surf2Dwrite and their kin. Along x they count bytes, and convert nothing.
 */
#ifndef __JITCU_TEXTURE_SURFACE_H
#define __JITCU_TEXTURE_SURFACE_H

#include "fetch.h"

/* The `size` bytes at a place, or NULL if that is outside and the mode does not clamp. */
__JITCU_DEVICE char *__jitcu_surface_at(cudaSurfaceObject_t object, int size, int x, int y, int z,
                                        cudaSurfaceBoundaryMode mode)
{
    const __jitcu_texture *unit = __jitcu_texture_of(object);
    const __jitcu_level *top = unit->levels;
    int column = __jitcu_clamp(x, 0, top->width * unit->texel_bytes - size);
    int row = __jitcu_clamp(y, 0, top->height - 1), slice = __jitcu_clamp(z, 0, top->depth - 1);
    if (mode != cudaBoundaryModeClamp && (column != x || row != y || slice != z))
        return 0;
    long line = row * top->row + slice * top->slice;
    return (char *)top->texels + line * unit->texel_bytes + column;
}

/* In the trapping mode an access outside does go to NULL, for the GPU's illegal address. */
template <class T>
__JITCU_DEVICE T __jitcu_surface_read(cudaSurfaceObject_t object, int x, int y, int z,
                                      cudaSurfaceBoundaryMode mode)
{
    const char *bytes = __jitcu_surface_at(object, sizeof(T), x, y, z, mode);
    T value;
    __builtin_memset(&value, 0, sizeof value);
    if (bytes || mode != cudaBoundaryModeZero)
        value = *(const T *)bytes;
    return value;
}

template <class T>
__JITCU_DEVICE void __jitcu_surface_write(T value, cudaSurfaceObject_t object, int x, int y, int z,
                                          cudaSurfaceBoundaryMode mode)
{
    char *bytes = __jitcu_surface_at(object, sizeof(T), x, y, z, mode);
    if (bytes || mode != cudaBoundaryModeZero)
        *(T *)bytes = value;
}

/* clang-format off */
#define __JITCU_MODE cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap

/* `Surface` is how the surface is passed, `object` gets the object from that, and `place` is the
 * x, y and z that the parameters stand for. */
#define __JITCU_ACCESS(name, Surface, object, parameters, place)                                  \
    template <class T>                                                                            \
    __JITCU_DEVICE T name##read(Surface from, __JITCU_LIST parameters, __JITCU_MODE)              \
    {                                                                                             \
        return __jitcu_surface_read<T>(object(from), __JITCU_LIST place, mode);                   \
    }                                                                                             \
    template <class T>                                                                            \
    __JITCU_DEVICE void name##read(T *to, Surface from, __JITCU_LIST parameters, __JITCU_MODE)    \
    {                                                                                             \
        *to = __jitcu_surface_read<T>(object(from), __JITCU_LIST place, mode);                    \
    }                                                                                             \
    template <class T>                                                                            \
    __JITCU_DEVICE void name##write(T value, Surface to, __JITCU_LIST parameters, __JITCU_MODE)   \
    {                                                                                             \
        __jitcu_surface_write<T>(value, object(to), __JITCU_LIST place, mode);                    \
    }

#ifdef __JITCU_NATIVE__
#define __JITCU_SURFACE(name, type, parameters, place)                                            \
    __JITCU_ACCESS(name, cudaSurfaceObject_t, , parameters, place)
#else
#define __JITCU_SURFACE_REFERENCE(type) const surface<void, type> &
#define __JITCU_SURFACE(name, type, parameters, place)                                            \
    __JITCU_ACCESS(name, cudaSurfaceObject_t, , parameters, place)                                \
    __JITCU_ACCESS(name, __JITCU_SURFACE_REFERENCE(type), __JITCU_OBJECT_OF, parameters, place)
#endif

__JITCU_SURFACE(surf1D, cudaSurfaceType1D, (int x), (x, 0, 0))
__JITCU_SURFACE(surf2D, cudaSurfaceType2D, (int x, int y), (x, y, 0))
__JITCU_SURFACE(surf3D, cudaSurfaceType3D, (int x, int y, int z), (x, y, z))
__JITCU_SURFACE(surf1DLayered, cudaSurfaceType1DLayered, (int x, int layer), (x, 0, layer))
__JITCU_SURFACE(surf2DLayered, cudaSurfaceType2DLayered, (int x, int y, int layer), (x, y, layer))
__JITCU_SURFACE(surfCubemap, cudaSurfaceTypeCubemap, (int x, int y, int face), (x, y, face))
__JITCU_SURFACE(surfCubemapLayered, cudaSurfaceTypeCubemapLayered, (int x, int y, int face),
                (x, y, face))
/* clang-format on */

#endif
