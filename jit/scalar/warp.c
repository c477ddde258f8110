/* warp.c: brings the lanes of a warp together, and computes their shuffles, votes and reductions.
 *
 * As on a GPU since Volta, an operation meets the lanes that ask for the same operation with the
 * same mask, wherever they are in the code, and does not wait for lanes that have exited.
 * Operations without a mask see the lanes that a warp running in lockstep would have had there:
 * whichever lanes are furthest behind go first, so that they catch up with the others. */
#include "jit/scalar/scalar.h"

#include "support/common.h"

/* After this many rounds, lanes that poll are taken to be waiting for those that wait for them. */
enum { PATIENCE = 256 };

static uint32_t combine(Builtin builtin, uint32_t a, uint32_t b)
{
    switch (builtin) {
    case BUILTIN_REDUCE_SMIN:
        return MIN((int32_t)a, (int32_t)b);
    case BUILTIN_REDUCE_SMAX:
        return MAX((int32_t)a, (int32_t)b);
    case BUILTIN_REDUCE_UMIN:
        return MIN(a, b);
    case BUILTIN_REDUCE_UMAX:
        return MAX(a, b);
    case BUILTIN_REDUCE_AND:
        return a & b;
    case BUILTIN_REDUCE_OR:
        return a | b;
    case BUILTIN_REDUCE_XOR:
        return a ^ b;
    default:
        return a + b;
    }
}

static uint32_t reduce(const Warp *warp, uint32_t group)
{
    const Thread *first = &warp->threads[__builtin_ctz(group)];
    uint32_t total = first->operand;
    EACH_LANE (lane, group & (group - 1))
        total = combine(first->builtin, total, warp->threads[lane].operand);
    return total;
}

static uint32_t lanes_holding(const Warp *warp, uint32_t group, uint64_t operand)
{
    uint32_t found = 0;
    EACH_LANE (lane, group)
        found |= (uint32_t)(warp->threads[lane].operand == operand) << lane;
    return found;
}

/* A lane that is not shuffling has no value to give, and reads as zero. */
static uint32_t shuffle(const Warp *warp, const Thread *thread)
{
    const Thread *source = &warp->threads[thread->source_lane % WARP_SIZE];
    bool gives = source->request == REQUEST_WARP && source->builtin == BUILTIN_SHUFFLE;
    return gives ? source->operand : 0;
}

static void release(Warp *warp, Request request, uint32_t group)
{
    warp->waiting[request] &= ~group;
    warp->runnable |= group;
}

static void perform(Warp *warp, uint32_t group)
{
    Builtin builtin = warp->threads[__builtin_ctz(group)].builtin;
    uint32_t shared =
        builtin == BUILTIN_BALLOT ? lanes_holding(warp, group, true) : reduce(warp, group);
    EACH_LANE (lane, group) {
        Thread *thread = &warp->threads[lane];
        if (builtin == BUILTIN_SHUFFLE)
            thread->answer = shuffle(warp, thread);
        else if (builtin == BUILTIN_MATCH)
            thread->answer = lanes_holding(warp, group, thread->operand);
        else
            thread->answer = shared;
    }
    release(warp, REQUEST_WARP, group);
}

/* The lanes that wait for the same operation as `thread`, with the same mask. */
static uint32_t partners(const Warp *warp, const Thread *thread)
{
    uint32_t group = 0;
    EACH_LANE (lane, warp->waiting[REQUEST_WARP]) {
        const Thread *other = &warp->threads[lane];
        group |= (uint32_t)(other->builtin == thread->builtin && other->lanes == thread->lanes)
                 << lane;
    }
    return group;
}

static void perform_complete_operations(Warp *warp)
{
    for (uint32_t left = warp->waiting[REQUEST_WARP]; left;) {
        const Thread *thread = &warp->threads[__builtin_ctz(left)];
        uint32_t group = partners(warp, thread);
        if (!(thread->lanes & ~group & ~warp->waiting[REQUEST_EXIT]))
            perform(warp, group);
        left &= ~group;
    }
}

/* Those of `lanes` that are furthest behind: deepest in calls, then at the earliest site. */
static uint32_t hindmost(Warp *warp, uint32_t lanes)
{
    uint64_t least = UINT64_MAX;
    uint32_t group = 0;
    EACH_LANE (lane, lanes) {
        uint64_t free_stack = warp->stack_size - warp_stack_depth(warp, lane);
        uint64_t progress = free_stack << 32 | warp->threads[lane].site;
        if (progress < least)
            group = 0;
        least = MIN(least, progress);
        group |= (uint32_t)(progress == least) << lane;
    }
    return group;
}

static void converge(Warp *warp)
{
    uint32_t group = hindmost(warp, warp->waiting[REQUEST_CONVERGE]);
    EACH_LANE (lane, group)
        warp->threads[lane].answer = group;
    release(warp, REQUEST_CONVERGE, group);
}

void warp_answer(Warp *warp, bool polled)
{
    perform_complete_operations(warp);
    warp->polls = warp->waiting[REQUEST_CONVERGE] ? warp->polls + polled : 0;
    if (warp->polls > PATIENCE) {
        while (warp->waiting[REQUEST_CONVERGE])
            converge(warp);
        warp->polls = 0;
    }
    if (warp->runnable)
        return;
    if (warp->waiting[REQUEST_CONVERGE]) {
        converge(warp);
    } else if (warp->waiting[REQUEST_WARP]) {
        /* The mask names lanes that will never come. Going on without them beats hanging. */
        uint32_t first = __builtin_ctz(hindmost(warp, warp->waiting[REQUEST_WARP]));
        perform(warp, partners(warp, &warp->threads[first]));
    }
}
