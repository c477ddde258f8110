// However far apart the lanes are, each one's four floats are a single load.
// IR: --cpu x86-64-v3 --block 64 --stage vector
// IR: --cpu x86-64-v4 --block 64 --stage vector
// NEVER: masked.gather
// NEVER: load float
// CHECK-COUNT-32: load <4 x float>
__global__ void sum_first_four(const float4 *rows, float *out)
{
    float4 v = rows[threadIdx.x * 50];
    out[threadIdx.x] = v.x + v.y + v.z + v.w;
}
