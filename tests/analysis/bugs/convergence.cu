// Barriers and warp operations that some of their threads do not reach.
#include "common.h"

#define FULL 0xffffffffu

__global__ void whole_warp_skips(int *out)
{
    if (threadIdx.x < 32)
        __syncthreads(); // FINDING: barrier-divergence
    out[threadIdx.x] = 1;
}

__global__ void other_arm_writes(int *out)
{
    if (threadIdx.x % 2)
        __syncthreads(); // FINDING: barrier-divergence
    else
        out[threadIdx.x] = 1;
}

__global__ void one_in_each_arm(int *out)
{
    if (threadIdx.x < 16) {
        out[threadIdx.x] = 1;
        __syncthreads(); // FINDING: barrier-divergence
    } else {
        __syncthreads(); // FINDING: barrier-divergence
        out[threadIdx.x] = 2;
    }
}

__global__ void uneven_trip_counts(int *out, int n)
{
    int sum = 0;
    for (int i = threadIdx.x; i < n; i += blockDim.x) {
        sum += i;
        __syncthreads(); // FINDING: barrier-divergence
    }
    out[threadIdx.x] = sum;
}

__global__ void inside_a_reduction_guard(int *out)
{
    for (int step = 32; step > 0; step /= 2) {
        if (threadIdx.x < step)
            __syncthreads(); // FINDING: barrier-divergence
        out[threadIdx.x] += step;
    }
}

__device__ void wait_for_block(void)
{
    __syncthreads(); // FINDING: barrier-divergence
}

__global__ void through_a_function(int *out)
{
    if (threadIdx.x != 5)
        wait_for_block();
    wait_for_block();
}

__global__ void mask_names_idle_lanes(int *out)
{
    int value = threadIdx.x;
    if (threadIdx.x < 20)
        value = __ballot_sync(FULL, value & 1); // FINDING: warp-mask
    __syncthreads();
    out[threadIdx.x] = value;
}

__global__ void reads_lanes_that_left(int *out)
{
    if (threadIdx.x >= 20)
        return;
    out[threadIdx.x] = __shfl_down_sync(FULL, (int)threadIdx.x, 8); // FINDING: warp-mask
}

__global__ void broadcast_from_outside(int *out)
{
    if (threadIdx.x >= 16)
        out[threadIdx.x] = __shfl_sync(0xffff0000u, (int)threadIdx.x, 0); // FINDING: warp-mask
}

__global__ void caller_not_named(int *out)
{
    out[threadIdx.x] = __any_sync(0x7fffffffu, threadIdx.x); // FINDING: warp-mask
}

int main(void)
{
    int *out = zeros(64);
    whole_warp_skips<<<1, 64>>>(out);
    other_arm_writes<<<1, 64>>>(out);
    one_in_each_arm<<<1, 32>>>(out);
    uneven_trip_counts<<<1, 64>>>(out, 100);
    inside_a_reduction_guard<<<1, 64>>>(out);
    through_a_function<<<1, 64>>>(out);
    mask_names_idle_lanes<<<1, 32>>>(out);
    reads_lanes_that_left<<<1, 32>>>(out);
    broadcast_from_outside<<<1, 32>>>(out);
    caller_not_named<<<1, 32>>>(out);
    return finish();
}
