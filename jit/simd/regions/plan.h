/* plan.h: what the steps of cutting a kernel hand to each other. */
#ifndef JIT_SIMD_REGIONS_PLAN_H
#define JIT_SIMD_REGIONS_PLAN_H

#include "jit/simd/regions/regions.h"

/* A value that is alive across at least one cut. */
typedef struct Survivor {
    LLVMValueRef value;
    bool recomputed; /* from its operands, which are then alive across the same cuts */
    unsigned slot;   /* otherwise */
} Survivor;

/* The start of a region: the entry, or the block after a cut. */
typedef struct Start {
    Node *node;
    Stop stop;
    unsigned region;
    VEC(Survivor *) alive;
    Map is_alive; /* value to Survivor */
} Start;

typedef struct Plan {
    Arena *arena;
    Ir *ir;
    LLVMValueRef kernel;
    Analysis *warp, *block; /* the kernel's, at each scope */
    VEC(Start *) starts;
    Start **start_at;      /* by Node.index; NULL for most */
    bool warps_stay_whole; /* lanes of one warp never wait at different cuts */
    Regions regions;
} Plan;

/* cuts.c: makes each cut the end of a block, adds those that are needed, and analyzes the result.
 * Returns false if there are none. */
bool place_cuts(Plan *plan, AnalysisRules rules);
/* The call with which a block ends at a cut, or NULL. */
LLVMValueRef cut_of(const Node *node);
/* The blocks of the region that begins at `start`, in order. */
Nodes region_nodes(const Plan *plan, const Start *start);

/* survivors.c */
void find_survivors(Plan *plan);

/* clone.c */
LLVMValueRef clone_region(const Plan *plan, const Start *start);

#endif
