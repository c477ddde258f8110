// A warp that spins lets the others run, and stays vectorized.
// IR: --block 64 --engine simd
// CHECK-DAG: call void @jit.simd.suspend
// CHECK-DAG: store <32 x i32>
__global__ void await(volatile int *flag, int *out)
{
    while (!*flag) {
    }
    out[threadIdx.x] = 1;
}
