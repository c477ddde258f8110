// The pointer starts from an index that may wrap, so only its distance goes round the loop.
// IR: --cpu x86-64-v3 --block 64
// IR: --cpu x86-64-v4 --block 64
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK: load <32 x float>
__global__ void column_sum(int first, int rows, size_t pitch, const float *in, float *out)
{
    const float *p = in + (first + threadIdx.x);
    float sum = 0;
    for (int row = 0; row < rows; row++, p += pitch)
        sum += *p;
    out[threadIdx.x] = sum;
}
