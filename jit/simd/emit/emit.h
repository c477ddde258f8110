/* emit.h: the vectorizer. Writes the code that runs one scalar function for a whole warp. */
#ifndef JIT_SIMD_EMIT_EMIT_H
#define JIT_SIMD_EMIT_EMIT_H

#include "jit/engine.h"
#include "jit/simd/regions/regions.h"

/* What a warp's code knows of its surroundings. Functions that stay out of line take it all as
 * their first arguments, then the mask, then their own arguments as vectors. */
typedef enum Context {
    CONTEXT_BLOCK,
    CONTEXT_PARAMS,
    CONTEXT_SHARED,
    CONTEXT_STATE,
    CONTEXT_SPAN,
    CONTEXT_WARP,
    CONTEXT_COUNT
} Context;

/* One function of vector code, while it is being written. */
typedef struct Output {
    Arena *arena;
    Ir *ir;
    const EngineJob *job;
    const Map *vector_functions; /* each out-of-line function's vector form */
    LLVMValueRef function;
    LLVMValueRef context[CONTEXT_COUNT];
    LLVMValueRef warp_state;
    bool interchanged;         /* its loops no longer leap through memory */
    unsigned unrolled_lanes;   /* of the accesses that are written out lane by lane */
    VEC(LLVMValueRef) scratch; /* stack buffers that all its instructions share */

    /* Only in the kernel. With lockstep, these variables are how a region talks to the loop over
     * the warps. A slot that is per block has two, since warps read it while others write it. */
    const Regions *regions;
    LLVMValueRef next_region, arrived;
    LLVMValueRef *slot_current, *slot_next;
    VEC(unsigned) saved_slots;
} Output;

/* Writes the analyzed function from the builder's place on, and leaves the builder at its end.
 * `lanes` is an integer with a bit for each lane that runs, and is not 0. Returns the result, if
 * any.
 */
LLVMValueRef emit_function(Output *out, Analysis *analysis, LLVMValueRef lanes,
                           const LLVMValueRef *arguments);

LLVMBasicBlockRef new_block(Output *out, const char *name);

#endif
