// LLVM hoists `id + 1` out of its branch as `or disjoint`, which is true only of the even lanes.
#include <stdio.h>

__host__ __device__ unsigned total(unsigned id, int turns, const unsigned *divisors) {
    unsigned sum = 0;
    for (int turn = 0; turn < turns; turn++)
        if (id % 2 == 0) sum += divisors[turn] % (id + 1);
    return sum;
}

__global__ void add_up(unsigned first, int turns, const unsigned *divisors, unsigned *sums) {
    sums[threadIdx.x] = total(first + blockIdx.x + threadIdx.x, turns, divisors);
}

int main(void) {
    unsigned *divisors, *sums, right = 0;
    cudaMallocManaged(&divisors, 100 * sizeof *divisors);
    cudaMallocManaged(&sums, 64 * sizeof *sums);
    for (int i = 0; i < 100; i++) divisors[i] = 1000 + i * i;
    for (unsigned first = 0; first < 4; first++) {
        add_up<<<1, 64>>>(first, 97 + first, divisors, sums);
        cudaDeviceSynchronize();
        for (unsigned t = 0; t < 64; t++) right += sums[t] == total(first + t, 97 + first, divisors);
    }
    printf("%u right\n", right);
}
