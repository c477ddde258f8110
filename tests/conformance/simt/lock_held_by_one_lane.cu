// Locks that one lane of each block or warp takes: warps wait for each other, but lanes do not.
#include <stdio.h>

__device__ void add_under_lock(int *mutex, volatile int *total, int amount) {
    while (atomicCAS(mutex, 0, 1) != 0) {
    }
    __threadfence();
    *total = *total + amount;
    __threadfence();
    atomicExch(mutex, 0);
}

__global__ void per_block(int *mutex, int *total) {
    if (threadIdx.x == 0 && threadIdx.y == 0) add_under_lock(mutex, total, blockIdx.x);
}

__global__ void per_warp(int *mutex, int *total) {
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id % 32 == 0) add_under_lock(mutex, total, id);
}

__global__ void per_leader(int *mutex, int *total) {
    unsigned wanting = __ballot_sync(0xffffffffu, threadIdx.x % 5 == 3);
    if ((threadIdx.x & 31) == __ffs(wanting) - 1) add_under_lock(mutex, total, __popc(wanting));
}

__global__ void lane_by_lane(int *mutex, int *total) {
    for (int turn = 0; turn < 32; turn++)
        if (threadIdx.x % 32 == turn) add_under_lock(mutex, total, 1);
}

__global__ void whole_block_inside(int *mutex, volatile int *totals) {
    if (threadIdx.x == 0)
        while (atomicExch(mutex, 1)) {
        }
    __syncthreads();
    totals[threadIdx.x] += 1;
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0) atomicExch(mutex, 0);
}

static int *zeros(int count) {
    int *memory;
    cudaMallocManaged((void **)&memory, count * sizeof *memory);
    cudaMemset(memory, 0, count * sizeof *memory);
    return memory;
}

int main(void) {
    int *mutex = zeros(1), *totals = zeros(4 + 64);
    per_block<<<10, dim3(8, 8)>>>(mutex, totals);
    per_warp<<<3, 128>>>(mutex, totals + 1);
    per_leader<<<2, 64>>>(mutex, totals + 2);
    lane_by_lane<<<2, 64>>>(mutex, totals + 3);
    whole_block_inside<<<9, 64>>>(mutex, totals + 4);
    cudaDeviceSynchronize();
    printf("%d %d %d %d %d\n", totals[0], totals[1], totals[2], totals[3], totals[67]);
}
