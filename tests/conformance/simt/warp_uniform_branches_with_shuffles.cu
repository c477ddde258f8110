// Full-mask shuffles in both arms of branches that never split a warp stay vectorized.
#include <stdio.h>

__device__ int warp_sum(int value) {
    for (int step = 16; step; step /= 2) value += __shfl_xor_sync(0xffffffffu, value, step);
    return value;
}

__global__ void by_warp(int *out, int rows) {
    int id = blockIdx.x * blockDim.x + threadIdx.x, warp = id / 32, lane = id % 32, total;
    if (warp >= rows) return;
    if (warp % 2) total = warp_sum(lane);
    else total = -warp_sum(2 * lane);
    if (threadIdx.x < 64) total += warp_sum(1);
    else total *= warp_sum(2);
    if (__any_sync(0xffffffffu, id == 100)) total += warp_sum(100);
    else total -= warp_sum(lane == 0);
    out[warp] = total;
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *out = zeros(8);
    by_warp<<<2, 128>>>(out, 7);
    cudaDeviceSynchronize();
    for (int warp = 0; warp < 8; warp++) printf("%d\n", out[warp]);
}
