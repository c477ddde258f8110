// The program that session.gdb stops in, by line number.
#include <stdio.h>

__constant__ int bonus[2] = {11, 22};

__device__ int square(int value)
{
    int product = value * value;
    return product;
}

__global__ void squares(int *out, int bias)
{
    __shared__ int tile[64];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float half = i / 2.0f;
    tile[threadIdx.x] = square(i) + bias + bonus[i % 2];
    __syncthreads();
    out[i] = tile[63 - threadIdx.x] + half;
}

int main(void)
{
    int *out, blocks = 4;
    cudaMallocManaged(&out, blocks * 64 * sizeof *out);
    squares<<<blocks, 64>>>(out, 7);
    cudaDeviceSynchronize();
    printf("result %d\n", out[0]);
}
