/* C = A * B with a 4x4 tile of C in each thread's registers. The size is a multiple of TILE. */
#include "bench.h"

#define TILE 64
#define DEPTH 16

#ifndef OPENCL_TWIN
__global__ void matmul_registers(int n, const float *a, const float *b, float *c) {
    __shared__ float tile_a[TILE][DEPTH], tile_b[DEPTH][TILE];
    int tx = threadIdx.x, ty = threadIdx.y, col = blockIdx.x * TILE, row = blockIdx.y * TILE;
    float sum[4][4] = {{0}};
    for (int base = 0; base < n; base += DEPTH) {
        for (int i = ty * 16 + tx; i < TILE * DEPTH; i += 256) {
            tile_a[i / DEPTH][i % DEPTH] = a[(row + i / DEPTH) * n + base + i % DEPTH];
            tile_b[i / TILE][i % TILE] = b[(base + i / TILE) * n + col + i % TILE];
        }
        __syncthreads();
        for (int k = 0; k < DEPTH; k++) {
            float left[4], right[4];
            for (int i = 0; i < 4; i++) left[i] = tile_a[ty * 4 + i][k];
            for (int j = 0; j < 4; j++) right[j] = tile_b[k][tx * 4 + j];
            for (int i = 0; i < 4; i++)
                for (int j = 0; j < 4; j++) sum[i][j] += left[i] * right[j];
        }
        __syncthreads();
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++) c[(row + ty * 4 + i) * n + col + tx * 4 + j] = sum[i][j];
}
#endif

int main(void) {
    int n = problem_size(768, TILE);
    size_t bytes = sizeof(float) * n * n;
    float *a = random_floats(n * n, -1, 1), *b = random_floats(n * n, -1, 1);
    float *d_a = (float *)to_device(a, bytes), *d_b = (float *)to_device(b, bytes);
    float *d_c = (float *)device_alloc(bytes);
    dim3 block(16, 16), grid(n / TILE, n / TILE);

    while (another_run()) {
        start_timer();
        LAUNCH(matmul_registers, grid, block, n, d_a, d_b, d_c);
        stop_timer();
    }

    float *got = (float *)to_host(d_c, bytes);
    for (int i = 0; i < n * n; i += 37) {
        double want = 0;
        for (int k = 0; k < n; k++) want += a[i / n * n + k] * b[k * n + i % n];
        expect_near(got[i], want, 1e-3);
    }
    return report("matmul_registers");
}
