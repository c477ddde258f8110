// Lanes leave a loop of atomics at different turns, and must all be back for the vote after it.
#include <stdio.h>

__global__ void drain_then_vote(int *state, int step) {
    while (atomicAdd(&state[0], step) < 500) {
    }
    atomicAdd(&state[1], __ballot_sync(0xffffffffu, true) == 0xffffffffu);
}

int main(void) {
    int *state;
    cudaMallocManaged((void **)&state, 2 * sizeof *state);
    cudaMemset(state, 0, 2 * sizeof *state);
    drain_then_vote<<<1, 64>>>(state, 5);
    cudaDeviceSynchronize();
    printf("%d saw a whole warp\n", state[1]);
}
