// Integer division and remainder by zero, and of the lowest value by -1, in each width: a GPU does not trap.
#include <stdio.h>

enum { N = 8 };

template <typename T> __global__ void divide(T *out, const long long *in) {
    T a = (T)in[2 * threadIdx.x], b = (T)in[2 * threadIdx.x + 1], c = (T)in[2 * N + threadIdx.x % 2];
    out[threadIdx.x] = a / b;
    out[N + threadIdx.x] = a % c;
}

template <typename T> void report(const char *name) {
    long long lowest = (long long)(1ull << (8 * sizeof(T) - 1)), *in;
    long long inputs[2 * N + 2] = {0, 0, lowest, -1, 1, 0, 7, -1, -7, 0, -1, 0, lowest, 0, 0x123456789all, 0, 0, -1};
    T host[2 * N], *out;
    cudaMalloc(&in, sizeof inputs);
    cudaMalloc(&out, sizeof host);
    cudaMemcpy(in, inputs, sizeof inputs, cudaMemcpyHostToDevice);
    divide<T><<<1, N>>>(out, in);
    cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
    for (int k = 0; k < 2 * N; k++) {
        if (k % N == 0) printf("%s %c", name, k ? '%' : '/');
        printf(" %llx%s", (unsigned long long)host[k] & (~0ull >> (64 - 8 * sizeof(T))), k % N == N - 1 ? "\n" : "");
    }
}

int main(void) {
    report<signed char>("i8");
    report<unsigned char>("u8");
    report<short>("i16");
    report<unsigned short>("u16");
    report<int>("i32");
    report<unsigned>("u32");
    report<long long>("i64");
    report<unsigned long long>("u64");
    return 0;
}
