#include "project.h"

__global__ void squares(int *values)
{
    values[threadIdx.x] = square(threadIdx.x) + offset;
}

void fill(int *values, int count)
{
    squares<<<1, count>>>(values);
}
