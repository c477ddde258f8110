// With AVX-512 a warp of 32 is only two chains of arithmetic, too few to hide their latency.
// IR: --cpu x86-64-v4 --block 128 --grid 100
// CHECK: call <64 x float> @llvm.fma
__global__ void soften(float *x)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] = logf(1 + expf(x[i])) * expf(-x[i] * x[i]);
}
