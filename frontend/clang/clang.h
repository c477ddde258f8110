/* clang.h: the frontend for full C++. It runs clang as a child process, with our CUDA headers. */
#ifndef FRONTEND_CLANG_CLANG_H
#define FRONTEND_CLANG_CLANG_H

#include "frontend/frontend.h"

/* The clang whose bitcode our LLVM reads, or NULL: $JITCU_CLANG if that is set, else clang-N. */
const char *clang_find(Arena *arena);
/* Such as "install the package clang-22". */
extern const char clang_install_hint[], clang_openmp_package[];

/* As frontend_compile. Dependencies that are in `output` already are kept. */
bool clang_compile(const FrontendInput *input, FrontendOutput *output, Diagnostics *diag);

#endif
