// The loop would be three gathers at half occupancy, so it is scalar code, for one lane at a time.
// IR: --cpu x86-64-v3 --block 128
// IR: --cpu x86-64-v4 --block 128
// NEVER: masked.gather
// CHECK: each.thread
// CHECK: call float @llvm.fma.f32
__global__ void spmv(const int *starts, const int *columns, const float *values, const float *x,
                     float *y)
{
    int row = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = 0;
    for (int k = starts[row]; k < starts[row + 1]; k++)
        sum += values[k] * x[columns[k]];
    y[row] = sum;
}
