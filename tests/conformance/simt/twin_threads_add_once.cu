// Threads that differ only in an index that the kernel never reads act as one, unless they count.
#include <stdio.h>

__global__ void accumulate(int *sums, int rounds) {
    int scratch[4] = {1, 2, 3, 4};
    for (int i = 0; i < rounds; i++) sums[threadIdx.x] += scratch[(threadIdx.x + i) % 4];
}

__global__ void count(int *sums) { atomicAdd(&sums[threadIdx.x], 1); }

int main() {
    int *sums;
    cudaMallocManaged(&sums, 32 * sizeof *sums);
    cudaMemset(sums, 0, 32 * sizeof *sums);
    accumulate<<<1, dim3(32, 4, 2)>>>(sums, 101);
    cudaDeviceSynchronize();
    printf("%d %d\n", sums[0], sums[31]);
    count<<<1, dim3(32, 4, 2)>>>(sums);
    cudaDeviceSynchronize();
    printf("%d %d\n", sums[0], sums[31]);
}
