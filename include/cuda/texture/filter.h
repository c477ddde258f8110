/* filter.h: blends four texels as the hardware does. Weights are whole 256ths. Floats are aligned
 * to the largest of the four and lose what then falls below its last bit and four more. The sum is
 * exact, and is rounded once to the texel's own precision, with ties going away from zero. */
#ifndef __JITCU_TEXTURE_FILTER_H
#define __JITCU_TEXTURE_FILTER_H

#include "texels.h"

enum { __JITCU_GUARD_BITS = 4, __JITCU_HALF_LEAST_EXPONENT = 127 - 14, __JITCU_HALF_LACKS = 13 };

__JITCU_DEVICE int __jitcu_share(int weight, int share)
{
    return (weight * share + 128) >> 8;
}

/* Splits a plane's weight between its columns, and each column's between its rows.
 * The order is upper left, upper right, lower left, lower right. */
__JITCU_DEVICE int4 __jitcu_weights(int plane, int across, int down)
{
    int right = __jitcu_share(plane, across), left = plane - right;
    int upper_left = __jitcu_share(left, 256 - down), lower_right = __jitcu_share(right, down);
    return make_int4(upper_left, right - lower_right, left - upper_left, lower_right);
}

/* A texel of no weight counts as minus zero, even if it is infinite. */
__JITCU_DEVICE unsigned __jitcu_if_weighted(unsigned bits, int weight)
{
    return weight ? bits : 0x80000000;
}

/* `cut` is the exponent below which a float starts to lose bits. Denormals lose them all. */
__JITCU_DEVICE double __jitcu_weigh(unsigned bits, int weight, int cut)
{
    int exponent = bits >> 23 & 255, lost = max(cut - exponent, 0);
    int gone = ((exponent - 1) | (23 - lost)) >> 31;
    return (double)__uint_as_float(bits & ~0u << ((lost | gone) & 31)) * weight;
}

/* The weighted sum of one channel of four texels, in 256ths. */
__JITCU_DEVICE double __jitcu_weigh_four(const __jitcu_texture *texture, uint4 four, int4 weights)
{
    if (texture->read_as == __JITCU_READ_NORMALIZED)
        return (int)(four.x * weights.x + four.y * weights.y + four.z * weights.z +
                     four.w * weights.w);
    unsigned x = __jitcu_if_weighted(four.x, weights.x), y = __jitcu_if_weighted(four.y, weights.y);
    unsigned z = __jitcu_if_weighted(four.z, weights.z), w = __jitcu_if_weighted(four.w, weights.w);
    int cut = max(max(x << 1, y << 1), max(z << 1, w << 1)) >> 24;
    if (texture->read_as == __JITCU_READ_HALF)
        cut = max(cut, (int)__JITCU_HALF_LEAST_EXPONENT) + __JITCU_HALF_LACKS;
    cut -= __JITCU_GUARD_BITS;
    return __jitcu_weigh(x, weights.x, cut) + __jitcu_weigh(y, weights.y, cut) +
           __jitcu_weigh(z, weights.z, cut) + __jitcu_weigh(w, weights.w, cut);
}

/* Filtered integers come out in the steps of a 16-bit number, whatever their own width. */
__JITCU_DEVICE unsigned __jitcu_round_integer(const __jitcu_texture *texture, int sum)
{
    int steps = (sum + 128) >> 8;
    if (texture->channel_bits == 8)
        steps = sum + (texture->is_signed ? ((sum >> 4) * 257 + 1024) >> 11 : steps);
    return __jitcu_fraction_of(steps, texture->is_signed ? 32767 : 65535);
}

__JITCU_DEVICE unsigned __jitcu_round_float(const __jitcu_texture *texture, double sum)
{
    /* The nudge is too small to matter unless the sum lies exactly between two floats. */
    float value = (float)(sum * (1.0000000000000009 / 256));
    if (texture->read_as == __JITCU_READ_HALF) {
        int exponent =
            __jitcu_clamp(__float_as_uint(value) >> 23 & 255, __JITCU_HALF_LEAST_EXPONENT, 254);
        float step = __uint_as_float((exponent - 10) << 23);
        value = (float)round(sum / 256 / step) * step;
    }
    unsigned bits = __float_as_uint(value);
    return value != value ? 0x7fffffff : bits & 0x7f800000 ? bits : bits & 0x80000000;
}

__JITCU_DEVICE unsigned __jitcu_round_sum(const __jitcu_texture *texture, double sum)
{
    if (texture->read_as == __JITCU_READ_NORMALIZED)
        return __jitcu_round_integer(texture, (int)sum);
    return __jitcu_round_float(texture, sum);
}

#endif
