/* edit.h: changes to a function's blocks that LLVM's C API has no call for. */
#ifndef JIT_IR_EDIT_H
#define JIT_IR_EDIT_H

#include "jit/ir/ir.h"

/* Moves all that comes before `instruction` into a new block, which takes over the old one's name
 * and incoming edges and ends by branching to it. The old block is given `name`.
 * Returns the new block, and leaves the builder before its branch. */
LLVMBasicBlockRef ir_split_before(Ir *ir, LLVMValueRef instruction, const char *name);

/* Puts an empty block on the edges from one block to another, and returns it. */
LLVMBasicBlockRef ir_split_edge(Ir *ir, LLVMBasicBlockRef from, LLVMBasicBlockRef to,
                                const char *name);

/* Puts an instruction that is in no block where the builder is. It keeps its own source line. */
void ir_insert(Ir *ir, LLVMValueRef instruction, const char *name);

/* `branch` is the back edge of a loop. */
void ir_forbid_unrolling(Ir *ir, LLVMValueRef branch);

LLVMValueRef ir_first_after_phis(LLVMBasicBlockRef block);
/* The value that a phi takes when control comes from `from`. */
LLVMValueRef ir_incoming(LLVMValueRef phi, LLVMBasicBlockRef from);

#endif
