// Neighbouring lanes use neighbouring floats. The bounds check costs a mask only in the last warp.
// IR: --cpu x86-64-v3 --block 256
// IR: --cpu x86-64-v4 --block 256
// NEVER: masked.gather
// NEVER: masked.scatter
// NEVER: each.lane
// CHECK-DAG: load <32 x float>
// CHECK-DAG: call <32 x float> @llvm.fma
// CHECK-DAG: store <32 x float>
// CHECK-DAG: call <32 x float> @llvm.masked.load
// CHECK-DAG: call void @llvm.masked.store
__global__ void saxpy(int n, float a, const float *x, float *y)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}
