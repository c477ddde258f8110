/* properties.c: the modeled GPU as cudaDeviceProp describes it. Attributes are read from there. */
#include "cudart/cudart.h"
#include "cudart/device/device.h"

#include <limits.h>
#include <stdio.h>

typedef struct cudaDeviceProp Properties;

/* What does not depend on the model. The limits of textures are those of all recent GPUs. */
static const Properties common = {
    .uuid = {"jitcu-modeled-0"},
    .warpSize = 32,
    .memPitch = INT_MAX,
    .textureAlignment = TEXTURE_ALIGNMENT,
    .texturePitchAlignment = TEXTURE_PITCH_ALIGNMENT,
    .surfaceAlignment = TEXTURE_ALIGNMENT,
    .maxTexture1D = 131072,
    .maxTexture1DMipmap = 32768,
    .maxTexture1DLinear = 1 << 28,
    .maxTexture1DLayered = {32768, 2048},
    .maxTexture2D = {131072, 65536},
    .maxTexture2DMipmap = {32768, 32768},
    .maxTexture2DLinear = {131072, 65000, 2097120},
    .maxTexture2DGather = {32768, 32768},
    .maxTexture2DLayered = {32768, 32768, 2048},
    .maxTexture3D = {16384, 16384, 16384},
    .maxTexture3DAlt = {8192, 8192, 32768},
    .maxTextureCubemap = 32768,
    .maxTextureCubemapLayered = {32768, 2046},
    .maxSurface1D = 32768,
    .maxSurface2D = {131072, 65536},
    .maxSurface3D = {16384, 16384, 16384},
    .maxSurface1DLayered = {32768, 2048},
    .maxSurface2DLayered = {32768, 32768, 2048},
    .maxSurfaceCubemap = 32768,
    .maxSurfaceCubemapLayered = {32768, 2046},
    .pciBusID = 1,
    .canMapHostMemory = 1,
    .hostRegisterSupported = 1,
};

static void describe_limits(const jitcu_gpu *gpu, Properties *properties)
{
    for (int axis = 0; axis < 3; axis++) {
        properties->maxThreadsDim[axis] = gpu->max_block[axis];
        properties->maxGridSize[axis] = gpu->max_grid[axis];
    }
    properties->maxThreadsPerBlock = gpu->threads_per_block;
    properties->maxThreadsPerMultiProcessor = gpu->warps_per_sm * common.warpSize;
    properties->maxBlocksPerMultiProcessor = gpu->blocks_per_sm;
    properties->regsPerBlock = properties->regsPerMultiprocessor = gpu->registers_per_sm;
    properties->sharedMemPerBlock = gpu->shared_per_block;
    properties->sharedMemPerBlockOptin = gpu->shared_per_block_opt_in;
    properties->sharedMemPerMultiprocessor = gpu->shared_per_sm;
    properties->reservedSharedMemPerBlock = gpu->shared_reserved;
    properties->totalConstMem = gpu->constant_memory;
}

static void describe_card(const jitcu_gpu *gpu, Properties *properties)
{
    snprintf(properties->name, sizeof properties->name, "%s", gpu->card);
    properties->major = gpu->major;
    properties->minor = gpu->minor;
    properties->multiProcessorCount = gpu->sm_count;
    properties->clockRate = gpu->clock_khz;
    properties->totalGlobalMem = gpu->memory;
    properties->memoryClockRate = gpu->memory_clock_khz;
    properties->memoryBusWidth = gpu->memory_bus_bits;
    properties->l2CacheSize = gpu->l2_cache;
    properties->asyncEngineCount = gpu->copy_engines;
    properties->deviceOverlap = gpu->copy_engines > 0;
    properties->ECCEnabled = gpu->has_ecc;
}

/* Clusters and sharing between processes stay off, so that programs which ask do without them. */
static void describe_features(const jitcu_gpu *gpu, Properties *properties)
{
    properties->unifiedAddressing = properties->concurrentKernels = gpu->major >= 2;
    properties->localL1CacheSupported = properties->globalL1CacheSupported = gpu->major >= 2;
    properties->managedMemory = properties->streamPrioritiesSupported = gpu->major >= 3;
    properties->concurrentManagedAccess = properties->cooperativeLaunch = gpu->major >= 6;
    properties->computePreemptionSupported = properties->memoryPoolsSupported = gpu->major >= 6;
    properties->canUseHostPointerForRegisteredMem = gpu->major >= 6;
    properties->singleToDoublePrecisionPerfRatio = gpu->major >= 6 && !gpu->minor ? 2 : 32;
    if (gpu->major >= 8) {
        properties->persistingL2CacheMaxSize = gpu->l2_cache / 8 * 5;
        properties->accessPolicyMaxWindowSize = 1 << 27;
    }
}

cudaError_t cudaGetDeviceProperties(Properties *properties, int device)
{
    ENTER_EVEN_IF_FAULTED();
    REQUIRE_VALUE(properties);
    REQUIRE_DEVICE(device);
    *properties = common;
    describe_limits(cudart.gpu, properties);
    describe_card(cudart.gpu, properties);
    describe_features(cudart.gpu, properties);
    return cudaSuccess;
}

/* Where each attribute lies. All fit an int, which is also the low half of a size_t field. */
#define FIELD(attribute, field) [cudaDevAttr##attribute] = offsetof(Properties, field)

static const unsigned short attribute_offsets[] = {
    FIELD(MaxThreadsPerBlock, maxThreadsPerBlock),
    FIELD(MaxBlockDimX, maxThreadsDim[0]),
    FIELD(MaxBlockDimY, maxThreadsDim[1]),
    FIELD(MaxBlockDimZ, maxThreadsDim[2]),
    FIELD(MaxGridDimX, maxGridSize[0]),
    FIELD(MaxGridDimY, maxGridSize[1]),
    FIELD(MaxGridDimZ, maxGridSize[2]),
    FIELD(MaxSharedMemoryPerBlock, sharedMemPerBlock),
    FIELD(TotalConstantMemory, totalConstMem),
    FIELD(WarpSize, warpSize),
    FIELD(MaxPitch, memPitch),
    FIELD(MaxRegistersPerBlock, regsPerBlock),
    FIELD(ClockRate, clockRate),
    FIELD(TextureAlignment, textureAlignment),
    FIELD(GpuOverlap, deviceOverlap),
    FIELD(MultiProcessorCount, multiProcessorCount),
    FIELD(KernelExecTimeout, kernelExecTimeoutEnabled),
    FIELD(Integrated, integrated),
    FIELD(CanMapHostMemory, canMapHostMemory),
    FIELD(ComputeMode, computeMode),
    FIELD(MaxTexture1DWidth, maxTexture1D),
    FIELD(MaxTexture2DWidth, maxTexture2D[0]),
    FIELD(MaxTexture2DHeight, maxTexture2D[1]),
    FIELD(MaxTexture3DWidth, maxTexture3D[0]),
    FIELD(MaxTexture3DHeight, maxTexture3D[1]),
    FIELD(MaxTexture3DDepth, maxTexture3D[2]),
    FIELD(MaxTexture2DLayeredWidth, maxTexture2DLayered[0]),
    FIELD(MaxTexture2DLayeredHeight, maxTexture2DLayered[1]),
    FIELD(MaxTexture2DLayeredLayers, maxTexture2DLayered[2]),
    FIELD(SurfaceAlignment, surfaceAlignment),
    FIELD(ConcurrentKernels, concurrentKernels),
    FIELD(EccEnabled, ECCEnabled),
    FIELD(PciBusId, pciBusID),
    FIELD(PciDeviceId, pciDeviceID),
    FIELD(TccDriver, tccDriver),
    FIELD(MemoryClockRate, memoryClockRate),
    FIELD(GlobalMemoryBusWidth, memoryBusWidth),
    FIELD(L2CacheSize, l2CacheSize),
    FIELD(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
    FIELD(AsyncEngineCount, asyncEngineCount),
    FIELD(UnifiedAddressing, unifiedAddressing),
    FIELD(MaxTexture1DLayeredWidth, maxTexture1DLayered[0]),
    FIELD(MaxTexture1DLayeredLayers, maxTexture1DLayered[1]),
    FIELD(MaxTexture2DGatherWidth, maxTexture2DGather[0]),
    FIELD(MaxTexture2DGatherHeight, maxTexture2DGather[1]),
    FIELD(MaxTexture3DWidthAlt, maxTexture3DAlt[0]),
    FIELD(MaxTexture3DHeightAlt, maxTexture3DAlt[1]),
    FIELD(MaxTexture3DDepthAlt, maxTexture3DAlt[2]),
    FIELD(PciDomainId, pciDomainID),
    FIELD(TexturePitchAlignment, texturePitchAlignment),
    FIELD(MaxTextureCubemapWidth, maxTextureCubemap),
    FIELD(MaxTextureCubemapLayeredWidth, maxTextureCubemapLayered[0]),
    FIELD(MaxTextureCubemapLayeredLayers, maxTextureCubemapLayered[1]),
    FIELD(MaxSurface1DWidth, maxSurface1D),
    FIELD(MaxSurface2DWidth, maxSurface2D[0]),
    FIELD(MaxSurface2DHeight, maxSurface2D[1]),
    FIELD(MaxSurface3DWidth, maxSurface3D[0]),
    FIELD(MaxSurface3DHeight, maxSurface3D[1]),
    FIELD(MaxSurface3DDepth, maxSurface3D[2]),
    FIELD(MaxSurface1DLayeredWidth, maxSurface1DLayered[0]),
    FIELD(MaxSurface1DLayeredLayers, maxSurface1DLayered[1]),
    FIELD(MaxSurface2DLayeredWidth, maxSurface2DLayered[0]),
    FIELD(MaxSurface2DLayeredHeight, maxSurface2DLayered[1]),
    FIELD(MaxSurface2DLayeredLayers, maxSurface2DLayered[2]),
    FIELD(MaxSurfaceCubemapWidth, maxSurfaceCubemap),
    FIELD(MaxSurfaceCubemapLayeredWidth, maxSurfaceCubemapLayered[0]),
    FIELD(MaxSurfaceCubemapLayeredLayers, maxSurfaceCubemapLayered[1]),
    FIELD(MaxTexture1DLinearWidth, maxTexture1DLinear),
    FIELD(MaxTexture2DLinearWidth, maxTexture2DLinear[0]),
    FIELD(MaxTexture2DLinearHeight, maxTexture2DLinear[1]),
    FIELD(MaxTexture2DLinearPitch, maxTexture2DLinear[2]),
    FIELD(MaxTexture2DMipmappedWidth, maxTexture2DMipmap[0]),
    FIELD(MaxTexture2DMipmappedHeight, maxTexture2DMipmap[1]),
    FIELD(ComputeCapabilityMajor, major),
    FIELD(ComputeCapabilityMinor, minor),
    FIELD(MaxTexture1DMipmappedWidth, maxTexture1DMipmap),
    FIELD(StreamPrioritiesSupported, streamPrioritiesSupported),
    FIELD(GlobalL1CacheSupported, globalL1CacheSupported),
    FIELD(LocalL1CacheSupported, localL1CacheSupported),
    FIELD(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor),
    FIELD(MaxRegistersPerMultiprocessor, regsPerMultiprocessor),
    FIELD(ManagedMemory, managedMemory),
    FIELD(IsMultiGpuBoard, isMultiGpuBoard),
    FIELD(MultiGpuBoardGroupID, multiGpuBoardGroupID),
    FIELD(HostNativeAtomicSupported, hostNativeAtomicSupported),
    FIELD(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio),
    FIELD(PageableMemoryAccess, pageableMemoryAccess),
    FIELD(ConcurrentManagedAccess, concurrentManagedAccess),
    FIELD(ComputePreemptionSupported, computePreemptionSupported),
    FIELD(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem),
    FIELD(CooperativeLaunch, cooperativeLaunch),
    FIELD(CooperativeMultiDeviceLaunch, cooperativeMultiDeviceLaunch),
    FIELD(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin),
    FIELD(HostRegisterSupported, hostRegisterSupported),
    FIELD(PageableMemoryAccessUsesHostPageTables, pageableMemoryAccessUsesHostPageTables),
    FIELD(DirectManagedMemAccessFromHost, directManagedMemAccessFromHost),
    FIELD(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor),
    FIELD(MaxPersistingL2CacheSize, persistingL2CacheMaxSize),
    FIELD(MaxAccessPolicyWindowSize, accessPolicyMaxWindowSize),
    FIELD(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock),
    FIELD(MemoryPoolsSupported, memoryPoolsSupported),
    FIELD(GPUDirectRDMASupported, gpuDirectRDMASupported),
    FIELD(MemoryPoolSupportedHandleTypes, memoryPoolSupportedHandleTypes),
    FIELD(ClusterLaunch, clusterLaunch),
    FIELD(IpcEventSupport, ipcEventSupported),
};

cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute, int device)
{
    Properties properties;
    TRY(cudaGetDeviceProperties(&properties, device));
    REQUIRE_VALUE(value && (unsigned)attribute < COUNT_OF(attribute_offsets));
    REQUIRE_VALUE(attribute_offsets[attribute]);
    memcpy(value, (char *)&properties + attribute_offsets[attribute], sizeof *value);
    return cudaSuccess;
}

/* The domain, the bus and the device of `common`, with and without the function. */
#define BUS_ID "0000:01:00"

cudaError_t cudaDeviceGetPCIBusId(char *id, int size, int device)
{
    REQUIRE_DEVICE(device);
    REQUIRE_VALUE(id && size > 0 && snprintf(id, size, BUS_ID ".0") < size);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *id)
{
    REQUIRE_VALUE(device && id);
    REQUIRE(text_equal(id, BUS_ID) || text_equal(id, BUS_ID ".0"), cudaErrorInvalidDevice);
    *device = 0;
    return cudaSuccess;
}
