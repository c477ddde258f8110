// However a CPU makes sqrtf and 1 / sqrtf, each step is correctly rounded, as it is in doubles that are rounded again.
// Tries each mantissa under an odd and an even exponent, and a sample of all floats; with an argument, every float.
#include <math.h>
#include <stdio.h>

enum { COUNT = 1 << 24, THREADS = 256 };

__managed__ double one = 1; // hides the doubles from the optimizer, which would turn them into floats
__managed__ int wrong;

template <bool inverted> __global__ void take_roots(unsigned first, unsigned step, float *out) {
    unsigned i = blockIdx.x * THREADS + threadIdx.x;
    float root = sqrtf(__uint_as_float(first + i * step));
    out[i] = inverted ? 1 / root : root;
}

__device__ bool differ(float got, float want) {
    return isnan(want) ? !isnan(got) : __float_as_uint(got) != __float_as_uint(want);
}

__global__ void count_wrong(unsigned first, unsigned step, const float *roots, const float *inverses) {
    unsigned i = blockIdx.x * THREADS + threadIdx.x;
    float root = sqrt(__uint_as_float(first + i * step) * one);
    if (differ(roots[i], root) || differ(inverses[i], one / root)) atomicAdd(&wrong, 1);
}

// The halves of a warp may go different ways, so each float is tried in both.
static void sweep(unsigned first, unsigned step, float *roots, float *inverses) {
    for (int half = 0; half < 2; half++, first += 16 * step) {
        take_roots<false><<<COUNT / THREADS, THREADS>>>(first, step, roots);
        take_roots<true><<<COUNT / THREADS, THREADS>>>(first, step, inverses);
        count_wrong<<<COUNT / THREADS, THREADS>>>(first, step, roots, inverses);
    }
}

int main(int argc, char **argv) {
    float *roots, *inverses;
    cudaMalloc(&roots, COUNT * sizeof(float));
    cudaMalloc(&inverses, COUNT * sizeof(float));
    sweep(0x3f000000, 1, roots, inverses);
    sweep(0, 256, roots, inverses);
    for (unsigned top = 0; argc > 1 && top < 256; top++) sweep(top * COUNT, 1, roots, inverses);
    bool failed = cudaDeviceSynchronize() != cudaSuccess;
    printf("%d wrong\n", wrong);
    return failed || wrong;
}
