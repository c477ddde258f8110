// Away from the edges the clamp does nothing. Two lanes show that, and then the load is contiguous.
// IR: --cpu x86-64-v3 --block 128 --stage vector
// IR: --cpu x86-64-v4 --block 128 --stage vector
// CHECK: call i32 @llvm.smax.i32
// CHECK-NOT: <32 x
// CHECK: load <32 x float>
// CHECK: @llvm.masked.gather
__global__ void shift(int n, int by, const float *in, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[min(max(i + by, 0), n - 1)];
}
