// Lanes that are in the other arm, have returned or do not exist would each change these votes.
#include <stdio.h>

__global__ void vote(int *out) {
    int t = threadIdx.x, *mine = out + 4 * (t / 32);
    unsigned present = t < 32 ? 0xffffffffu : 0xffu;
    unsigned even = __ballot_sync(present, t % 2 == 0);
    if (t % 2 == 0) {
        int all = __all_sync(even, t % 2 == 0), any = __any_sync(even, t % 2 == 1);
        unsigned ballot = __ballot_sync(even, t % 4 != 0);
        if (t % 32 == 0) mine[0] = all != 0, mine[1] = any != 0, mine[2] = ballot;
    }
    if (t % 32 >= 5) return;
    unsigned left = __ballot_sync(0xffffffffu, 1);
    if (t % 32 == 0) mine[3] = left;
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *out = zeros(8);
    vote<<<1, 40>>>(out);
    cudaDeviceSynchronize();
    for (int *warp = out; warp < out + 8; warp += 4)
        printf("all %d any %d ballot %08x left %08x\n", warp[0], warp[1], warp[2], warp[3]);
}
