#include <stdio.h>

__global__ void report()
{
#ifdef __CUDA_ARCH__
    printf("%d\n", __CUDA_ARCH__);
#endif
}

int main()
{
    report<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
