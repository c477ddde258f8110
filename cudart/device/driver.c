/* driver.c: the few questions of the driver API, answered by the runtime API. */
#include "cudart/cudart.h"

#include <stdio.h>

#pragma GCC visibility push(default)
#include "cuda/cuda.h"
#pragma GCC visibility pop

CUresult cuInit(unsigned flags)
{
    return flags ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

CUresult cuDriverGetVersion(int *version)
{
    return (CUresult)cudaDriverGetVersion(version);
}

CUresult cuDeviceGetCount(int *count)
{
    return (CUresult)cudaGetDeviceCount(count);
}

CUresult cuDeviceGet(CUdevice *device, int ordinal)
{
    return ordinal ? CUDA_ERROR_INVALID_DEVICE : (CUresult)cudaGetDevice(device);
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device)
{
    if (!name || size <= 0)
        return CUDA_ERROR_INVALID_VALUE;
    struct cudaDeviceProp properties;
    cudaError_t status = cudaGetDeviceProperties(&properties, device);
    if (!status)
        snprintf(name, size, "%s", properties.name);
    return (CUresult)status;
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device)
{
    cudaError_t status = cudaDeviceGetAttribute(major, cudaDevAttrComputeCapabilityMajor, device);
    if (!status)
        status = cudaDeviceGetAttribute(minor, cudaDevAttrComputeCapabilityMinor, device);
    return (CUresult)status;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device)
{
    return device ? CUDA_ERROR_INVALID_DEVICE : (CUresult)cudaMemGetInfo(NULL, bytes);
}

CUresult cuMemGetInfo(size_t *available, size_t *total)
{
    return (CUresult)cudaMemGetInfo(available, total);
}

CUresult cuCtxSynchronize(void)
{
    return (CUresult)cudaDeviceSynchronize();
}
