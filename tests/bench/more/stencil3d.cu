/* A seven-point stencil in three dimensions, with the indices clamped at the faces. */
#include "bench.h"

#ifndef OPENCL_TWIN
__global__ void stencil3d(int n, const float *in, float *out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int z = blockIdx.z * blockDim.z + threadIdx.z;
    if (x >= n || y >= n || z >= n) return;
    float sum = in[(z * n + y) * n + max(x - 1, 0)] + in[(z * n + y) * n + min(x + 1, n - 1)] +
                in[(z * n + max(y - 1, 0)) * n + x] + in[(z * n + min(y + 1, n - 1)) * n + x] +
                in[(max(z - 1, 0) * n + y) * n + x] + in[(min(z + 1, n - 1) * n + y) * n + x];
    out[(z * n + y) * n + x] = 0.4f * in[(z * n + y) * n + x] + 0.1f * sum;
}
#endif

int main(void) {
    int n = problem_size(220, 12), total = n * n * n;
    float *in = random_floats(total, 0, 1);
    float *d_in = (float *)to_device(in, total * sizeof(float));
    float *d_out = (float *)device_alloc(total * sizeof(float));
    dim3 block(8, 8, 4), grid(div_up(n, 8), div_up(n, 8), div_up(n, 4));

    while (another_run()) {
        start_timer();
        LAUNCH(stencil3d, grid, block, n, d_in, d_out);
        stop_timer();
    }

    float *got = (float *)to_host(d_out, total * sizeof(float));
    for (int i = 0; i < total; i++) {
        double sum = 0;
        for (int step = 1; step < total; step *= n) {
            int place = i / step % n;
            sum += in[place > 0 ? i - step : i] + in[place < n - 1 ? i + step : i];
        }
        expect_near(got[i], 0.4 * in[i] + 0.1 * sum, 1e-5);
    }
    return report("stencil3d");
}
