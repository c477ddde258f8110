/* regions.h: cuts a kernel at its barriers into functions that a warp runs without stopping.
 *
 * A region starts at the kernel's entry or just after a *cut*, and holds a copy of all the code
 * that can follow before the next cut. It ends by naming where its lanes go on (PSEUDO_SUSPEND), or
 * by returning. A value that lives across a cut is recomputed or kept in a slot. */
#ifndef JIT_SIMD_REGIONS_REGIONS_H
#define JIT_SIMD_REGIONS_REGIONS_H

#include "jit/simd/analyze/analysis.h"
#include "jit/simd/regions/resume.h"

typedef struct Slot {
    LLVMTypeRef type;
    const char *name;
    const Shape *shape;
    bool per_block;  /* one value for all the warps, so it can stay in a register */
    uint64_t offset; /* otherwise, its place in the warp's state */
} Slot;

typedef struct Region {
    LLVMValueRef function;
    Resume resume;
} Region;

typedef struct Regions {
    VEC(Region) list; /* the entry's comes first */
    VEC(Slot) slots;
    const Shape **slot_shapes;
    uint64_t warp_state_bytes;
    /* All threads that have not ended always stop at the same cut, so a block needs only one
     * resume point, and running it is a plain loop over the warps for each region. */
    bool lockstep;
    bool loses_lanes; /* some threads may end while others go on past a cut */
} Regions;

/* `local_bytes` of the warp's state are taken already. If the kernel has cuts, it is left without a
 * body, and the regions still need simplify_loops. */
Regions cut_into_regions(Arena *arena, Ir *ir, LLVMValueRef kernel, AnalysisRules rules,
                         uint64_t local_bytes);

#endif
