/* promote.h: turns variables into SSA values, as mem2reg does, but in time that depends on how far
 * each is alive. mem2reg walks all the blocks below each one, which is quadratic in a long kernel.
 */
#ifndef JIT_IR_PROMOTE_H
#define JIT_IR_PROMOTE_H

#include "jit/ir/ir.h"

/* Promotes the allocas that are only loaded and stored whole. Every block must be reachable.
 * Some of the new phis may be needless; instsimplify removes those. */
void promote_variables(Ir *ir, LLVMValueRef function);

#endif
