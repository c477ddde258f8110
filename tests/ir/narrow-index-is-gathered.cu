// A byte wraps every 256 threads, and both sides of that are in the table.
// IR: --cpu x86-64-v3 --block 128 --stage optimized --remarks
// IR: --cpu x86-64-v4 --block 128 --stage optimized --remarks
// CHECK-DAG: load is gathered: its address depends on
// CHECK-DAG: @llvm.masked.gather
__global__ void rotate(int by, const int *table, int *out)
{
    out[threadIdx.x] = table[(unsigned char)(threadIdx.x + by)];
}
