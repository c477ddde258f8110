// Every lane polls a flag of its own, but one that another warp or an earlier block raises.
#include <stdio.h>

__global__ void hand_over(int *out) {
    __shared__ volatile int ready[32], value[32];
    int lane = threadIdx.x % 32;
    if (threadIdx.x < 32) ready[lane] = 0;
    __syncthreads();
    if (threadIdx.x >= 32) {
        value[lane] = lane * lane;
        __threadfence_block();
        ready[lane] = 1;
    } else {
        while (!ready[lane]) {
        }
        __threadfence_block();
        out[lane] = value[lane];
    }
}

__global__ void wait_for_earlier_blocks(int *ticket, volatile int *done, int *out) {
    __shared__ int me;
    if (threadIdx.x == 0) me = atomicAdd(ticket, 1);
    __syncthreads();
    if (threadIdx.x < me)
        while (!done[threadIdx.x]) {
        }
    int earlier = __syncthreads_count(threadIdx.x < me && done[threadIdx.x]);
    if (threadIdx.x == 0) {
        out[me] = earlier;
        done[me] = 1;
    }
}

__global__ void warps_take_turns(int *out) {
    __shared__ volatile int turn;
    int warp = threadIdx.x / 32;
    if (threadIdx.x == 0) turn = 3;
    __syncthreads();
    while (turn != warp) {
    }
    if (threadIdx.x % 32 == 0) *(volatile int *)out = *(volatile int *)out * 10 + warp;
    __threadfence();
    __syncwarp();
    if (threadIdx.x % 32 == 0) turn = warp - 1;
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *squares = zeros(32), *earlier = zeros(40), *order = zeros(1);
    hand_over<<<1, 64>>>(squares);
    wait_for_earlier_blocks<<<40, 64>>>(zeros(1), zeros(40), earlier);
    warps_take_turns<<<1, 128>>>(order);
    cudaDeviceSynchronize();
    printf("%d %d %d\n", squares[31], earlier[39], *order);
}
