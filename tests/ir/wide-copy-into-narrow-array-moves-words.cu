// clang gives this store the alignment of a short, but the copy must not be cut into shorts.
// IR: --frontend clang --cpu x86-64-v3 --block 32
// NEVER: i16,
// CHECK: store <{{[0-9]+}} x i{{32|64}}>
__global__ void stage(int4 *data)
{
    __shared__ __align__(16) short tile[2][256];
    *((int4 *)&tile[1][0] + threadIdx.x) = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x].x = ((int *)tile[1])[threadIdx.x];
}
