/* Throws darts at a circle, with a random number generator in each thread. */
#include "bench.h"

#ifndef OPENCL_TWIN
__global__ void monte_carlo(int draws, unsigned *total) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned state = i * 2654435761u + 1, hits = 0;
    for (int draw = 0; draw < draws; draw++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        float x = (state >> 20) / 4096.0f, y = (state * 747796405u >> 20) / 4096.0f;
        if (x * x + y * y < 1) hits++;
    }
    atomicAdd(total, hits);
}
#endif

int main(void) {
    int blocks = problem_size(512, 8), draws = problem_size(400, 50);
    unsigned *d_total = (unsigned *)device_alloc(sizeof(unsigned));

    while (another_run()) {
        cudaMemset(d_total, 0, sizeof(unsigned));
        start_timer();
        LAUNCH(monte_carlo, blocks, 256, draws, d_total);
        stop_timer();
    }

    unsigned total = *(unsigned *)to_host(d_total, sizeof(unsigned));
    expect_near(4.0 * total / (256.0 * blocks * draws), 3.14159, 5e-3);
    return report("monte_carlo");
}
