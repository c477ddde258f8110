// Shared atomics need no lock, and the warp's lanes make one update of the total.
// IR: --cpu x86-64-v3 --block 32 --stage vector
// IR: --cpu x86-64-v4 --block 32 --stage vector
// NEVER: atomicrmw
// CHECK: @llvm.vector.reduce.add
// CHECK-NEXT: atomicrmw add
__global__ void count(const int *keys, int *total)
{
    __shared__ int counts[32];
    counts[threadIdx.x] = 0;
    __syncthreads();
    atomicAdd(&counts[keys[threadIdx.x]], 1);
    __syncthreads();
    atomicAdd(total, counts[threadIdx.x]);
}
