/* tune.h: changes to the order of a hot kernel's work, for speed alone. Threads that do not
 * synchronize may run in any order, and the GPU's is seldom the best for a CPU. */
#ifndef JIT_SIMD_TUNE_TUNE_H
#define JIT_SIMD_TUNE_TUNE_H

#include "jit/simd/analyze/analysis.h"
#include "jit/simd/prepare/prepare.h"

typedef struct Tuning {
    uint32_t lanes; /* in a warp */
    uint32_t row;   /* how many neighbouring threads should run one after another */
    bool interchanged, streams, holds_sums; /* whether those steps found anything to do */
} Tuning;

/* tune.c: all that comes before the layout. It may rewrite the kernel. */
Tuning tune(Arena *arena, Ir *ir, const EngineJob *job, Traits traits);

/* What comes after it. The loops are in their canonical form before and after. Returns the target
 * to write code for: the job's, or its narrow one. */
const Target *tune_loops(Arena *arena, Ir *ir, const EngineJob *job, AnalysisRules rules,
                         uint64_t *state_bytes);

/* streams.c: gives the metadata STREAMED to the stores that should bypass the cache.
 * Returns whether there was one. */
#define STREAMED "simd.streamed"
bool mark_streaming_stores(Ir *ir, const EngineJob *job);

/* sums.c: gives the metadata HELD to the atomic additions that may wait in held_sums.h.
 * Returns whether there was one. The kernel must have no fence. */
#define HELD "simd.held"
bool mark_held_sums(Arena *arena, LLVMValueRef kernel);

/* roots.c: gives the metadata BY_NEWTON to the square roots that should spare the divider. */
#define BY_NEWTON "simd.by.newton"
void mark_slow_roots(Analysis *guess);
/* The x of sqrtf(x) or of 1 / sqrtf(x), which counts as one operation; else NULL. */
LLVMValueRef radicand_of(LLVMValueRef instruction);

/* width.c: `guess` is an analysis of the kernel from before it has a layout. */
uint32_t choose_lanes(Analysis *guess, const EngineJob *job);
/* The loop that most time is likely spent in; NULL if there is none. */
const Loop *busiest_loop(const Cfg *cfg);

/* strides.c: how many bytes an address moves on each turn of a loop, or from one block to the
 * next. It is 0 if that is not known. Otherwise the address is a little arithmetic on counters,
 * fixed arguments and values from outside the loop, and so may be computed ahead of its time. */
int64_t stride_in_loop(Analysis *analysis, const Loop *loop, LLVMValueRef address);
int64_t stride_in_grid(Analysis *analysis, unsigned axis, LLVMValueRef address);
/* Whether it counts to so little that it is likely a stencil, whose rows the next warp reuses. */
bool is_short_loop(const Loop *loop);
/* The stride of a warp's contiguous access to global memory, if it leaps so far on each
 * turn of its loop that the CPU will not foresee it; else 0. */
int64_t leap_of(Analysis *analysis, LLVMValueRef access);

/* prefetch.c: gives accesses a distance, in bytes, to what they should ask for ahead of time.
 * The next block to run is the next along `axis`. */
void mark_prefetches(Analysis *guess, Ir *ir, unsigned axis, bool has_rows);
int64_t distance_ahead(LLVMValueRef access);
void prefetch(Ir *ir, LLVMValueRef address, int64_t bytes_ahead);

/* interchange.c: turns loops that leap through memory inside out, so that all the warps do a few
 * turns before any does more. The kernel must have no barrier and no warp operation, which
 * threads that leave the loop early would reach before the rest. */
typedef enum Interchange {
    INTERCHANGED_NONE,
    INTERCHANGED_FOR_REUSE,
    INTERCHANGED_FOR_STREAMING
} Interchange;
Interchange interchange_loops(Analysis *guess, Ir *ir, bool has_rows);

/* rebase.c: keeps the addresses that loops advance from becoming varying. Returns whether it did.
 */
bool rebase_counters(Analysis *analysis, Ir *ir);

/* serialize.c: makes loops that would gain nothing from vectors run for one lane after another.
 * Adds the memory that this takes to *state_bytes. */
typedef enum Serialized { SERIALIZED_NONE, SERIALIZED_SOME, SERIALIZED_BUSIEST } Serialized;
Serialized serialize_loops(Analysis *analysis, Ir *ir, const Target *target, uint64_t *state_bytes);

#endif
