// One thread polls, and the rest of its block goes round the loop with it, barriers and all.
#include <stdio.h>

__global__ void by_vote(int *arrived, int *passed) {
    int seen = 0;
    if (threadIdx.x == 0) atomicAdd(arrived, 1);
    while (__syncthreads_and(seen != gridDim.x))
        if (threadIdx.x == 0) seen = *(volatile int *)arrived;
    atomicAdd(passed, 1);
}

__global__ void by_shared_variable(int *arrived, int *passed) {
    __shared__ int latest;
    int seen;
    if (threadIdx.x == 0) atomicAdd(arrived, 1);
    do {
        if (threadIdx.x == 0) latest = atomicAdd(arrived, 0);
        __syncthreads();
        seen = latest;
        __syncthreads();
    } while (seen != gridDim.x);
    atomicAdd(passed, 1);
}

int main(void) {
    int *counts;
    cudaMallocManaged((void **)&counts, 4 * sizeof *counts);
    cudaMemset(counts, 0, 4 * sizeof *counts);
    by_vote<<<12, 64>>>(counts, counts + 1);
    by_shared_variable<<<12, 64>>>(counts + 2, counts + 3);
    cudaDeviceSynchronize();
    printf("%d %d\n", counts[1], counts[3]);
}
