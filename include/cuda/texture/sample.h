/* sample.h: a GPU's texture unit. docs/textures.md has its rules.
 *
 * This is inlined into each fetch and then vectorized. All lanes nearly always use one texture, so
 * a branch on its modes stays a cheap branch, and one loop over the texels of a sample serves every
 * mode with little code. `channels` and `floats` are what the caller's type wants, and prune it. */
#ifndef __JITCU_TEXTURE_SAMPLE_H
#define __JITCU_TEXTURE_SAMPLE_H

#include "../texture_types.h"
#include "coordinates.h"
#include "filter.h"

/* Four texels by channel, each channel in the order of __jitcu_weights. */
struct __jitcu_quad {
    uint4 x, y, z, w;
};

/* The last texel that was read, and the weighted sum of all. */
struct __jitcu_blend {
    uint4 texel;
    double x, y, z, w;
};

__JITCU_DEVICE const __jitcu_texture *__jitcu_texture_of(unsigned long long object)
{
    return (const __jitcu_texture *)object;
}

__JITCU_DEVICE uint4 __jitcu_shift_in(uint4 four, unsigned last)
{
    return make_uint4(four.y, four.z, four.w, last);
}

/* Reads the first `taps` texels of a square, into the last places of the quad. */
template <int channels>
__JITCU_DEVICE __jitcu_quad __jitcu_read_quad(const __jitcu_texture *texture,
                                              const __jitcu_level *level, __jitcu_span x,
                                              __jitcu_span y, int z, int taps)
{
    uint4 none = {0, 0, 0, 0};
    __jitcu_quad quad = {none, none, none, none};
    for (int tap = 0; tap < taps; tap++) {
        uint4 texel = __jitcu_texel_at<channels>(texture, level, tap & 1 ? x.high : x.low,
                                                 tap & 2 ? y.high : y.low, z);
        quad.x = __jitcu_shift_in(quad.x, texel.x);
        if (channels > 1)
            quad.y = __jitcu_shift_in(quad.y, texel.y);
        if (channels > 2) {
            quad.z = __jitcu_shift_in(quad.z, texel.z);
            quad.w = __jitcu_shift_in(quad.w, texel.w);
        }
    }
    return quad;
}

/* Adds the sample of one level to the blend, with `share` 256ths of the weight. */
template <int channels, bool floats>
__JITCU_DEVICE void __jitcu_blend_level(const __jitcu_texture *texture, const __jitcu_level *level,
                                        __jitcu_place at, int share, bool filters,
                                        __jitcu_blend *blend)
{
    bool linear = filters && texture->linear;
    __jitcu_span x = __jitcu_span_at(texture, at.x, level->width, texture->address_x, linear);
    __jitcu_span y = __jitcu_span_at(texture, at.y, level->height, texture->address_y, linear);
    __jitcu_span z = {(int)min((unsigned)at.layer, level->depth - 1u), 0, 0};
    if (at.in_volume)
        z = __jitcu_span_at(texture, at.z, level->depth, texture->address_z, linear);
    int far_share = __jitcu_share(share, z.weight);
    for (int far = 0; far <= (at.in_volume && linear); far++) {
        __jitcu_quad quad = __jitcu_read_quad<channels>(texture, level, x, y, far ? z.high : z.low,
                                                        filters ? 4 : 1);
        blend->texel = make_uint4(quad.x.w, quad.y.w, quad.z.w, quad.w.w);
        if (!floats || !filters)
            break;
        int4 weights = __jitcu_weights(far ? far_share : share - far_share, x.weight, y.weight);
        blend->x += __jitcu_weigh_four(texture, quad.x, weights);
        if (channels > 1)
            blend->y += __jitcu_weigh_four(texture, quad.y, weights);
        if (channels > 2) {
            blend->z += __jitcu_weigh_four(texture, quad.z, weights);
            blend->w += __jitcu_weigh_four(texture, quad.w, weights);
        }
    }
}

/* Sums start at minus zero, the one number that changes no other. */
#define __JITCU_EMPTY_BLEND {{0, 0, 0, 0}, -0.0, -0.0, -0.0, -0.0}

template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_read_blend(const __jitcu_texture *texture, const __jitcu_blend *blend,
                                        bool filtered)
{
    if (!floats)
        return blend->texel;
    if (!filtered)
        return __jitcu_read_as_floats<channels>(texture, blend->texel);
    return make_uint4(__jitcu_round_sum(texture, blend->x),
                      channels > 1 ? __jitcu_round_sum(texture, blend->y) : 0,
                      channels > 2 ? __jitcu_round_sum(texture, blend->z) : 0,
                      channels > 2 ? __jitcu_round_sum(texture, blend->w) : 0);
}

template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_sample(const __jitcu_texture *texture, __jitcu_place at)
{
    __jitcu_blend blend = __JITCU_EMPTY_BLEND;
    bool filters = floats && texture->linear;
    __jitcu_blend_level<channels, floats>(texture, texture->levels, at, 256, filters, &blend);
    return __jitcu_read_blend<channels, floats>(texture, &blend, filters);
}

template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_sample_lod(const __jitcu_texture *texture, __jitcu_place at,
                                        float detail)
{
    bool two_levels = floats && texture->linear_levels;
    bool filters = two_levels || (floats && texture->linear);
    int position = __jitcu_clamp((int)(detail * 256), -65536, 65536) + texture->level_bias;
    position = __jitcu_clamp(position, texture->min_level, texture->max_level);
    int fine = (position + (two_levels ? 0 : 128)) >> 8;
    int coarse_share = two_levels ? position & 255 : 0;
    __jitcu_blend blend = __JITCU_EMPTY_BLEND;
    for (int coarse = 0; coarse <= two_levels; coarse++)
        __jitcu_blend_level<channels, floats>(
            texture, texture->levels + fine + (coarse && coarse_share), at,
            coarse ? coarse_share : 256 - coarse_share, filters, &blend);
    return __jitcu_read_blend<channels, floats>(texture, &blend, filters);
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
template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_gather(const __jitcu_texture *texture, float2 at, int channel)
{
    const __jitcu_level *top = texture->levels;
    __jitcu_span x = __jitcu_span_at(texture, at.x, top->width, texture->address_x, true);
    __jitcu_span y = __jitcu_span_at(texture, at.y, top->height, texture->address_y, true);
    __jitcu_quad quad = __jitcu_read_quad<4>(texture, top, x, y, 0, 4);
    uint4 four = channel == 0 ? quad.x : channel == 1 ? quad.y : channel == 2 ? quad.z : quad.w;
    four = make_uint4(four.z, four.w, four.y, four.x);
    return floats ? __jitcu_read_as_floats<channels>(texture, four) : four;
}

template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_fetch(const __jitcu_texture *texture, int index)
{
    uint4 texel = {0, 0, 0, 0};
    if ((unsigned)index < (unsigned)texture->levels->width)
        texel = __jitcu_load_texel<channels>(texture, texture->levels->texels, index);
    return floats ? __jitcu_read_as_floats<channels>(texture, texel) : texel;
}

#endif
