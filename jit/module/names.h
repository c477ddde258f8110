/* names.h: from the linker's names back to the programmer's. The results live in the arena. */
#ifndef JIT_MODULE_NAMES_H
#define JIT_MODULE_NAMES_H

#include "support/vec.h"

/* The name itself if it is not mangled. */
const char *name_demangled(Arena *arena, const char *name);

/* "tile" for the `tile` that some function declares. */
const char *name_unqualified(Arena *arena, const char *name);

typedef struct FunctionName {
    const char *name;        /* "scale<float>" */
    VEC(const char *) types; /* "float*", "int"; none if the name is not mangled */
} FunctionName;

FunctionName name_of_kernel(Arena *arena, const char *name);

#endif
