// Without mask registers, a divergent loop must not unpack its mask from bytes for every blend.
// IR: --cpu x86-64-v3 --block 64 --stage asm
// NEVER: vpmovzx
// CHECK: vblendvps
__global__ void halve_until_small(float *x)
{
    float value = x[threadIdx.x];
    while (value > 1)
        value *= 0.5f;
    x[threadIdx.x] = value;
}
