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

/* Whether memory, and not arithmetic, is likely what it waits for. */
static bool has_few_accesses(const Cfg *cfg)
{
    enum { FEW = 12 };
    unsigned count = 0;
    for (unsigned i = 0; i < cfg->count; i++)
        EACH_INSTRUCTION (access, cfg->nodes[i]->block)
            if (accessed_address(access) && !loads_argument(access))
                count += cfg->nodes[i]->loop ? FEW + 1 : 1;
    return count <= FEW;
}

/* Most CPUs foresee a long row themselves. */
static void feed_from_memory(Tuning *tuning, Analysis *guess, Ir *ir, const EngineJob *job,
                             Traits traits)
{
    const Assumptions *assume = &job->assume;
    bool has_rows = assume->block[1] * assume->block[2] > 1;
    bool spans_grid = tuning->row && (uint64_t)assume->grid[0] * assume->block[0] <= SHORT_ROW;
    bool along_row = tuning->row && !spans_grid;
    if (along_row && job->target->slow_streams && has_few_accesses(guess->cfg)) {
        mark_prefetches(guess, ir, AXIS_X, false);
        return;
    }
    tuning->streams = !traits.has_fences && mark_streaming_stores(ir, job);
    if (!tuning->interchanged && !along_row)
        mark_prefetches(guess, ir, spans_grid ? AXIS_Y : AXIS_X, has_rows);
}

Tuning tune(Arena *arena, Ir *ir, const EngineJob *job, Traits traits)
{
    const Assumptions *assume = &job->assume;
    Tuning tuning = {.lanes = WARP_SIZE};
    if (!assume->hot || !assume->grid[0] || !assume->block[0])
        return tuning;
    tuning.holds_sums = !traits.has_fences && mark_held_sums(arena, job->kernel);

    simplify_loops(arena, ir);
    AnalysisRules rules = {
        .lanes = WARP_SIZE, .run = WARP_SIZE, .small_allocations = assume->small_allocations};
    Analysis *guess = analyze_rebased(arena, ir, job->kernel, rules);
    bool has_rows = assume->block[1] * assume->block[2] > 1;
    if (job->target->slow_roots)
        mark_slow_roots(guess);
    if (!traits.sees_lanes)
        tuning.lanes = choose_lanes(guess, job);
    if (!traits.sees_lanes && !traits.sees_block)
        reorder_threads(&tuning, guess, ir, traits, has_rows);
    feed_from_memory(&tuning, guess, ir, job, traits);
    return tuning;
}

/* Whether most of its time goes to atomics, which take one lane after another. */
static bool is_mostly_atomics(Analysis *analysis, const Loop *loop)
{
    unsigned serial = 0, others = 0;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        EACH_INSTRUCTION (instruction, analysis->cfg->nodes[i]->block)
            if (LLVMIsAAtomicRMWInst(instruction) &&
                !is_uniform(analysis, accessed_address(instruction)))
                serial += WARP_SIZE;
            else
                others++;
    return serial > others;
}

const Target *tune_loops(Arena *arena, Ir *ir, const EngineJob *job, AnalysisRules rules,
                         uint64_t *state_bytes)
{
    Analysis *analysis = analyze_rebased(arena, ir, job->kernel, rules);
    const Target *target = job->target;
    const Loop *busiest = busiest_loop(analysis->cfg);
    bool is_scalar = busiest && is_mostly_atomics(analysis, busiest);
    Serialized serialized = serialize_loops(analysis, ir, target, state_bytes);
    is_scalar |= serialized == SERIALIZED_BUSIEST;
    if (serialized != SERIALIZED_NONE)
        simplify_loops(arena, ir);
    return is_scalar && target->narrow ? target->narrow : target;
}
