/* libraries.h: finds the functions and variables of shared libraries for compiled code. */
#ifndef JIT_HOST_LIBRARIES_H
#define JIT_HOST_LIBRARIES_H

#include "jit/jit.h"

/* Loads what a program's -l options name. They stay for good, since they may have started threads
 * or registered handlers. */
bool libraries_open(const JitProgramInput *input, Arena *arena, Diagnostics *diag);

/* Searches the process with those libraries, then the ones that a C++ compiler links unasked. */
void *libraries_find(const char *name);

/* An omp_ function of LLVM's OpenMP, which runs clang's parallel regions. Ours is GCC's. */
void *libraries_find_openmp(const char *name);

#endif
