/* grid.c: runs a launch's blocks. They are handed out in increasing order, so one may wait for an
 * earlier one. Ordinarily a thread runs all of its blocks in one frame; where the grid
 * synchronizes, each block has a frame, and all take one step at a time. */
#include "runtime/error.h"
#include "runtime/launch/fault.h"
#include "runtime/module/module.h"

#include <omp.h>

enum {
    PAGE = 4096,
    SHARED_MARGIN = 4 * PAGE, /* on both sides, since GPUs let a kernel stray a little */
    CHUNK_GROWTH = 4,         /* at most, from one chunk to the next */
};

/* ---- Frames: margin, shared memory, margin, JitBlock, the engine's state ---- */

static size_t head_offset(const Launch *launch)
{
    size_t shared = launch->kernel->jit->dynamic_shared_offset + launch->abi.dynamic_shared;
    return SHARED_MARGIN + round_up(shared, FRAME_STATE_OFFSET) + SHARED_MARGIN;
}

static size_t frame_size(const Launch *launch)
{
    return round_up(head_offset(launch) + jit_frame_bytes(launch->code, launch->threads), PAGE);
}

static JitBlock *frame_head(const Launch *launch, char *frame)
{
    return (JitBlock *)(frame + head_offset(launch));
}

static JitBlock *frame_init(const Launch *launch, char *frame)
{
    JitBlock *block = frame_head(launch, frame);
    *block = (JitBlock){.launch = &launch->abi, .shared = frame + SHARED_MARGIN};
    return block;
}

static void block_seek(JitBlock *block, uint64_t number)
{
    const uint32_t *grid = block->launch->grid;
    uint64_t row = number < grid[0] ? 0 : number / grid[0];
    block->index[0] = number - row * grid[0];
    block->index[1] = (uint32_t)row % grid[1];
    block->index[2] = (uint32_t)row / grid[1];
}

static bool stopped(const Launch *launch)
{
    return atomic_load_explicit(launch->abi.abort, memory_order_relaxed);
}

/* ---- Independent blocks ---- */

typedef struct Queue {
    Launch *launch;
    Pace pace;
    Nanoseconds start;
    unsigned threads;
    _Alignas(64) _Atomic uint64_t next; /* may pass the end */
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
    if (code->engine->step(&code->code, block, true) == BLOCK_AT_GRID_SYNC)
        fault_raise(JITCU_FAULT_TRAP, "grid.sync() needs a cooperative launch");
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
    for (; count && !stopped(launch); count--) {
        run_one_block(block, shift);
        block_advance(block);
    }
}

static void run_chunks(JitBlock *block, void *argument)
{
    Shift *shift = argument;
    Queue *queue = shift->queue;
    const Launch *launch = queue->launch;
    Nanoseconds patience = queue->pace.patience;
    uint64_t chunk = policy_first_chunk(queue->pace, launch->blocks - launch->done, queue->threads);
    do {
        uint64_t first = atomic_fetch_add_explicit(&queue->next, chunk, memory_order_relaxed);
        if (first >= launch->blocks)
            return;
        chunk = MIN(chunk, launch->blocks - first);
        run_chunk(block, shift, first, chunk);
        Nanoseconds before = shift->end;
        shift->end = clock_now();
        uint64_t left = launch->blocks - first - chunk;
        if (!left)
            return;
        double block_time = (double)(shift->end - before + 1) / (double)chunk;
        chunk = MIN(policy_chunk(block_time, left, queue->threads), CHUNK_GROWTH * chunk);
    } while (!stopped(launch) && (!patience || shift->end - queue->start < patience));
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

static jitcu_error *run_independent(Launch *launch, Pace pace, Stretch *stretch)
{
    Queue queue = {.launch = launch, .pace = pace, .start = clock_now(), .next = launch->done};
    queue.threads = pace.alone ? 1 : omp_get_max_threads();
    Nanoseconds end;
    if (queue.threads == 1) {
        end = work_shift(&queue, queue.start);
    } else {
#pragma omp parallel
        work_shift(&queue, clock_now());
        end = clock_now();
    }
    *stretch =
        (Stretch){MIN(queue.next, launch->blocks) - launch->done, end - queue.start, queue.work};
    return stretch->blocks ? NULL : error_out_of_memory();
}

/* ---- Blocks that synchronize with each other ---- */

typedef enum Progress { NOT_STARTED, WAITING, FINISHED } Progress;

static void step(JitBlock *block, void *argument)
{
    Progress *progress = argument;
    const Launch *launch = launch_of(block);
    bool start = *progress == NOT_STARTED;
    if (start)
        OBSERVE(launch->context->observer, block_begin, block);
    *progress = WAITING;
    if (launch->code->engine->step(&launch->code->code, block, start) == BLOCK_DONE)
        *progress = FINISHED;
}

/* Takes every block to its next grid.sync() or its end. Returns how many have yet to end. */
static uint64_t step_all(const Launch *launch, char *frames, Progress *progress, bool alone)
{
    size_t size = frame_size(launch);
    uint64_t unfinished = 0;
#pragma omp parallel for schedule(monotonic : dynamic) reduction(+ : unfinished) if (!alone)
    for (uint64_t i = 0; i < launch->blocks; i++) {
        Worker *worker = worker_join();
        if (!worker)
            context_stop(launch->context, error_out_of_memory());
        if (progress[i] != FINISHED && !stopped(launch))
            fault_guard(worker, frame_head(launch, frames + i * size), step, &progress[i]);
        unfinished += progress[i] != FINISHED;
    }
    return unfinished;
}

static void step_to_end(Launch *launch, char *frames, Progress *progress, bool alone)
{
    Observer *observer = launch->context->observer;
    size_t size = frame_size(launch);
    for (uint64_t i = 0; i < launch->blocks; i++) {
        block_seek(frame_init(launch, frames + i * size), i);
        progress[i] = NOT_STARTED;
    }
    while (step_all(launch, frames, progress, alone) && !stopped(launch))
        OBSERVE(observer, grid_synced, launch);
    for (uint64_t i = 0; i < launch->blocks; i++)
        if (progress[i] != NOT_STARTED)
            OBSERVE(observer, block_end, frame_head(launch, frames + i * size));
}

static jitcu_error *run_cooperative(Launch *launch, Pace pace, Stretch *stretch)
{
    Worker *worker = worker_join();
    size_t frames_size = launch->blocks * frame_size(launch);
    size_t size = frames_size + launch->blocks * sizeof(Progress);
    Mapping frames = worker ? worker_take_frames(worker, size) : (Mapping){0};
    if (!frames.start)
        return error_out_of_memory();
    Nanoseconds start = clock_now();
    step_to_end(launch, frames.start, (Progress *)(frames.start + frames_size), pace.alone);
    Nanoseconds elapsed = clock_now() - start;
    worker_give_back_frames(worker, frames);
    *stretch =
        (Stretch){launch->blocks, elapsed, elapsed * (pace.alone ? 1 : omp_get_max_threads())};
    return NULL;
}

jitcu_error *grid_run(Launch *launch, Pace pace, Stretch *stretch)
{
    if (launch->cooperative && launch->kernel->jit->syncs_grid)
        return run_cooperative(launch, pace, stretch);
    return run_independent(launch, pace, stretch);
}
