/* pipeline.c: the whole way of a kernel, in order. Each step ends in a stage that can be printed:
 *
 *   extract the kernel from its module       frontend
 *   normalize                                scalar
 *   choose an engine, and let it lower       vector
 *   optimize                                 optimized
 *
 * compile.c then generates, caches and links the code. */
#include "jit/pipeline.h"

#include "jit/context.h"
#include "jit/instrument/instrument.h"
#include "jit/listing/listing.h"
#include "jit/llvm/fma.h"
#include "jit/llvm/giants.h"
#include "jit/llvm/session.h"
#include "jit/passes.h"
#include "jit/ptx/ptx.h"
#include "jit/scalar/fallback.h"

#include <llvm-c/DebugInfo.h>

static void run_passes(const Compilation *compilation, const char *passes)
{
    ir_run_passes(compilation->module, passes, compilation->generator);
}

/* Cheap passes may yet shrink a giant function to a size that the usual ones can take. */
static void optimize(const Compilation *compilation, const char *passes, const char *cheap_passes)
{
    if (has_giant_function(compilation->module)) {
        run_passes(compilation, cheap_passes);
        if (has_giant_function(compilation->module))
            return;
    }
    run_passes(compilation, passes);
}

/* One function for the kernel, as far as that can be, with each access as the source has it. */
static void flatten(Unit *unit)
{
    if (!ptx_translate(unit->ir.module, unit->diag))
        return;
    if (unit->variant->debug && !unit->variant->instrument)
        show_variables_to_debugger(unit);
    leave_nvptx_conventions(unit);
    pin_undefined_behavior(unit);
    lower_nvvm_intrinsics(unit);
    lower_indirect_calls(unit);
    if (unit->variant->instrument)
        keep_texture_fetches(unit);
    inline_calls(unit);
    flatten_address_spaces(unit);
}

/* Only scalars, in SSA form, optimized for this variant. */
static void simplify(const Compilation *compilation, Unit *unit)
{
    const KernelEffort *effort = kernel_effort(compilation->variant);
    run_passes(compilation, effort->promote);
    fuse_multiply_adds(unit);
    load_parameters(unit);
    apply_assumptions(unit);
    lower_space_tests(unit);
    pass_compounds_in_memory(unit);
    expand_copies(unit);
    split_compounds(unit);
    flatten_address_spaces(unit);
    mark_invariant_loads(unit);
    optimize(compilation, effort->scalar, effort->giant_scalar);
    /* The optimizer makes a few of these anew. */
    expand_copies(unit);
    split_compounds(unit);
}

static void normalize(Compilation *compilation, Unit *unit)
{
    size_t errors = unit->diag->errors;
    flatten(unit);
    if (unit->diag->errors != errors)
        return;
    if (compilation->for_reading)
        listing_name_values(unit->ir.module);
    Instrumenter *instrumenter = instrument_accesses(unit);
    simplify(compilation, unit);
    compilation->sites = instrument_finish(instrumenter);
    run_twins_once(unit);
    expand_constant_expressions(unit);
    place_shared_variables(unit);
    compilation->local_bytes = finish_normalizing(unit);
}

static void choose_engine(Compilation *compilation, LLVMValueRef kernel)
{
    const JitVariant *variant = compilation->variant;
    compilation->engine = &scalar_engine;
    if (variant->engine == JIT_ENGINE_SCALAR)
        return;
    if (variant->engine == JIT_ENGINE_AUTO && variant->debug) {
        compilation->fallback = "a debugger shows one thread at a time";
        return;
    }
    const char *name = compilation->kernel->public.readable;
    Fallback fallback = fallback_find(compilation->module, kernel, variant->assume.block);
    if (!fallback.reason) {
        compilation->engine = &simd_engine;
    } else if (variant->engine == JIT_ENGINE_SIMD) {
        diag_error(compilation->diag, fallback.place, "kernel '%s' cannot be vectorized: %s", name,
                   fallback.reason);
        diag_note(compilation->diag, NOWHERE, "run it with --engine auto or --engine scalar");
    } else {
        compilation->fallback = fallback.reason;
        if (compilation->remarks)
            diag_remark(compilation->remarks, fallback.place,
                        "kernel '%s' runs on the scalar engine: %s", name, fallback.reason);
    }
}

static bool lower(Compilation *compilation, LLVMValueRef kernel)
{
    EngineJob job = {
        .module = compilation->module,
        .kernel = kernel,
        .target = jit_target(compilation->kernel->public.module->jit),
        .assume = compilation->variant->assume,
        .debug = compilation->variant->debug,
        .remarks = compilation->remarks,
        .diag = compilation->diag,
    };
    return compilation->engine->lower(&job, &compilation->plan);
}

/* LLVM is built without assertions, and crashes on malformed IR instead of saying so. */
static bool is_sound(const Compilation *compilation, size_t errors_before, const char *what)
{
    return compilation->diag->errors == errors_before &&
           llvm_verify(compilation->module, what, compilation->diag);
}

bool pipeline_run(Compilation *compilation, JitStage last)
{
    const Machine *machine = &compilation->kernel->public.module->jit->machine;
    size_t errors = compilation->diag->errors;
    LLVMModuleRef module = module_extract(compilation->kernel, compilation->context);
    if (!module)
        return false;
    compilation->module = module;
    machine_retarget(compilation->generator, module);

    Unit unit = {.ir = ir_open(module),
                 .function = LLVMGetNamedFunction(module, compilation->kernel->symbol),
                 .kernel = compilation->kernel,
                 .variant = compilation->variant,
                 .arena = compilation->arena,
                 .diag = compilation->diag};
    normalize(compilation, &unit);
    ir_close(&unit.ir);
    if (!is_sound(compilation, errors, "internal error: the normalized IR is malformed"))
        return false;
    if (last == JIT_STAGE_SCALAR)
        return true;

    choose_engine(compilation, unit.function);
    if (compilation->diag->errors != errors || !lower(compilation, unit.function))
        return false;
    if (!compilation->for_reading && !compilation->variant->debug)
        LLVMStripModuleDebugInfo(module);
    const Target *target = compilation->plan.is_narrow ? machine->target.narrow : &machine->target;
    machine_tune_kernel(machine, target, module);
    if (!is_sound(compilation, errors, "internal error: the engine's IR is malformed"))
        return false;
    if (last == JIT_STAGE_VECTOR)
        return true;

    const KernelEffort *effort = kernel_effort(compilation->variant);
    optimize(compilation, effort->vector, effort->giant_vector);
    if (!target->has_fma)
        fma_emulate(module);
    if (last > JIT_STAGE_OPTIMIZED && compilation->engine->finish)
        compilation->engine->finish(module, target);
    if (last > JIT_STAGE_OPTIMIZED)
        tame_giant_functions(module);
    return true;
}
