/* tune.c: the choices that must be made before a kernel has a layout. Only a variant that is made
 * for one grid gets them, so without --grid `jitcu ir` shows warps of 32 in the GPU's order. */
#include "jit/simd/tune/tune.h"

#include "jit/simd/analyze/instructions.h"

/* In threads. Prefetchers want long rows, most of all when several are walked at once. */
enum { LONG_ROW = 4096 };

/* Interchange keeps the variables of all those threads alive at once. */
enum { MOST_INTERCHANGED_LOCAL_BYTES = 256 };

/* Whether some access has a cache line for each lane, which only the block's next rows will fill.
 */
static bool walks_columns(Analysis *guess)
{
    EACH_BLOCK (block, guess->cfg->function)
        EACH_INSTRUCTION (instruction, block) {
            LLVMValueRef address = accessed_address(instruction);
            if (address && llabs(shape_of(guess, address)->offsets[1]) >= CACHE_LINE)
                return true;
        }
    return false;
}

static Analysis *analyze_rebased(Arena *arena, Ir *ir, LLVMValueRef kernel, AnalysisRules rules)
{
    Analysis *analysis = analyze(arena, kernel, rules);
    /* An inner loop may start from what an outer one advances. */
    while (rebase_counters(analysis, ir)) {
        simplify_loops(arena, ir);
        analysis = analyze(arena, kernel, rules);
    }
    return analysis;
}

Tuning tune(Arena *arena, Ir *ir, const EngineJob *job, Traits traits)
{
    const Assumptions *assume = &job->assume;
    Tuning tuning = {.lanes = WARP_SIZE};
    if (!assume->hot || !assume->grid[0] || !assume->block[0])
        return tuning;
    tuning.streams = !traits.has_fences && mark_streaming_stores(ir, job);
    tuning.holds_sums = !traits.has_fences && mark_held_sums(arena, job->kernel);
    if (traits.sees_lanes)
        return tuning;

    simplify_loops(arena, ir);
    AnalysisRules rules = {
        .lanes = WARP_SIZE, .run = WARP_SIZE, .small_allocations = assume->small_allocations};
    Analysis *guess = analyze_rebased(arena, ir, job->kernel, rules);
    bool has_rows = assume->block[1] * assume->block[2] > 1;
    tuning.lanes = choose_lanes(guess, job);
    Interchange interchange = INTERCHANGED_NONE;
    if (!traits.sees_block && traits.local_bytes <= MOST_INTERCHANGED_LOCAL_BYTES)
        interchange = interchange_loops(guess, ir, has_rows);
    tuning.interchanged = interchange != INTERCHANGED_NONE;
    if (interchange == INTERCHANGED_FOR_STREAMING ||
        (has_rows && !traits.has_loops && !walks_columns(guess)))
        tuning.row = LONG_ROW;
    return tuning;
}

void tune_loops(Arena *arena, Ir *ir, const EngineJob *job, AnalysisRules rules,
                uint64_t *state_bytes)
{
    Analysis *analysis = analyze_rebased(arena, ir, job->kernel, rules);
    if (serialize_loops(analysis, ir, job->target, state_bytes))
        simplify_loops(arena, ir);
}
