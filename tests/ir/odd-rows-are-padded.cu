// This kernel cannot tell lanes apart, so each row of 10 gets 16 lanes and stays contiguous.
// IR: --cpu x86-64-v3 --block 10,10
// IR: --cpu x86-64-v4 --block 10,10
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK: @llvm.masked.load.v16f32
__global__ void copy(int pitch, const float *in, float *out)
{
    int i = (blockIdx.y * 10 + threadIdx.y) * pitch + blockIdx.x * 10 + threadIdx.x;
    out[i] = in[i];
}
