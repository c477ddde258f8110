/* policy.c: a kernel first gets a quick variant. Once the time that it has run, and is about to
 * run, would pay for another compilation, it gets a hot one, with the grid and the integer
 * arguments that never changed folded in. A launch that breaks those assumptions goes back to the
 * quick variant, and the count starts again. */
#include "runtime/launch/policy.h"

#include "runtime/module/module.h"
#include "runtime/team.h"

#include <unistd.h>

enum {
    MICROSECOND = 1000,
    MILLISECOND = 1000 * MICROSECOND,

    LEAST_HOT_COST = 10 * MILLISECOND, /* the latest variant may have come from the cache */
    MAX_SPECIAL_VARIANTS = 3,     /* hot ones after these assume nothing more than quick ones */
    FIRST_LOOK = 2 * MILLISECOND, /* into a kernel's first launch, to predict the rest */

    LARGEST_CACHE = 32 << 20, /* one that is said to be larger is shared with many other cores */

    WORTH_A_TEAM = 10 * MICROSECOND, /* less work is done sooner by the calling thread alone */
    SHORTEST_CHUNK = 2 * MICROSECOND,
    LONGEST_CHUNK = 250 * MICROSECOND,
    CHUNKS_PER_THREAD = 4, /* at least, of what is left, since blocks may differ in cost */
};

uint64_t launch_param_bits(const Launch *launch, uint32_t param)
{
    const JitParam *layout = &launch->kernel->jit->params[param];
    uint64_t bits = 0;
    memcpy(&bits, (const char *)launch->abi.params + layout->offset, layout->size);
    return bits;
}

static void note_first_launch(History *history, const Launch *launch)
{
    const JitKernel *kernel = launch->kernel->jit;
    memcpy(history->grid, launch->abi.grid, sizeof history->grid);
    for (uint32_t i = 0; i < kernel->param_count && history->stable_count < POLICY_MAX_FOLDED; i++)
        if (kernel->params[i].kind == JIT_PARAM_INTEGER && kernel->params[i].size <= 8)
            history->stable[history->stable_count++] =
                (JitFoldedParam){i, launch_param_bits(launch, i)};
}

void policy_note_launch(History *history, const Launch *launch)
{
    if (!history->launches++) {
        note_first_launch(history, launch);
        return;
    }
    if (memcmp(history->grid, launch->abi.grid, sizeof history->grid) != 0)
        memset(history->grid, 0, sizeof history->grid);
    size_t kept = 0;
    for (size_t i = 0; i < history->stable_count; i++)
        if (history->stable[i].bits == launch_param_bits(launch, history->stable[i].param))
            history->stable[kept++] = history->stable[i];
    history->stable_count = kept;
}

void policy_note_stretch(History *history, Stretch stretch, bool hot)
{
    if (stretch.blocks)
        history->block_time = (double)MAX(stretch.work, 1) / (double)stretch.blocks;
    if (!hot)
        history->unoptimized += stretch.elapsed;
}

void policy_note_compiled(History *history, const JitVariant *variant, Nanoseconds time)
{
    history->compile_time = time;
    if (variant->assume.hot) {
        history->hot_count++;
        history->unoptimized = 0;
    }
}

/* Observers want one variant for a whole launch, and debuggers want it unoptimized. */
static bool may_become_hot(const jitcu_context *context)
{
    return context->options.optimize == JITCU_OPTIMIZE_AUTO && !context->options.debug &&
           !context->observer;
}

static Nanoseconds hot_cost(const History *history)
{
    return MAX(history->compile_time, LEAST_HOT_COST);
}

static double work_left(const History *history, const Launch *launch)
{
    return history->block_time * (double)(launch->blocks - launch->done);
}

bool policy_wants_hot(const History *history, const Launch *launch)
{
    if (!may_become_hot(launch->context))
        return launch->context->options.optimize == JITCU_OPTIMIZE_HOT;
    if (history->stays_quick)
        return false;
    double ahead = work_left(history, launch) / team_size();
    return (double)history->unoptimized + ahead >= (double)hot_cost(history);
}

static uint64_t cache_size(void)
{
    long size = sysconf(_SC_LEVEL3_CACHE_SIZE);
    return size > 0 ? MIN((uint64_t)size, LARGEST_CACHE) : LARGEST_CACHE;
}

/* The large arrays of a launch whose arrays together are well beyond the cache. */
static uint64_t find_streamed_params(const Launch *launch)
{
    const JitKernel *kernel = launch->kernel->jit;
    uint64_t large = 0, total = 0, cache = cache_size();
    for (uint32_t i = 0; i < kernel->param_count; i++) {
        Allocation allocation;
        uint32_t word = kernel->params[i].offset / sizeof(void *);
        if (kernel->params[i].kind != JIT_PARAM_POINTER || word >= 64 ||
            !memory_find(&launch->context->memory, (void *)launch_param_bits(launch, i),
                         &allocation))
            continue;
        total += allocation.size;
        large |= (uint64_t)(allocation.size >= cache / 2) << word;
    }
    return total >= cache + cache / 2 ? large : 0;
}

void policy_make_hot(const History *history, const Launch *launch, JitVariant *variant)
{
    variant->assume.hot = true;
    variant->assume.streamed_params = find_streamed_params(launch);
    if (history->hot_count >= MAX_SPECIAL_VARIANTS)
        return;
    memcpy(variant->assume.grid, history->grid, sizeof history->grid);
    variant->folded = history->stable;
    variant->folded_count = history->stable_count;
}

Pace policy_pace(const History *history, const Launch *launch, bool hot)
{
    Pace pace = {.block_time = history->block_time};
    const Observer *observer = launch->context->observer;
    if (observer) {
        pace.alone = observer->serial || launch->blocks == 1;
        return pace;
    }
    bool known = history->block_time > 0;
    if (launch->blocks - launch->done == 1 ||
        (known && work_left(history, launch) < WORTH_A_TEAM)) {
        /* Should the guess be wrong, the rest of the launch gets a team after all. */
        pace.alone = true;
        pace.patience = 2 * WORTH_A_TEAM;
    } else if (!hot && may_become_hot(launch->context)) {
        pace.patience = known ? hot_cost(history) : FIRST_LOOK;
    }
    return pace;
}

uint64_t policy_chunk(double block_time, uint64_t left, unsigned threads)
{
    uint64_t share = left / (CHUNKS_PER_THREAD * threads);
    uint64_t least = (uint64_t)(SHORTEST_CHUNK / block_time);
    uint64_t most = (uint64_t)(LONGEST_CHUNK / block_time);
    return MAX(1, MIN(MAX(share, least), most));
}

/* Earlier launches may have had less to do, so the first chunk leaves enough for everyone. */
uint64_t policy_first_chunk(Pace pace, uint64_t left, unsigned threads)
{
    if (pace.block_time <= 0)
        return 1;
    uint64_t share = MAX(1, left / (CHUNKS_PER_THREAD * threads));
    return MIN(share, policy_chunk(pace.block_time, left, threads));
}
