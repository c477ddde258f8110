/* scheduler.h: the part of the SIMD engine that runs while a kernel does. */
#ifndef JIT_SIMD_SCHEDULER_H
#define JIT_SIMD_SCHEDULER_H

#include "jit/engine.h"
#include "jit/simd/analyze/shape.h"
#include "jit/simd/held_sums.h"
#include "jit/simd/regions/resume.h"

/* Runs a whole block, or a span of them, if the kernel keeps in lockstep. Otherwise it runs one
 * region for some lanes of one warp. */
typedef void SimdEntry(JitBlock *block, const void *params, char *shared, void *state,
                       uint32_t span, uint32_t warp, uint64_t lanes, uint32_t region);

/* Where the lanes of one warp are waiting, furthest behind first. */
typedef struct WarpQueue {
    uint32_t count;
    struct Waiters {
        Resume resume;
        uint64_t lanes;
    } waiters[MAX_LANES];
} WarpQueue;

/* The start of the engine's state. Each warp's own state comes after it. */
typedef struct BlockState {
    uint32_t tally;
    HeldSums *held;     /* only for a kernel that holds sums back */
    WarpQueue queues[]; /* none in lockstep */
} BlockState;

/* EnginePlan.mode */
typedef union SimdMode {
    struct {
        uint32_t lockstep : 1, streams : 1, holds_sums : 1, warps : 29;
    };
    uint32_t bits;
} SimdMode;

/* void (BlockState *, i32 warp, i32 resume, i64 lanes): how a region out of lockstep ends. */
#define SCHEDULER_SUSPEND "jit.simd.suspend"

void simd_run(const EngineCode *code, JitBlock *block, uint64_t count);
BlockStatus simd_step(const EngineCode *code, JitBlock *block, bool start);
void *simd_symbol(const char *name);

#endif
