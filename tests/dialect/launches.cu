// dim3's constructors, the ways to write a launch, and device code's own corners.
#include <stdio.h>

struct Plan { dim3 grid, block; int tag; };
const dim3 fixed(2, 3);
constexpr float weights[] = {0.25f, 0.5f};
static __device__ int total;
__constant__ const char *names[] = {"zero", "one"};

__device__ unsigned volume(dim3 d) { return d.x * d.y * d.z; }

template <class T, int Shift = 0> __global__ void __launch_bounds__(64 << Shift, 1) count(T step)
{
    extern __shared__ __align__(8) unsigned char raw[];
    uint3 where = threadIdx;
    const int digits[] = {3, 1, 4, 1, 5, 9, 2, 6};
    int *heap = new int[2]();
#pragma unroll(Shift + 2)
    for (int i = 0; i < 2; i++)
        heap[i] += digits[(where.x + i) % 8];
    atomicAdd(&total, (int)step * (heap[0] + heap[1]) + volume(blockDim) + (raw != nullptr));
    delete[] heap;
}
template __global__ void count<short>(short);

static __global__ void guarded(bool flag, char letter, float4 v)
{
    printf("%d %c %g %s %g\n", flag, letter, v.w, names[flag], weights[1]);
    printf("%d %u %d\n", (int)1e30f, 1u << (warpSize + 8), (int)__builtin_nanf(""));
}

static void show(const char *what, dim3 d)
{
    printf("%s %u %u %u\n", what, d.x, d.y, d.z);
}

int main()
{
    int n = 8;
    dim3 plain, braced{4, 5}, assigned = 6, cast(int(n / 2), unsigned(n)), several[2];
    Plan plan = {7, {8, 9}}, unset;
    show("plain", plain);
    show("braced", braced);
    show("assigned", assigned = assigned.x + 1);
    show("cast", cast);
    show("several", several[1]);
    show("plan", plan.grid);
    show("plan", plan.block);
    show("unset", unset.block);
    show("fixed", fixed);
    show("number", 3);

    count<<<n >> 2, n > 4 ? 4 : 2, 16>>>(1);
    count<float, 1><<<dim3{1, 2}, fixed, 16, 0>>>(2.5f);
    (*count<short>)<<<1, 1, 16>>>(3);
    guarded << <1, 1>> > (true, 'x', make_float4(1, 2, 3, 4));
    int result;
    cudaMemcpyFromSymbol(&result, total, sizeof result);
    printf("%d\n", result);
}
