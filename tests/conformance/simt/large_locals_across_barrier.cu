// Each of 1024 threads keeps 64 KB of its own alive across a barrier.
#include <stdio.h>

#define THREADS 1024
#define WORDS 16384

__global__ void keep(int *out, int stride) {
    __shared__ int start[THREADS];
    int local[WORDS], t = threadIdx.x;
    for (int i = 0; i < WORDS; i++) local[i] = i * stride + t;
    start[t] = t;
    __syncthreads();
    int sum = 0;
    for (int i = start[THREADS - 1 - t]; i < WORDS; i += THREADS) sum += local[i];
    out[t] = sum;
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *out = zeros(THREADS), right = 0;
    keep<<<1, THREADS>>>(out, 3);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    for (int t = 0; t < THREADS; t++) {
        int sum = 0;
        for (int i = THREADS - 1 - t; i < WORDS; i += THREADS) sum += i * 3 + t;
        right += out[t] == sum;
    }
    printf("%d right\n", right);
}
