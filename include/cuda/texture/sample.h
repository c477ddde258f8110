/* sample.h: a GPU's texture unit, bit for bit where docs/textures.md says so.
 *
 * This is inlined into each fetch and then vectorized. All lanes nearly always use one texture, so
 * a branch on its modes stays a cheap branch, and one loop over the texels of a sample serves every
 * mode with little code. Weights are whole 256ths, rounded as the hardware rounds them. */
#ifndef __JITCU_TEXTURE_SAMPLE_H
#define __JITCU_TEXTURE_SAMPLE_H

#include "../device/library.h"
#include "../texture_types.h"
#include "layout.h"

/* What the caller's type says of a fetch. It is constant, and prunes the code. */
struct __jitcu_wanted {
    int channels;
    bool floats;
};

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

/* The last texel that was read, and the weighted sum of all, which doubles hold without loss. */
struct __jitcu_blend {
    uint4 texel;
    double x, y, z, w;
};

__JITCU_DEVICE const __jitcu_texture *__jitcu_texture_of(unsigned long long object)
{
    return (const __jitcu_texture *)object;
}

/* ---- Texels ---- */

__JITCU_DEVICE unsigned __jitcu_widen(const __jitcu_texture *texture, unsigned bits)
{
    if (texture->read_as == __JITCU_READ_HALF) {
        unsigned size = (bits & 0x7fff) << 13;
        size = size >= 0x0f800000 ? size | 0x7f800000
                                  : __float_as_uint(__uint_as_float(size) * 5.192296858534828e33f);
        return size | (bits & 0x8000) << 16;
    }
    unsigned range = 1u << texture->channel_bits, sign = texture->is_signed ? range / 2 : 0;
    return ((bits & (range - 1)) ^ sign) - sign;
}

/* Each channel as a 32-bit integer, or as the bits of a float. Those that it lacks are 0. */
__JITCU_DEVICE uint4 __jitcu_load_texel(const __jitcu_texture *texture, const void *texels,
                                        int index, int channels)
{
    uint4 texel = {0, 0, 0, 0};
    int words = texture->texel_bytes / 4;
    if (words) {
        const unsigned *memory = (const unsigned *)texels;
        texel.x = memory[index * words];
        if (channels > 1 && words > 1)
            texel.y = (memory + 1)[index * words];
        if (channels > 2 && words > 2) {
            texel.z = (memory + 2)[index * words];
            texel.w = (memory + 3)[index * words];
        }
    } else if (texture->texel_bytes == 2) {
        texel.x = ((const unsigned short *)texels)[index];
    } else {
        texel.x = ((const unsigned char *)texels)[index];
    }
    int bits = texture->channel_bits;
    if (bits < 32) {
        if (channels > 2) {
            unsigned upper_pair = bits == 16 ? texel.y : texel.x >> 16;
            texel.z = __jitcu_widen(texture, upper_pair);
            texel.w = __jitcu_widen(texture, upper_pair >> bits);
        }
        if (channels > 1)
            texel.y = __jitcu_widen(texture, texel.x >> bits);
        texel.x = __jitcu_widen(texture, texel.x);
    }
    return texel;
}

__JITCU_DEVICE uint4 __jitcu_texel_at(const __jitcu_texture *texture, const __jitcu_level *level,
                                      int x, int y, int z, int channels)
{
    bool outside = (x | y | z) < 0;
    int index = outside ? 0 : x + y * level->row + z * level->slice;
    uint4 texel = __jitcu_load_texel(texture, level->texels, index, channels);
    unsigned red = texture->border_x, green = texture->border_y;
    unsigned blue = texture->border_z, alpha = texture->border_w;
    return make_uint4(outside ? red : texel.x, outside ? green : texel.y, outside ? blue : texel.z,
                      outside ? alpha : texel.w);
}

__JITCU_DEVICE unsigned __jitcu_fraction_of(float value, float unit)
{
    float fraction = __fdiv_rn(value, unit);
    return __float_as_uint(fraction < -1 ? -1 : fraction);
}

/* What an unfiltered read of the texel gives. */
__JITCU_DEVICE uint4 __jitcu_read_texel(const __jitcu_texture *texture, uint4 texel, bool floats)
{
    if (!floats || texture->read_as != __JITCU_READ_NORMALIZED)
        return texel;
    float unit = texture->unit;
    return make_uint4(
        __jitcu_fraction_of((int)texel.x, unit), __jitcu_fraction_of((int)texel.y, unit),
        __jitcu_fraction_of((int)texel.z, unit), __jitcu_fraction_of((int)texel.w, unit));
}

/* ---- Coordinates ---- */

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
    __jitcu_span span = {__jitcu_address(position >> 8, size, mode),
                         __jitcu_address((position >> 8) + 1, size, mode),
                         linear ? position & 255 : 0};
    return span;
}

/* ---- Filtering ---- */

__JITCU_DEVICE int __jitcu_share(int weight, int share)
{
    return (weight * share + 128) >> 8;
}

/* Splits a plane's weight between its columns, and a column's between its rows. */
__JITCU_DEVICE int __jitcu_tap_weight(int plane, int across, int down, bool right, bool lower)
{
    int column = __jitcu_share(plane, across);
    if (!right)
        column = plane - column;
    int on_diagonal = __jitcu_share(column, right ? down : 256 - down);
    return right == lower ? on_diagonal : column - on_diagonal;
}

/* A texel of no weight counts for nothing, even if it is infinite. */
__JITCU_DEVICE double __jitcu_weigh(const __jitcu_texture *texture, unsigned channel, int weight)
{
    bool is_integer = texture->read_as == __JITCU_READ_NORMALIZED;
    float value = is_integer ? (float)(int)channel : __uint_as_float(channel);
    return (double)(weight ? value : 0.0f) * weight;
}

/* Adds the sample of one level to the blend, with `share` 256ths of the weight. */
__JITCU_DEVICE void __jitcu_blend_level(const __jitcu_texture *texture, const __jitcu_level *level,
                                        __jitcu_place at, int share, bool filters, int channels,
                                        __jitcu_blend *blend)
{
    int taps = filters ? texture->taps : 1;
    __jitcu_span x = __jitcu_span_at(texture, at.x, level->width, texture->address_x, taps > 1);
    __jitcu_span y = __jitcu_span_at(texture, at.y, level->height, texture->address_y, taps > 2);
    __jitcu_span z = {(int)min((unsigned)at.layer, level->depth - 1u), 0, 0};
    if (at.in_volume) {
        z = __jitcu_span_at(texture, at.z, level->depth, texture->address_z, taps > 1);
        taps = taps > 1 ? 8 : 1;
    }
    int far_share = __jitcu_share(share, z.weight);
    for (int tap = 0; tap < taps; tap++) {
        bool right = tap & 1, lower = tap & 2, far = at.in_volume && tap & 4;
        uint4 texel = __jitcu_texel_at(texture, level, right ? x.high : x.low,
                                       lower ? y.high : y.low, far ? z.high : z.low, channels);
        blend->texel = texel;
        if (!filters)
            continue;
        int plane = far ? far_share : share - far_share;
        int weight = __jitcu_tap_weight(plane, x.weight, y.weight, right, lower);
        blend->x += __jitcu_weigh(texture, texel.x, weight);
        if (channels > 1)
            blend->y += __jitcu_weigh(texture, texel.y, weight);
        if (channels > 2) {
            blend->z += __jitcu_weigh(texture, texel.z, weight);
            blend->w += __jitcu_weigh(texture, texel.w, weight);
        }
    }
}

/* Filtered integers come out in steps of a 16-bit number, whatever their own width. */
__JITCU_DEVICE unsigned __jitcu_read_sum(const __jitcu_texture *texture, double sum)
{
    if (texture->read_as != __JITCU_READ_NORMALIZED)
        return __float_as_uint((float)(sum / 256));
    double steps = floor(sum * (texture->steps / (256.0 * texture->unit)) + 0.5);
    return __jitcu_fraction_of((float)steps, texture->steps);
}

__JITCU_DEVICE uint4 __jitcu_read_blend(const __jitcu_texture *texture, const __jitcu_blend *blend,
                                        bool filtered, bool floats)
{
    if (!filtered)
        return __jitcu_read_texel(texture, blend->texel, floats);
    return make_uint4(__jitcu_read_sum(texture, blend->x), __jitcu_read_sum(texture, blend->y),
                      __jitcu_read_sum(texture, blend->z), __jitcu_read_sum(texture, blend->w));
}

/* ---- The ways to sample ---- */

__JITCU_DEVICE uint4 __jitcu_sample(const __jitcu_texture *texture, __jitcu_wanted wanted,
                                    __jitcu_place at)
{
    __jitcu_blend blend = {{0, 0, 0, 0}, 0, 0, 0, 0};
    bool filters = wanted.floats && texture->taps > 1;
    __jitcu_blend_level(texture, texture->levels, at, 256, filters, wanted.channels, &blend);
    return __jitcu_read_blend(texture, &blend, filters, wanted.floats);
}

__JITCU_DEVICE uint4 __jitcu_sample_lod(const __jitcu_texture *texture, __jitcu_wanted wanted,
                                        __jitcu_place at, float detail)
{
    detail = fminf(fmaxf(detail + texture->level_bias, texture->min_level), texture->max_level);
    bool two_levels = wanted.floats && texture->linear_levels;
    bool filters = two_levels || (wanted.floats && texture->taps > 1);
    int position = (int)(detail * 256) + (two_levels ? 0 : 128);
    int coarse_share = two_levels ? position & 255 : 0;
    __jitcu_blend blend = {{0, 0, 0, 0}, 0, 0, 0, 0};
    for (int coarse = 0; coarse <= two_levels; coarse++) {
        const __jitcu_level *level = texture->levels + (position >> 8) + (coarse && coarse_share);
        __jitcu_blend_level(texture, level, at, coarse ? coarse_share : 256 - coarse_share, filters,
                            wanted.channels, &blend);
    }
    return __jitcu_read_blend(texture, &blend, filters, wanted.floats);
}

/* The level at which the longer of two steps spans one texel. */
__JITCU_DEVICE float __jitcu_detail(const __jitcu_texture *texture, float4 across, float4 down)
{
    const __jitcu_level *top = texture->levels;
    return log2f(
        fmaxf(norm3df(across.x * top->width, across.y * top->height, across.z * top->depth),
              norm3df(down.x * top->width, down.y * top->height, down.z * top->depth)));
}

/* One channel of the four texels that a filter would read, anticlockwise from the lower left. */
__JITCU_DEVICE uint4 __jitcu_gather(const __jitcu_texture *texture, __jitcu_wanted wanted,
                                    float2 at, int channel)
{
    const __jitcu_level *top = texture->levels;
    __jitcu_span x = __jitcu_span_at(texture, at.x, top->width, texture->address_x, true);
    __jitcu_span y = __jitcu_span_at(texture, at.y, top->height, texture->address_y, true);
    uint4 four = {0, 0, 0, 0};
    for (int tap = 0; tap < 4; tap++) {
        uint4 texel = __jitcu_texel_at(texture, top, (tap + 1) & 2 ? x.high : x.low,
                                       tap & 2 ? y.low : y.high, 0, channel + 1);
        unsigned even = channel & 2 ? texel.z : texel.x, odd = channel & 2 ? texel.w : texel.y;
        four = make_uint4(four.y, four.z, four.w, channel & 1 ? odd : even);
    }
    return __jitcu_read_texel(texture, four, wanted.floats);
}

__JITCU_DEVICE uint4 __jitcu_fetch(const __jitcu_texture *texture, __jitcu_wanted wanted, int index)
{
    uint4 texel = {0, 0, 0, 0};
    if ((unsigned)index < (unsigned)texture->levels->width)
        texel = __jitcu_load_texel(texture, texture->levels->texels, index, wanted.channels);
    return __jitcu_read_texel(texture, texel, wanted.floats);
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
    float major = on_z ? z : on_y ? y : x, half = 0.5f / fabsf(major);
    bool behind = major < 0;
    float s = on_y ? x : on_z == behind ? (on_z ? -x : -z) : (on_z ? x : z);
    float t = !on_y ? -y : behind ? -z : z;
    int face = (on_z ? 4 : on_y ? 2 : 0) + behind;
    return __jitcu_in_layer(s * half + 0.5f, t * half + 0.5f, 6 * cube + face);
}

#endif
