// Accesses whose counts follow from the rules, in one warp. A comment `// COUNTS:` lists what its
// line must count; every count of requests that it leaves out must be 0.
struct Three {
    float x, y, z;
};
struct __align__(16) Eight {
    float value[8];
};
__constant__ float table[64];

__global__ void structs(Three *threes, Eight *eights, float2 *pairs)
{
    int t = threadIdx.x;
    Three three = threes[t]; // COUNTS: global_load_requests=3 global_load_sectors=36
    Eight eight = eights[t]; // COUNTS: global_load_requests=2 global_load_sectors=64
    float2 pair = make_float2(three.x + three.y + three.z, eight.value[0] + eight.value[7]);
    pairs[t] = pair; // COUNTS: global_store_requests=1 global_store_sectors=8
    pairs[t] = make_float2(1, 2); // COUNTS: global_store_requests=1 global_store_sectors=8
}

__global__ void casts(float *data)
{
    __shared__ __align__(16) float tile[128];
    extern __shared__ Three threes[];
    int t = threadIdx.x;
    __align__(16) float own[4];
    ((float4 *)tile)[t] = ((float4 *)data)[t]; // COUNTS: global_load_requests=1 shared_store_requests=1 shared_store_wavefronts=4
    *(float4 *)own = *(float4 *)&tile[4 * t]; // COUNTS: shared_load_requests=1 shared_load_wavefronts=4
    Three three = {own[0], own[1], own[2] + own[3]};
    threes[t] = three; // COUNTS: shared_store_requests=3 shared_store_wavefronts=3
}

__device__ float sum(float4 v)
{
    return v.x + v.y + v.z + v.w;
}

__device__ void add_to(float &total, float value)
{
    total += value;
}

__global__ void calls(const float4 *in, float *out)
{
    int t = threadIdx.x;
    float total = 0, own[8];
    for (int i = 0; i < 8; i++)
        own[i] = i;
    add_to(total, own[t % 8]);
    total += sum(in[t]); // COUNTS: global_load_requests=1 global_load_sectors=16
    total += __ldg(&out[t]); // COUNTS: global_load_requests=1 global_load_sectors=4
    out[t] = expf(sinf(total)); // COUNTS: global_store_requests=1 global_store_sectors=4
}

__global__ void spaces(float *data)
{
    __shared__ float tile[1024];
    int t = threadIdx.x;
    tile[32 * t] = table[0]; // COUNTS: shared_store_requests=1 shared_store_bank_conflicts=31 constant_load_requests=1 constant_load_passes=1
    __syncthreads(); // COUNTS: barriers=1
    float *either = t < 8 ? tile + 32 * t : data + t;
    float value = *either; // COUNTS: shared_load_requests=1 shared_load_wavefronts=8 global_load_requests=1 global_load_sectors=3
    value += table[t % 4]; // COUNTS: constant_load_requests=1 constant_load_passes=4
    atomicAdd(&data[t / 16], value); // COUNTS: atomic_requests=1 atomic_operations=32 atomic_ideal_operations=2
}

texture<float, 1, cudaReadModeElementType> samples;

__global__ void textures(float *out)
{
    float value = tex1Dfetch(samples, threadIdx.x); // COUNTS: texture_requests=1 texture_fetches=32 flops=0
    out[threadIdx.x] = value; // COUNTS: global_store_requests=1
}

__global__ void branches(float *data)
{
    int t = threadIdx.x;
    float value = t;
    if (t % 4 == 0) // COUNTS: branches=1 divergent_branches=1
        data[t] = value * value + 1; // COUNTS: global_store_requests=1 flops=16 active_lanes_per_instruction=8
    for (int i = 0; i < t / 8; i++)
        data[t] = i; // COUNTS: global_store_requests=3 global_store_sectors=6
}

int main(void)
{
    float *memory;
    cudaMalloc(&memory, 4096);
    cudaMemset(memory, 0, 4096);
    structs<<<1, 32>>>((Three *)memory, (Eight *)memory, (float2 *)memory);
    casts<<<1, 32, 32 * sizeof(Three)>>>(memory);
    calls<<<1, 32>>>((float4 *)memory, memory);
    spaces<<<1, 32>>>(memory);
    cudaBindTexture(NULL, samples, memory, 4096);
    textures<<<1, 32>>>(memory + 32);
    branches<<<1, 32>>>(memory);
    return cudaFree(memory) != cudaSuccess;
}
