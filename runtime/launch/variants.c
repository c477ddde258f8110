/* variants.c: keeps a kernel's variants until its module goes, and finds the one for a launch. */
#include "runtime/launch/variants.h"

#include "runtime/error.h"
#include "runtime/launch/fault.h"
#include "runtime/module/module.h"
#include "runtime/sized.h"

static const uint32_t any_shape[3];

static bool same_shape(const uint32_t a[3], const uint32_t b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static Family *find_family(const Variants *variants, const uint32_t block[3])
{
    /* The family for any shape comes last, and so is met first. */
    Family *general = NULL;
    for (Family *family = variants->newest; family; family = family->older) {
        if (same_shape(family->block, block))
            return family;
        if (same_shape(family->block, any_shape))
            general = family;
    }
    return general;
}

static Family *add_family(Variants *variants, const uint32_t block[3])
{
    Family *family = calloc(1, sizeof *family);
    if (!family)
        return NULL;
    if (variants->family_count++ < POLICY_MAX_SHAPES)
        memcpy(family->block, block, sizeof family->block);
    family->older = variants->newest;
    return variants->newest = family;
}

static bool fits(const JitVariant *variant, const Launch *launch)
{
    const Assumptions *assume = &variant->assume;
    if (assume->small_allocations && !launch->small_allocations)
        return false;
    if (assume->grid[0] && !same_shape(assume->grid, launch->abi.grid))
        return false;
    for (size_t i = 0; i < variant->folded_count; i++)
        if (variant->folded[i].bits != launch_param_bits(launch, variant->folded[i].param))
            return false;
    return true;
}

/* The oldest hot one, which assumes most, else a quick one, else NULL. */
static Variant *best_fit(const Family *family, const Launch *launch)
{
    Variant *best = NULL;
    for (Variant *variant = family->newest; variant; variant = variant->older)
        if ((!best || variant->made_for.assume.hot) && fits(&variant->made_for, launch))
            best = variant;
    return best;
}

static JitVariant plan_variant(const Family *family, const Launch *launch, bool hot)
{
    const jitcu_context *context = launch->context;
    JitVariant plan = variant_for_context(context);
    plan.assume.small_allocations = launch->small_allocations;
    memcpy(plan.assume.block, family->block, sizeof plan.assume.block);
    if (hot)
        policy_make_hot(&family->history, launch, &plan);
    return plan;
}

JitVariant variant_for_context(const jitcu_context *context)
{
    static const JitEngineChoice engines[] = {[JITCU_ENGINE_AUTO] = JIT_ENGINE_AUTO,
                                              [JITCU_ENGINE_SIMD] = JIT_ENGINE_SIMD,
                                              [JITCU_ENGINE_SCALAR] = JIT_ENGINE_SCALAR};
    return (JitVariant){
        .engine = engines[context->options.engine],
        .instrument = context->observer ? context->observer->instrument : JIT_INSTRUMENT_NONE,
        .debug = context->options.debug,
    };
}

static jitcu_error *compile(Family *family, const Launch *launch, bool hot)
{
    jitcu_kernel *kernel = launch->kernel;
    TRY(module_prepare(kernel->module));
    Variant *variant = calloc(1, sizeof *variant);
    if (!variant)
        return error_out_of_memory();
    JitVariant *plan = &variant->made_for;
    *plan = plan_variant(family, launch, hot);
    if (plan->folded_count)
        plan->folded =
            memcpy(variant->folded, plan->folded, plan->folded_count * sizeof *plan->folded);

    Diagnostics diag = {0};
    Nanoseconds start = clock_now();
    variant->code = jit_compile(kernel->jit, plan, &diag);
    if (!variant->code) {
        free(variant);
        return error_from_diagnostics(JITCU_ERROR_COMPILE, &diag);
    }
    Nanoseconds time = clock_now() - start;
    diag_free(&diag);
    policy_note_compiled(&family->history, plan, time);
    kernel->variants.stats.compile_seconds += 1e-9 * (double)time;
    variant->older = family->newest;
    family->newest = variant;
    fault_install_handlers();
    return NULL;
}

static jitcu_error *choose(Variants *variants, Launch *launch, Pace *pace)
{
    Family *family = find_family(variants, launch->abi.block);
    if (!family)
        family = add_family(variants, launch->abi.block);
    if (!family)
        return error_out_of_memory();
    if (!launch->done)
        policy_note_launch(&family->history, launch);

    const Variant *variant = best_fit(family, launch);
    if (!variant) {
        TRY(compile(family, launch, policy_wants_hot(&family->history, launch)));
        variant = family->newest;
    } else if (!variant->made_for.assume.hot && policy_wants_hot(&family->history, launch)) {
        /* A launch that has begun is not given up for want of a faster way to end it. */
        jitcu_error *error = compile(family, launch, true);
        family->history.stays_quick = error;
        variant = error ? variant : family->newest;
        jitcu_error_free(error);
    }
    launch->code = variant->code;
    launch->hot = variant->made_for.assume.hot;
    *pace = policy_pace(&family->history, launch, launch->hot);
    return NULL;
}

jitcu_error *variants_choose(Launch *launch, Pace *pace)
{
    Variants *variants = &launch->kernel->variants;
    pthread_mutex_lock(&variants->lock);
    jitcu_error *error = choose(variants, launch, pace);
    pthread_mutex_unlock(&variants->lock);
    return error;
}

jitcu_error *variants_precompile(jitcu_kernel *kernel)
{
    Family *family = add_family(&kernel->variants, any_shape);
    Launch launch = {.context = kernel->module->context, .kernel = kernel};
    return family ? compile(family, &launch, false) : error_out_of_memory();
}

void variants_record(const Launch *launch, Stretch stretch)
{
    Variants *variants = &launch->kernel->variants;
    pthread_mutex_lock(&variants->lock);
    policy_note_stretch(&find_family(variants, launch->abi.block)->history, stretch, launch->hot);
    jitcu_kernel_stats *stats = &variants->stats;
    stats->launches += !launch->done;
    stats->run_seconds += 1e-9 * (double)stretch.elapsed;
    memcpy(stats->block, launch->abi.block, sizeof stats->block);
    stats->shared_bytes = launch->abi.dynamic_shared;
    stats->engine =
        launch->code->engine == &scalar_engine ? JITCU_ENGINE_SCALAR : JITCU_ENGINE_SIMD;
    stats->fallback_reason = launch->code->fallback;
    pthread_mutex_unlock(&variants->lock);
}

void jitcu_kernel_get_stats(jitcu_kernel *kernel, jitcu_kernel_stats *stats)
{
    pthread_mutex_lock(&kernel->variants.lock);
    SIZED_WRITE(stats, &kernel->variants.stats);
    pthread_mutex_unlock(&kernel->variants.lock);
}

void variants_init(Variants *variants)
{
    *variants = (Variants){0};
    pthread_mutex_init(&variants->lock, NULL);
}

static void family_free(Family *family)
{
    for (Variant *variant = family->newest, *older; variant; variant = older) {
        older = variant->older;
        jit_code_free(variant->code);
        free(variant);
    }
    free(family);
}

void variants_destroy(Variants *variants)
{
    for (Family *family = variants->newest, *older; family; family = older) {
        older = family->older;
        family_free(family);
    }
    pthread_mutex_destroy(&variants->lock);
}
