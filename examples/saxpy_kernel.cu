// A kernel without a program, for `jitcu launch`:
//   jitcu launch saxpy_kernel.cu --grid 4 --block 256 2.5 x.npy inout:y.npy 1000
__global__ void saxpy(float a, const float *x, float *y, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] = a * x[i] + y[i];
}
