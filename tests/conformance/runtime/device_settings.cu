// Limits, flags, priorities and kernel attributes: their defaults, and what may be set.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void with_tile(float *out) {
    __shared__ float tile[1024];
    tile[threadIdx.x] = out[0];
    __syncthreads();
    out[threadIdx.x] = tile[1023 - threadIdx.x];
}

static void not_a_kernel(void) {}
static size_t per_thread(int threads) { return 64 * threads; }

int main(void) {
    size_t size;
    int a, b;
    unsigned flags;
    for (int limit = 0; limit < 3; limit++) {
        cudaDeviceGetLimit(&size, (cudaLimit)limit);
        printf("limit %d is %zu\n", limit, size);
    }
    SHOW(cudaDeviceGetLimit(&size, cudaLimitDevRuntimeSyncDepth));
    SHOW(cudaDeviceSetLimit(cudaLimitDevRuntimeSyncDepth, 4));
    SHOW(cudaDeviceGetLimit(&size, (cudaLimit)40));
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    SHOW(cudaDeviceSetLimit(cudaLimitStackSize, 1 << 20));
    cudaDeviceGetLimit(&size, cudaLimitStackSize);
    printf("stack %zu\n", size);
    cudaGetDeviceFlags(&flags);
    printf("flags %u\n", flags);
    SHOW(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    cudaGetDeviceFlags(&flags);
    printf("flags %u\n", flags);
    SHOW(cudaSetDeviceFlags(3));
    SHOW(cudaSetDevice(-1));
    SHOW(cudaDeviceGetAttribute(&a, cudaDevAttrWarpSize, 1));
    SHOW(cudaDeviceGetAttribute(&a, (cudaDeviceAttr)5000, 0));
    SHOW(cudaDeviceCanAccessPeer(&a, 0, 0));
    SHOW(cudaDeviceEnablePeerAccess(0, 0));
    SHOW(cudaDeviceDisablePeerAccess(0));
    SHOW(cudaDeviceGetP2PAttribute(&a, cudaDevP2PAttrAccessSupported, 0, 0));

    cudaStream_t stream;
    cudaEvent_t event;
    cudaDeviceGetStreamPriorityRange(&a, &b);
    printf("priorities %d %d\n", a, b);
    cudaStreamCreateWithPriority(&stream, 0, -100);
    cudaStreamGetPriority(stream, &a);
    printf("clamped to %d\n", a);
    SHOW(cudaStreamCreateWithFlags(&stream, 8));
    SHOW(cudaStreamDestroy(0));
    SHOW(cudaEventCreateWithFlags(&event, 64));
    SHOW(cudaEventRecord(NULL));
    SHOW(cudaEventDestroy(NULL));
    SHOW(cudaStreamWaitEvent(0, NULL));
    SHOW(cudaLaunchHostFunc(0, NULL, NULL));

    cudaFuncAttributes attributes;
    SHOW(cudaFuncGetAttributes(&attributes, (const void *)not_a_kernel));
    SHOW(cudaFuncGetAttributes(&attributes, (const void *)NULL));
    SHOW(cudaLaunchKernel((const void *)not_a_kernel, 1, 1, NULL, 0, 0));
    SHOW(cudaLaunchKernel((const void *)NULL, 1, 1, NULL, 0, 0));
    SHOW(cudaFuncSetCacheConfig(with_tile, cudaFuncCachePreferL1));
    SHOW(cudaFuncSetAttribute(with_tile, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    cudaFuncGetAttributes(&attributes, with_tile);
    printf("static %zu dynamic %d carveout %d\n", attributes.sharedSizeBytes, attributes.maxDynamicSharedSizeBytes, attributes.preferredShmemCarveout);
    SHOW(cudaFuncSetCacheConfig(with_tile, cudaFuncCachePreferNone));
    const int shapes[][2] = {{32, 0}, {256, 0}, {1024, 0}, {1025, 0}, {128, 40000}, {128, 50000}};
    for (int i = 0; i < 6; i++) {
        cudaError_t status = cudaOccupancyMaxActiveBlocksPerMultiprocessor(&a, with_tile, shapes[i][0], shapes[i][1]);
        printf("%d threads, %d bytes: %d blocks, %s\n", shapes[i][0], shapes[i][1], a, cudaGetErrorName(status));
    }
    SHOW(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&a, with_tile, 0, 0));
    cudaOccupancyMaxPotentialBlockSize(&a, &b, with_tile);
    printf("best: %d blocks of %d\n", a, b);
    cudaOccupancyMaxPotentialBlockSize(&a, &b, with_tile, 0, 100);
    printf("up to 100: %d blocks of %d\n", a, b);
    cudaOccupancyMaxPotentialBlockSizeVariableSMem(&a, &b, with_tile, per_thread);
    printf("with memory for each thread: %d blocks of %d\n", a, b);
    cudaOccupancyAvailableDynamicSMemPerBlock(&size, with_tile, 8, 128);
    printf("room for %zu\n", size);
    void *arguments[] = {&size};
    SHOW(cudaLaunchCooperativeKernel(with_tile, 100000, 1024, arguments));
    cudaFuncSetAttribute(with_tile, cudaFuncAttributePreferredSharedMemoryCarveout, 25);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&a, with_tile, 32, 0);
    printf("with a quarter carved out: %d blocks\n", a);
    return 0;
}
