/* detours.h: where the lanes that part at a branch are all together again. */
#ifndef JIT_SIMD_ANALYZE_DETOURS_H
#define JIT_SIMD_ANALYZE_DETOURS_H

#include "jit/simd/analyze/analysis.h"

/* The blocks that lanes can pass through before they have all met. */
typedef struct Detour {
    Nodes nodes; /* in no order */
    Node *end;   /* where they meet; NULL if some may return first */
} Detour;

/* From a divergent branch, or, given a loop's preheader, through the whole loop. */
Detour find_detour(Arena *arena, const Node *from);

/* Whether a block gets exactly the lanes that its anchor had. */
bool rejoins_anchor(const Cfg *cfg, const Node *node);

/* The other arms of the branches around a warp operation that hold one of the same kind. On a GPU
 * the two would be one operation if their masks named each other's lanes. */
Nodes find_rival_arms(const Analysis *analysis, LLVMValueRef operation);

/* Whether some lanes can leave the loop while others stay. */
bool loop_diverges(const Analysis *analysis, const Loop *loop);

/* Whether the loop's only way out is a test just before its latch. */
bool exits_at_latch(const Cfg *cfg, const Loop *loop);

#endif
