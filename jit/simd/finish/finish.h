/* finish.h: help for the code generator, given after the optimizer, which would undo it. */
#ifndef JIT_SIMD_FINISH_FINISH_H
#define JIT_SIMD_FINISH_FINISH_H

#include "jit/engine.h"
#include "jit/ir/ir.h"

/* masks.c */
void widen_masks(Ir *ir, LLVMValueRef function, const Target *target);

/* zeros.c */
void clear_lanes_with_and(Ir *ir, LLVMValueRef function, const Target *target);

/* gathers.c */
void narrow_gathers(Ir *ir, LLVMValueRef function);

#endif
