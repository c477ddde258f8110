// Correct ways to order threads that look like races, divergent barriers or wrong masks.
#include "common.h"

#define FULL 0xffffffffu

__global__ void last_block_sums(int *partial, int *done)
{
    __shared__ bool is_last;
    partial[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0)
        is_last = atomicAdd(done, 1) == gridDim.x - 1;
    __syncthreads();
    for (int block = 1; is_last && block < gridDim.x; block++)
        partial[threadIdx.x] += partial[block * blockDim.x + (threadIdx.x ^ 33)];
}

__global__ void leader_fences_for_its_block(int *partial, int *done)
{
    partial[blockIdx.x * blockDim.x + threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        if (atomicAdd(done, 1) == gridDim.x - 1)
            for (int i = 1; i < gridDim.x * blockDim.x; i++)
                partial[0] += partial[i];
    }
}

__global__ void lock_for_each_bin(int *locks, int *bins)
{
    if (threadIdx.x % 32)
        return;
    for (int round = 0; round < 20; round++) {
        int bin = (blockIdx.x + round) % 12;
        while (atomicCAS(&locks[bin], 0, 1) != 0) {
        }
        __threadfence();
        bins[bin]++;
        __threadfence();
        atomicExch(&locks[bin], 0);
    }
}

// Each block sees the first one's value only through all the blocks between them.
__global__ void chain_of_flags(int *tickets, int *values, volatile int *ready)
{
    int ticket = atomicAdd(tickets, 1);
    while (ticket && !ready[ticket - 1]) {
    }
    __threadfence();
    values[ticket] = ticket ? values[0] + values[ticket - 1] : 1;
    __threadfence();
    ready[ticket] = 1;
}

// There are more blocks than workers, so those that wait are set aside and resumed.
__global__ void barrier_over_the_grid(int *data, int *arrived)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, n = gridDim.x * blockDim.x;
    data[i] = i;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) {
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < gridDim.x) {
        }
    }
    __syncthreads();
    data[n + i] = data[n - 1 - i] + data[i];
}

__global__ void volatile_flag_between_warps(int *out)
{
    __shared__ volatile int ready;
    __shared__ int message;
    if (threadIdx.x == 0)
        ready = 0;
    __syncthreads();
    if (threadIdx.x == 32) {
        message = 7;
        __threadfence_block();
        ready = 1;
    } else if (threadIdx.x == 0) {
        while (!ready) {
        }
        __threadfence_block();
        *out = message;
    }
}

__global__ void add_by_exchange(unsigned *cell)
{
    unsigned old = *cell, assumed;
    do {
        assumed = old;
        old = atomicCAS(cell, assumed, __float_as_uint(__uint_as_float(assumed) + 1));
    } while (old != assumed);
}

__global__ void leaves_after_a_read(int *data, int n)
{
    int value = data[threadIdx.x];
    if (threadIdx.x >= n + value)
        return;
    __syncthreads();
    data[threadIdx.x] = value;
}

__global__ void leaves_a_loop_early(int *data, int n)
{
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        int value = data[i];
        __syncthreads();
        data[i] = value;
    }
}

__global__ void idle_threads_do_nothing_more(int *data, int n)
{
    if (threadIdx.x < n) {
        data[threadIdx.x] = 0;
        __syncthreads();
        data[64 + threadIdx.x] = data[0];
    }
}

__global__ void reduces_part_of_a_warp(int *out, int n)
{
    int lane = threadIdx.x, value = lane;
    unsigned mask = __ballot_sync(FULL, lane < n);
    if (lane < n) {
        for (int offset = 16; offset > 0; offset /= 2) {
            int other = __shfl_down_sync(mask, value, offset);
            value += lane + offset < n ? other : 0;
        }
    }
    out[lane] = value;
}

__global__ void full_mask_after_some_left(int *out)
{
    __shared__ int cells[32];
    if (threadIdx.x % 32 >= 10)
        return;
    cells[threadIdx.x] = 1;
    __syncwarp();
    out[threadIdx.x] = __shfl_sync(FULL, cells[9 - threadIdx.x], 0);
}

int main(void)
{
    last_block_sums<<<20, 64>>>(zeros(20 * 64), zeros(1));
    leader_fences_for_its_block<<<20, 64>>>(zeros(20 * 64), zeros(1));
    lock_for_each_bin<<<10, 64>>>(zeros(12), zeros(12));
    chain_of_flags<<<40, 1>>>(zeros(1), zeros(40), zeros(40));
    barrier_over_the_grid<<<12, 64>>>(zeros(2 * 12 * 64), zeros(1));
    volatile_flag_between_warps<<<1, 64>>>(zeros(1));
    add_by_exchange<<<4, 64>>>((unsigned *)zeros(1));
    leaves_after_a_read<<<1, 64>>>(zeros(64), 40);
    leaves_a_loop_early<<<1, 64>>>(zeros(150), 150);
    idle_threads_do_nothing_more<<<1, 64>>>(zeros(128), 40);
    reduces_part_of_a_warp<<<1, 32>>>(zeros(32), 11);
    full_mask_after_some_left<<<1, 32>>>(zeros(32));
    full_mask_after_some_left<<<1, 20>>>(zeros(32));
    return finish();
}
