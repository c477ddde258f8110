// Inline PTX: warp operations, barriers, shared addresses in 32 bits, vectors and atomics.
#include <stdio.h>

enum { THREADS = 64, ROWS = 16 };

// The carry passes from one function to the next, as in big-number libraries.
__device__ __forceinline__ unsigned add_setting_carry(unsigned a, unsigned b)
{
    asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

__device__ __forceinline__ unsigned add_reading_carry(unsigned a, unsigned b)
{
    asm volatile("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

__device__ void across_lanes(unsigned x, unsigned *r)
{
    asm volatile("{ .reg .pred p; .reg .u32 t; shfl.sync.up.b32 t|p, %1, 3, 0x1800, -1;"
                 "@p add.u32 t, t, %1; mov.u32 %0, t; }" : "=r"(r[0]) : "r"(x));
    asm volatile("shfl.sync.down.b32 %0, %1, 5, 0x101f, -1;" : "=r"(r[1]) : "r"(x));
    asm volatile("shfl.sync.bfly.b32 %0, %1, 9, 0x181f, -1;" : "=r"(r[2]) : "r"(x));
    asm volatile("shfl.sync.idx.b32 %0, %1, %1, 0x1c1f, -1;" : "=r"(r[3]) : "r"(x));
    asm volatile("{ .reg .pred p, q; setp.lt.s32 p, %1, 0; vote.sync.ballot.b32 %0, !p, -1;"
                 "vote.sync.any.pred q, p, -1; @q xor.b32 %0, %0, 1;"
                 "vote.sync.uni.pred q, p, -1; @q xor.b32 %0, %0, 2; }" : "=&r"(r[4]) : "r"(x));
    asm volatile("match.any.sync.b32 %0, %1, -1;" : "=r"(r[5]) : "r"(x >> 30));
    asm volatile("redux.sync.min.s32 %0, %1, -1;" : "=r"(r[6]) : "r"(x));
    asm volatile("{ .reg .u32 t; mov.u32 t, %%lanemask_ge; mov.u32 %0, %%tid.x;"
                 "xor.b32 %0, %0, t; }" : "=r"(r[7]));
    asm volatile("{ .reg .pred p; setp.lt.s32 p, %1, 0; bar.red.popc.u32 %0, 0, p; }"
                 : "=r"(r[8]) : "r"(x));
}

__global__ void evaluate(unsigned *out, uint4 *quads, unsigned *counters)
{
    __shared__ uint4 staged[THREADS];
    unsigned x = (threadIdx.x + 1) * 2654435761u, r[ROWS];
    across_lanes(x, r);

    asm volatile("st.global.cg.v4.u32 [%0], {%1, %2, 7, %1};"
                 :: "l"(quads + threadIdx.x), "r"(x), "r"(~x) : "memory");
    unsigned base = (unsigned)__cvta_generic_to_shared(staged);
    asm volatile("membar.gl; cp.async.ca.shared.global [%0], [%1], 16, 12; cp.async.wait_all;"
                 "bar.sync 0;" :: "r"(base + 16 * threadIdx.x), "l"(quads + threadIdx.x) : "memory");
    asm volatile("ld.shared.v2.u32 {%0, %1}, [%2 + %3];"
                 : "=r"(r[9]), "=r"(r[10]) : "r"(base + 16 * (threadIdx.x ^ 33)), "n"(8) : "memory");
    asm volatile("ld.volatile.global.s8 %0, [%1+-13];"
                 : "=r"(r[11]) : "l"(quads + threadIdx.x + 1) : "memory");

    asm volatile("{ .reg .pred p; setp.gt.s32 p, %1, 0; @p red.global.add.u32 [%0], %1; }"
                 :: "l"(counters), "r"(x) : "memory");
    asm volatile("red.relaxed.gpu.max.s32 [%0+4], %1;" :: "l"(counters), "r"(x) : "memory");
    asm volatile("atom.global.cas.b32 %0, [%1], %2, 9; atom.global.inc.u32 %0, [%1], 100;"
                 : "=&r"(r[12]) : "l"(quads + threadIdx.x), "r"(x & ~1u) : "memory");

    unsigned y = x * 7;
    r[13] = add_setting_carry(x, y);
    r[14] = add_reading_carry(x, x);
    asm volatile("{ .reg .u32 kept; mul.lo.u32 kept, %0, 3;" :: "r"(x));
    asm volatile("add.u32 %0, kept, 1; }" : "=r"(r[15]));
    for (int row = 0; row < ROWS; row++)
        out[row * THREADS + threadIdx.x] = r[row];
}

int main()
{
    unsigned *out, *counters;
    uint4 *quads;
    cudaMallocManaged(&out, ROWS * THREADS * sizeof *out);
    cudaMallocManaged(&counters, 2 * sizeof *counters);
    cudaMalloc(&quads, THREADS * sizeof *quads);
    counters[0] = counters[1] = 0;
    evaluate<<<1, THREADS>>>(out, quads, counters);
    if (cudaDeviceSynchronize() != cudaSuccess)
        return 1;
    for (int row = 0; row < ROWS; row++) {
        unsigned hash = 0;
        for (int i = 0; i < THREADS; i++)
            hash = hash * 131 + out[row * THREADS + i];
        printf("row %d: %08x\n", row, hash);
    }
    printf("sum %08x max %08x\n", counters[0], counters[1]);
}
