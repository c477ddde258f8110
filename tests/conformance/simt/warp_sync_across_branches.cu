// Lanes in opposite arms of a branch meet at different __syncwarp and __shfl_sync calls with the same mask.
// ENGINE: scalar
#include <stdio.h>
#include <stdlib.h>

#define BLOCK 64
#define FULL 0xffffffffu

__global__ void rendezvous(int *data) {
    __shared__ int s[BLOCK];
    int t = threadIdx.x, v = data[t];
    if (t % 2) {
        s[t] = v * 2;
        __syncwarp();
        v += s[t - 1];
    } else {
        s[t] = v + 7;
        __syncwarp();
        v -= s[t + 1];
    }
    if (t % 32 < 16) v = 1 + __shfl_xor_sync(FULL, v * 3, 16);
    else v = 2 * __shfl_xor_sync(FULL, v - t, 16);
    data[t] = v;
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
    int *data = device_random(BLOCK, 1000, 43);
    rendezvous<<<1, BLOCK>>>(data);
    report("exchanged", data, BLOCK);
    cudaFree(data);
    return 0;
}
