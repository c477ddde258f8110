// A store through a uniform null pointer must not happen once no lane is left to make it.
#include <stdio.h>

__global__ void leave(int *nowhere, int *out, int limit) {
    int t = threadIdx.x;
    for (int i = 0; i < 4; i++) {
        if (t % 4 == i) break;
        out[t]++;
        if (i == 3) *nowhere = 1;
    }
    if (t < limit) return;
    __syncthreads();
    *nowhere += 2;
    atomicAdd(nowhere, 3);
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *out = zeros(70), sum = 0;
    leave<<<1, 70>>>(NULL, out, 70);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int t = 0; t < 70; t++) sum += out[t];
    printf("%d\n", sum);
}
