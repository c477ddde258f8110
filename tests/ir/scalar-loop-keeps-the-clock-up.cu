// This CPU slows down for registers of 512 bits, which a kernel that is mostly scalar can do without.
// IR: --cpu cascadelake --block 128 --stage asm
// NEVER: zmm
// CHECK: ymm
__global__ void sum_lists(const int *starts, const int *items, const int *weights, int *sums)
{
    int list = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    for (int k = starts[list]; k < starts[list + 1]; k++)
        sum += weights[items[k]];
    sums[list] = sum;
}

__global__ void count_bytes(int n, const unsigned char *bytes, int *counts)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x)
        atomicAdd(&counts[bytes[i]], 1);
}
