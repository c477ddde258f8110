// Arms that loop for ever or trap, which no lane takes, have no exit to join the others at.
#include <stdio.h>

__global__ void avoid(int *out, int never) {
    __shared__ int seen[64];
    int t = threadIdx.x;
    if (t == never)
        for (;;) out[0]++;
    seen[t] = t;
    for (int i = 0; i < t % 4; i++) {
        if (t + i == never) __trap();
        if (t - i == never)
            while (true) {
            }
        seen[t] += 100;
    }
    if (never < 0)
        for (;;) __syncthreads();
    __syncthreads();
    out[t] = seen[63 - t];
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *out = zeros(64);
    avoid<<<1, 64>>>(out, 1000);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    printf("%d %d %d\n", out[0], out[30], out[63]);
}
