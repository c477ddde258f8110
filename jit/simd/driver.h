/* driver.h: writes the functions that the vectorized regions go into. */
#ifndef JIT_SIMD_DRIVER_H
#define JIT_SIMD_DRIVER_H

#include "jit/simd/prepare/layout.h"
#include "jit/simd/regions/regions.h"

/* A kernel that is ready to be vectorized. */
typedef struct Program {
    const EngineJob *job;
    Tuning tuning;
    Layout layout;
    AnalysisRules rules;
    Regions regions;
    VEC(LLVMValueRef) functions; /* those that it calls out of line */
} Program;

/* Defines ENGINE_ENTRY, as scheduler.h declares it, and a vector form of each other function. */
EnginePlan write_program(Arena *arena, Ir *ir, const Program *program);

#endif
