/* image.h: the envelope in which device code travels inside objects and executables.
 * Users keep these, so every release reads every earlier version. The version also covers what the
 * bitcode assumes of the runtime: the services that it calls and the layout of a texture object.
 *
 *   bytes 0-7 "jitcuDEV"   8-11 version   12-15 __CUDA_ARCH__   16-23 size of the bitcode
 *   then the bitcode, padded with zeros to a multiple of 8. Numbers are little-endian. */
#ifndef SUPPORT_IMAGE_H
#define SUPPORT_IMAGE_H

#include "support/arena.h"
#include "support/common.h"

enum { IMAGE_VERSION = 1, IMAGE_HEADER_SIZE = 24 };

typedef struct Image {
    uint32_t version, arch;
    Bytes bitcode;
    size_t size; /* of the whole envelope; in a linked section another may follow */
} Image;

Bytes image_wrap(Arena *arena, Bytes bitcode, unsigned arch);

/* Opens the image at the start of `bytes`, whose size may be SIZE_MAX if it is not known.
 * Returns NULL, or why it cannot be read. */
const char *image_open(Bytes bytes, Image *image);

#endif
