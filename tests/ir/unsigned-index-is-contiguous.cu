// The index may wrap inside the warp, but the active lanes are all on one side of that.
// IR: --cpu x86-64-v3 --block 128
// IR: --cpu x86-64-v4 --block 128
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK: load <32 x i32>
__global__ void shift(unsigned by, const int *in, int *out)
{
    if (threadIdx.x >= 3)
        out[threadIdx.x] = in[threadIdx.x + by];
}
