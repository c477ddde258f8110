// Divides 64-bit integers of every length, on and beside the multiples of the divisor, as the host does.
#include <stdio.h>

typedef unsigned long long u64;
enum { COUNT = 64 * 64 * 24 };

__host__ __device__ u64 digest(u64 x, u64 y, u64 common) {
    long long i = x, j = y == ~0ull ? 3 : y;
    u64 results[] = {x / y, x % y, (u64)(i / j), (u64)(i % j), x / common, x / 3, x % 1000000007,
                     x / 0x7fffffffffffffe7, (u64)(i / 10), (u64)(i % 86400)};
    u64 hash = 0;
    for (int k = 0; k < 10; k++) hash = hash * 1099511628211ull + results[k];
    return hash;
}

__global__ void divide(const u64 *x, const u64 *y, u64 common, u64 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (y[i]) out[i] = digest(x[i], y[i], common);
}

int main(void) {
    u64 *x, *y, *out, state = 1;
    cudaMallocManaged(&x, COUNT * sizeof *x);
    cudaMallocManaged(&y, COUNT * sizeof *y);
    cudaMallocManaged(&out, COUNT * sizeof *out);
    for (int i = 0; i < COUNT; i++) {
        int kind = i / 4096;
        state = state * 6364136223846793005ull + 1442695040888963407ull;
        y[i] = (kind % 4 ? state : ~0ull) >> i % 64;
        x[i] = (kind % 8 < 4 ? state * state : ~0ull) >> i / 64 % 64;
        if (y[i] && kind >= 8) x[i] -= x[i] % y[i] + kind / 16;
        if (kind % 5 == 4) y[i] = -y[i];
    }
    u64 commons[] = {1, 7, (1ull << 53) + 1, ~0ull};
    for (int k = 0; k < 4; k++) {
        int wrong = 0;
        divide<<<COUNT / 256, 256>>>(x, y, commons[k], out);
        cudaDeviceSynchronize();
        for (int i = 0; i < COUNT; i++) wrong += y[i] && out[i] != digest(x[i], y[i], commons[k]);
        printf("%d wrong\n", wrong);
    }
}
