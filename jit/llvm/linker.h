/* linker.h: puts object files into this process with ORC, and takes them out again. */
#ifndef JIT_LLVM_LINKER_H
#define JIT_LLVM_LINKER_H

#include "jit/jit.h"

typedef struct Linker Linker;
/* A name space of its own for some objects, so that all may use the same names. */
typedef struct Linked Linked;

typedef struct LinkJob {
    const Bytes *objects;
    size_t object_count;
    JitResolver resolver;
    const char *entry; /* the function whose address is wanted */
    const char *title; /* what a profiler should call that function */
    bool debug;        /* announce the objects to a debugger */
} LinkJob;

Linker *linker_create(void);
void linker_free(Linker *linker);

Linked *linker_load(Linker *linker, const LinkJob *job, void **entry, Diagnostics *diag);
/* Frees the machine code. Accepts NULL. */
void linker_unload(Linked *linked);

#endif
