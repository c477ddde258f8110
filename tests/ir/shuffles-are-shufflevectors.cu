// Once the loop is unrolled, every source lane is a constant.
// IR: --cpu x86-64-v3 --block 64
// IR: --cpu x86-64-v4 --block 64
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// NEVER: llvm.x86
// CHECK: shufflevector <32 x i32>
__global__ void sum(int *data)
{
    int value = data[threadIdx.x];
    for (int offset = 16; offset > 0; offset /= 2)
        value += __shfl_xor_sync(0xffffffff, value, offset);
    data[threadIdx.x] = value;
}
