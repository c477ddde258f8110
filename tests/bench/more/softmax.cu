/* The softmax of each row, one block to a row. */
#include "bench.h"

#define BLOCK 128

#ifndef OPENCL_TWIN
__global__ void softmax(int cols, const float *in, float *out) {
    __shared__ float partial[BLOCK];
    int t = threadIdx.x, row = blockIdx.x;
    float top = -1e30f, sum = 0;
    for (int i = t; i < cols; i += BLOCK) top = fmaxf(top, in[row * cols + i]);
    partial[t] = top;
    __syncthreads();
    for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
        if (t < stride) partial[t] = fmaxf(partial[t], partial[t + stride]);
        __syncthreads();
    }
    top = partial[0];
    __syncthreads();
    for (int i = t; i < cols; i += BLOCK) sum += out[row * cols + i] = expf(in[row * cols + i] - top);
    partial[t] = sum;
    __syncthreads();
    for (int stride = BLOCK / 2; stride > 0; stride /= 2) {
        if (t < stride) partial[t] += partial[t + stride];
        __syncthreads();
    }
    for (int i = t; i < cols; i += BLOCK) out[row * cols + i] /= partial[0];
}
#endif

int main(void) {
    int rows = problem_size(8000, 4), cols = 1000;
    size_t bytes = sizeof(float) * rows * cols;
    float *in = random_floats(rows * cols, -8, 8);
    float *d_in = (float *)to_device(in, bytes), *d_out = (float *)device_alloc(bytes);

    while (another_run()) {
        start_timer();
        LAUNCH(softmax, rows, BLOCK, cols, d_in, d_out);
        stop_timer();
    }

    float *got = (float *)to_host(d_out, bytes);
    for (int row = 0; row < rows; row += 3) {
        double sum = 0;
        for (int i = 0; i < cols; i++) sum += exp((double)in[row * cols + i]);
        for (int i = 0; i < cols; i++)
            expect_near(got[row * cols + i], exp((double)in[row * cols + i]) / sum, 1e-6);
    }
    return report("softmax");
}
