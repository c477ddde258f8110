/* engine.h: the contract between the pipeline and the two engines that can run a kernel.
 *
 * An engine is given a module of *normalized IR*:
 * - It has the host's triple and layout, and every pointer is in address space 0.
 * - The kernel is `void (ptr noalias readonly %params)` and loads its arguments from there.
 * - Any other defined function is internal, called directly, and could not or should not be
 *   inlined. There are no indirect calls, no inline assembly and no byval arguments.
 * - A declared function is a row of builtins.def, an LLVM intrinsic that works lane by lane (or
 *   llvm.trap), a function of vector_math.h, or a service: a C function of the runtime or the host,
 *   called once for each thread, with scalar arguments and a scalar or void result.
 * - A declared variable is device memory that the linker binds. Shared variables are gone: they
 *   are offsets from `jit.shared`.
 * - Values are integers, floats and pointers: no vectors, no aggregates (but for the pair of a
 *   cmpxchg, which only extractvalue reads), and no memcpy, memmove or memset. Allocas have a
 *   fixed size and stand in the entry block.
 * - No arithmetic traps or gives poison on a GPU's defined input: division, shifts and conversions
 *   are guarded, and the multiply-adds that may fuse already are llvm.fma.
 * The engine rewrites the module so that it defines ENGINE_ENTRY and uses no builtin. */
#ifndef JIT_ENGINE_H
#define JIT_ENGINE_H

#include "jit/abi.h"
#include "support/diag.h"

#include <llvm-c/Core.h>
#include <sched.h>
#include <stdbool.h>

#define ENGINE_ENTRY "jit.entry"

/* The CPU that code is made for. */
typedef struct Target {
    const char *cpu, *features;
    unsigned vector_bits; /* 128, 256 or 512 */
    bool has_fma, has_masked_memory, has_gather, has_scatter;

    /* What some models do badly. These change speed, and never a result. */
    bool slow_roots;   /* its divider is far slower than its multiply-adds */
    bool slow_streams; /* a core gets more from prefetching than from streaming stores */
    /* NULL, or the target for mostly scalar code, since wide registers lower the CPU's clock. */
    const struct Target *narrow;
} Target;

/* What one compilation of a kernel may take for granted. A zeroed one assumes nothing. */
typedef struct Assumptions {
    uint32_t block[3]; /* the block's shape, or zeros if it is known only at launch */
    uint32_t grid[3];  /* likewise */
    /* Bit i: the pointer 8 * i bytes into the arguments led to more data than the CPU's cache can
     * keep. This is only a hint, so the code is right for any launch. */
    uint64_t streamed_params;
    bool small_allocations; /* no object that the kernel can reach spans 2 GiB */
    bool hot;               /* the kernel runs long enough to repay a slower compilation */
} Assumptions;

typedef struct EngineJob {
    LLVMModuleRef module;
    LLVMValueRef kernel;
    const Target *target;
    Assumptions assume;
    bool debug;           /* keep variables visible to a debugger */
    Diagnostics *remarks; /* NULL, or where to explain each decision */
    Diagnostics *diag;
} EngineJob;

/* What running the code needs to know. Plain data, since the cache stores it with the code. */
typedef struct EnginePlan {
    uint64_t state_bytes;      /* of frame, after the JitBlock */
    uint64_t warp_state_bytes; /* and this much more for each warp of the block */
    uint32_t span;             /* if over 1, blocks run best in groups of so many, from x = 0 on */
    uint32_t mode;             /* the engine's own */
    bool is_narrow;            /* the code is for Target.narrow */
} EnginePlan;

typedef struct EngineCode {
    void *entry;
    EnginePlan plan;
} EngineCode;

typedef enum BlockStatus {
    BLOCK_DONE,
    BLOCK_AT_GRID_SYNC,
    BLOCK_POLLING /* it has polled memory for a while, and may be waiting for another block */
} BlockStatus;

/* A frame is 64-byte aligned; the engine's state starts this far into it, and is not cleared. */
enum { FRAME_STATE_OFFSET = 64 };
_Static_assert(sizeof(JitBlock) <= FRAME_STATE_OFFSET, "the head must fit before the state");

typedef struct Engine {
    const char *name;
    bool (*lower)(const EngineJob *job, EnginePlan *plan);
    /* NULL, or what to do to the optimized module before code is generated from it. */
    void (*finish)(LLVMModuleRef module, const Target *target);
    /* Runs `count` blocks in one frame, from block->index on, x first. None may sync the grid. */
    void (*run)(const EngineCode *code, JitBlock *block, uint64_t count);
    /* Runs the one block at block->index from its start, or on from where it last stopped. */
    BlockStatus (*step)(const EngineCode *code, JitBlock *block, bool start);
    /* NULL, or the address of one of the engine's own helpers that its code calls by name. */
    void *(*symbol)(const char *name);
} Engine;

extern const Engine simd_engine, scalar_engine;

/* Runs a block from its start to its end or to a grid sync, however long it polls. What it waits
 * for may have to run on this CPU. */
static inline BlockStatus block_run(const Engine *engine, const EngineCode *code, JitBlock *block)
{
    BlockStatus status = engine->step(code, block, true);
    for (; status == BLOCK_POLLING; status = engine->step(code, block, false))
        sched_yield();
    return status;
}

/* Moves to the next block of the grid, x first. */
static inline void block_advance(JitBlock *block)
{
    for (int axis = 0; axis < 3; axis++) {
        if (++block->index[axis] < block->launch->grid[axis] || axis == 2)
            return;
        block->index[axis] = 0;
    }
}

#endif
