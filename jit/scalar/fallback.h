/* fallback.h: decides whether a kernel needs the scalar engine.
 * The SIMD engine runs a warp's lanes in lockstep, one arm of a branch after the other, so a lane
 * that waits for another lane of its own warp could wait for ever. */
#ifndef JIT_SCALAR_FALLBACK_H
#define JIT_SCALAR_FALLBACK_H

#include "jit/engine.h"

typedef struct Fallback {
    const char *reason; /* NULL if the kernel can be vectorized; else a constant clause */
    Place place;        /* lives as long as the module's context */
} Fallback;

/* Reads a module of normalized IR, and leaves it unchanged. `block` is the block's shape, or zeros
 * if that is not known. */
Fallback fallback_find(LLVMModuleRef module, LLVMValueRef kernel, const uint32_t block[3]);

#endif
