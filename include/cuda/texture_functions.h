/* texture_functions.h: what kernels call to read textures, and to read and write surfaces. */
#ifndef __JITCU_TEXTURE_FUNCTIONS_H__
#define __JITCU_TEXTURE_FUNCTIONS_H__

#include "texture/fetch.h"
#include "texture/references.h"
#include "texture/surface.h"

#endif
