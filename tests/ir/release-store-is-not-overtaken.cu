// A sum is not held back, nor a store streamed, in a kernel that orders memory without a fence.
// IR: --block 256 --grid 1000
// NEVER: jit.simd.hold.sum
// CHECK: atomicrmw add
__global__ void publish(int *data, int *ready, int *count)
{
    data[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    __atomic_store_n(&ready[blockIdx.x * blockDim.x + threadIdx.x], 1, __ATOMIC_RELEASE);
    atomicAdd(count, 1);
}
