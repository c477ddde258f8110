/* context.h: the inside of a Jit, for this layer only. */
#ifndef JIT_CONTEXT_H
#define JIT_CONTEXT_H

#include "jit/jit.h"
#include "jit/llvm/linker.h"
#include "jit/llvm/machine.h"

struct Jit {
    Arena arena;
    Machine machine;
    Cache *cache;
    Linker *linker;
};

/* Runs body(argument), and turns a panic into an error. True if there was no new error.
 * What LLVM held when it gave up cannot be freed safely, and is left. */
bool jit_protect(void (*body)(void *), void *argument, Diagnostics *diag);

/* Starts the key of machine code of one kind. */
CacheKey jit_code_key(const Jit *jit, const char *kind);

#endif
