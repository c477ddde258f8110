/* cuda_runtime.h: everything that a .cu file may use without an include. Both frontends read it
 * first. A host compiler gets the runtime API and the vector types. */
#ifndef __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_H__

#include "host_defines.h"
#include "vector_functions.h"

#ifdef __CUDACC__
#include "device/library.h"
#endif

#include "cuda_runtime_api.h"
#ifdef __cplusplus
#include "cuda_runtime_templates.h"
#endif
#ifdef __CUDACC__
#include "cuda_device_runtime_api.h"
#include "texture_functions.h"
#endif

#endif
