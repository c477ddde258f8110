// A launch that will fault still succeeds; which calls fail afterwards; and what a reset does.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void store(int *target) {
    for (long long start = clock64(); clock64() - start < 2000000;) {}
    *target = 1;
}

static void CUDART_CB hear(cudaStream_t, cudaError_t status, void *heard) { *(cudaError_t *)heard = status; }

int main(void) {
    int number, *valid;
    size_t bytes;
    cudaDeviceProp properties;
    cudaEvent_t event;
    cudaError_t heard = cudaErrorUnknown;
    cudaMalloc(&valid, sizeof(int));
    cudaEventCreate(&event);
    store<<<1, 1>>>(NULL);
    SHOW(cudaGetLastError());
    SHOW(cudaEventRecord(event));
    SHOW(cudaStreamAddCallback(0, hear, &heard, 0));
    SHOW(cudaEventSynchronize(event));
    SHOW(cudaPeekAtLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaGetLastError());
    SHOW(cudaPeekAtLastError());
    SHOW(cudaGetDeviceCount(&number));
    SHOW(cudaGetDevice(&number));
    SHOW(cudaSetDevice(0));
    SHOW(cudaGetDeviceProperties(&properties, 0));
    SHOW(cudaMemGetInfo(&bytes, &bytes));
    SHOW(cudaEventQuery(event));
    SHOW(cudaEventDestroy(event));
    SHOW(cudaFree(NULL));
    SHOW(cudaDeviceReset());
    SHOW(heard);
    SHOW(cudaGetLastError());
    return 0;
}
