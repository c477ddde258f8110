/* texels.h: reads texels of any format. Memory is always read by the aligned word, which vector
 * code can gather, and narrow channels are then cut out of that. */
#ifndef __JITCU_TEXTURE_TEXELS_H
#define __JITCU_TEXTURE_TEXELS_H

#include "../device/library.h"
#include "layout.h"

/* Any place in the border has the index of some texel, so it can be read and then replaced. */
__JITCU_DEVICE int __jitcu_row_index(const __jitcu_level *level, int y, int z)
{
    return level->origin + max(y, 0) * level->row + max(z, 0) * level->slice;
}

/* Whether a channel lies in another word than the one before it. */
__JITCU_DEVICE bool __jitcu_starts_word(const __jitcu_texture *texture, int channel)
{
    return channel == 0 ||
           (channel < texture->channels && channel * texture->channel_bits % 32 == 0);
}

__JITCU_DEVICE unsigned __jitcu_word_of(const __jitcu_texture *texture, const __jitcu_level *level,
                                        int index, int channel)
{
    const unsigned *words = level->words + (channel * texture->channel_bits >> 5);
    return words[index << texture->index_up >> texture->index_down];
}

/* A channel of 8 or 16 bits as a 32-bit integer, or a half as the bits of a float. */
__JITCU_DEVICE unsigned __jitcu_unpack(const __jitcu_texture *texture, unsigned word, int index,
                                       int channel)
{
    unsigned start =
        ((unsigned)index << (5 - texture->index_down)) + channel * texture->channel_bits;
    unsigned bits = word >> (start & 31);
    if (texture->read_as == __JITCU_READ_HALF) {
        const float rebias = 5.192296858534828e33f; /* 2^(127 - 15) */
        unsigned size = (bits & 0x7fff) << 13;
        size = size >= 0x0f800000 ? size | 0x7f800000
                                  : __float_as_uint(__uint_as_float(size) * rebias);
        return size | (bits & 0x8000) << 16;
    }
    unsigned range = 1u << (texture->channel_bits & 31), sign = texture->is_signed ? range / 2 : 0;
    return ((bits & (range - 1)) ^ sign) - sign;
}

/* A negative `outside` stands for the border. A channel that the texture lacks is all border. */
__JITCU_DEVICE unsigned __jitcu_or_border(const __jitcu_texture *texture, unsigned value,
                                          int outside, int channel)
{
    int replaced = (outside | (texture->channels - 1 - channel)) >> 31;
    return value ^ ((value ^ texture->border[channel]) & replaced);
}

__JITCU_DEVICE unsigned __jitcu_fraction_of(int value, int unit)
{
    return __float_as_uint(__fdiv_rn(max(value, -unit), unit));
}

/* What an unfiltered read gives a caller who wants floats. */
__JITCU_DEVICE unsigned __jitcu_as_float(const __jitcu_texture *texture, unsigned value)
{
    if (texture->read_as == __JITCU_READ_NORMALIZED)
        return __jitcu_fraction_of(value, texture->unit);
    return value;
}

/* Loops over channels keep the code small, and pass their results along instead of indexing them.
 * After `channels` turns each result is in its place. */
#define __JITCU_EACH_CHANNEL(channel, channels) \
    for (int channel = 0, more = 1; more; more = channels > 1 && ++channel < channels)

template <int channels, class Four, class T> __JITCU_DEVICE void __jitcu_pass(Four *four, T last)
{
    four->x = channels == 1 ? last : four->y;
    four->y = channels == 2 ? last : four->z;
    four->z = four->w;
    four->w = last;
}

template <int channels, bool floats>
__JITCU_DEVICE uint4 __jitcu_read_texel(const __jitcu_texture *texture, const __jitcu_level *level,
                                        int index, int outside)
{
    uint4 texel = {0, 0, 0, 0};
    unsigned word = 0;
    __JITCU_EACH_CHANNEL (channel, channels) {
        if (__jitcu_starts_word(texture, channel))
            word = __jitcu_word_of(texture, level, index, channel);
        unsigned value = word;
        if (texture->channel_bits < 32)
            value = __jitcu_unpack(texture, word, index, channel);
        value = __jitcu_or_border(texture, value, outside, channel);
        __jitcu_pass<channels>(&texel, floats ? __jitcu_as_float(texture, value) : value);
    }
    return texel;
}

/* The four texels around a place: upper left, upper right, lower left and lower right. */
struct __jitcu_square {
    int4 index, outside;
    uint4 words; /* those that hold the channel that was last read */
};

/* Channels must be read in order, or else `fresh`. */
__JITCU_DEVICE uint4 __jitcu_read_square(const __jitcu_texture *texture, const __jitcu_level *level,
                                         __jitcu_square *square, int channel, bool fresh)
{
    int4 index = square->index, outside = square->outside;
    if (fresh || __jitcu_starts_word(texture, channel))
        square->words = make_uint4(__jitcu_word_of(texture, level, index.x, channel),
                                   __jitcu_word_of(texture, level, index.y, channel),
                                   __jitcu_word_of(texture, level, index.z, channel),
                                   __jitcu_word_of(texture, level, index.w, channel));
    uint4 four = square->words;
    if (texture->channel_bits < 32)
        four = make_uint4(__jitcu_unpack(texture, four.x, index.x, channel),
                          __jitcu_unpack(texture, four.y, index.y, channel),
                          __jitcu_unpack(texture, four.z, index.z, channel),
                          __jitcu_unpack(texture, four.w, index.w, channel));
    if (texture->has_border || channel >= texture->channels)
        four = make_uint4(__jitcu_or_border(texture, four.x, outside.x, channel),
                          __jitcu_or_border(texture, four.y, outside.y, channel),
                          __jitcu_or_border(texture, four.z, outside.z, channel),
                          __jitcu_or_border(texture, four.w, outside.w, channel));
    return four;
}

#endif
