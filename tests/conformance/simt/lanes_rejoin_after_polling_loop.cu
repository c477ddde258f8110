// Lanes leave a loop that might be waiting on different turns, and must still vote together.
#include <stdio.h>

__global__ void drain(int *queue, int step, int *present) {
    while (atomicAdd(queue, step) < 50) {
    }
    present[threadIdx.x] = __reduce_add_sync(0xffffffffu, 1);
}

int main(void) {
    int *queue, *present;
    cudaMallocManaged(&queue, sizeof *queue);
    cudaMallocManaged(&present, 32 * sizeof *present);
    *queue = 0;
    drain<<<1, 32>>>(queue, 1, present);
    cudaDeviceSynchronize();
    printf("%d %d after %d\n", present[0], present[31], *queue);
    return 0;
}
