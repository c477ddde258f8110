// Kernels that launch kernels: recursion, streams, a refused shape, and a tail launch that sees it all.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

struct Range { int first, count; };

__global__ void square(int *values, Range range) { values[range.first + threadIdx.x] *= values[range.first + threadIdx.x]; }

__global__ void split(int *values, Range range) {
    if (range.count <= 4) {
        square<<<1, range.count>>>(values, range);
        return;
    }
    Range half = {range.first + (int)threadIdx.x * range.count / 2, range.count / 2};
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    split<<<1, half.count <= 4 ? 1 : 2, 0, stream>>>(values, half);
    cudaStreamDestroy(stream);
}

__global__ void total(const int *values, int count, int *results) {
    for (int i = 0; i < count; i++) results[0] += values[i];
}

__global__ void parent(int *values, int count, int *results) {
    total<<<1, 1, 0, cudaStreamTailLaunch>>>(values, count, results);
    for (int i = 0; i < count; i++) values[i] = i;
    split<<<1, 2, 0, cudaStreamFireAndForget>>>(values, Range{0, count});
    results[1] = cudaGetLastError();
    square<<<1, 2000>>>(values, Range{0, 0});
    results[2] = cudaGetLastError();
}

int main(void) {
    int *values, *results;
    cudaMalloc(&values, 64 * sizeof(int));
    cudaMallocManaged(&results, 3 * sizeof(int));
    results[0] = 0;
    parent<<<1, 1>>>(values, 64, results);
    SHOW(cudaDeviceSynchronize());
    printf("sum %d, statuses %d %d\n", results[0], results[1], results[2]);
    return 0;
}
