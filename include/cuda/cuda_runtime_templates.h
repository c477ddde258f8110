/* cuda_runtime_templates.h: the C++ conveniences over cuda_runtime_api.h, which spare the casts,
 * and the signatures that other CUDA releases gave to the same calls. */
#ifndef __JITCU_RUNTIME_TEMPLATES_H__
#define __JITCU_RUNTIME_TEMPLATES_H__

#include "channel_descriptor.h"
#include "cuda_runtime_api.h"

/* Memory, for pointers of any type. */

template <class T> __JITCU_BOTH cudaError_t cudaMalloc(T **pointer, size_t size)
{
    return cudaMalloc((void **)pointer, size);
}

template <class T>
__JITCU_HOST cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height)
{
    return cudaMallocPitch((void **)pointer, pitch, width, height);
}

template <class T>
__JITCU_HOST cudaError_t cudaMallocManaged(T **pointer, size_t size,
                                           unsigned flags = cudaMemAttachGlobal)
{
    return cudaMallocManaged((void **)pointer, size, flags);
}

template <class T>
__JITCU_HOST cudaError_t cudaMallocHost(T **pointer, size_t size, unsigned flags = 0)
{
    return cudaHostAlloc((void **)pointer, size, flags);
}

template <class T> __JITCU_HOST cudaError_t cudaHostAlloc(T **pointer, size_t size, unsigned flags)
{
    return cudaHostAlloc((void **)pointer, size, flags);
}

template <class T>
__JITCU_HOST cudaError_t cudaHostGetDevicePointer(T **pointer, void *host, unsigned flags)
{
    return cudaHostGetDevicePointer((void **)pointer, host, flags);
}

template <class T>
__JITCU_HOST cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaStream_t stream)
{
    return cudaMallocAsync((void **)pointer, size, stream);
}

template <class T>
__JITCU_HOST cudaError_t cudaMallocAsync(T **pointer, size_t size, cudaMemPool_t pool,
                                         cudaStream_t stream)
{
    return cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

template <class T>
__JITCU_HOST cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t size, cudaMemPool_t pool,
                                                 cudaStream_t stream)
{
    return cudaMallocFromPoolAsync((void **)pointer, size, pool, stream);
}

/* Symbols, named as the variables themselves. */

template <class T> __JITCU_HOST cudaError_t cudaGetSymbolAddress(void **address, const T &symbol)
{
    return cudaGetSymbolAddress(address, (const void *)&symbol);
}

template <class T> __JITCU_HOST cudaError_t cudaGetSymbolSize(size_t *size, const T &symbol)
{
    return cudaGetSymbolSize(size, (const void *)&symbol);
}

template <class T>
__JITCU_HOST cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t size,
                                            size_t offset = 0,
                                            cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return cudaMemcpyToSymbol((const void *)&symbol, from, size, offset, kind);
}

template <class T>
__JITCU_HOST cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t size,
                                              size_t offset = 0,
                                              cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpyFromSymbol(to, (const void *)&symbol, size, offset, kind);
}

template <class T>
__JITCU_HOST cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t size,
                                                 size_t offset = 0,
                                                 cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                                 cudaStream_t stream = 0)
{
    return cudaMemcpyToSymbolAsync((const void *)&symbol, from, size, offset, kind, stream);
}

template <class T>
__JITCU_HOST cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t size,
                                                   size_t offset = 0,
                                                   cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                   cudaStream_t stream = 0)
{
    return cudaMemcpyFromSymbolAsync(to, (const void *)&symbol, size, offset, kind, stream);
}

template <class T>
__JITCU_HOST cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                                        const cudaGraphNode_t *after, size_t count,
                                                        const T &symbol, const void *from,
                                                        size_t size, size_t offset,
                                                        cudaMemcpyKind kind)
{
    return cudaGraphAddMemcpyNodeToSymbol(node, graph, after, count, (const void *)&symbol, from,
                                          size, offset, kind);
}

template <class T>
__JITCU_HOST cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                                          const cudaGraphNode_t *after,
                                                          size_t count, void *to, const T &symbol,
                                                          size_t size, size_t offset,
                                                          cudaMemcpyKind kind)
{
    return cudaGraphAddMemcpyNodeFromSymbol(node, graph, after, count, to, (const void *)&symbol,
                                            size, offset, kind);
}

/* Kernels, named as the functions themselves. */

template <class T>
__JITCU_HOST cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                          size_t shared = 0, cudaStream_t stream = 0)
{
    return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared, stream);
}

template <class T>
__JITCU_HOST cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block,
                                                     void **arguments, size_t shared = 0,
                                                     cudaStream_t stream = 0)
{
    return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared,
                                       stream);
}

#if !defined(__JITCU_NATIVE__) && __cplusplus >= 201103L
template <class... Parameters, class... Arguments>
__JITCU_HOST cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                            void (*kernel)(Parameters...), Arguments &&...given)
{
    return [&](Parameters... converted) {
        void *arguments[] = {(void *)&converted..., nullptr};
        return cudaLaunchKernelExC(config, (const void *)kernel, arguments);
    }(static_cast<Arguments &&>(given)...);
}
#endif

template <class T>
__JITCU_HOST cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel)
{
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class T>
__JITCU_HOST cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value)
{
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class T> __JITCU_HOST cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config)
{
    return cudaFuncSetCacheConfig((const void *)kernel, config);
}

template <class T>
__JITCU_HOST cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig config)
{
    return cudaFuncSetSharedMemConfig((const void *)kernel, config);
}

template <class T> __JITCU_HOST cudaError_t cudaFuncGetName(const char **name, T *kernel)
{
    return cudaFuncGetName(name, (const void *)kernel);
}

/* Occupancy. */

template <class T>
__JITCU_HOST cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel,
                                                                       int threads, size_t shared)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                  threads, shared, 0u);
}

template <class T>
__JITCU_HOST cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, T kernel, int threads, size_t shared, unsigned flags)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                  threads, shared, flags);
}

template <class T>
__JITCU_HOST cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared, T *kernel,
                                                                   int blocks, int threads)
{
    return cudaOccupancyAvailableDynamicSMemPerBlock(shared, (const void *)kernel, blocks, threads);
}

template <class Function> __JITCU_HOST size_t __jitcu_shared_by_call(int threads, void *function)
{
    return (*(Function *)function)(threads);
}

__JITCU_HOST size_t __jitcu_shared_fixed(int, void *shared)
{
    return *(size_t *)shared;
}

template <class T>
__JITCU_HOST cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *threads, T kernel,
                                                            size_t shared = 0, int limit = 0)
{
    return __cudaOccupancyBestBlockSize(blocks, threads, (const void *)kernel, __jitcu_shared_fixed,
                                        &shared, limit);
}

/* The flags concern a cache that is not modeled. */
template <class T>
__JITCU_HOST cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *blocks, int *threads,
                                                                     T kernel, size_t shared = 0,
                                                                     int limit = 0, unsigned = 0)
{
    return cudaOccupancyMaxPotentialBlockSize(blocks, threads, kernel, shared, limit);
}

template <class Function, class T>
__JITCU_HOST cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *blocks, int *threads,
                                                                        T kernel, Function shared,
                                                                        int limit = 0)
{
    return __cudaOccupancyBestBlockSize(blocks, threads, (const void *)kernel,
                                        __jitcu_shared_by_call<Function>, &shared, limit);
}

/* As CUDA 11 spelled them. */

__JITCU_HOST cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags)
{
    return cudaEventCreateWithFlags(event, flags);
}

__JITCU_HOST cudaError_t cudaGraphInstantiate(cudaGraphExec_t *made, cudaGraph_t graph,
                                              cudaGraphNode_t *, char *, size_t)
{
    return cudaGraphInstantiateWithFlags(made, graph, 0);
}

__JITCU_HOST cudaError_t cudaGraphExecUpdate(cudaGraphExec_t executable, cudaGraph_t graph,
                                             cudaGraphNode_t *culprit,
                                             cudaGraphExecUpdateResult *result)
{
    cudaGraphExecUpdateResultInfo info;
    cudaError_t status = cudaGraphExecUpdate(executable, graph, &info);
    if (culprit)
        *culprit = info.errorNode;
    if (result)
        *result = info.result;
    return status;
}

/* As CUDA 13 spells them. */

__JITCU_HOST int __jitcu_device_at(cudaMemLocation location)
{
    return location.type == cudaMemLocationTypeHost ? cudaCpuDeviceId : location.id;
}

__JITCU_HOST cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size,
                                              cudaMemLocation location, unsigned,
                                              cudaStream_t stream = 0)
{
    return cudaMemPrefetchAsync(pointer, size, __jitcu_device_at(location), stream);
}

__JITCU_HOST cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice,
                                       cudaMemLocation location)
{
    return cudaMemAdvise(pointer, size, advice, __jitcu_device_at(location));
}

__JITCU_HOST cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                          const cudaGraphNode_t *after, const cudaGraphEdgeData *,
                                          size_t count, cudaGraphNodeParams *parameters)
{
    return cudaGraphAddNode(node, graph, after, count, parameters);
}

__JITCU_HOST cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                  const cudaGraphNode_t *to,
                                                  const cudaGraphEdgeData *, size_t count)
{
    return cudaGraphAddDependencies(graph, from, to, count);
}

__JITCU_HOST cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                                     const cudaGraphNode_t *to,
                                                     const cudaGraphEdgeData *, size_t count)
{
    return cudaGraphRemoveDependencies(graph, from, to, count);
}

__JITCU_HOST cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from,
                                           cudaGraphNode_t *to, cudaGraphEdgeData *kinds,
                                           size_t *count)
{
    if (kinds && count)
        __builtin_memset(kinds, 0, *count * sizeof *kinds);
    return cudaGraphGetEdges(graph, from, to, count);
}

__JITCU_HOST cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream,
                                                  cudaStreamCaptureStatus *status,
                                                  unsigned long long *id, cudaGraph_t *graph,
                                                  const cudaGraphNode_t **after,
                                                  const cudaGraphEdgeData **kinds, size_t *count)
{
    if (kinds)
        *kinds = 0;
    return cudaStreamGetCaptureInfo(stream, status, id, graph, after, count);
}

__JITCU_HOST cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream,
                                                             cudaGraphNode_t *after,
                                                             const cudaGraphEdgeData *,
                                                             size_t count, unsigned flags)
{
    return cudaStreamUpdateCaptureDependencies(stream, after, count, flags);
}

#endif
