/* samplers.h: texture and surface objects. */
#ifndef CUDART_TEXTURES_SAMPLERS_H
#define CUDART_TEXTURES_SAMPLERS_H

#include "cudart/cudart.h"

/* cudaCreateTextureObject, but plain memory may start at any texel, as it may for a reference. */
cudaError_t texture_create(const struct cudaResourceDesc *resource,
                           const struct cudaTextureDesc *sampling, cudaTextureObject_t *object);

/* For a reset. */
void samplers_forget_all(void);

#endif
