/* Bytes: an RGB image is turned grey, and then blurred. */
#include "bench.h"

#ifndef OPENCL_TWIN
__global__ void to_grey(int n, const unsigned char *rgb, unsigned char *grey) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n) return;
    int i = y * n + x;
    grey[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
}

__global__ void blur(int n, const unsigned char *grey, unsigned char *out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= n || y >= n) return;
    int sum = 0, count = 0;
    for (int row = y - 1; row <= y + 1; row++)
        for (int col = x - 1; col <= x + 1; col++)
            if (row >= 0 && row < n && col >= 0 && col < n) {
                sum += grey[row * n + col];
                count++;
            }
    out[y * n + x] = sum / count;
}
#endif

int main(void) {
    int n = problem_size(3000, 40);
    unsigned char *rgb = (unsigned char *)malloc(3 * n * n), *grey = (unsigned char *)malloc(n * n);
    for (int i = 0; i < 3 * n * n; i++) rgb[i] = random_bits() >> 8;
    unsigned char *d_rgb = (unsigned char *)to_device(rgb, 3 * n * n);
    unsigned char *d_grey = (unsigned char *)device_alloc(n * n);
    unsigned char *d_out = (unsigned char *)device_alloc(n * n);
    dim3 block(16, 16), grid(div_up(n, 16), div_up(n, 16));

    while (another_run()) {
        start_timer();
        LAUNCH(to_grey, grid, block, n, d_rgb, d_grey);
        LAUNCH(blur, grid, block, n, d_grey, d_out);
        stop_timer();
    }

    unsigned char *got = (unsigned char *)to_host(d_out, n * n);
    for (int i = 0; i < n * n; i++)
        grey[i] = (77 * rgb[3 * i] + 150 * rgb[3 * i + 1] + 29 * rgb[3 * i + 2]) >> 8;
    for (int i = 0; i < n * n; i += 7) {
        int sum = 0, count = 0;
        for (int row = i / n - 1; row <= i / n + 1; row++)
            for (int col = i % n - 1; col <= i % n + 1; col++)
                if (row >= 0 && row < n && col >= 0 && col < n) sum += grey[row * n + col], count++;
        expect(got[i] == sum / count);
    }
    return report("image");
}
