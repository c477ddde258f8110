// One chain of multiply-adds would leave the CPU waiting, so twice the lanes run side by side.
// IR: --cpu x86-64-v3 --block 256 --grid 100
// IR: --cpu x86-64-v4 --block 256 --grid 100
// CHECK: call <64 x float> @llvm.fma
__global__ void horner(int degree, const float *coefficients, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = out[i];
    for (int k = 0; k < degree; k++)
        sum = sum * 0.5f + coefficients[k];
    out[i] = sum;
}
