// With a uniform index, the lanes' copies of one element are neighbours.
// IR: --cpu x86-64-v3 --block 64
// IR: --cpu x86-64-v4 --block 64
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK: store <32 x i32>
__global__ void reverse(int n, int *data)
{
    int copy[100];
    for (int k = 0; k < n; k++)
        copy[k] = data[k * 64 + threadIdx.x];
    for (int k = 0; k < n; k++)
        data[k * 64 + threadIdx.x] = copy[n - 1 - k];
}
