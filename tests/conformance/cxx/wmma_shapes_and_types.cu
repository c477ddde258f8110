// wmma in each shape and element type, on small whole numbers that every order of summation adds alike.
#include <cuda_bf16.h>
#include <mma.h>
#include <cstdio>

using namespace nvcuda;
constexpr int kStride = 32, kCells = kStride * kStride;

template <int M, int N, int K, typename Element, typename Stored, typename Sum>
__global__ void multiply(Sum *d, const Stored *a, const Stored *b) {
    wmma::fragment<wmma::matrix_a, M, N, K, Element, wmma::col_major> left;
    wmma::fragment<wmma::matrix_b, M, N, K, Element, wmma::row_major> right;
    wmma::fragment<wmma::accumulator, M, N, K, Sum> sum;
    wmma::load_matrix_sync(left, a, kStride);
    wmma::load_matrix_sync(right, b, kStride);
    wmma::fill_fragment(sum, Sum(3));
    wmma::mma_sync(sum, left, right, sum);
    wmma::store_matrix_sync(d, sum, kStride, wmma::mem_row_major);
}

template <int M, int N, int K, typename Element, typename Sum, typename Stored = Element> void report(const char *name) {
    Stored *a, *b;
    Sum *d;
    cudaMallocManaged(&a, kCells * sizeof *a);
    cudaMallocManaged(&b, kCells * sizeof *b);
    cudaMallocManaged(&d, kCells * sizeof *d);
    for (int i = 0; i < kCells; ++i) a[i] = Stored(i * 7 % 13 - 6), b[i] = Stored(i * 5 % 11 - 4), d[i] = Sum(0);
    multiply<M, N, K, Element><<<1, 32>>>(d, a, b);
    cudaDeviceSynchronize();
    unsigned hash = 0;
    for (int i = 0; i < kCells; ++i) hash = hash * 131 + int(float(d[i]));
    std::printf("%s %dx%dx%d: %g hash %08x\n", name, M, N, K, double(float(d[kStride + 2])), hash);
}

int main() {
    report<32, 8, 16, half, half>("half");
    report<8, 32, 16, __nv_bfloat16, float>("bfloat16");
    report<16, 16, 16, signed char, int>("int8");
    report<16, 16, 8, wmma::precision::tf32, float, float>("tf32");
    report<8, 8, 4, double, double>("double");
}
