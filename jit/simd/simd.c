/* simd.c: the SIMD engine, which runs the 32 threads of a warp in the lanes of a vector.
 *
 *   prepare/   rewrites scalar IR: thread indices, local variables, loops, polls
 *   analyze/   finds each value's shape, and where lanes part and meet
 *   tune/      reorders a hot kernel's work to suit the CPU
 *   regions/   cuts the kernel at its barriers
 *   emit/      vectorizes a region; memory/ does its loads, stores and atomics
 *   driver.c   puts the regions into one function, which scheduler.c calls at run time
 *   finish/    helps the code generator, after the optimizer */
#include "jit/ir/promote.h"
#include "jit/simd/driver.h"
#include "jit/simd/finish/finish.h"
#include "jit/simd/scheduler.h"

/* Returns the size of the kernel's variables. */
static uint64_t place_threads(Arena *arena, Ir *ir, Program *program, Traits traits)
{
    LLVMValueRef kernel = program->job->kernel;
    program->tuning = tune(arena, ir, program->job, traits);
    Layout layout = choose_layout(&program->job->assume, traits, program->tuning);
    program->layout = layout;
    program->rules = (AnalysisRules){.lanes = layout.lanes,
                                     .run = layout.run,
                                     .small_allocations = program->job->assume.small_allocations};
    uint64_t local_bytes = widen_locals(arena, ir, kernel, layout.lanes, true);
    EACH_FUNCTION (function, ir->module)
        if (function != kernel && !LLVMIsDeclaration(function)) {
            widen_locals(arena, ir, function, layout.lanes, false);
            VEC_PUSH(arena, program->functions, function);
        }
    apply_layout(ir, kernel, &layout);
    return local_bytes;
}

/* It may change the job's target to the narrow one. */
static void prepare(Arena *arena, Ir *ir, EngineJob *job, Program *program)
{
    Traits traits = find_traits(arena, ir->module);
    uint64_t state_bytes = place_threads(arena, ir, program, traits);
    simplify_loops(arena, ir);
    if (job->assume.hot && traits.has_loops)
        job->target = tune_loops(arena, ir, job, program->rules, &state_bytes);
    program->rules.racing_loads =
        yield_in_polling_loops(arena, ir, job->kernel) || traits.has_fences;
    program->regions = cut_into_regions(arena, ir, job->kernel, program->rules, state_bytes);
    if (program->regions.list.count > 1)
        simplify_loops(arena, ir);
}

/* Only the entry is external, so whatever else is scalar is dead. */
static void remove_scalar_code(Ir *ir, const Program *program)
{
    LLVMSetLinkage(program->job->kernel, LLVMInternalLinkage);
    VEC_EACH (region, program->regions.list)
        LLVMSetLinkage(region->function, LLVMInternalLinkage);
    ir_run_passes(ir->module, "globaldce,function(unreachableblockelim)", NULL);
}

static void put_into_ssa_form(Ir *ir)
{
    EACH_FUNCTION (function, ir->module)
        if (!LLVMIsDeclaration(function))
            promote_variables(ir, function);
    ir_run_passes(ir->module, "function(instsimplify,adce)", NULL);
}

static bool lower(const EngineJob *job, EnginePlan *plan)
{
    Arena arena = {0};
    Ir ir = ir_open(job->module);
    EngineJob tuned = *job;
    Program program = {.job = &tuned};
    bool lowered = simplify_synchronization(&ir, job->kernel, job->diag);
    if (lowered) {
        prepare(&arena, &ir, &tuned, &program);
        *plan = write_program(&arena, &ir, &program);
        plan->is_narrow = tuned.target != job->target;
        remove_scalar_code(&ir, &program);
        put_into_ssa_form(&ir);
    }
    ir_close(&ir);
    arena_free(&arena);
    return lowered;
}

static void finish(LLVMModuleRef module, const Target *target)
{
    Ir ir = ir_open(module);
    EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function)) {
            widen_masks(&ir, function, target);
            clear_lanes_with_and(&ir, function, target);
            narrow_gathers(&ir, function);
        }
    ir_close(&ir);
    ir_run_passes(module, "function(adce)", NULL);
}

const Engine simd_engine = {
    .name = "simd",
    .lower = lower,
    .finish = finish,
    .run = simd_run,
    .step = simd_step,
    .symbol = simd_symbol,
};
