/* reach.h: what a kernel can reach through its calls, direct or not. */
#ifndef JIT_MODULE_REACH_H
#define JIT_MODULE_REACH_H

#include "jit/module/module.h"

typedef struct Reach {
    Values shared; /* variables */
    Values indirect_callees;
    uint64_t local_bytes; /* of arrays */
    bool syncs_grid, polls;
} Reach;

/* Remembers each function, so that it is read once however many kernels call it. */
typedef struct CallGraph CallGraph;

CallGraph *call_graph_create(Loader *loader);
/* Also reports, once each, the functions and variables that nothing defines. */
Reach call_graph_reach(CallGraph *graph, LLVMValueRef kernel);

/* Whether a function is used in any way but to be called. */
bool is_address_taken(LLVMValueRef function);
/* Whether `use` is of a function as the callee of a call that has the function's own type. */
bool is_direct_call(LLVMUseRef use);

#endif
