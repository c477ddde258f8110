// What is not supported fails, and says what it is.
#include <stdio.h>
#include <unistd.h>

__global__ void nothing(void) {}

static void show(cudaError_t status) { fprintf(stderr, "  %s\n", cudaGetErrorName(status)); }

int main(void) {
    dup2(STDOUT_FILENO, STDERR_FILENO);
    void *memory;
    cudaIpcMemHandle_t shared;
    cudaMalloc(&memory, 256);
    show(cudaIpcGetMemHandle(&shared, memory));

    cudaTextureObject_t texture;
    cudaTextureDesc sampling = {};
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
    cudaMallocArray(&resource.res.array.array, &format, 4);
    sampling.sRGB = 1;
    show(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));

    cudaLaunchAttribute cluster = {cudaLaunchAttributeClusterDimension};
    cluster.val.clusterDim.x = 2;
    cudaLaunchConfig_t config = {dim3(2), dim3(1), 0, 0, &cluster, 1};
    show(cudaLaunchKernelExC(&config, (const void *)nothing, NULL));
    return 0;
}
