#include "factor.h"
#include <stdio.h>

__constant__ int bias = 1;

__global__ void scale(int *values)
{
    __shared__ int tile[64];
    int mine = threadIdx.x;
    tile[mine] = mine * FACTOR + bias;
    __syncthreads();
    values[mine] = tile[63 - mine];
}

__global__ void soften(float *values)
{
    values[threadIdx.x] = tanhf(values[threadIdx.x]);
    printf("%f\n", values[0]);
}

int main(void)
{
    int *values;
    cudaMallocManaged(&values, 64 * sizeof(int));
    scale<<<1, 64>>>(values);
    cudaDeviceSynchronize();
    printf("%d\n", values[61]);
}
