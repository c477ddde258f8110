// More ways for a lane to wait on its own warp than a plain spin lock. Each hangs in lockstep.
// ENGINE: scalar
#include <stdio.h>

__global__ void ticket_lock(int *next, volatile int *serving, volatile int *total) {
    int ticket = atomicAdd(next, 1);
    while (*serving != ticket) {
    }
    *total = *total + 2;
    __threadfence();
    *serving = ticket + 1;
}

__global__ void test_then_set(int *mutex, volatile int *total) {
    while (*(volatile int *)mutex || atomicExch(mutex, 1)) {
    }
    *total = *total + 3;
    __threadfence();
    *(volatile int *)mutex = 0;
}

__global__ void chain_downwards(volatile int *sums) {
    int t = threadIdx.x;
    if (t < 63)
        while (sums[t + 1] == 0) {
        }
    sums[t] = sums[t + 1] + t + 1;
}

__global__ void wait_for_last_lane(volatile int *flag, int *total) {
    if (threadIdx.x != 31) {
        while (*flag == 0) {
        }
        atomicAdd(total, *flag);
    } else {
        *flag = 5;
    }
}

__global__ void semaphore(int *free_places, int *total) {
    while (atomicSub(free_places, 1) <= 0) atomicAdd(free_places, 1);
    atomicAdd(total, 1);
    atomicAdd(free_places, 1);
}

__global__ void halves_meet(int *total) {
    int lane = threadIdx.x, other = 0;
    if (lane < 16) other = __shfl_xor_sync(0xffffffffu, lane, 16);
    total[1 + lane] = other;
    if (lane >= 16) other = __shfl_xor_sync(0xffffffffu, 2 * lane, 16);
    atomicAdd(total, other);
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *totals = zeros(5 + 32), *sums = zeros(65), *free_places = zeros(1);
    *free_places = 30;
    ticket_lock<<<2, 40>>>(zeros(1), zeros(1), totals);
    test_then_set<<<2, 40>>>(zeros(1), totals + 1);
    chain_downwards<<<1, 64>>>(sums);
    wait_for_last_lane<<<1, 32>>>(zeros(1), totals + 2);
    semaphore<<<1, 32>>>(free_places, totals + 3);
    halves_meet<<<1, 32>>>(totals + 4);
    cudaDeviceSynchronize();
    printf("%d %d %d %d %d %d\n", totals[0], totals[1], sums[0], totals[2], totals[3], totals[4]);
}
