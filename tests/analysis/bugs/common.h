// What the programs here share. Each line that must be reported ends in `// FINDING: kind`, and a
// race's other line in `// OTHER`. Nothing else may be reported.
#include <stdio.h>
#include <stdlib.h>

static void *buffers[64];
static int buffer_count;

static int *zeros(int count)
{
    cudaMalloc(&buffers[buffer_count], count * sizeof(int));
    cudaMemset(buffers[buffer_count], 0, count * sizeof(int));
    return (int *)buffers[buffer_count++];
}

static int finish(void)
{
    while (buffer_count)
        cudaFree(buffers[--buffer_count]);
    return cudaDeviceSynchronize() != cudaSuccess;
}
