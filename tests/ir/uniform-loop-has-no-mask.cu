// The trip count is the same for every lane, so the loop stays a loop and its counter a scalar.
// IR: --cpu x86-64-v3 --block 64
// IR: --cpu x86-64-v4 --block 64
// NEVER: x i1>
// CHECK: load float
// CHECK: fadd <32 x float>
__global__ void add_all(int n, const float *terms, float *out)
{
    float sum = out[threadIdx.x];
    for (int k = 0; k < n; k++)
        sum += terms[k];
    out[threadIdx.x] = sum;
}
