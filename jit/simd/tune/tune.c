/* tune.c: the choices that must be made before a kernel has a layout. Only a variant that is made
 * for one grid gets them, so `jitcu ir`, which knows no grid, shows warps of 32 in the GPU's order.
 */
#include "jit/simd/tune/tune.h"

/* In threads. Prefetchers want long rows, most of all when several are walked at once. */
enum { STREAMING_ROW = 512, INTERCHANGED_ROW = 4096 };

Tuning tune(Arena *arena, Ir *ir, const EngineJob *job, Traits traits)
{
    const Assumptions *assume = &job->assume;
    Tuning tuning = {.lanes = WARP_SIZE};
    if (!assume->hot || !assume->grid[0] || !assume->block[0])
        return tuning;
    tuning.streams = !traits.has_fences && mark_streaming_stores(ir, job);
    if (traits.sees_lanes)
        return tuning;

    simplify_loops(arena, ir);
    AnalysisRules rules = {
        .lanes = WARP_SIZE, .run = WARP_SIZE, .small_allocations = assume->small_allocations};
    Analysis *guess = analyze(arena, job->kernel, rules);
    bool has_rows = assume->block[1] * assume->block[2] > 1;
    tuning.lanes = choose_lanes(guess, job);
    tuning.interchanged = interchange_loops(guess, ir, traits, has_rows);
    if (has_rows && !traits.has_loops)
        tuning.row = STREAMING_ROW;
    else if (!has_rows && tuning.interchanged)
        tuning.row = INTERCHANGED_ROW;
    return tuning;
}
