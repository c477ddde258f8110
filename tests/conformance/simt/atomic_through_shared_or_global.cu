// An addition that may go to shared memory has landed by the next barrier.
#include <stdio.h>

__global__ void count(int *totals) {
    __shared__ int odd;
    if (threadIdx.x == 0) odd = 0;
    __syncthreads();
    atomicAdd(threadIdx.x % 2 ? &odd : &totals[0], 1);
    __syncthreads();
    if (threadIdx.x == 0) atomicAdd(&totals[1], odd);
}

int main(void) {
    int *totals;
    cudaMallocManaged((void **)&totals, 2 * sizeof *totals);
    totals[0] = totals[1] = 0;
    count<<<100, 64>>>(totals);
    cudaDeviceSynchronize();
    printf("%d %d\n", totals[0], totals[1]);
}
