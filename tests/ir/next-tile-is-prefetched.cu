// While a block works on its tile, memory fetches the next block's, 4096 bytes further on.
// IR: --cpu x86-64-v3 --block 1024 --grid 1000
// IR: --cpu x86-64-v4 --block 1024 --grid 1000
// CHECK: [[AHEAD:%.*]] = getelementptr i8, ptr {{.*}}, i64 4096
// CHECK-NEXT: @llvm.prefetch.p0(ptr {{.*}}[[AHEAD]],
__global__ void reverse(float *x)
{
    __shared__ float tile[1024];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = x[i];
    __syncthreads();
    x[i] = tile[1023 - threadIdx.x];
}
