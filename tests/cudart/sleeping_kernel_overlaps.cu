// A kernel that sleeps on the clock leaves the host and other streams free to act meanwhile.
#include <stdio.h>

__global__ void sleep_until_woken(const int *woken, int *seen) {
    for (long long start = clock64(); clock64() - start < 1LL << 40 && !*woken;) __threadfence_system();
    *seen = *woken;
}

int main(void) {
    int *woken, *seen;
    cudaMallocHost(&woken, sizeof(int));
    cudaMallocHost(&seen, sizeof(int));
    *woken = 0;
    sleep_until_woken<<<1, 1>>>(woken, seen);
    printf("%s\n", cudaGetErrorName(cudaStreamQuery(0)));
    *(volatile int *)woken = 7;
    cudaDeviceSynchronize();
    printf("woken by %d\n", *seen);
    return 0;
}
