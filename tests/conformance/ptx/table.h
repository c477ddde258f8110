// table.h: runs one-instruction cases on awkward inputs, and prints a hash of each case's results.
// A file defines CASES as a list of X(result's kind, inputs' kind, text), with inputs %1, %2, %3.
#include <stdio.h>
#include <string.h>

typedef unsigned long long u64;
typedef unsigned short type_h;
typedef unsigned type_r;
typedef u64 type_l;
typedef float type_f;
typedef double type_d;

enum { VALUES = 16, THREADS = VALUES * VALUES * VALUES };

__constant__ u64 integers[VALUES] = {
    0,
    1,
    7,
    16,
    31,
    32,
    33,
    64,
    0x10c,
    0x7fffffff,
    0x80000000,
    ~0ull,
    0x8000000000008000,
    0x0123456789abcdef,
    0xfedcba9876543210,
    0x7f80ff017f80ff01,
};
__constant__ double reals[VALUES] = {
    0.0,   -0.0,   1,        -1,    0.1,       2.5, -3.5, 0.3333333333333333,
    1e-40, -1e-10, 16777217, 300.7, -70000.25, 5e9, 3e38, -1e300,
};

#define INPUT_h(i) (type_h) integers[(i) % VALUES]
#define INPUT_r(i) (type_r) integers[(i) % VALUES]
#define INPUT_l(i) integers[(i) % VALUES]
#define INPUT_f(i) (float)reals[(i) % VALUES]
#define INPUT_d(i) reals[(i) % VALUES]

// Which NaN an operation gives is left open.
template <typename T> __device__ u64 bits_of(T value)
{
    u64 bits = 0;
    memcpy(&bits, &value, sizeof value);
    return value == value ? bits : 1;
}

__global__ void evaluate(u64 *hashes)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x, j = i / VALUES, k = j / VALUES;
#define X(out, in, text)                                                   \
    {                                                                      \
        type_##out result;                                                 \
        asm("{" text ";}"                                                  \
            : "=" #out(result)                                             \
            : #in(INPUT_##in(i)), #in(INPUT_##in(j)), #in(INPUT_##in(k))); \
        hashes[i] = bits_of(result);                                       \
        hashes += THREADS;                                                 \
    }
    CASES
#undef X
}

int main()
{
#define X(out, in, text) text,
    static const char *const texts[] = {CASES};
    const int count = sizeof texts / sizeof *texts;
    u64 *results;
    cudaMallocManaged(&results, count * THREADS * sizeof *results);
    evaluate<<<THREADS / 256, 256>>>(results);
    if (cudaDeviceSynchronize() != cudaSuccess)
        return 1;
    for (int row = 0; row < count; row++) {
        u64 hash = 0;
        for (int i = 0; i < THREADS; i++)
            hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15 + results[row * THREADS + i];
        printf("%016llx %s\n", hash, texts[row]);
    }
}
