// Every thread meets the same barriers, so no scheduler is needed. Whole warps pass or fail the
// guard, and the others do not run.
// IR: --cpu x86-64-v3 --block 256
// IR: --cpu x86-64-v4 --block 256
// NEVER: jit.simd.suspend
// NEVER: x i1>
// CHECK: store <32 x float>
__global__ void fold(float *data)
{
    __shared__ float sums[256];
    sums[threadIdx.x] = data[threadIdx.x];
    for (int half = 128; half >= 32; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    __syncthreads();
    data[threadIdx.x] = sums[threadIdx.x % 32];
}
