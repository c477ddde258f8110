/* vector_math.h: the math functions that device code leaves undefined and SLEEF supplies.
 * They are pure, take and return only floats or only doubles, and are named as in NVPTX's
 * conventions: __nv_sinf. Both engines call the same routine, so both get the same bits. */
#ifndef JIT_VECTOR_MATH_H
#define JIT_VECTOR_MATH_H

#include "jit/engine.h"
#include "jit/ir/ir.h"

bool vector_math_has(const char *name);

/* Calls `name` on arguments that are all scalars, or all vectors of one multiple of 8 lanes. */
LLVMValueRef vector_math_call(Ir *ir, const Target *target, const char *name,
                              LLVMValueRef *arguments);

/* NULL, or the address of a routine that vector_math_call has referred to. */
void *vector_math_symbol(const char *name);

#endif
