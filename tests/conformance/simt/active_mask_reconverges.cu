// __activemask sees the lanes of one arm, of one turn of a loop, and all of them again afterwards.
#include <stdio.h>

__global__ void observe(int *out) {
    int lane = threadIdx.x;
    if (lane % 2) out[0] = __activemask();
    else out[1] = __activemask();
    for (int i = 0; i <= lane / 8; i++)
        if (lane % 4 == i) out[2 + i] = __activemask();
    out[6] = __activemask();
    if (lane >= 12) return;
    out[7] = __activemask();
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *out = zeros(8);
    observe<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    for (int i = 0; i < 8; i++) printf("%08x\n", out[i]);
}
