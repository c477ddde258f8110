// An output too large for the cache is written with streaming stores, whether or not it is aligned.
#include <stdio.h>

#define N (7 << 20)

__global__ void add(const int *in, int *out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i] + i;
}

int main(void) {
    int *in, *out;
    cudaMallocManaged(&in, N * sizeof *in);
    cudaMallocManaged(&out, N * sizeof *out);
    for (int shift = 0; shift < 2; shift++) {
        for (int i = 0; i < N; i++) in[i] = shift;
        add<<<N / 256, 256>>>(in, out + shift, N - 3);
        cudaDeviceSynchronize();
        int wrong = 0;
        for (int i = 0; i < N - 3; i++) wrong += out[i + shift] != i + shift;
        printf("shift %d: %d wrong\n", shift, wrong);
    }
    return 0;
}
