// The three fields of 32 points are one load, and one store.
// IR: --cpu x86-64-v3 --block 64 --stage vector
// IR: --cpu x86-64-v4 --block 64 --stage vector
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK-COUNT-1: load <96 x float>
// CHECK-NOT: load <
// CHECK: store <96 x float>
__global__ void spin(const float3 *in, float3 *out)
{
    float3 p = in[threadIdx.x];
    out[threadIdx.x] = make_float3(p.y + p.z, p.z + p.x, p.x + p.y);
}
