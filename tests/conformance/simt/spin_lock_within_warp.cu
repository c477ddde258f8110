// Lanes of one warp contend for a lock: the holder must advance while its neighbours spin.
// ENGINE: scalar
#include <stdio.h>
#include <stdlib.h>

__device__ void lock(int *mutex) {
    while (atomicCAS(mutex, 0, 1) != 0) {
    }
    __threadfence();
}

__device__ void unlock(int *mutex) {
    __threadfence();
    atomicExch(mutex, 0);
}

__global__ void deposit(int *mutex, volatile int *ledger) {
    int g = blockIdx.x * blockDim.x + threadIdx.x;
    for (int round = 0; round < 1 + g % 2; round++) {
        lock(mutex);
        int position = ledger[0];
        ledger[1] = ledger[1] + g * g;
        ledger[2 + position] = position * 3 + 1;
        ledger[0] = position + 1;
        unlock(mutex);
    }
}

static int *device_zeros(int n) {
    int *device;
    cudaMalloc((void **)&device, n * sizeof *device);
    cudaMemset(device, 0, n * sizeof *device);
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
    int *mutex = device_zeros(1), *ledger = device_zeros(200);
    deposit<<<1, 32>>>(mutex, ledger);
    report("one warp", ledger, 50);
    deposit<<<2, 40>>>(mutex, ledger);
    report("two blocks", ledger, 170);
    cudaFree(mutex);
    cudaFree(ledger);
    return 0;
}
