// Nanoseconds of CPU time per lane for the hot math functions, beside SLEEF's 1-ulp routine for the same.
// Run with OMP_NUM_THREADS=1 jitcu run --optimize hot.
#include <stdio.h>
#include <time.h>

enum { COUNT = 4096, BLOCKS = 4096, REPEATS = 9 };

template <typename T> static double measure(void (*kernel)(T *, const T *)) {
    T *in, *out;
    cudaMallocManaged(&in, COUNT * sizeof(T));
    cudaMallocManaged(&out, COUNT * sizeof(T));
    for (int i = 0; i < COUNT; i++) in[i] = 0.01 + i * 0.001;
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        clock_t start = clock();
        kernel<<<dim3(COUNT / 256, BLOCKS / (COUNT / 256)), 256>>>(out, in);
        cudaDeviceSynchronize();
        best = fmin(best, (clock() - start) * 1e9 / CLOCKS_PER_SEC / (BLOCKS * 256.0));
    }
    cudaFree(in);
    cudaFree(out);
    return best;
}

#define FUNCTIONS(X)                                                                                            \
    X(float, expf, (x)) X(float, exp2f, (x)) X(float, logf, (x)) X(float, log2f, (x)) X(float, sinf, (x))        \
    X(float, cosf, (x)) X(float, tanhf, (x)) X(float, erff, (x)) X(float, erfcf, (x)) X(float, powf, (x, 3 - x)) \
    X(float, fmodf, (9 * x, x + 1)) X(float, atan2f, (x, 3 - x)) \
    X(double, exp, (x)) X(double, log, (x)) X(double, sin, (x)) X(double, cos, (x)) \
    X(double, pow, (x, 3 - x))
#define KERNEL(T, name, call)                          \
    __global__ void name(T *out, const T *in) {        \
        int i = blockIdx.x * blockDim.x + threadIdx.x; \
        T x = in[i];                                   \
        out[i] = call;                                 \
    }
#define KERNELS(T, name, arguments) KERNEL(T, ours_##name, name arguments) KERNEL(T, sleef_##name, __nv_##name arguments)
#define REPORT(T, name, arguments) printf("%-6s %5.2f  SLEEF %5.2f\n", #name, measure(ours_##name), measure(sleef_##name));

FUNCTIONS(KERNELS)

int main(void) {
    FUNCTIONS(REPORT)
    return 0;
}
