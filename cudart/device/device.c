/* device.c: choosing, configuring, waiting for and resetting the device. There is one. */
#include "cudart/device/device.h"

#include "cudart/graphs/capture.h"
#include "cudart/kernels/registry.h"
#include "cudart/memory/notes.h"
#include "cudart/streams/stream.h"
#include "cudart/textures/references.h"
#include "cudart/textures/samplers.h"

#pragma GCC visibility push(default)
#include "cuda/cuda_profiler_api.h"
#pragma GCC visibility pop

static const Settings default_settings = {
    .flags = cudaDeviceMapHost,
    .limits = {[cudaLimitStackSize] = 1024,
               [cudaLimitDevRuntimeSyncDepth] = 2,
               [cudaLimitDevRuntimePendingLaunchCount] = 2048,
               [cudaLimitMaxL2FetchGranularity] = 64},
    .banks = cudaSharedMemBankSizeFourByte,
};

void device_start(void)
{
    cudart.settings = default_settings;
    cudart.settings.limits[cudaLimitPrintfFifoSize] = MAX(cudart.gpu->sm_count, 16) << 16;
    cudart.legacy_stream = stream_new(cudaStreamDefault);
    cudart.default_pool = cudart.current_pool = NULL;
    cudart.graph_memory = (Usage){0};
    cudart.fault = cudart.sticky = cudaSuccess;
}

cudaError_t cudaDeviceSynchronize(void)
{
    ENTER();
    TRY(capture_forbid_waiting(NULL));
    return wait_for_device();
}

cudaError_t cudaDeviceReset(void)
{
    ENTER_EVEN_IF_FAULTED();
    cudaError_t last = cudaPeekAtLastError();
    REQUIRE(wait_for_device() != cudaErrorNotPermitted, cudaErrorNotPermitted);
    set_last_error(last);
    references_forget_all();
    samplers_forget_all();
    handles_destroy_all();
    notes_forget_all();
    jitcu_context_reset(cudart.context);
    device_start();
    return cudaSuccess;
}

static cudaError_t answer(int *result, int value)
{
    REQUIRE_VALUE(result);
    *result = value;
    return cudaSuccess;
}

cudaError_t cudaRuntimeGetVersion(int *version)
{
    return answer(version, CUDART_VERSION);
}

/* A driver may be newer than its runtime, and programs ask before they use newer graph nodes. */
cudaError_t cudaDriverGetVersion(int *version)
{
    return answer(version, 13000);
}

cudaError_t cudaGetDeviceCount(int *count)
{
    return answer(count, 1);
}

cudaError_t cudaGetDevice(int *device)
{
    return answer(device, 0);
}

cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted)
{
    REQUIRE_VALUE(wanted);
    return answer(device, 0);
}

cudaError_t cudaSetDevice(int device)
{
    REQUIRE_DEVICE(device);
    return cudaSuccess;
}

cudaError_t cudaSetValidDevices(int *devices, int count)
{
    REQUIRE_VALUE(count == 0 || (count == 1 && devices));
    return count ? cudaSetDevice(devices[0]) : cudaSuccess;
}

cudaError_t cudaSetDeviceFlags(unsigned flags)
{
    ENTER();
    unsigned schedule = flags & cudaDeviceScheduleMask;
    REQUIRE_VALUE(flags <= cudaDeviceMask && (!schedule || is_power_of_two(schedule)));
    cudart.settings.flags = flags | cudaDeviceMapHost;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags)
{
    ENTER();
    REQUIRE_VALUE(flags);
    *flags = cudart.settings.flags;
    return cudaSuccess;
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned use_flags)
{
    REQUIRE_DEVICE(device);
    return use_flags ? cudaSetDeviceFlags(device_flags) : cudaSuccess;
}

static cudaError_t check_limit(enum cudaLimit limit)
{
    REQUIRE_VALUE((unsigned)limit < COUNT_OF(cudart.settings.limits));
    REQUIRE(limit != cudaLimitDevRuntimeSyncDepth || cudart.gpu->major < 9,
            cudaErrorUnsupportedLimit);
    return cudaSuccess;
}

/* Only the heap's limit binds. The others size buffers that here are larger or grow as needed. */
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value)
{
    ENTER();
    TRY(check_limit(limit));
    REQUIRE_VALUE(limit != cudaLimitStackSize || value <= cudart.gpu->local_per_thread);
    if (limit == cudaLimitMallocHeapSize)
        jitcu_set_heap_limit(cudart.context, value);
    cudart.settings.limits[limit] = value;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit)
{
    ENTER();
    REQUIRE_VALUE(value);
    TRY(check_limit(limit));
    *value = limit == cudaLimitMallocHeapSize ? jitcu_heap_limit(cudart.context)
                                              : cudart.settings.limits[limit];
    return cudaSuccess;
}

cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache cache)
{
    ENTER();
    REQUIRE_VALUE((unsigned)cache <= cudaFuncCachePreferEqual);
    cudart.settings.cache = cache;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *cache)
{
    ENTER();
    REQUIRE_VALUE(cache);
    *cache = cudart.settings.cache;
    return cudaSuccess;
}

/* Only the third generation of GPUs could widen its banks. The others ignore the request. */
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig banks)
{
    ENTER();
    REQUIRE_VALUE((unsigned)banks <= cudaSharedMemBankSizeEightByte);
    if (cudart.gpu->major == 3)
        cudart.settings.banks = MAX(banks, cudaSharedMemBankSizeFourByte);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *banks)
{
    ENTER();
    REQUIRE_VALUE(banks);
    *banks = cudart.settings.banks;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    GIVE(least, LEAST_PRIORITY);
    GIVE(greatest, GREATEST_PRIORITY);
    return cudaSuccess;
}

/* ---- Peers, of which the one device has none ---- */

cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer)
{
    REQUIRE_DEVICE(device);
    REQUIRE_DEVICE(peer);
    return answer(can, 0);
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags)
{
    REQUIRE_VALUE(!flags);
    return fail(peer ? cudaErrorInvalidDevice : cudaErrorPeerAccessUnsupported);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer)
{
    return fail(peer ? cudaErrorInvalidDevice : cudaErrorPeerAccessNotEnabled);
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer)
{
    (void)attribute;
    (void)device;
    (void)peer;
    return fail(value ? cudaErrorInvalidDevice : cudaErrorInvalidValue);
}

/* ---- Calls about a cache that is not modeled and a profiler that is not attached ---- */

static cudaError_t device_status(void)
{
    ENTER_AS("a call to the device");
    return cudaSuccess;
}

cudaError_t cudaCtxResetPersistingL2Cache(void)
{
    return device_status();
}

cudaError_t cudaProfilerStart(void)
{
    return device_status();
}

cudaError_t cudaProfilerStop(void)
{
    return device_status();
}

/* ---- The names from before CUDA 4 ---- */

#define OLD_NAME(old, current) __typeof__(current) old __attribute__((alias(#current)))

OLD_NAME(cudaThreadSynchronize, cudaDeviceSynchronize);
OLD_NAME(cudaThreadExit, cudaDeviceReset);
OLD_NAME(cudaThreadSetLimit, cudaDeviceSetLimit);
OLD_NAME(cudaThreadGetLimit, cudaDeviceGetLimit);
OLD_NAME(cudaThreadSetCacheConfig, cudaDeviceSetCacheConfig);
OLD_NAME(cudaThreadGetCacheConfig, cudaDeviceGetCacheConfig);
