// A recursive function cannot be inlined, so its barriers need a stack for each thread.
// ENGINE: scalar
#include <stdio.h>

__device__ int fold(int *cells, int width) {
    if (width == 1) return cells[0];
    int mine = cells[threadIdx.x];
    __syncthreads();
    if (threadIdx.x < width / 2) cells[threadIdx.x] += cells[threadIdx.x + width / 2];
    __syncthreads();
    int total = fold(cells, width / 2);
    if (width == 128 && threadIdx.x == 5) printf("thread 5 had %d of %d\n", mine, total);
    return total;
}

__global__ void sum(void) {
    __shared__ int cells[128];
    cells[threadIdx.x] = threadIdx.x * 2;
    __syncthreads();
    fold(cells, 128);
}

int main(void) {
    sum<<<1, 128>>>();
    cudaDeviceSynchronize();
}
