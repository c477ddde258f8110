// Correct uses of memory that look like faults.
#include "common.h"

struct Padded {
    char tag;
    double value;
};

__global__ void counts_from_one(int *shifted)
{
    shifted[threadIdx.x + 1] = 1;
}

__global__ void back_from_the_end(int *end)
{
    end[-1 - (int)threadIdx.x] = 1;
}

__global__ void neighbouring_bytes(char *bytes, int *words)
{
    __shared__ __align__(4) char staged[128];
    bytes[threadIdx.x] = staged[threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x < 32)
        words[threadIdx.x] = ((int *)staged)[threadIdx.x];
}

__global__ void struct_with_padding(Padded *out)
{
    __shared__ Padded staged[32];
    staged[threadIdx.x].tag = 1;
    staged[threadIdx.x].value = 2;
    __syncthreads();
    out[threadIdx.x] = staged[31 - threadIdx.x];
}

struct Packed {
    unsigned low : 4, high : 28;
};

__global__ void fresh_bit_fields(Packed *out)
{
    out[threadIdx.x].low = 15;
    out[threadIdx.x].high = threadIdx.x;
}

__global__ void produce(float4 *out)
{
    out[threadIdx.x] = make_float4(1, 2, 3, 4);
}

__global__ void consume(const float *in, int *out)
{
    out[threadIdx.x] = in[threadIdx.x];
}

__global__ void rows_of_a_pitch(const char *in, size_t pitch, int *out)
{
    out[threadIdx.y * 5 + threadIdx.x] = ((const int *)(in + threadIdx.y * pitch))[threadIdx.x];
}

__global__ void carved_shared(int *out)
{
    extern __shared__ int pool[];
    short *halves = (short *)(pool + blockDim.x);
    pool[threadIdx.x] = halves[threadIdx.x] = 1;
    __syncthreads();
    out[threadIdx.x] = pool[31 - threadIdx.x] + halves[31 - threadIdx.x];
}

__device__ int length(const char *text)
{
    return *text ? 1 + length(text + 1) : 0;
}

__global__ void strings_and_locals(int *out)
{
    char own[3] = {'a', (char)threadIdx.x, 0};
    out[threadIdx.x] = length(threadIdx.x % 2 ? "odd" : own);
}

int main(void)
{
    int *before = zeros(64), *data = zeros(64), *out = zeros(128), rows[4][5] = {{0}};
    counts_from_one<<<1, 64>>>(data - 1);
    back_from_the_end<<<1, 64>>>(before + 64);
    neighbouring_bytes<<<1, 128>>>((char *)data, out);
    struct_with_padding<<<1, 32>>>((Padded *)out);
    carved_shared<<<1, 32, 32 * 6>>>(out);
    strings_and_locals<<<1, 32>>>(out);

    float *scratch, *managed, *pinned;
    cudaMalloc(&scratch, 512);
    cudaMallocManaged(&managed, 128);
    cudaMallocHost(&pinned, 128);
    for (int i = 0; i < 32; i++)
        managed[i] = pinned[i] = i;
    fresh_bit_fields<<<1, 32>>>((Packed *)scratch);
    produce<<<1, 16>>>((float4 *)scratch);
    cudaMemcpy(scratch + 96, pinned, 128, cudaMemcpyHostToDevice);
    cudaMemcpy(scratch + 64, managed, 128, cudaMemcpyDefault);
    consume<<<1, 128>>>(scratch, out);
    consume<<<1, 32>>>(managed, out);
    consume<<<1, 32>>>(pinned, out);

    char *pitched;
    size_t pitch;
    cudaMallocPitch(&pitched, &pitch, sizeof rows[0], 4);
    cudaMemcpy2D(pitched, pitch, rows, sizeof rows[0], sizeof rows[0], 4, cudaMemcpyHostToDevice);
    rows_of_a_pitch<<<1, dim3(5, 4)>>>(pitched, pitch, out);
    cudaFree(pitched);
    cudaFree(scratch);
    cudaFree(managed);
    cudaFreeHost(pinned);
    return finish();
}
