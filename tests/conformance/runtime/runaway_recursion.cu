// Recursion without end overflows the stack: the kernel fails and the host goes on.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__device__ __noinline__ int descend(const int *parent, int depth) {
    int frame[8];
    for (int i = 0; i < 8; i++) frame[i] = parent[(depth + i) % 8] + 1;
    return depth < 0 ? 0 : descend(frame, depth + 1) + frame[depth % 8];
}

__global__ void start(int *values) { values[threadIdx.x] = descend(values, values[0]); }

int main(void) {
    int *values;
    cudaMalloc(&values, 8 * sizeof(int));
    cudaMemset(values, 0, 8 * sizeof(int));
    start<<<1, 8>>>(values);
    SHOW(cudaDeviceSynchronize());
    return 0;
}
