/* arrays.h: CUDA arrays. A GPU tiles their texels; here rows, slices and levels simply follow one
 * another with no gaps. */
#ifndef CUDART_MEMORY_ARRAYS_H
#define CUDART_MEMORY_ARRAYS_H

#include "cudart/cudart.h"

typedef struct Array {
    void *handle;
    char *texels;
    struct cudaChannelFormatDesc format;
    struct cudaExtent extent; /* as it was asked for, with 0 for an axis that it lacks */
    unsigned flags;
    unsigned level_count; /* 0 unless it is mipmapped */
    struct Array *levels;
} Array;

/* The bytes in a texel, or 0 if no texture can have such a format. */
size_t texel_bytes(const struct cudaChannelFormatDesc *format);

/* NULL if the handle is stale. */
const Array *array_find(cudaArray_const_t handle);
const Array *mipmap_find(cudaMipmappedArray_const_t handle);

/* Its texels as pitched memory, and how many slices there are. */
struct cudaPitchedPtr array_rows(const Array *array);
size_t array_slices(const Array *array);
size_t array_bytes(const Array *array);

#endif
