// Pairs of accesses that nothing orders, whatever schedule happens to run.
#include "common.h"

__global__ void stencil_in_place(int *data)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
    int left = data[i - 1]; // OTHER
    __syncthreads();
    data[i] = left; // FINDING: race
}

__global__ void all_write_one_cell(int *out)
{
    *out = threadIdx.x; // FINDING: race
}

__global__ void syncwarp_is_not_enough(int *out)
{
    __shared__ int cells[64];
    cells[threadIdx.x] = 0;
    __syncthreads();
    cells[threadIdx.x] = 1; // OTHER
    __syncwarp();
    out[threadIdx.x] = cells[63 - threadIdx.x]; // FINDING: race
}

__global__ void half_warps_sync_apart(int *out)
{
    __shared__ int cells[32];
    cells[threadIdx.x] = 1; // OTHER
    __syncwarp(threadIdx.x < 16 ? 0xffffu : 0xffff0000u);
    out[threadIdx.x] = cells[threadIdx.x ^ 16]; // FINDING: race
}

__global__ void first_reader_then_writes(int *out)
{
    __shared__ int value;
    if (threadIdx.x == 0)
        value = 1;
    __syncthreads();
    out[threadIdx.x] = value; // OTHER
    if (threadIdx.x == 0)
        value = 2; // FINDING: race
}

__global__ void last_reader_then_writes(int *out)
{
    __shared__ int value;
    if (threadIdx.x == 0)
        value = 1;
    __syncthreads();
    out[threadIdx.x] = value; // OTHER
    if (threadIdx.x == 31)
        value = 2; // FINDING: race
}

__global__ void cleared_beside_atomics(int *total)
{
    if (blockIdx.x == 0 && threadIdx.x == 0)
        *total = 0; // OTHER
    __syncthreads();
    atomicAdd(total, 1); // FINDING: race
}

__global__ void byte_within_a_word(int *out)
{
    __shared__ int words[32];
    words[threadIdx.x] = 1;
    __syncthreads();
    words[threadIdx.x] = 0; // OTHER
    out[threadIdx.x] = ((char *)words)[127 - threadIdx.x]; // FINDING: race
}

__global__ void volatile_in_lockstep(int *out)
{
    __shared__ volatile int cells[64];
    cells[threadIdx.x] = cells[threadIdx.x + 32] = 1;
    __syncthreads();
    cells[threadIdx.x] += cells[threadIdx.x + 1]; // FINDING: race
}

__global__ void signal_without_a_fence(int *data, int *done)
{
    data[blockIdx.x] = 1; // OTHER
    if (atomicAdd(done, 1) == gridDim.x - 1) {
        __threadfence();
        data[gridDim.x] = data[0] + data[1]; // FINDING: race
    }
}

__global__ void fence_for_the_block_only(int *data, int *done)
{
    data[blockIdx.x] = 1; // OTHER
    __threadfence_block();
    if (atomicAdd(done, 1) == gridDim.x - 1)
        data[gridDim.x] = data[0] + data[1]; // FINDING: race
}

__global__ void written_after_the_fence(int *data, int *done)
{
    __threadfence();
    data[blockIdx.x] = 1; // OTHER
    if (atomicAdd(done, 1) == gridDim.x - 1)
        data[gridDim.x] = data[0] + data[1]; // FINDING: race
}

__global__ void a_lock_for_each_block(int *locks, int *total)
{
    while (atomicCAS(&locks[blockIdx.x], 0, 1) != 0) {
    }
    __threadfence();
    *total += 1; // FINDING: race
    __threadfence();
    atomicExch(&locks[blockIdx.x], 0);
}

int main(void)
{
    int *data = zeros(1024);
    stencil_in_place<<<8, 64>>>(data);
    all_write_one_cell<<<1, 32>>>(data);
    syncwarp_is_not_enough<<<1, 64>>>(data);
    half_warps_sync_apart<<<1, 32>>>(data);
    first_reader_then_writes<<<1, 32>>>(data);
    last_reader_then_writes<<<1, 32>>>(data);
    cleared_beside_atomics<<<8, 32>>>(data);
    byte_within_a_word<<<1, 32>>>(data);
    volatile_in_lockstep<<<1, 32>>>(data);
    signal_without_a_fence<<<8, 1>>>(data, zeros(1));
    fence_for_the_block_only<<<8, 1>>>(data, zeros(1));
    written_after_the_fence<<<8, 1>>>(data, zeros(1));
    a_lock_for_each_block<<<8, 1>>>(zeros(8), data);
    return finish();
}
