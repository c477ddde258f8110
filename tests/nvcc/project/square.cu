#include "project.h"

__device__ int offset = OFFSET;

__device__ int square(int x)
{
    return x * x;
}
