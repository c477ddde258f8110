// Time against the size of the grid, which should be a straight line.
// Run with jitcu run --optimize hot.
#include <stdio.h>
#include <time.h>

enum { BLOCK = 256, LARGEST = 100000, REPEATS = 7 };

__global__ void iterate(float *x) {
    float value = x[threadIdx.x];
    for (int i = 0; i < 200; i++) value = value * 0.5f + blockIdx.x;
    if (value < 0) x[threadIdx.x] = value;
}

static double now_ms(void) {
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec * 1e-6;
}

int main(void) {
    float *x;
    cudaMalloc(&x, BLOCK * sizeof *x);
    cudaMemset(x, 0, BLOCK * sizeof *x);
    for (int blocks = LARGEST / 100; blocks <= LARGEST; blocks *= 10) {
        double best = INFINITY;
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            double start = now_ms();
            iterate<<<blocks, BLOCK>>>(x);
            cudaDeviceSynchronize();
            best = fmin(best, now_ms() - start);
        }
        printf("%6d blocks: %.2f ms\n", blocks, best);
    }
    return cudaGetLastError();
}
