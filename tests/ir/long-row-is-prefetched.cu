// This CPU does not fetch far enough ahead by itself to keep a light kernel busy.
// IR: --cpu cascadelake --block 32,8 --grid 128,512
// CHECK: llvm.prefetch
__global__ void smooth(int n, const float *in, float *out)
{
    int i = (blockIdx.y * blockDim.y + threadIdx.y) * n + blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i] + in[i + n];
}
