/* analysis.h: the shape of every value in a function, and where its lanes part and meet.
 * The two depend on each other, so they are found together. The function is left unchanged.
 * A wrong "varying" costs speed and a wrong "uniform" costs the answer: anything unknown varies.
 *
 * The function must be in the form that prepare/loops.h gives it. */
#ifndef JIT_SIMD_ANALYZE_ANALYSIS_H
#define JIT_SIMD_ANALYZE_ANALYSIS_H

#include "jit/ir/cfg.h"
#include "jit/simd/analyze/shape.h"

/* The threads among which "uniform" holds. */
typedef enum Scope { SCOPE_WARP, SCOPE_BLOCK } Scope;

typedef struct AnalysisRules {
    Scope scope;
    unsigned lanes, run;    /* as in a Domain */
    bool small_allocations; /* allows shapes that wrap */
    bool varying_arguments;
    bool racing_loads;         /* warps may rightly read different values from one address */
    const Shape *const *slots; /* what PSEUDO_RESTORE gives, by slot */
} AnalysisRules;

/* Blocks run in the Cfg's order, each at most once per turn of its loop, under a mask. Lanes whose
 * next block is later than another's wait for it. This is the deferral relation of Moll and Hack,
 * "Partial Control-Flow Linearization", PLDI 2018. */
typedef struct Flow {
    Nodes waiting;  /* where other lanes may be waiting while this block runs, in order */
    bool divergent; /* its branch may send lanes both ways */
    bool deferred;  /* lanes may wait here, so its turn may come with none */
    bool merges;    /* its lanes may arrive at different times, so its phis vary */
} Flow;

typedef struct Analysis {
    Arena *arena;
    AnalysisRules rules;
    LLVMTargetDataRef layout;
    Cfg *cfg;
    Flow *flow; /* by Node.index */
    Map shapes;
} Analysis;

Analysis *analyze(Arena *arena, LLVMValueRef function, AnalysisRules rules);

/* Works for any value, constants too. */
const Shape *shape_of(Analysis *analysis, LLVMValueRef value);
/* For trying out an assumption. Returns the shape that it had. */
Shape replace_shape(Analysis *analysis, LLVMValueRef value, Shape shape);
bool is_uniform(Analysis *analysis, LLVMValueRef value);
Domain domain_of(const Analysis *analysis, LLVMValueRef value);
bool waits_at(const Flow *flow, const Node *node);

/* The shape that an instruction other than a phi gets from its operands. In transfer.c. */
Shape transfer(Analysis *analysis, LLVMValueRef instruction);

#endif
