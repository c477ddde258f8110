// A warp waits for a later one with each kind of read, at an address that it works out anew.
#include <stdio.h>

enum Read { SWAP, EXCHANGE, ADD_NOTHING, OR_NOTHING, MAXIMUM, FENCED };

template <int read> __device__ bool is_raised(int *flags, int which) {
    switch (read) {
    case SWAP: return atomicCAS(&flags[which], 1, 0) == 1;
    case EXCHANGE: return atomicExch(&flags[which], 0) == 1;
    case ADD_NOTHING: return atomicAdd(&flags[which], 0) == 1;
    case OR_NOTHING: return atomicOr(&flags[which], 0) == 1;
    case MAXIMUM: return atomicMax(&flags[which], 0) == 1;
    default: __threadfence(); return flags[which] == 1;
    }
}

template <int read> __global__ void count_down(int *flags, volatile int *order) {
    int warp = threadIdx.x / 32;
    if (threadIdx.x % 32 != 0) return;
    if (warp < 3)
        while (!is_raised<read>(flags, warp + 1)) {
        }
    *order = *order * 10 + warp;
    __threadfence();
    atomicExch(&flags[warp], 1);
}

template <int read> void run(void) {
    int *state;
    cudaMallocManaged((void **)&state, 5 * sizeof *state);
    cudaMemset(state, 0, 5 * sizeof *state);
    count_down<read><<<1, 128>>>(state, state + 4);
    cudaDeviceSynchronize();
    printf("%d\n", state[4]);
}

int main(void) {
    run<SWAP>();
    run<EXCHANGE>();
    run<ADD_NOTHING>();
    run<OR_NOTHING>();
    run<MAXIMUM>();
    run<FENCED>();
}
