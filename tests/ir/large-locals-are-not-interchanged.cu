// Thousands of threads would each need their table at once.
// IR: --block 256 --grid 1024
// NEVER: few.turns
// CHECK: each.warp
__global__ void look_up(const int *keys, int *sums, int n)
{
    int table[16384], thread = blockIdx.x * blockDim.x + threadIdx.x, sum = 0;
    for (int i = 0; i < 16384; i++)
        table[i] = i * thread;
    for (int i = thread; i < n; i += gridDim.x * blockDim.x)
        sum += table[keys[i]];
    sums[thread] = sum;
}
