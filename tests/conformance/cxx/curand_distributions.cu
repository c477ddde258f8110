// cuRAND's device distributions for both generators, after long jumps. Normal numbers are shown to a few digits.
#include <curand_kernel.h>
#include <stdio.h>

enum { THREADS = 3, DRAWS = 14 };

template <typename State> __global__ void draw(double *out) {
    State state;
    out += threadIdx.x * DRAWS;
    curand_init(99, 0x123456789abull * threadIdx.x, 0xfedcba9876543210ull + threadIdx.x, &state);
    *out++ = curand(&state);
    skipahead_sequence(77ull, &state);
    skipahead(6ull, &state);
    *out++ = curand_uniform_double(&state) * 1e12;
    for (int k = 0; k < 3; k++) *out++ = curand_normal(&state);
    for (int k = 0; k < 3; k++) *out++ = curand_normal_double(&state) * 1e6;
    *out++ = curand_normal2(&state).y;
    *out++ = curand_log_normal(&state, 0.5f, 0.25f);
    *out++ = curand_log_normal_double(&state, 0.5, 0.25) * 1e6;
    *out++ = curand_poisson(&state, 9.5);
    *out++ = curand_poisson(&state, 1e5);
    *out++ = curand(&state);
}

__global__ void draw_wide(double *out) {
    curandStatePhilox4_32_10_t state;
    out += threadIdx.x * DRAWS;
    curand_init(5, threadIdx.x, threadIdx.x, &state);
    out[0] = curand_normal4(&state).z;
    out[1] = curand_uniform2_double(&state).y * 1e12;
    out[2] = curand_uniform4_double(&state).w * 1e12;
    out[3] = curand_normal4_double(&state).z * 1e6;
    out[4] = curand_log_normal4(&state, 0, 0.5f).w;
    out[5] = curand(&state);
}

static void report(const char *name, const double *out, int count) {
    cudaDeviceSynchronize();
    for (int thread = 0; thread < THREADS; thread++) {
        printf("%s", name);
        for (int k = 0; k < count; k++) printf(" %.3f", out[thread * DRAWS + k]);
        printf("\n");
    }
}

int main(void) {
    double *out;
    cudaMallocManaged(&out, THREADS * DRAWS * sizeof *out);
    draw<curandState><<<1, THREADS>>>(out);
    report("xorwow", out, DRAWS);
    draw<curandStatePhilox4_32_10_t><<<1, THREADS>>>(out);
    report("philox", out, DRAWS);
    draw_wide<<<1, THREADS>>>(out);
    report("wide", out, 6);
    return 0;
}
