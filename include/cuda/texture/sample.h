/* sample.h: a GPU's texture unit. docs/textures.md has its rules.
 *
 * This is inlined into each fetch and then vectorized. All lanes nearly always use one texture, so
 * a branch on its modes stays a cheap branch. `channels` and `floats` are what the caller's type
 * wants, and prune the code. */
#ifndef __JITCU_TEXTURE_SAMPLE_H
#define __JITCU_TEXTURE_SAMPLE_H

#include "../texture_types.h"
#include "coordinates.h"
#include "filter.h"

/* The profiler and the checker know a fetch by its call of this function. */
__JITCU_DEVICE const __jitcu_texture *__jitcu_texture_of(unsigned long long object)
{
    return (const __jitcu_texture *)object;
}

template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_nearest(const __jitcu_texture *texture, const __jitcu_level *level,
                                     __jitcu_cell cell)
{
    int index = __jitcu_row_index(level, cell.y.low, cell.z.low) + max(cell.x.low, 0);
    return __jitcu_read_texel<channels, floats>(texture, level, index,
                                                cell.x.low | cell.y.low | cell.z.low);
}

__JITCU_DEVICE __jitcu_square __jitcu_square_in(const __jitcu_level *level, __jitcu_cell cell,
                                                int z)
{
    __jitcu_span x = cell.x, y = cell.y;
    int upper = __jitcu_row_index(level, y.low, z), lower = __jitcu_row_index(level, y.high, z);
    int left = max(x.low, 0), right = max(x.high, 0);
    __jitcu_square square = {
        {upper + left, upper + right, lower + left, lower + right},
        {x.low | y.low | z, x.high | y.low | z, x.low | y.high | z, x.high | y.high | z},
        {0, 0, 0, 0}};
    return square;
}

/* Sums start at minus zero, the one number that changes no other. */
#define __JITCU_NO_SUMS {-0.0, -0.0, -0.0, -0.0}

/* Adds the one or two planes of a cell to the sums, with `share` 256ths of the weight. */
template <int channels>
__JITCU_DEVICE void __jitcu_blend(const __jitcu_texture *texture, const __jitcu_level *level,
                                  __jitcu_cell cell, bool two_planes, int share, double4 *sums)
{
    int far_share = __jitcu_share(share, cell.z.weight);
    for (bool far = false;; far = true) {
        __jitcu_square square = __jitcu_square_in(level, cell, far ? cell.z.high : cell.z.low);
        int plane = far ? far_share : share - far_share;
        __JITCU_EACH_CHANNEL (channel, channels) {
            uint4 four = __jitcu_read_square(texture, level, &square, channel, false);
            int4 weights = __jitcu_weights(plane, cell.x.weight, cell.y.weight);
            __jitcu_pass<channels>(sums, sums->x + __jitcu_weigh_four(texture, four, weights));
        }
        if (far || !two_planes)
            return;
    }
}

template <int channels>
__JITCU_DEVICE uint4 __jitcu_round_sums(const __jitcu_texture *texture, double4 sums)
{
    uint4 texel = {0, 0, 0, 0};
    __JITCU_EACH_CHANNEL (channel, channels) {
        __jitcu_pass<channels>(&texel, __jitcu_round_sum(texture, sums.x));
        __jitcu_pass<channels>(&sums, 0.0);
    }
    return texel;
}

template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_sample(const __jitcu_texture *texture, __jitcu_place at)
{
    bool linear = floats && texture->linear;
    __jitcu_cell cell = __jitcu_cell_at(texture, texture->levels, at, linear);
    if (!floats || !linear)
        return __jitcu_nearest<channels, floats>(texture, texture->levels, cell);
    double4 sums = __JITCU_NO_SUMS;
    __jitcu_blend<channels>(texture, texture->levels, cell, at.in_volume, 256, &sums);
    return __jitcu_round_sums<channels>(texture, sums);
}

template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_sample_lod(const __jitcu_texture *texture, __jitcu_place at,
                                        float detail)
{
    bool linear = floats && texture->linear, two_levels = floats && texture->linear_levels;
    int position = __jitcu_clamp((int)(detail * 256), -65536, 65536) + texture->level_bias;
    position = __jitcu_clamp(position, texture->min_level, texture->max_level);
    int fine = (position + (two_levels ? 0 : 128)) >> 8;
    int coarse_share = two_levels ? position & 255 : 0;
    double4 sums = __JITCU_NO_SUMS;
    for (int coarse = 0; coarse <= two_levels; coarse++) {
        const __jitcu_level *level = texture->levels + fine + (coarse && coarse_share);
        __jitcu_cell cell = __jitcu_cell_at(texture, level, at, linear);
        if (!floats || !(linear || two_levels))
            return __jitcu_nearest<channels, floats>(texture, level, cell);
        __jitcu_blend<channels>(texture, level, cell, at.in_volume,
                                coarse ? coarse_share : 256 - coarse_share, &sums);
    }
    return __jitcu_round_sums<channels>(texture, sums);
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
__JITCU_DEVICE uint4 __jitcu_gather(const __jitcu_texture *texture, __jitcu_place at, int channel)
{
    const __jitcu_level *top = texture->levels;
    __jitcu_square square = __jitcu_square_in(top, __jitcu_cell_at(texture, top, at, true), 0);
    uint4 four = {0, 0, 0, 0};
    if ((unsigned)channel < (unsigned)texture->channels)
        four = __jitcu_read_square(texture, top, &square, channel, true);
    if (!floats)
        return make_uint4(four.z, four.w, four.y, four.x);
    return make_uint4(__jitcu_as_float(texture, four.z), __jitcu_as_float(texture, four.w),
                      __jitcu_as_float(texture, four.y), __jitcu_as_float(texture, four.x));
}

template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_fetch(const __jitcu_texture *texture, int index)
{
    const __jitcu_level *top = texture->levels;
    if ((unsigned)index >= (unsigned)top->width)
        return make_uint4(0, 0, 0, 0);
    return __jitcu_read_texel<channels, floats>(texture, top, top->origin + index, 0);
}

#endif
