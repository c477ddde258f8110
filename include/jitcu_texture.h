/* jitcu_texture.h: textures and surfaces over the host's own memory, or over that of jitcu_alloc.
 * The rules at the top of jitcu.h hold here too. */
#ifndef JITCU_TEXTURE_H
#define JITCU_TEXTURE_H

#include "jitcu.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A kernel takes it as a cudaTextureObject_t, or as a cudaSurfaceObject_t. */
typedef uint64_t jitcu_texture;

/* What lies outside. Wrap and mirror need normalized coordinates, and otherwise act as clamp. */
typedef enum jitcu_address_mode {
    JITCU_ADDRESS_WRAP,
    JITCU_ADDRESS_CLAMP,
    JITCU_ADDRESS_MIRROR,
    JITCU_ADDRESS_BORDER
} jitcu_address_mode;

typedef struct jitcu_texture_options {
    size_t size;
    void *texels;                /* kept, not copied; aligned to a texel */
    size_t width, height, depth; /* in texels; a height or depth of 0 counts as 1 */
    size_t pitch;                /* bytes from row to row; by default there is no gap */
    bool layered;                /* the depth counts layers, or the faces of cubemaps */

    jitcu_type_kind kind;   /* SIGNED, UNSIGNED or FLOAT */
    unsigned channel_bytes; /* 1, 2 or 4; a FLOAT of 2 is a half */
    unsigned channels;      /* 1, 2 or 4 */

    jitcu_address_mode address[3];
    float border[4];
    bool linear;                 /* filter between neighbors; only for what is read as floats */
    bool normalized_coordinates; /* they run from 0 to 1 */
    bool normalized_values;      /* read 8- and 16-bit integers as floats, up to 1 */

    /* Each further level of a mipmap has half the size, and follows the last with no gap. */
    unsigned levels;
    bool linear_levels; /* filter between levels too */
    float level_bias, min_level, max_level;
} jitcu_texture_options;

jitcu_error *jitcu_texture_create(jitcu_context *context, const jitcu_texture_options *options,
                                  jitcu_texture *texture);
/* Accepts 0. The texels stay. A context frees its textures when it is reset or destroyed. */
jitcu_error *jitcu_texture_free(jitcu_context *context, jitcu_texture texture);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
