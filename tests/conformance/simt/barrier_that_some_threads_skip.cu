// Threads that skip a barrier, or reach it fewer times than others, do not hang the block.
#include <stdio.h>

__global__ void skip(int *out) {
    int t = threadIdx.x;
    if (t % 3 == 0) __syncthreads();
    out[t] = 1;
    if (t < 40) __syncthreads();
    else out[t] += 2;
    for (int i = 0; i < t % 4; i++) {
        __syncthreads();
        out[t] += 10;
    }
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *out = zeros(96), sum = 0;
    skip<<<1, 96>>>(out);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int t = 0; t < 96; t++) sum += out[t];
    printf("%d\n", sum);
}
