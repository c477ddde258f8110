/* masks.h: the last touch before code generation, on CPUs without mask registers. */
#ifndef JIT_SIMD_MASKS_H
#define JIT_SIMD_MASKS_H

#include "jit/engine.h"

void widen_masks(LLVMModuleRef module, const Target *target);

#endif
