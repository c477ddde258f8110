// Evaluates every expression of OPERATIONS(X) on all pairs of awkward values, and prints a hash of each one's results.
// An expression sees ints (i, j), unsigneds (u, v), long longs (l, m), floats (a, b, c) and doubles (x, y, z).
// With any argument, the program prints each result too.
#include <math.h>
#include <stdio.h>

enum { EDGES = 32, CASES = EDGES * EDGES };
typedef unsigned long long u64;

__constant__ unsigned word_edges[EDGES] = {
    0, 1, 2, 3, 7, 31, 32, 33, 0x7f, 0x80, 0xff, 2049, 0x7fff, 0x8000, 65519, 0xffff, 0x01000001, 0x01010001, 0x01000003,
    0x12345678, 0x7f7f7f7f, 0x7fff8000, 0x7fffffff, 0x80000000, 0x80000001, 0x80808080, 0x80ff7f01, 0xfedcba98,
    0xfeffffff, 0xffff0001, 0xfffffffe, 0xffffffff};
__constant__ float float_edges[EDGES] = {
    0.0f, -0.0f, 1, -1, 0.5f, -2.5f, 3, 0.1f, -0.7f, 1.00048828125f, 1.00390625f, 0x1.000002p0f, 0x1.fffffep-1f, 1e-9f,
    1000.3f, 65519, -65520, 0x1p23f, 0x1p31f, -3e9f, 0x1p63f, 1e20f, 0x1.fffffep127f, -0x1.8p127f, 0x1p-25f, -3e-5f,
    0x1p-126f, 0x1p-149f, -0x1.4p-140f, INFINITY, -INFINITY, NAN};
__constant__ double double_edges[EDGES] = {
    0.0, -0.0, 1, -1, 0.5, -2.5, 3, 0.1, -0.7, 0x1.0020000001p0, 0x1.000001p0, 0x1.0000000000001p0, 0x1.fffffffffffffp-1,
    1e-20, 1000.3, 2147483647.5, -2147483648.5, 0x1p52, 0x1p63, -1e19, 0x1.ffffffp127, 1e160, 0x1.fffffffffffffp1023,
    -0x1.8p1023, 0x1p-150, -3e-160, 0x1p-1022, 0x1p-1074, -0x1.4p-1060, INFINITY, -INFINITY, NAN};

// The sign and payload of a NaN are unspecified.
__device__ u64 bits(float value) { return value == value ? __float_as_uint(value) : ~0ull; }
__device__ u64 bits(double value) { return value == value ? __double_as_longlong(value) : ~0ull; }
template <typename T> __device__ u64 bits(T value) { return (u64)value; }

#define NAME(...) #__VA_ARGS__,
#define STORE(...) if (row++ == blockIdx.y) result = bits(__VA_ARGS__);

__global__ void evaluate(u64 *results) {
    int first = blockIdx.x, second = threadIdx.x, third = (first * 5 + second * 3) % EDGES, row = 0;
    u64 result = 0;
    unsigned u = word_edges[first], v = word_edges[second];
    int i = u, j = v;
    long long l = (u64)u << 32 | v, m = (u64)(long long)j << first;
    float a = float_edges[first], b = float_edges[second], c = third == 2 ? -a * b : float_edges[third];
    double x = double_edges[first], y = double_edges[second], z = third == 2 ? -x * y : double_edges[third];
    OPERATIONS(STORE)
    results[blockIdx.y * CASES + first * EDGES + second] = result;
}

int main(int argc, char **) {
    const char *names[] = {OPERATIONS(NAME)};
    enum { ROWS = sizeof names / sizeof names[0] };
    static u64 host[ROWS][CASES], *results;
    cudaMalloc(&results, sizeof host);
    evaluate<<<dim3(EDGES, ROWS), EDGES>>>(results);
    if (cudaMemcpy(host, results, sizeof host, cudaMemcpyDeviceToHost) != cudaSuccess) return 1;
    for (int row = 0; row < ROWS; row++) {
        u64 hash = 0;
        for (int k = 0; k < CASES; k++) {
            hash = (hash ^ hash >> 29 ^ host[row][k]) * 1099511628211ull;
            if (argc > 1) printf("%s @ %d %d = %llx\n", names[row], k / EDGES, k % EDGES, host[row][k]);
        }
        printf("%016llx %s\n", hash, names[row]);
    }
    return 0;
}
