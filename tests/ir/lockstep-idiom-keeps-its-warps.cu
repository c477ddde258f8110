// The lanes may be passing values through shared memory without a barrier, so although the loop has
// more live values than fit in registers, its warps stay as a GPU has them.
// IR: --cpu x86-64-v3 --block 64 --grid 100
// CHECK: store <32 x float>
__global__ void relay(int n, float4 *data)
{
    __shared__ float cells[65];
    float4 v = data[threadIdx.x];
    for (int i = 0; i < n; i++) {
        cells[threadIdx.x] = v.x;
        v = make_float4(v.y, v.z, v.w, cells[threadIdx.x + 1]);
    }
    data[threadIdx.x] = v;
}
