// Dividing by a constant zero gives some value. It does not trap, or take the code near it away.
#include <stdio.h>

__device__ int remainder_of(int a, int b) {
    return a % b;
}

__global__ void divide(int *out, int *ignored) {
    int t = threadIdx.x, zero = 0;
    out[t] = 1;
    if (t % 3 == 0) {
        ignored[t] = t % 0 + remainder_of(7, 0) + 9u / zero + (int)(5ll % zero);
        out[t] += 10;
    }
    ignored[t] += remainder_of(-2147483647 - 1, -1);
    out[t] += 100;
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *out = zeros(48), sum = 0;
    divide<<<1, 48>>>(out, zeros(48));
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int t = 0; t < 48; t++) sum += out[t];
    printf("%d\n", sum);
}
