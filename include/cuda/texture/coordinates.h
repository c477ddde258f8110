/* coordinates.h: finds the texels around a place, in the hardware's fixed-point arithmetic. */
#ifndef __JITCU_TEXTURE_COORDINATES_H
#define __JITCU_TEXTURE_COORDINATES_H

#include "../device/library.h"
#include "layout.h"

/* Where to sample. A volume is filtered along z; a stack of images is not, and takes `layer`. */
struct __jitcu_place {
    float x, y, z;
    int layer;
    bool in_volume;
};

/* The two texels around a coordinate, or -1 for the border, and the weight of the higher. */
struct __jitcu_span {
    int low, high, weight;
};

struct __jitcu_cell {
    __jitcu_span x, y, z;
};

/* A coordinate in 512ths of a texel, rounded down. NaN is 0, since conversions saturate. */
__JITCU_DEVICE int __jitcu_fixed_point(const __jitcu_texture *texture, float at, int size, int mode)
{
    if (!texture->normalized)
        return max((int)floorf(at * 512), -1024);
    const int one = 1 << __JITCU_COORDINATE_BITS;
    float scaled = floorf(at * one);
    if (mode == __JITCU_WRAP || mode == __JITCU_MIRROR) {
        float periods = mode == __JITCU_WRAP ? 1.0f / one : 0.5f / one;
        scaled -= floorf(scaled * periods) * (mode == __JITCU_WRAP ? one : 2 * one);
    }
    /* The product with the size needs 39 bits, so it is taken in two parts. */
    int fraction = __jitcu_clamp((int)scaled, -one, 2 * one);
    return (fraction >> 12) * size + ((fraction & 4095) * size >> 12);
}

/* Whatever repeats has been reduced to one period, so it is at most one texel outside of that. */
__JITCU_DEVICE int __jitcu_address(int index, int size, int mode)
{
    int last = size - 1;
    int before = mode == __JITCU_BORDER ? -1 : mode == __JITCU_WRAP ? last : 0;
    int after = mode == __JITCU_BORDER ? -1 : mode == __JITCU_WRAP ? 0 : last;
    if (mode == __JITCU_MIRROR)
        index = min(index, size + last - index);
    return index < 0 ? before : index > last ? after : index;
}

__JITCU_DEVICE __jitcu_span __jitcu_span_at(const __jitcu_texture *texture, float at, int size,
                                            int mode, bool linear)
{
    int fixed = __jitcu_fixed_point(texture, at, size, mode);
    /* A filter measures from the centers of texels, and rounds to 256ths with ties going up. */
    int position = linear ? (fixed - 255) >> 1 : fixed >> 1;
    int low = __jitcu_address(position >> 8, size, mode);
    int high = __jitcu_address((position >> 8) + 1, size, mode);
    /* Clamping stops the coordinate itself at the last center, which shows in how weights round. */
    bool stopped = mode == __JITCU_CLAMP && low == high;
    __jitcu_span span = {low, high, linear && !stopped ? position & 255 : 0};
    return span;
}

/* Without `linear`, only the low texel of each span counts. A layer past the end is the last. */
__JITCU_DEVICE __jitcu_cell __jitcu_cell_at(const __jitcu_texture *texture,
                                            const __jitcu_level *level, __jitcu_place at,
                                            bool linear)
{
    __jitcu_cell cell = {__jitcu_span_at(texture, at.x, level->width, texture->address_x, linear),
                         __jitcu_span_at(texture, at.y, level->height, texture->address_y, linear),
                         {(int)min((unsigned)at.layer, level->depth - 1u), 0, 0}};
    if (at.in_volume)
        cell.z = __jitcu_span_at(texture, at.z, level->depth, texture->address_z, linear);
    return cell;
}

__JITCU_DEVICE __jitcu_place __jitcu_in_layer(float x, float y, int layer)
{
    __jitcu_place at = {x, y, 0, layer, false};
    return at;
}

__JITCU_DEVICE __jitcu_place __jitcu_in_volume(float x, float y, float z)
{
    __jitcu_place at = {x, y, z, 0, true};
    return at;
}

/* The faces are stored in the order +x, -x, +y, -y, +z, -z. */
__JITCU_DEVICE __jitcu_place __jitcu_on_cube(float x, float y, float z, int cube)
{
    bool on_z = fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y), on_y = !on_z && fabsf(y) >= fabsf(x);
    float major = on_z ? z : on_y ? y : x;
    bool behind = major < 0;
    float s = on_y ? x : on_z == behind ? (on_z ? -x : -z) : (on_z ? x : z);
    float t = !on_y ? -y : behind ? -z : z;
    int face = (on_z ? 4 : on_y ? 2 : 0) + behind;
    return __jitcu_in_layer(__fdiv_rn(s, fabsf(major)) * 0.5f + 0.5f,
                            __fdiv_rn(t, fabsf(major)) * 0.5f + 0.5f, 6 * cube + face);
}

#endif
