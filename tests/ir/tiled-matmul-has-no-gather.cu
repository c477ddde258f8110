// A warp of a 16x16 block is two rows, whose distance is known only at run time.
// IR: --cpu x86-64-v3 --block 16,16
// IR: --cpu x86-64-v4 --block 16,16
// IR: --cpu x86-64-v3 --block 16,16 --optimize quick
// IR: --cpu x86-64-v4 --block 16,16 --optimize quick
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK: load <16 x float>
// CHECK: call <32 x float> @llvm.fma
__global__ void matmul(int n, const float *a, const float *b, float *c)
{
    __shared__ float tile_a[16][16], tile_b[16][16];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * 16 + tx, row = blockIdx.y * 16 + ty;
    float sum = 0;
    for (int base = 0; base < n; base += 16) {
        tile_a[ty][tx] = row < n && base + tx < n ? a[row * n + base + tx] : 0;
        tile_b[ty][tx] = col < n && base + ty < n ? b[(base + ty) * n + col] : 0;
        __syncthreads();
        for (int k = 0; k < 16; k++)
            sum += tile_a[ty][k] * tile_b[k][tx];
        __syncthreads();
    }
    if (row < n && col < n)
        c[row * n + col] = sum;
}
