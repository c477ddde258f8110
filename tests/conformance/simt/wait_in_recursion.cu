// ENGINE: scalar
// One thread waits for another warp inside a recursive function.
#include <stdio.h>

__device__ int flag;

__device__ int descend(int depth) {
    while (!*(volatile int *)&flag) {
    }
    return depth > 0 ? 3 * descend(depth - 1) + descend(depth / 2) : 1;
}

__global__ void wait_deep(int depth, int *out) {
    if (threadIdx.x == 0) *out = descend(depth);
    if (threadIdx.x == 32) atomicExch(&flag, 1);
}

int main(void) {
    int *out;
    cudaMallocManaged((void **)&out, sizeof *out);
    wait_deep<<<1, 64>>>(2, out);
    cudaDeviceSynchronize();
    printf("%d\n", *out);
}
