// Three ways to transpose a matrix, for `jitcu profile`: see docs/profiling.md.
#include <stdio.h>

#define N 512
#define TILE 32
#define ROWS 8

__global__ void naive(const float *in, float *out)
{
    int x = blockIdx.x * TILE + threadIdx.x;
    int y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        out[x * N + y + j] = in[(y + j) * N + x];
}

__global__ void tiled(const float *in, float *out)
{
    __shared__ float tile[TILE][TILE];
    int x = blockIdx.x * TILE + threadIdx.x;
    int y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * N + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        out[(y + j) * N + x] = tile[threadIdx.x][threadIdx.y + j];
}

__global__ void padded(const float *in, float *out)
{
    __shared__ float tile[TILE][TILE + 1];
    int x = blockIdx.x * TILE + threadIdx.x;
    int y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * N + x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        out[(y + j) * N + x] = tile[threadIdx.x][threadIdx.y + j];
}

static float matrix[N][N];

// Compares the result with the matrix, and clears it for the next kernel.
static int count_wrong(const char *name, float *out)
{
    static float result[N][N];
    cudaMemcpy(result, out, sizeof result, cudaMemcpyDeviceToHost);
    cudaMemset(out, 0, sizeof result);
    int wrong = 0;
    for (int i = 0; i < N * N; i++)
        wrong += result[i / N][i % N] != matrix[i % N][i / N];
    printf("%s: %s\n", name, wrong ? "WRONG" : "ok");
    return wrong;
}

int main(void)
{
    for (int i = 0; i < N * N; i++)
        matrix[i / N][i % N] = i;
    float *in, *out;
    cudaMalloc(&in, sizeof matrix);
    cudaMalloc(&out, sizeof matrix);
    cudaMemcpy(in, matrix, sizeof matrix, cudaMemcpyHostToDevice);

    dim3 grid(N / TILE, N / TILE), block(TILE, ROWS);
    naive<<<grid, block>>>(in, out);
    int wrong = count_wrong("naive", out);
    tiled<<<grid, block>>>(in, out);
    wrong += count_wrong("tiled", out);
    padded<<<grid, block>>>(in, out);
    wrong += count_wrong("padded", out);

    cudaFree(in);
    cudaFree(out);
    return wrong != 0;
}
