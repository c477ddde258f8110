// A resized row takes neighbouring bytes, some twice, so a window of them is loaded and permuted.
// IR: --cpu x86-64-v4 --block 128 --grid 100
// CHECK: @llvm.masked.load.v128i8
// CHECK: @llvm.x86.avx512.vpermi2var.d.512
__global__ void resize(float scale, const unsigned char *in, unsigned char *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[(int)(i * scale)];
}
