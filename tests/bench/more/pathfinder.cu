/* Dynamic programming: the cheapest way down a grid, several rows at a time in shared memory. */
#include "bench.h"

#define BLOCK 256
#define STEPS 8

#ifndef OPENCL_TWIN
__global__ void pathfinder(int cols, int row, const int *wall, const int *from, int *to) {
    __shared__ int cost[BLOCK];
    int t = threadIdx.x, x = blockIdx.x * (BLOCK - 2 * STEPS) - STEPS + t;
    bool inside = x >= 0 && x < cols;
    int best = inside ? from[x] : 1 << 29;
    for (int step = 0; step < STEPS; step++) {
        cost[t] = best;
        __syncthreads();
        if (inside && t > step && t < BLOCK - 1 - step)
            best = min(min(cost[t - 1], cost[t]), cost[t + 1]) + wall[(row + step) * cols + x];
        __syncthreads();
    }
    if (inside && t >= STEPS && t < BLOCK - STEPS) to[x] = best;
}
#endif

int main(void) {
    int cols = problem_size(100000, 500), rows = problem_size(160, 16);
    int *wall = random_ints(rows * cols, 10), *want = (int *)calloc(cols, sizeof(int));
    int *d_wall = (int *)to_device(wall, sizeof(int) * rows * cols);
    int *d_a = (int *)device_alloc(sizeof(int) * cols), *d_b = (int *)device_alloc(sizeof(int) * cols);

    while (another_run()) {
        cudaMemset(d_a, 0, sizeof(int) * cols);
        start_timer();
        for (int row = 0; row < rows; row += 2 * STEPS) {
            LAUNCH(pathfinder, div_up(cols, BLOCK - 2 * STEPS), BLOCK, cols, row, d_wall, d_a, d_b);
            LAUNCH(pathfinder, div_up(cols, BLOCK - 2 * STEPS), BLOCK, cols, row + STEPS, d_wall, d_b,
                   d_a);
        }
        stop_timer();
    }

    for (int row = 0; row < rows; row++)
        for (int x = 0, left = 1 << 29; x < cols; x++) {
            int best = left < want[x] ? left : want[x];
            if (x + 1 < cols && want[x + 1] < best) best = want[x + 1];
            left = want[x];
            want[x] = best + wall[row * cols + x];
        }
    expect(memcmp(to_host(d_a, sizeof(int) * cols), want, sizeof(int) * cols) == 0);
    return report("pathfinder");
}
