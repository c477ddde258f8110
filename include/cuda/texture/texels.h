/* texels.h: reads one texel of any format. */
#ifndef __JITCU_TEXTURE_TEXELS_H
#define __JITCU_TEXTURE_TEXELS_H

#include "../device/library.h"
#include "layout.h"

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
template <int channels>
__JITCU_DEVICE uint4 __jitcu_load_texel(const __jitcu_texture *texture, const void *texels,
                                        int index)
{
    uint4 texel = {0, 0, 0, 0};
    int words = texture->texel_bytes >> 2;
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

/* A coordinate of -1 stands for the border. Masks cost vector code less than conditions do. */
template <int channels>
__JITCU_DEVICE uint4 __jitcu_texel_at(const __jitcu_texture *texture, const __jitcu_level *level,
                                      int x, int y, int z)
{
    int outside = (x | y | z) >> 31;
    int index = (x + y * level->row + z * level->slice) & ~outside;
    uint4 texel = __jitcu_load_texel<channels>(texture, level->texels, index);
    texel.x ^= (texel.x ^ texture->border_x) & outside;
    if (channels > 1)
        texel.y ^= (texel.y ^ texture->border_y) & outside;
    if (channels > 2) {
        texel.z ^= (texel.z ^ texture->border_z) & outside;
        texel.w ^= (texel.w ^ texture->border_w) & outside;
    }
    return texel;
}

__JITCU_DEVICE unsigned __jitcu_fraction_of(int value, int unit)
{
    return __float_as_uint(__fdiv_rn(max(value, -unit), unit));
}

/* What an unfiltered read of the texel gives a caller who wants floats. */
template <int channels>
__JITCU_DEVICE uint4 __jitcu_read_as_floats(const __jitcu_texture *texture, uint4 texel)
{
    if (texture->read_as != __JITCU_READ_NORMALIZED)
        return texel;
    texel.x = __jitcu_fraction_of(texel.x, texture->unit);
    if (channels > 1)
        texel.y = __jitcu_fraction_of(texel.y, texture->unit);
    if (channels > 2) {
        texel.z = __jitcu_fraction_of(texel.z, texture->unit);
        texel.w = __jitcu_fraction_of(texel.w, texture->unit);
    }
    return texel;
}

#endif
