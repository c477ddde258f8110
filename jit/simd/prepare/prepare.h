/* prepare.h: rewrites of scalar IR that come before it is cut into regions and vectorized.
 * Each keeps the function's meaning for a single thread. */
#ifndef JIT_SIMD_PREPARE_PREPARE_H
#define JIT_SIMD_PREPARE_PREPARE_H

#include "jit/engine.h"
#include "jit/ir/cfg.h"

/* What a module's functions do, as far as it limits how their threads may be scheduled. */
typedef struct Traits {
    bool sees_lanes; /* could tell which threads share a warp */
    bool sees_block; /* uses barriers or shared memory */
    bool has_fences; /* may order accesses between warps without a barrier */
    bool has_loops;
    uint64_t local_bytes; /* of variables in memory, for each thread */
} Traits;

/* traits.c */
Traits find_traits(Arena *arena, LLVMModuleRef module);

/* loops.c: gives every function of the module the form that the analysis needs. There are no
 * switches and no irreducible loops. A loop has a preheader, one latch that only branches back,
 * and exit blocks of its own, whose phis are the only uses of its values outside it. */
void simplify_loops(Arena *arena, Ir *ir);

/* polls.c: makes each loop that may wait for another warp or block yield on every turn.
 * Returns whether there was one. */
bool yield_in_polling_loops(Arena *arena, Ir *ir, LLVMValueRef kernel);

/* synchronization.c: leaves no counting barrier, and returning as a thread's only way to end. */
bool simplify_synchronization(Ir *ir, LLVMValueRef kernel, Diagnostics *diag);

/* locals.c: gives each of a function's variables room for all the lanes. The kernel's go into the
 * warp's state, and their size is returned; other functions' stay on the stack. */
uint64_t widen_locals(Arena *arena, Ir *ir, LLVMValueRef function, unsigned lanes, bool is_kernel);
uint64_t size_of_variable(LLVMTargetDataRef layout, LLVMValueRef alloca);

#endif
