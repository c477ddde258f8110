// LLVM loses a move that clears lanes if it spills the result: eight bytes would become sixteen.
// IR: --cpu x86-64-v4 --block 8,4 --stage asm
// NEVER: {{kmov[bw].%k[0-7], %k}}
// CHECK: vmovdqu8
__global__ void mark(int pitch, const int *keys, unsigned char *marks)
{
    int i = threadIdx.y * pitch + threadIdx.x;
    if (keys[threadIdx.y * 8 + threadIdx.x] == 0)
        marks[i] += 1;
}
