/* layout.h: what a texture or surface object points to. The runtime writes it and kernels read it,
 * so it is part of the format of compiled programs: see support/image.h before changing it. */
#ifndef __JITCU_TEXTURE_LAYOUT_H
#define __JITCU_TEXTURE_LAYOUT_H

/* A normalized coordinate keeps this many bits of its fraction. */
enum { __JITCU_COORDINATE_BITS = 21 };

/* How the bits of a channel become the number that is read. */
enum { __JITCU_READ_AS_IS, __JITCU_READ_HALF, __JITCU_READ_NORMALIZED };

/* The address modes, in CUDA's order. */
enum { __JITCU_WRAP, __JITCU_CLAMP, __JITCU_MIRROR, __JITCU_BORDER };

/* The texels of one level. Distances count texels, and every texel's index fits an int. */
struct __jitcu_level {
    void *texels;
    const unsigned *words; /* the word in which they start */
    int origin;            /* how many texels into that word */
    int width, height, depth;
    int row, slice;
};

struct __jitcu_texture {
    int texel_bytes, channels, channel_bits, is_signed;
    int index_up, index_down; /* the shifts from the index of a texel to that of its first word */
    int read_as;
    int unit; /* the integer that a normalized read gives as 1 */
    int normalized, address_x, address_y, address_z;
    int has_border;
    unsigned border[4]; /* as a texel's channels would be */
    int linear, linear_levels;
    int level_bias, min_level, max_level; /* in 256ths */
    struct __jitcu_level levels[1];       /* as many as max_level needs */
};

#endif
