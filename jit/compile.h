/* compile.h: the half of jit_compile that needs no addresses. */
#ifndef JIT_COMPILE_H
#define JIT_COMPILE_H

#include "jit/jit.h"

/* Sees to it that jit_compile will find the variant in the cache. */
void compile_into_cache(const JitKernel *kernel, const JitVariant *variant, Diagnostics *diag);

#endif
