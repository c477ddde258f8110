/* Rotates an image about its center, reading it through a texture with bilinear filtering. */
#include "../kernels/bench.h"

__global__ void rotate(cudaTextureObject_t image, int n, float cosine, float sine, float *out) {
    int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    float u = (x + 0.5f) / n - 0.5f, v = (y + 0.5f) / n - 0.5f;
    out[y * n + x] = tex2D<float>(image, u * cosine - v * sine + 0.5f, v * cosine + u * sine + 0.5f);
}

static cudaTextureObject_t wrapping_texture(const float *texels, int n) {
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaMallocArray(&resource.res.array.array, &format, n, n);
    size_t row = n * sizeof(float);
    cudaMemcpy2DToArray(resource.res.array.array, 0, 0, texels, row, row, n, cudaMemcpyHostToDevice);
    cudaTextureDesc sampling = {{cudaAddressModeWrap, cudaAddressModeWrap}, cudaFilterModeLinear};
    sampling.normalizedCoords = 1;
    cudaTextureObject_t image;
    cudaCreateTextureObject(&image, &resource, &sampling, NULL);
    return image;
}

/* With exact weights, where the texture's have 8 bits. n is a power of two. */
static double bilinear(const float *texels, int n, double x, double y) {
    int i = (int)floor(x - 0.5), j = (int)floor(y - 0.5);
    double a = x - 0.5 - i, b = y - 0.5 - j, sum = 0;
    for (int down = 0; down < 2; down++)
        for (int right = 0; right < 2; right++)
            sum += (right ? a : 1 - a) * (down ? b : 1 - b) *
                   texels[((j + down) & (n - 1)) * n + ((i + right) & (n - 1))];
    return sum;
}

int main(void) {
    int n = problem_size(1024, 64);
    float cosine = cosf(0.5f), sine = sinf(0.5f), *texels = random_floats(n * n, 0, 1);
    size_t bytes = n * n * sizeof(float);
    cudaTextureObject_t image = wrapping_texture(texels, n);
    float *d_out = (float *)device_alloc(bytes);
    dim3 block(16, 16), grid(n / 16, n / 16);

    while (another_run()) {
        start_timer();
        LAUNCH(rotate, grid, block, image, n, cosine, sine, d_out);
        stop_timer();
    }

    float *out = (float *)to_host(d_out, bytes);
    for (int y = 0; y < n; y++)
        for (int x = 0; x < n; x++) {
            double u = x + 0.5 - n / 2, v = y + 0.5 - n / 2;
            double exact = bilinear(texels, n, u * cosine - v * sine + n / 2, v * cosine + u * sine + n / 2);
            expect(fabs(out[y * n + x] - exact) < 0.015);
        }
    return report("rotate");
}
