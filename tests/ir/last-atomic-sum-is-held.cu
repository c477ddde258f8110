// Nothing can notice when the last addition lands, so the worker adds it up. The first one, which
// the load might see, is made at once.
// IR: --block 256 --grid 1000
// CHECK: atomicrmw add
// CHECK: call void @jit.simd.hold.sum
// CHECK-NOT: atomicrmw
__global__ void count(int *visits, const unsigned char *bytes, int *bins)
{
    atomicAdd(visits, 1);
    atomicAdd(&bins[bytes[blockIdx.x * blockDim.x + threadIdx.x]], 1);
}
