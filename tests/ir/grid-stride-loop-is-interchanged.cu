// Knowing the grid, the warps take turns, and so each keeps its lanes between them.
// IR: --cpu x86-64-v3 --block 256 --grid 1024
// IR: --cpu x86-64-v4 --block 256 --grid 1024
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK: %alive = alloca
__global__ void scale(int n, float *x)
{
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        x[i] *= 2;
}
