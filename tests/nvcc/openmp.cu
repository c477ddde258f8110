// Host threads of OpenMP each launch a kernel.
#include <omp.h>
#include <stdio.h>

__global__ void mark(int *slot, int value)
{
    *slot = value;
}

int main()
{
    int *slots;
    cudaMallocManaged(&slots, 3 * sizeof *slots);
#pragma omp parallel num_threads(3)
    mark<<<1, 1>>>(slots + omp_get_thread_num(), 10 * omp_get_num_threads() + omp_get_thread_num());
    cudaDeviceSynchronize();
    printf("%d %d %d\n", slots[0], slots[1], slots[2]);
}
