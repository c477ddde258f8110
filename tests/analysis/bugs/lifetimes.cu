// Memory that is the host's, was freed, was never written, or is never freed.
#include "common.h"

struct View {
    int *data;
};

static int host_array[32];

__global__ void host_static(int *data)
{
    data[threadIdx.x] = 1; // FINDING: host-pointer
}

__global__ void host_stack_in_a_struct(View view)
{
    view.data[threadIdx.x] = 1; // FINDING: host-pointer
}

__global__ void host_rows(int **rows, int *out)
{
    int *row = rows[0];
    out[threadIdx.x] = row[threadIdx.x]; // FINDING: host-pointer
}

__global__ void freed_and_allocated_again(int *data)
{
    data[threadIdx.x] = 1; // FINDING: use-after-free
}

__global__ void partly_copied(const int *in, int *out)
{
    out[threadIdx.x] = in[threadIdx.x]; // FINDING: uninitialized
}

__global__ void write_even(int *data)
{
    data[2 * threadIdx.x] = 1;
}

__global__ void read_all(const int *in, int *out)
{
    out[threadIdx.x] = in[threadIdx.x]; // FINDING: uninitialized
}

__global__ void histogram_not_cleared(int *out)
{
    __shared__ int bins[8];
    atomicAdd(&bins[threadIdx.x % 8], 1); // FINDING: uninitialized
    __syncthreads();
    out[threadIdx.x] = bins[0];
}

__global__ void left_by_the_previous_block(int *out)
{
    __shared__ int value;
    if (blockIdx.x == 0)
        value = 1;
    __syncthreads();
    out[blockIdx.x] = value; // FINDING: uninitialized
}

int main(void)
{
    int *out = zeros(64), on_stack[32], *row = (int *)calloc(32, sizeof(int));
    host_static<<<1, 32>>>(host_array);
    View view = {on_stack};
    host_stack_in_a_struct<<<1, 32>>>(view);
    int **rows = (int **)zeros(2);
    cudaMemcpy(rows, &row, sizeof row, cudaMemcpyHostToDevice);
    host_rows<<<1, 32>>>(rows, out);

    int *old, *fresh, *sparse, *pinned;
    cudaMalloc(&old, 128);
    cudaFree(old);
    cudaMalloc(&fresh, 128);
    freed_and_allocated_again<<<1, 32>>>(old);
    cudaMemcpy(fresh, row, 32, cudaMemcpyHostToDevice);
    partly_copied<<<1, 32>>>(fresh, out);
    cudaFree(fresh);

    cudaMalloc(&sparse, 256); // FINDING: leak
    write_even<<<1, 32>>>(sparse);
    read_all<<<1, 64>>>(sparse, out);
    histogram_not_cleared<<<1, 32>>>(out);
    left_by_the_previous_block<<<8, 1>>>(out);
    cudaMallocHost(&pinned, 16); // FINDING: leak
    free(row);
    return finish();
}
