// Compares the float functions that are our own polynomials with the double ones, inside a kernel, which is quick enough
// to try every float. An argument gives the step between bit patterns: 1 for all of them.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define FUNCTIONS(X)                                                                                             \
    X(exp, 2) X(exp2, 2) X(exp10, 2) X(log, 1) X(log2, 1) X(log10, 2) X(sin, 2) X(cos, 2) X(atan, 2) X(tanh, 2)  \
    X(erf, 2) X(erfc, 4) X(normcdf, 5) X(rsqrt, 2)

enum { BLOCKS = 64, THREADS = 256 };

// Floats in order, so that a difference counts ulps.
__device__ long long ordinal(float x) { return copysignf(1, x) < 0 ? -__float_as_int(-x) : __float_as_int(x); }

__device__ int distance(float got, float want) {
    return isnan(got) && isnan(want) ? 0 : min(llabs(ordinal(got) - ordinal(want)), 1000LL);
}

#define KERNEL(name, bound)                                                                                      \
    __global__ void sweep_##name(int *worst, long long step) {                                                   \
        int mine = 0;                                                                                            \
        for (long long i = (blockIdx.x * THREADS + threadIdx.x) * step; i >> 32 == 0; i += BLOCKS * THREADS * step) { \
            float x = __uint_as_float(i);                                                                        \
            mine = max(mine, distance(name##f(x), name((double)x)));                                             \
        }                                                                                                        \
        atomicMax(worst, mine);                                                                                  \
    }
#define CHECK(name, bound)                                            \
    *worst = 0;                                                       \
    sweep_##name<<<BLOCKS, THREADS>>>(worst, step);                   \
    failures += cudaDeviceSynchronize() != cudaSuccess || *worst > bound; \
    printf(#name "f: %d ulp, bound %d\n", *worst, bound);

FUNCTIONS(KERNEL)

int main(int argc, char **argv) {
    int *worst, failures = 0, step = argc > 1 ? atoi(argv[1]) : 4099;
    cudaMallocManaged(&worst, sizeof *worst);
    FUNCTIONS(CHECK)
    return failures != 0;
}
