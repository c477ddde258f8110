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

#endif
