/* simd.c: the SIMD engine, which runs the 32 threads of a warp in the lanes of a vector.
 *
 *   prepare/   rewrites scalar IR: thread indices, local variables, loops, polls
 *   analyze/   finds each value's shape, and where lanes part and meet
 *   regions/   cuts the kernel at its barriers
 *   emit/      vectorizes a region; memory/ does its loads, stores and atomics
 *   driver.c   puts the regions into one function, which scheduler.c calls at run time */
#include "jit/simd/driver.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/scheduler.h"

static void prepare(Arena *arena, Ir *ir, Program *program)
{
    LLVMValueRef kernel = program->job->kernel;
    Traits traits = find_traits(arena, ir->module);
    program->layout = choose_layout(&program->job->assume, traits);
    uint64_t local_bytes = widen_locals(arena, ir, kernel, true);
    EACH_FUNCTION (function, ir->module)
        if (function != kernel && !LLVMIsDeclaration(function)) {
            widen_locals(arena, ir, function, false);
            VEC_PUSH(arena, program->functions, function);
        }
    apply_layout(ir, kernel, &program->layout);
    simplify_loops(arena, ir);
    bool polls = yield_in_polling_loops(arena, ir, kernel);

    program->rules = (AnalysisRules){
        .run = program->layout.run,
        .small_allocations = program->job->assume.small_allocations,
        .racing_loads = polls || traits.has_fences,
    };
    program->regions = cut_into_regions(arena, ir, kernel, program->rules, local_bytes);
    if (program->regions.list.count > 1)
        simplify_loops(arena, ir);
}

/* Only the entry is external, so whatever else is scalar is dead. */
static void remove_scalar_code(Ir *ir, const Program *program)
{
    LLVMSetLinkage(program->job->kernel, LLVMInternalLinkage);
    VEC_EACH (region, program->regions.list)
        LLVMSetLinkage(region->function, LLVMInternalLinkage);
    ir_run_passes(ir->module, "globaldce,function(mem2reg,instsimplify,adce)", NULL);
}

static bool lower(const EngineJob *job, EnginePlan *plan)
{
    Arena arena = {0};
    Ir ir = ir_open(job->module);
    Program program = {.job = job};
    bool lowered = simplify_synchronization(&ir, job->kernel, job->diag);
    if (lowered) {
        prepare(&arena, &ir, &program);
        *plan = write_program(&arena, &ir, &program);
        remove_scalar_code(&ir, &program);
    }
    ir_close(&ir);
    arena_free(&arena);
    return lowered;
}

const Engine simd_engine = {
    .name = "simd",
    .lower = lower,
    .run = simd_run,
    .step = simd_step,
    .symbol = simd_symbol,
};
