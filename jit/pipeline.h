/* pipeline.h: takes a variant of a kernel from the frontend's IR to optimized IR for the CPU. */
#ifndef JIT_PIPELINE_H
#define JIT_PIPELINE_H

#include "jit/normalize/unit.h"

#include <llvm-c/TargetMachine.h>

typedef struct Compilation {
    /* Set by the caller. */
    const Kernel *kernel;
    const JitVariant *variant;
    LLVMContextRef context; /* which will own the module */
    LLVMTargetMachineRef generator;
    bool for_reading; /* keep source lines and name values well */
    Arena *arena;
    Diagnostics *remarks, *diag;

    /* Set by the pipeline. */
    LLVMModuleRef module;
    const Engine *engine;
    EnginePlan plan;
    const char *fallback;
    uint64_t local_bytes;
    Bytes sites;
} Compilation;

/* Runs as far as `last`, which is one of JIT_STAGE_SCALAR, _VECTOR and _OPTIMIZED. */
bool pipeline_run(Compilation *compilation, JitStage last);

#endif
