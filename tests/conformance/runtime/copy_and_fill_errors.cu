// Copies and fills that leave their allocation or go the wrong way are refused and change nothing.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

int main(void) {
    static char host[4096], other[4096];
    char *device, *second, *pinned, *managed, *freed;
    cudaMalloc(&device, 1024);
    cudaMalloc(&second, 1024);
    cudaMalloc(&freed, 64 << 20);
    cudaMallocHost(&pinned, 1024);
    cudaMallocManaged(&managed, 1024);
    cudaFree(freed);
    cudaMemset(device, 7, 1024);
    SHOW(cudaMemcpy(device, host, 1025, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device + 1000, host, 25, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, device + 1, 1024, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(device, second + 512, 513, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(device, host, 2048, cudaMemcpyDefault));
    SHOW(cudaMemcpyAsync(device, host, 2048, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(device + 1, 0, 1024));
    SHOW(cudaMemset2D(device, 512, 0, 16, 3));
    SHOW(cudaMemset2D(device, 8, 0, 16, 2));
    SHOW(cudaMemcpy2D(device, 512, host, 16, 16, 3, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy2D(host, 16, device, 8, 16, 2, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy2D(host, 8, device, 8, 16, 1, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy2D(host, 0, device, 0, 16, 1, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(freed, host, 16, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, freed, 16, cudaMemcpyDeviceToHost));
    SHOW(cudaMemset(freed, 0, 16));
    SHOW(cudaMemset(host, 0, 16));
    SHOW(cudaMemset(NULL, 0, 0));
    SHOW(cudaMemcpy(NULL, NULL, 0, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, NULL, 4, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(device, host, 4, (cudaMemcpyKind)7));
    cudaMemcpy(other, device, 1024, cudaMemcpyDeviceToHost);
    printf("untouched: %d %d\n", other[0], other[1023]);

    SHOW(cudaMemcpy(host, device, 16, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(device, host, 16, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(host, device, 16, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(device, host, 16, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(host, other, 16, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(host, other, 16, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(host, other, 16, cudaMemcpyDeviceToDevice));
    SHOW(cudaMemcpy(second, device, 16, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(second, device, 16, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(second, device, 16, cudaMemcpyHostToHost));
    SHOW(cudaMemcpy(host, device, 16, cudaMemcpyHostToHost));
    SHOW(cudaMemcpy(pinned, device, 16, cudaMemcpyHostToDevice));
    SHOW(cudaMemcpy(managed, pinned, 16, cudaMemcpyDeviceToHost));
    SHOW(cudaMemcpy(second, pinned + 1020, 16, cudaMemcpyHostToDevice));
    SHOW(cudaMemset(pinned, 0, 16));
    SHOW(cudaMemcpyPeer(second, 0, device, 0, 16));
    SHOW(cudaMemcpyPeer(second, 1, device, 0, 16));
    SHOW(cudaFree(pinned));
    SHOW(cudaFreeHost(device));
    SHOW(cudaFreeHost(managed));
    SHOW(cudaFreeHost(host));
    SHOW(cudaFreeHost(pinned));
    SHOW(cudaFreeHost(pinned));
    SHOW(cudaDeviceSynchronize());
    return 0;
}
