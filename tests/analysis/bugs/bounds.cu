// Accesses that leave their array, in every memory space and through every kind of pointer.
#include "common.h"

__constant__ int table[8], beside_table[8];
__device__ int totals[16];

struct Taps {
    int weight[4];
};

__global__ void before_start(int *data)
{
    int t = threadIdx.x;
    data[32 + t] = data[t - 1]; // FINDING: out-of-bounds
}

__global__ void into_next_allocation(int *data, long distance)
{
    data[distance + threadIdx.x] = 1; // FINDING: out-of-bounds
}

__global__ void constant_and_variable(int *out)
{
    int t = threadIdx.x;
    out[t] = table[t % 9] + beside_table[0]; // FINDING: out-of-bounds
    atomicAdd(&totals[t], 1); // FINDING: out-of-bounds
}

__global__ void dynamic_shared(int *out)
{
    extern __shared__ int tile[];
    tile[threadIdx.x] = 1; // FINDING: out-of-bounds
    out[threadIdx.x] = 0;
}

__global__ void into_previous_array(int *out)
{
    __shared__ int first[32], second[32];
    int t = threadIdx.x;
    first[t] = second[t] = t;
    __syncthreads();
    out[t] = first[t] + second[t - 1]; // FINDING: out-of-bounds
}

__global__ void swapped_buffers(int *out, int rounds)
{
    __shared__ int front[32], back[32];
    int t = threadIdx.x, *from = front, *to = back;
    from[t] = t;
    for (int round = 0; round < rounds; round++) {
        __syncthreads();
        to[t] = from[t + 1]; // FINDING: out-of-bounds
        int *kept = from;
        from = to;
        to = kept;
    }
    out[t] = from[t];
}

__device__ int sum_down(const int *values, int last)
{
    return last < 0 ? 0 : values[last] + sum_down(values, last - 1); // FINDING: out-of-bounds
}

__global__ void local_through_a_call(int *out, int last)
{
    int values[4] = {1, 2, 3, (int)threadIdx.x};
    out[threadIdx.x] = sum_down(values, last);
}

__global__ void local_in_a_constant_loop(int *out)
{
    int values[4];
    for (int i = 0; i <= 4; i++)
        values[i] = out[threadIdx.x] + i; // FINDING: out-of-bounds
    out[threadIdx.x] = values[0] + values[3];
}

__global__ void argument_array(Taps taps, int *out)
{
    out[threadIdx.x] = taps.weight[threadIdx.x % 5]; // FINDING: out-of-bounds
}

__global__ void straddles_the_end(float4 *data)
{
    data[threadIdx.x] = make_float4(1, 2, 3, 4); // FINDING: out-of-bounds
}

__global__ void long_copy(int *to, const int *from, int bytes)
{
    memcpy(to, from, bytes); // FINDING: out-of-bounds
}

__global__ void null_pointer(int *missing)
{
    missing[threadIdx.x] = 1; // FINDING: out-of-bounds
}

__global__ void device_heap(void)
{
    int *cells = (int *)malloc(4 * sizeof(int));
    cells[4] = 1; // FINDING: out-of-bounds
    free(cells);
    cells[0] = 1; // FINDING: use-after-free
}

__global__ void misaligned(char *bytes)
{
    __shared__ __align__(8) char staged[64];
    *(int *)(bytes + 2) = 1; // FINDING: misaligned
    *(double *)(staged + 4 * blockDim.x) = 1; // FINDING: misaligned
}

int main(void)
{
    int *one = zeros(64), *other = zeros(64);
    Taps taps = {{1, 2, 3, 4}};
    before_start<<<1, 8>>>(one);
    into_next_allocation<<<1, 32>>>(one, other - one);
    constant_and_variable<<<1, 32>>>(one);
    dynamic_shared<<<1, 64, 64>>>(one);
    into_previous_array<<<1, 32>>>(one);
    swapped_buffers<<<1, 32>>>(one, 3);
    local_through_a_call<<<1, 32>>>(one, 4);
    local_in_a_constant_loop<<<1, 32>>>(one);
    argument_array<<<1, 32>>>(taps, one);
    straddles_the_end<<<1, 2>>>((float4 *)zeros(7));
    long_copy<<<1, 1>>>(zeros(8), one, 33);
    null_pointer<<<1, 32>>>(NULL);
    device_heap<<<1, 1>>>();
    misaligned<<<1, 1>>>((char *)one);
    return finish();
}
