// The source of version1.o, which stands for the objects that users keep: never build it again.
// It was made by `jitcu-nvcc --frontend clang -O2 -c`, with the clang of the oldest LLVM we support.
// It uses what an image assumes of the runtime: services, variables and a texture object's layout.
#include <stdio.h>

__constant__ float bias;

__global__ void total(cudaTextureObject_t texture)
{
    __shared__ float sum;
    sum = bias;
    __syncthreads();
    atomicAdd(&sum, tex1Dfetch<float>(texture, threadIdx.x));
    __syncthreads();
    if (threadIdx.x == 0)
        printf("sum %g\n", sum);
}

int main()
{
    float texels[] = {2, 10, 30}, half = 0.5f, *memory;
    cudaMalloc(&memory, sizeof texels);
    cudaMemcpy(memory, texels, sizeof texels, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(bias, &half, sizeof half);

    cudaResourceDesc resource = {cudaResourceTypeLinear};
    resource.res.linear = {memory, cudaCreateChannelDesc<float>(), sizeof texels};
    cudaTextureDesc sampling = {};
    cudaTextureObject_t texture;
    cudaCreateTextureObject(&texture, &resource, &sampling, NULL);
    total<<<1, 4>>>(texture);
    return cudaDeviceSynchronize();
}
