/* cuda_device_runtime_api.h: the calls that only kernels make. The compiler turns `<<<...>>>` in
 * device code into the first two. The calls that both sides share are in cuda_runtime_api.h. */
#ifndef __CUDA_DEVICE_RUNTIME_API_H__
#define __CUDA_DEVICE_RUNTIME_API_H__

#include "cuda_runtime_api.h"

#ifdef __CUDACC__
extern "C" {

__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);

/* The runtime's functions take only scalars, so each dim3 is passed in pieces. */
__device__ cudaError_t __jitcu_launch_device(void *, void *, unsigned, unsigned, unsigned, unsigned,
                                             unsigned, unsigned, unsigned, cudaStream_t);

__device__ __inline__ __JITCU_NODEBUG cudaError_t cudaLaunchDevice(void *kernel, void *arguments,
                                                                   dim3 grid, dim3 block,
                                                                   unsigned shared,
                                                                   cudaStream_t stream)
{
    return __jitcu_launch_device(kernel, arguments, grid.x, grid.y, grid.z, block.x, block.y,
                                 block.z, shared, stream);
}

__device__ void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned);
}

/* CUB calls this by name. */
__JITCU_BOTH cudaError_t __cudaDeviceSynchronizeDeprecationAvoidance(void)
{
    return cudaDeviceSynchronize();
}

/* Kernels of one stream never overlap here, so what these two arrange always holds. */
__JITCU_DEVICE void cudaGridDependencySynchronize(void)
{
}

__JITCU_DEVICE void cudaTriggerProgrammaticLaunchCompletion(void)
{
}
#endif

#endif
