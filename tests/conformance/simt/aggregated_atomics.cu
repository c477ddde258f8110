// The lanes that pass a filter elect a leader, which reserves room for all of them at once.
#include <stdio.h>

#define N 1000

__device__ int reserve(int *counter) {
    unsigned active = __activemask();
    int lane = threadIdx.x % 32, leader = __ffs(active) - 1, first = 0;
    if (lane == leader) first = atomicAdd(counter, __popc(active));
    return __shfl_sync(active, first, leader) + __popc(active & ((1u << lane) - 1));
}

__global__ void filter(int *kept, int *count) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < N; i += gridDim.x * blockDim.x)
        if (i % 3 == 0 || i % 7 == 0) kept[reserve(count)] = i;
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *kept = zeros(N), *count = zeros(1), sum = 0;
    filter<<<3, 96>>>(kept, count);
    cudaDeviceSynchronize();
    for (int i = 0; i < *count; i++) sum += kept[i];
    printf("%d kept, sum %d\n", *count, sum);
}
