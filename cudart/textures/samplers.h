/* samplers.h: texture and surface objects. */
#ifndef CUDART_TEXTURES_SAMPLERS_H
#define CUDART_TEXTURES_SAMPLERS_H

#include "cudart/cudart.h"

void samplers_forget_all(void);

#endif
