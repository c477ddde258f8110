#include "project.h"

#include <cstdio>

int main()
{
    int *values;
    cudaMallocManaged(&values, 4 * sizeof(int));
    fill(values, 4);
    cudaError_t status = cudaDeviceSynchronize();
    std::printf("%d\n", total(values, 4));
    cudaFree(values);
    return status;
}
