// The partner's element is a contiguous load and a permute, whatever the stride.
// IR: --cpu x86-64-v3 --block 256
// IR: --cpu x86-64-v4 --block 256
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK: call <{{8|16}} x i32> @llvm.x86.{{.*}}perm
__global__ void exchange(int stride, const int *in, int *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i ^ stride];
}
