// Idle lanes' addresses fall into the margin of shared memory, so they may load and store as well.
// IR: --cpu x86-64-v3 --block 32 --grid 100
// IR: --cpu x86-64-v4 --block 32 --grid 100
// NEVER: masked.gather
// NEVER: masked.scatter
// CHECK: insertelement <32 x i32>
__global__ void wavefront(int steps, int *out)
{
    __shared__ int cells[64][33];
    int x = threadIdx.x;
    for (int step = 0; step < steps; step++) {
        if (x < step)
            cells[step - x][x + 1] = cells[step - x][x] + step;
        __syncthreads();
    }
    out[x] = cells[1][x];
}
