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
    LLVMCodeGenOptLevel code_generation;
} KernelEffort;

typedef struct HostEffort {
    const char *passes;
    LLVMCodeGenOptLevel code_generation;
} HostEffort;

const KernelEffort *kernel_effort(const JitVariant *variant);
const HostEffort *host_effort(bool debug);

/* Instead of a KernelEffort's, for a module with a giant function (see llvm/giants.h). */
#define GIANT_SCALAR_PASSES "function(early-cse,simplifycfg)"
#define GIANT_VECTOR_PASSES "globaldce,function(simplifycfg)"

#endif
