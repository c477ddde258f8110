// Half the lanes take their inverse root from an estimate, unless one of them has an odd argument.
// IR: --cpu sapphirerapids --block 128 --grid 100 --stage vector
// CHECK: call <16 x float> @llvm.sqrt
// CHECK: llvm.x86.avx512.rsqrt14
// CHECK: odd.root
__global__ void invert_lengths(const float *squares, float *inverses)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    inverses[i] = rsqrtf(squares[i]);
}
