// Scoped, 16-bit and vector atomics, loads and stores with cache hints, shuffles of narrow types, and address spaces.
#include <stdio.h>

struct Totals {
    float4 four;
    double sum;
    long long lowest;
    unsigned long long bits;
    int added, highest;
    unsigned up, down;
    unsigned short claimed;
};
__constant__ int table[2] = {1, 2};

__global__ void update(Totals *t) {
    int i = threadIdx.x;
    atomicAdd(&t->four, make_float4(1, i, -0.5f, 2));
    atomicAdd_system(&t->sum, 0.25 * i);
    atomicMin_block(&t->lowest, -(1LL << 40) * (i % 7));
    atomicXor_system(&t->bits, 3ull << i % 61);
    atomicSub_block(&t->added, i);
    atomicMax_system(&t->highest, i * 37 % 50);
    atomicInc_block(&t->up, 12);
    atomicDec_system(&t->down, 8);
    for (unsigned short seen = 0, old = 1; seen != old;) {
        old = seen;
        seen = atomicCAS(&t->claimed, old, (unsigned short)(old + 1000));
    }
}

__global__ void copy(float4 *to, const float4 *from, int *spaces) {
    __shared__ int shared[32];
    int i = threadIdx.x, local[2] = {i, i};
    float4 v = __ldg(from + i);
    v.x += __ldcs(&from[i].y) + __ldca(&from[i].z) + __ldcg(&from[i].w) + __ldlu(&from[i].x) + __ldcv(&from[i].x);
    v.y = __shfl_xor_sync(~0u, (signed char)(-3 * i), 1) + __shfl_down_sync(~0u, (short)(-999 * i), 2, 8);
    __stcs(to + i, v);
    __stwt(&to[i].z, 7);
    const void *places[4] = {to, shared, table, local};
    const void *p = places[i % 4];
    spaces[i] = __isGlobal(p) * 1000 + __isShared(p) * 100 + __isConstant(p) * 10 + __isLocal(p);
}

int main(void) {
    Totals *t;
    cudaMallocManaged(&t, sizeof *t);
    memset(t, 0, sizeof *t);
    update<<<1, 70>>>(t);
    cudaDeviceSynchronize();
    printf("%g %g %g %g %g %lld %llx %d %d %u %u %d\n", t->four.x, t->four.y, t->four.z, t->four.w, t->sum, t->lowest,
           t->bits, t->added, t->highest, t->up, t->down, t->claimed);

    float4 *v;
    int *spaces;
    cudaMallocManaged(&v, 64 * sizeof *v);
    cudaMallocManaged(&spaces, 32 * sizeof *spaces);
    for (int i = 0; i < 32; i++) v[i] = make_float4(i, 10 * i, 100 * i, 1000 * i);
    copy<<<1, 32>>>(v + 32, v, spaces);
    cudaDeviceSynchronize();
    for (int i = 4; i < 8; i++) printf("%g %g %g %g spaces %04d\n", v[32 + i].x, v[32 + i].y, v[32 + i].z, v[32 + i].w, spaces[i]);
    return 0;
}
