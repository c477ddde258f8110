// The legacy reduction tail through volatile shared memory, which relies on a converged warp running in lockstep.
// ENGINE: simd
#include <stdio.h>
#include <stdlib.h>

#define BLOCK 256
#define BLOCKS 12

__device__ void warp_tail(volatile int *s, int t) {
    s[t] += s[t + 32];
    s[t] += s[t + 16];
    s[t] += s[t + 8];
    s[t] += s[t + 4];
    s[t] += s[t + 2];
    s[t] += s[t + 1];
}

__global__ void reduce(const int *in, int *out) {
    __shared__ int s[BLOCK];
    int t = threadIdx.x;
    s[t] = in[blockIdx.x * BLOCK + t];
    __syncthreads();
    for (int stride = BLOCK / 2; stride > 32; stride /= 2) {
        if (t < stride) s[t] += s[t + stride];
        __syncthreads();
    }
    if (t < 32) warp_tail(s, t);
    if (t == 0) out[blockIdx.x] = s[0];
}

static int *device_zeros(int n) {
    int *device;
    cudaMalloc((void **)&device, n * sizeof *device);
    cudaMemset(device, 0, n * sizeof *device);
    return device;
}

static int *device_random(int n, int limit, unsigned seed) {
    int *host = (int *)malloc(n * sizeof *host), *device;
    for (int i = 0; i < n; i++) {
        seed = seed * 1664525u + 1013904223u;
        host[i] = (int)((seed >> 8) % limit);
    }
    cudaMalloc((void **)&device, n * sizeof *host);
    cudaMemcpy(device, host, n * sizeof *host, cudaMemcpyHostToDevice);
    free(host);
    return device;
}

static void report(const char *name, const int *device, int n) {
    int *v = (int *)malloc(n * sizeof *v);
    if (cudaMemcpy(v, device, n * sizeof *v, cudaMemcpyDeviceToHost) != cudaSuccess) exit(1);
    unsigned hash = 2166136261u;
    for (int i = 0; i < n; i++) hash = (hash ^ (hash >> 15) ^ (unsigned)v[i]) * 16777619u;
    printf("%s: %d %d %d %d hash %08x\n", name, v[0], v[1], v[n / 2], v[n - 1], hash);
    free(v);
}

int main(void) {
    int *in = device_random(BLOCK * BLOCKS, 1000, 50), *out = device_zeros(BLOCKS);
    reduce<<<BLOCKS, BLOCK>>>(in, out);
    report("sums", out, BLOCKS);
    cudaFree(in);
    cudaFree(out);
    return 0;
}
