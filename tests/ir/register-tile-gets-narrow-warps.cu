// Sixteen accumulators are chains enough, and at 32 lanes they would not fit in the registers.
// IR: --cpu x86-64-v4 --block 256 --grid 100
// NEVER: <32 x float>
// CHECK: call <16 x float> @llvm.fma
__global__ void powers(int n, const float *weights, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = out[i], sums[16] = {0};
    for (int k = 0; k < n; k++)
        for (int j = 0; j < 16; j++)
            sums[j] += x * weights[k * 16 + j];
    for (int j = 0; j < 16; j++)
        out[j * 25600 + i] = sums[j];
}
