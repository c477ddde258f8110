/* scheduler.c: runs blocks. A kernel in lockstep schedules itself, so that is one call for each.
 *
 * Otherwise every lane has a resume point of its own. A warp always runs the lanes that are
 * furthest behind, which brings parted lanes together again, until all of them wait at a barrier or
 * one polls. Then the next warp has its turn. A barrier opens when no thread can run, whichever
 * barrier each one waits at, so a thread that never comes cannot hold the block up. */
#include "jit/simd/scheduler.h"

#include "support/common.h"

/* After this many rounds with a poll, the awaited thread may be on this CPU, or among
 * the lanes that are held back for the ones that poll. */
enum { PATIENT_ROUNDS = 256 };

typedef struct Run {
    SimdEntry *entry;
    JitBlock *block;
    BlockState *state;
    unsigned warps;
    uint32_t span; /* blocks that run as one */
} Run;

static Stop stop_of(Resume resume)
{
    return resume & RESUME_STOP_MASK;
}

static void suspend(BlockState *state, uint32_t warp, Resume resume, uint64_t lanes)
{
    WarpQueue *queue = &state->queues[warp];
    struct Waiters *place = queue->waiters, *end = place + queue->count;
    while (place < end && place->resume < resume)
        place++;
    if (place == end || place->resume != resume) {
        memmove(place + 1, place, (end - place) * sizeof *place);
        *place = (struct Waiters){resume, 0};
        queue->count++;
    }
    place->lanes |= lanes;
}

static void resume_lanes(const Run *run, unsigned warp, unsigned place)
{
    WarpQueue *queue = &run->state->queues[warp];
    struct Waiters waiters = queue->waiters[place];
    memmove(&queue->waiters[place], &queue->waiters[place + 1],
            (--queue->count - place) * sizeof waiters);
    run->entry(run->block, run->block->launch->params, run->block->shared, run->state, run->span,
               warp, waiters.lanes, waiters.resume >> RESUME_REGION_SHIFT);
}

/* The first place from `from` on whose lanes are not at a barrier; the count if there is none. */
static unsigned first_runnable(const WarpQueue *queue, unsigned from)
{
    while (from < queue->count && stop_of(queue->waiters[from].resume) >= STOP_BARRIER)
        from++;
    return from;
}

/* How a warp's turn went. One that has polled may still have come to a barrier afterwards. */
typedef enum Turn { TURN_WITHOUT_POLL, TURN_WITH_POLL, TURN_ENDED_BY_POLL } Turn;

static Turn take_turn(const Run *run, unsigned warp, bool impatient)
{
    const WarpQueue *queue = &run->state->queues[warp];
    for (bool polled = false;;) {
        unsigned place = first_runnable(queue, 0);
        if (place == queue->count)
            return polled ? TURN_WITH_POLL : TURN_WITHOUT_POLL;
        if (stop_of(queue->waiters[place].resume) == STOP_POLL && polled) {
            unsigned held = first_runnable(queue, place + 1);
            if (impatient && held < queue->count &&
                !(queue->waiters[held].resume & RESUME_NEEDS_WARP))
                resume_lanes(run, warp, held);
            return TURN_ENDED_BY_POLL;
        }
        polled |= stop_of(queue->waiters[place].resume) == STOP_POLL;
        resume_lanes(run, warp, place);
    }
}

/* Lets those who wait at `stop` go on. Returns whether there were any. */
static bool open_barrier(const Run *run, Stop stop)
{
    bool found = false;
    for (unsigned warp = 0; warp < run->warps; warp++) {
        WarpQueue *queue = &run->state->queues[warp];
        for (unsigned i = 0; i < queue->count; i++)
            if (stop_of(queue->waiters[i].resume) == stop) {
                queue->waiters[i].resume &= ~(Resume)RESUME_STOP_MASK;
                found = true;
            }
    }
    return found;
}

static BlockStatus schedule(const Run *run)
{
    for (unsigned polls = 0; !atomic_load(run->block->launch->abort);) {
        Turn slowest = TURN_WITHOUT_POLL;
        for (unsigned warp = 0; warp < run->warps; warp++) {
            Turn turn = take_turn(run, warp, polls == PATIENT_ROUNDS);
            slowest = MAX(slowest, turn);
        }
        if (slowest != TURN_WITHOUT_POLL && polls++ == PATIENT_ROUNDS)
            return BLOCK_POLLING;
        if (slowest != TURN_ENDED_BY_POLL && !open_barrier(run, STOP_BARRIER))
            return open_barrier(run, STOP_GRID) ? BLOCK_AT_GRID_SYNC : BLOCK_DONE;
    }
    return BLOCK_DONE;
}

static Run prepare_run(const EngineCode *code, JitBlock *block)
{
    return (Run){(SimdEntry *)code->entry, block,
                 (BlockState *)((char *)block + FRAME_STATE_OFFSET),
                 (SimdMode){.bits = code->plan.mode}.warps, 1};
}

static BlockStatus start_and_schedule(const Run *run)
{
    for (unsigned warp = 0; warp < run->warps; warp++) {
        run->state->queues[warp].count = 0;
        suspend(run->state, warp, make_resume(0, false, STOP_JOIN), UINT64_MAX);
    }
    return schedule(run);
}

static BlockStatus start_blocks(const Run *run, SimdMode mode)
{
    if (!mode.lockstep)
        return start_and_schedule(run);
    JitBlock *block = run->block;
    run->entry(block, block->launch->params, block->shared, run->state, run->span, 0, 0, 0);
    return BLOCK_DONE;
}

static void begin_work(const Run *run, SimdMode mode, HeldSums *held)
{
    if (mode.holds_sums)
        memset(held->in_use, 0, sizeof held->in_use);
    run->state->held = held;
}

static void end_work(SimdMode mode, HeldSums *held)
{
    if (mode.holds_sums)
        held_sums_release(held);
    /* Streaming stores are not ordered with the ones that say the blocks are done. */
    if (mode.streams)
        __builtin_ia32_sfence();
}

BlockStatus simd_step(const EngineCode *code, JitBlock *block, bool start)
{
    SimdMode mode = {.bits = code->plan.mode};
    Run run = prepare_run(code, block);
    HeldSums held;
    begin_work(&run, mode, &held);
    BlockStatus status = start ? start_blocks(&run, mode) : schedule(&run);
    end_work(mode, &held);
    return status;
}

void simd_run(const EngineCode *code, JitBlock *block, uint64_t count)
{
    SimdMode mode = {.bits = code->plan.mode};
    Run run = prepare_run(code, block);
    HeldSums held;
    begin_work(&run, mode, &held);
    for (; count; count -= run.span) {
        run.span = MIN(MIN(code->plan.span, count), block->launch->grid[0] - block->index[0]);
        for (BlockStatus status = start_blocks(&run, mode); status == BLOCK_POLLING;
             status = schedule(&run))
            sched_yield();
        block->index[0] += run.span - 1;
        block_advance(block);
    }
    end_work(mode, &held);
}

void *simd_symbol(const char *name)
{
    if (text_equal(name, HELD_SUMS_ADD))
        return (void *)held_sums_add;
    return text_equal(name, SCHEDULER_SUSPEND) ? (void *)suspend : NULL;
}
