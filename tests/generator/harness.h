/* harness.h: the start of every generated program. It compiles as CUDA, and also as C, where a
 * launch is a loop over threads and the kernels that need more than that are left out. */
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef unsigned char u8;
typedef signed char i8;
typedef unsigned short u16;
typedef unsigned u32;
typedef long long i64;
typedef unsigned long long u64;
typedef struct Triple {
    u32 x, y, z;
} Triple;
typedef struct __attribute__((aligned(16))) Quad {
    u32 x, y, z, w;
} Quad;

enum { INPUT_SIZE = 1 << 16, OUTPUT_COUNT = 5, OUTPUT_BYTES = 1 << 20 };

#ifdef __CUDACC__
#define TO_INT(x) ((int)(x))
#define TO_UNSIGNED(x) ((u32)(x))
#define LAUNCH(kernel, shared, ...) kernel<<<grid, block, shared>>>(__VA_ARGS__)
#else
#define __global__ static
#define __device__
#define __noinline__
#define __fmul_rn(a, b) ((a) * (b))
#define __dmul_rn(a, b) ((a) * (b))
#define __popc __builtin_popcount
#define cudaMallocManaged(pointer, size) (*(pointer) = aligned_alloc(256, size))
#define cudaDeviceSynchronize() 0
#define ATOMIC(name, value)           \
    static u32 name(u32 *cell, u32 b) \
    {                                 \
        u32 a = *cell;                \
        *cell = value;                \
        return a;                     \
    }
ATOMIC(atomicAdd, a + b)
ATOMIC(atomicSub, a - b)
ATOMIC(atomicMin, a < b ? a : b)
ATOMIC(atomicMax, a > b ? a : b)
ATOMIC(atomicAnd, a &b)
ATOMIC(atomicOr, a | b)
ATOMIC(atomicXor, a ^ b)

static u32 atomicCAS(u32 *cell, u32 expected, u32 value)
{
    u32 old = *cell;
    *cell = old == expected ? value : old;
    return old;
}

static int TO_INT(double x)
{
    return x != x ? 0 : (int)fmin(fmax(x, -2147483648.0), 2147483647.0);
}

static u32 TO_UNSIGNED(double x)
{
    return x != x ? 0 : (u32)fmin(fmax(x, 0), 4294967295.0);
}

typedef struct dim3 {
    u32 x, y, z;
} dim3;
static dim3 threadIdx, blockIdx, blockDim, gridDim;

static bool advance(dim3 *index, dim3 size)
{
    return (index->x = (index->x + 1) % size.x) || (index->y = (index->y + 1) % size.y) ||
           (index->z = (index->z + 1) % size.z);
}

#define LAUNCH(kernel, shared, ...)       \
    do {                                  \
        gridDim = grid, blockDim = block; \
        kernel(__VA_ARGS__);              \
    } while (advance(&threadIdx, block) || advance(&blockIdx, grid))
#endif

/* The sign and payload of a NaN depend on the order of operands, and the sign of a zero on how
 * fmin breaks a tie. Neither is defined, so neither may reach a result. */
#define TIDY(x) ((x) != (x) ? 7 : (x) == 0 ? 0 : (x))

static __device__ u32 float_bits(float x)
{
    union {
        float real;
        u32 bits;
    } both = {TIDY(x)};
    return both.bits;
}

static __device__ u64 double_bits(double x)
{
    union {
        double real;
        u64 bits;
    } both = {TIDY(x)};
    return both.bits;
}

static u32 *words;
static float *floats;
static double *doubles;
static void *outputs[OUTPUT_COUNT];

static void make_inputs(void)
{
#ifdef LARGE_ALLOCATION /* takes away the SIMD engine's grounds for trusting 32-bit indices */
    void *large;
    cudaMalloc(&large, (size_t)3 << 30);
#endif
    cudaMallocManaged((void **)&words, INPUT_SIZE * sizeof(Quad));
    cudaMallocManaged((void **)&floats, INPUT_SIZE * sizeof(float));
    cudaMallocManaged((void **)&doubles, INPUT_SIZE * sizeof(double));
    for (int i = 0; i < OUTPUT_COUNT; i++)
        cudaMallocManaged(&outputs[i], OUTPUT_BYTES);
    u32 state = 1;
    for (int i = 0; i < 4 * INPUT_SIZE; i++) {
        state = state * 1664525 + 1013904223;
        words[i] = (state ^ state >> 15) >> (state >> 29) * (state >> 28 & 1) * 4;
    }
    for (int i = 0; i < INPUT_SIZE; i++) {
        floats[i] = (float)((int)(words[i] % 20001) - 10000) / 97;
        doubles[i] = (double)((int)(words[i + 1] % 20001) - 10000) / 89;
    }
}

static void clear_outputs(int bytes)
{
    for (int i = 0; i < OUTPUT_COUNT; i++)
        memset(outputs[i], 0x11, bytes);
}

static void print_outputs(const char *kernel, int bytes)
{
    printf("%s: status %d", kernel, (int)cudaDeviceSynchronize());
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        u64 hash = 0;
        for (int j = 0; j < bytes / 8; j++)
            hash = (hash ^ hash >> 29 ^ ((u64 *)outputs[i])[j]) * 0x9e3779b97f4a7c15ULL;
        printf(" %016llx", hash);
    }
    printf("\n");
    fflush(stdout);
}
