/* cuda_profiler_api.h: marks where a profiler attached from outside should record. None can attach
 * here, and as on a GPU without one, the calls then only check that the device is well. */
#ifndef __CUDA_PROFILER_API_H__
#define __CUDA_PROFILER_API_H__

#include "driver_types.h"

#ifdef __cplusplus
extern "C" {
#endif

cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);

#ifdef __cplusplus
}
#endif

#endif
