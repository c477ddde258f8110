/* grid.c: runs blocks that need not exist at the same time. Each thread runs its blocks in one
 * frame, taking them in chunks and in increasing order, so that a block may wait for an earlier
 * one. */
#include "runtime/error.h"
#include "runtime/launch/fault.h"
#include "runtime/launch/frame.h"
#include "runtime/team.h"

enum { CHUNK_GROWTH = 4 /* at most, from one chunk to the next */ };

typedef struct Queue {
    Launch *launch;
    Pace pace;
    Nanoseconds start;
    unsigned threads;
    _Alignas(64) _Atomic uint64_t next;
    _Atomic Nanoseconds work;
} Queue;

/* One thread's part in emptying the queue. */
typedef struct Shift {
    Queue *queue;
    Nanoseconds start, end;
    bool block_open; /* the observer has seen it begin, and not yet end */
} Shift;

static void run_one_block(JitBlock *block, Shift *shift)
{
    const Launch *launch = launch_of(block);
    const JitCode *code = launch->code;
    Observer *observer = launch->context->observer;
    OBSERVE(observer, block_begin, block);
    shift->block_open = true;
    if (block_run(code->engine, &code->code, block) == BLOCK_AT_GRID_SYNC)
        fault_raise_uncooperative();
    shift->block_open = false;
    OBSERVE(observer, block_end, block);
}

static void run_chunk(JitBlock *block, Shift *shift, uint64_t first, uint64_t count)
{
    const Launch *launch = launch_of(block);
    block_seek(block, first);
    if (!launch->context->observer && !launch->kernel->jit->syncs_grid) {
        launch->code->engine->run(&launch->code->code, block, count);
        return;
    }
    for (; count && !launch_stopped(launch); count--) {
        run_one_block(block, shift);
        block_advance(block);
    }
}

/* Takes at least `wanted` blocks, if there are so many, and ends where a span of blocks does.
 * Returns how many it got. */
static uint64_t take_chunk(Queue *queue, uint64_t wanted, uint64_t *first)
{
    const Launch *launch = queue->launch;
    uint64_t span = launch->code->code.plan.span, row = launch->abi.grid[0], end;
    *first = atomic_load_explicit(&queue->next, memory_order_relaxed);
    do {
        end = *first + MIN(wanted, launch->blocks - *first);
        if (span > 1)
            end = end / row * row + MIN(round_up(end % row, span), row);
    } while (end > *first && !atomic_compare_exchange_weak(&queue->next, first, end));
    return end - *first;
}

static void run_chunks(JitBlock *block, void *argument)
{
    Shift *shift = argument;
    Queue *queue = shift->queue;
    const Launch *launch = queue->launch;
    Nanoseconds patience = queue->pace.patience;
    uint64_t chunk = policy_first_chunk(queue->pace, launch->blocks - launch->done, queue->threads);
    do {
        uint64_t first;
        chunk = take_chunk(queue, chunk, &first);
        if (!chunk)
            return;
        run_chunk(block, shift, first, chunk);
        Nanoseconds before = shift->end;
        shift->end = clock_now();
        uint64_t left = launch->blocks - first - chunk;
        if (!left)
            return;
        double block_time = (double)(shift->end - before + 1) / (double)chunk;
        chunk = MIN(policy_chunk(block_time, left, queue->threads), CHUNK_GROWTH * chunk);
    } while (!launch_stopped(launch) && (!patience || shift->end - queue->start < patience));
}

/* Returns when it ended. A thread without memory leaves its share to the others. */
static Nanoseconds work_shift(Queue *queue, Nanoseconds start)
{
    Launch *launch = queue->launch;
    Worker *worker = worker_join();
    Mapping frame = worker ? worker_take_frames(worker, frame_size(launch)) : (Mapping){0};
    if (!frame.start)
        return start;
    JitBlock *block = frame_init(launch, frame.start);
    Shift shift = {.queue = queue, .start = start, .end = start};
    if (!fault_guard(worker, block, run_chunks, &shift) && shift.block_open)
        OBSERVE(launch->context->observer, block_end, block);
    worker_give_back_frames(worker, frame);
    atomic_fetch_add_explicit(&queue->work, shift.end - shift.start, memory_order_relaxed);
    return shift.end;
}

jitcu_error *grid_run(Launch *launch, Pace pace, Stretch *stretch)
{
    Queue queue = {.launch = launch, .pace = pace, .start = clock_now(), .next = launch->done};
    queue.threads = pace.alone ? 1 : team_size();
    Nanoseconds end;
    if (queue.threads == 1) {
        end = work_shift(&queue, queue.start);
    } else {
#pragma omp parallel
        work_shift(&queue, clock_now());
        end = clock_now();
    }
    *stretch = (Stretch){queue.next - launch->done, end - queue.start, queue.work};
    return stretch->blocks ? NULL : error_out_of_memory();
}
