/* texture_functions.h: what kernels call to read textures, and to read and write surfaces. */
#ifndef __JITCU_TEXTURE_FUNCTIONS_H__
#define __JITCU_TEXTURE_FUNCTIONS_H__

/* CUDA 12 gave these two names up, and a program may have taken them for things of its own. */
#ifdef __JITCU_OWN_TEXTURE__
#define texture __jitcu_texture_reference
#endif
#ifdef __JITCU_OWN_SURFACE__
#define surface __jitcu_surface_reference
#endif

#include "texture/fetch.h"
#include "texture/references.h"
#include "texture/surface.h"

#ifdef __JITCU_OWN_TEXTURE__
#undef texture
#endif
#ifdef __JITCU_OWN_SURFACE__
#undef surface
#endif

#endif
