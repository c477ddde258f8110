/* passes.h: how hard LLVM works on each kind of code. */
#ifndef JIT_PASSES_H
#define JIT_PASSES_H

#include "jit/jit.h"

#include <llvm-c/TargetMachine.h>

/* Pipelines are in the syntax of `opt -passes`. */
typedef struct KernelEffort {
    const char *promote; /* to SSA form; the same for all variants that must give the same bits */
    const char *scalar;  /* before an engine: one thread's code */
    const char *vector;  /* after it */
    const char *giant_scalar, *giant_vector; /* instead, for a giant (see llvm/giants.h) */
    LLVMCodeGenOptLevel code_generation;
} KernelEffort;

typedef struct HostEffort {
    const char *passes;
    LLVMCodeGenOptLevel code_generation;
} HostEffort;

const KernelEffort *kernel_effort(const JitVariant *variant);
const HostEffort *host_effort(bool debug);

#endif
