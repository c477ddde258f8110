/* tune.c: the choices that must be made before a kernel has a layout. Only a variant that is made
 * for one grid gets them, so without --grid `jitcu ir` shows warps of 32 in the GPU's order. */
#include "jit/simd/tune/tune.h"

#include "jit/simd/analyze/instructions.h"

/* In threads. Prefetchers want long rows, most of all when several are walked at once. */
enum { LONG_ROW = 4096, SHORT_ROW = 512 };

enum { AXIS_X, AXIS_Y };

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

static bool has_long_loops(const Cfg *cfg)
{
    for (unsigned i = 0; i < cfg->count; i++)
        if (cfg->nodes[i]->loop && !is_short_loop(cfg->nodes[i]->loop))
            return true;
    return false;
}

/* For threads that share nothing, and so may run in any order. */
static void reorder_threads(Tuning *tuning, Analysis *guess, Ir *ir, Traits traits, bool has_rows)
{
    Interchange interchange = INTERCHANGED_NONE;
    if (traits.local_bytes <= MOST_INTERCHANGED_LOCAL_BYTES)
        interchange = interchange_loops(guess, ir, has_rows);
    tuning->interchanged = interchange != INTERCHANGED_NONE;
    if (interchange == INTERCHANGED_FOR_STREAMING ||
        (has_rows && !tuning->interchanged && !has_long_loops(guess->cfg) && !walks_columns(guess)))
        tuning->row = LONG_ROW;
}

Tuning tune(Arena *arena, Ir *ir, const EngineJob *job, Traits traits)
{
    const Assumptions *assume = &job->assume;
    Tuning tuning = {.lanes = WARP_SIZE};
    if (!assume->hot || !assume->grid[0] || !assume->block[0])
        return tuning;
    tuning.streams = !traits.has_fences && mark_streaming_stores(ir, job);
    tuning.holds_sums = !traits.has_fences && mark_held_sums(arena, job->kernel);

    simplify_loops(arena, ir);
    AnalysisRules rules = {
        .lanes = WARP_SIZE, .run = WARP_SIZE, .small_allocations = assume->small_allocations};
    Analysis *guess = analyze_rebased(arena, ir, job->kernel, rules);
    bool has_rows = assume->block[1] * assume->block[2] > 1;
    if (!traits.sees_lanes)
        tuning.lanes = choose_lanes(guess, job);
    if (!traits.sees_lanes && !traits.sees_block)
        reorder_threads(&tuning, guess, ir, traits, has_rows);
    bool spans_grid = tuning.row && (uint64_t)assume->grid[0] * assume->block[0] <= SHORT_ROW;
    if (!tuning.interchanged && (!tuning.row || spans_grid))
        mark_prefetches(guess, ir, spans_grid ? AXIS_Y : AXIS_X, has_rows);
    return tuning;
}

void tune_loops(Arena *arena, Ir *ir, const EngineJob *job, AnalysisRules rules,
                uint64_t *state_bytes)
{
    Analysis *analysis = analyze_rebased(arena, ir, job->kernel, rules);
    if (serialize_loops(analysis, ir, job->target, state_bytes))
        simplify_loops(arena, ir);
}
