// Blocks of one thread share nothing, so a warp takes 32 of them.
// IR: --cpu x86-64-v3 --block 1 --grid 100000
// IR: --cpu x86-64-v4 --block 1 --grid 100000
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK: load <32 x float>
__global__ void twice(float *x)
{
    x[blockIdx.x] *= 2;
}
