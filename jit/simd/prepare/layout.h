/* layout.h: which thread runs in which lane of which warp.
 *
 * A GPU fills warps with a block's threads in order. A kernel that cannot tell lanes apart leaves
 * three freedoms. Its warps can have as many lanes as suit the CPU's registers. Its rows can be
 * padded, so that no warp starts in the middle of one. And if its threads share nothing, several
 * neighbouring blocks (a *span*) can run as one wide block, which fills narrow blocks' warps and
 * walks memory in longer lines. */
#ifndef JIT_SIMD_PREPARE_LAYOUT_H
#define JIT_SIMD_PREPARE_LAYOUT_H

#include "jit/simd/tune/tune.h"

typedef struct Layout {
    uint32_t block[3];  /* as launched; zeros if that is known only at run time */
    uint32_t span;      /* blocks that run as one, at most */
    uint32_t padded[3]; /* the threads of a span, and the lanes that stay idle beside them */
    uint32_t warp[3];   /* the box of threads that a warp covers; zeros if it is no box */
    uint32_t warps, lanes;
    uint32_t run; /* lanes in a row of the warp, or all if rows are too short to matter */
} Layout;

Layout choose_layout(const Assumptions *assume, Traits traits, Tuning tuning);

/* Computes each thread's indices from its warp and lane, in every function, and makes the lanes
 * that have no thread return from the kernel at once. */
void apply_layout(Ir *ir, LLVMValueRef kernel, const Layout *layout);

#endif
