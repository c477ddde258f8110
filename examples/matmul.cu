// Multiplies two matrices in tiles that each block stages in shared memory.
#include <stdio.h>

#define TILE 16

__global__ void matmul(const float *a, const float *b, float *c, int n)
{
    __shared__ float tile_a[TILE][TILE], tile_b[TILE][TILE];
    int row = blockIdx.y * TILE + threadIdx.y, column = blockIdx.x * TILE + threadIdx.x;
    float sum = 0;
    for (int start = 0; start < n; start += TILE) {
        tile_a[threadIdx.y][threadIdx.x] = a[row * n + start + threadIdx.x];
        tile_b[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + column];
        __syncthreads();
        for (int k = 0; k < TILE; k++)
            sum += tile_a[threadIdx.y][k] * tile_b[k][threadIdx.x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

int main(void)
{
    const int n = 512;
    float *a, *b, *c;
    cudaMallocManaged(&a, n * n * sizeof(float));
    cudaMallocManaged(&b, n * n * sizeof(float));
    cudaMallocManaged(&c, n * n * sizeof(float));
    for (int i = 0; i < n * n; i++) {
        a[i] = i % 7 - 3;
        b[i] = i % 5 - 2;
    }

    matmul<<<dim3(n / TILE, n / TILE), dim3(TILE, TILE)>>>(a, b, c, n);
    cudaDeviceSynchronize();

    // Small integers multiply and add exactly, so the diagonal can be compared exactly.
    int wrong = 0;
    for (int i = 0; i < n; i++) {
        float expected = 0;
        for (int k = 0; k < n; k++)
            expected += a[i * n + k] * b[k * n + i];
        wrong += c[i * n + i] != expected;
    }
    printf("%d x %d product, %d wrong on its diagonal\n", n, n, wrong);

    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
    return wrong != 0;
}
