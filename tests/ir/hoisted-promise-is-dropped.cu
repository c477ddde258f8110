// LLVM hoists `id + 1` out of its branch as `or disjoint`, which is true only of the even lanes.
// The first lane stands for all of them, and it may be odd.
// IR: --cpu x86-64-v3 --block 33,2 --grid 1 --stage vector
// NEVER: or disjoint
// CHECK: fdiv <32 x double>
__global__ void add_up(int turns, const unsigned *dividends, unsigned *sums)
{
    unsigned id = threadIdx.y * blockDim.x + threadIdx.x, sum = 0;
    for (int turn = 0; turn < turns; turn++)
        if (id % 2 == 0)
            sum += dividends[turn] % (id + 1);
    sums[id] = sum;
}
