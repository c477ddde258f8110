// Sums an array: each thread in a loop, each warp by shuffles, and the warps with an atomic.
#include <stdio.h>

__global__ void sum(const int *values, int n, unsigned long long *total)
{
    unsigned long long mine = 0;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        mine += values[i];
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        mine += __shfl_down_sync(0xffffffff, mine, distance);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(total, mine);
}

int main(void)
{
    const int n = 1000000;
    int *values;
    unsigned long long *total;
    cudaMallocManaged(&values, n * sizeof *values);
    cudaMallocManaged(&total, sizeof *total);
    for (int i = 0; i < n; i++)
        values[i] = i + 1;
    *total = 0;

    sum<<<64, 256>>>(values, n, total);
    cudaDeviceSynchronize();
    printf("1 + 2 + ... + %d = %llu\n", n, *total);

    int wrong = *total != n * (n + 1ULL) / 2;
    cudaFree(values);
    cudaFree(total);
    return wrong;
}
