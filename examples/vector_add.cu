// Adds two vectors, one thread for each element.
#include <stdio.h>
#include <stdlib.h>

__global__ void add(const float *a, const float *b, float *sum, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        sum[i] = a[i] + b[i];
}

int main(void)
{
    const int n = 1000000;
    const size_t bytes = n * sizeof(float);
    float *a = (float *)malloc(bytes), *b = (float *)malloc(bytes), *sum = (float *)malloc(bytes);
    for (int i = 0; i < n; i++) {
        a[i] = i;
        b[i] = 2 * i;
    }

    float *device_a, *device_b, *device_sum;
    cudaMalloc(&device_a, bytes);
    cudaMalloc(&device_b, bytes);
    cudaMalloc(&device_sum, bytes);
    cudaMemcpy(device_a, a, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(device_b, b, bytes, cudaMemcpyHostToDevice);
    add<<<(n + 255) / 256, 256>>>(device_a, device_b, device_sum, n);
    cudaMemcpy(sum, device_sum, bytes, cudaMemcpyDeviceToHost);

    int wrong = 0;
    for (int i = 0; i < n; i++)
        wrong += sum[i] != 3 * i;
    printf("%d sums, %d wrong\n", n, wrong);

    cudaFree(device_a);
    cudaFree(device_b);
    cudaFree(device_sum);
    free(a);
    free(b);
    free(sum);
    return wrong != 0;
}
