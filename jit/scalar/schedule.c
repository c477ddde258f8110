/* schedule.c: runs the threads of a block in turn, and holds them at barriers.
 * The order is fixed, so a block does the same thing every time it runs. */
#include "jit/scalar/scalar.h"

#include "support/common.h"

/* A view of a block's frame. */
typedef struct Block {
    JitBlock *head;
    const EngineCode *code;
    unsigned thread_count, warp_count;
} Block;

static Block open_block(const EngineCode *code, JitBlock *head)
{
    const uint32_t *shape = head->launch->block;
    unsigned threads = shape[0] * shape[1] * shape[2];
    return (Block){head, code, threads, divide_up(threads, WARP_SIZE)};
}

static Warp *warp_at(const Block *block, unsigned index)
{
    char *state = (char *)block->head + FRAME_STATE_OFFSET;
    return (Warp *)(state + index * block->code->plan.warp_state_bytes);
}

/* Turns a thread's identity into that of the next one, x first. */
static void next_thread(Thread *thread)
{
    const uint32_t *shape = thread->block->launch->block;
    thread->lane = (thread->lane + 1) % WARP_SIZE;
    thread->warp += thread->lane == 0;
    for (int axis = 0; axis < 3 && ++thread->index[axis] == shape[axis]; axis++)
        thread->index[axis] = 0;
}

static void run_plain_loop(const Block *block)
{
    ThreadEntry *entry = (ThreadEntry *)block->code->entry;
    Thread thread = {.block = block->head};
    for (unsigned i = 0; i < block->thread_count; i++, next_thread(&thread))
        entry(block->head->launch->params, &thread);
}

/* The lanes that a short last warp lacks count as having exited. */
static void start_fibers(const Block *block)
{
    Thread identity = {.block = block->head, .request = REQUEST_EXIT};
    for (unsigned i = 0; i < block->warp_count; i++) {
        Warp *warp = warp_at(block, i);
        unsigned lanes = MIN(WARP_SIZE, block->thread_count - i * WARP_SIZE);
        memset(warp->waiting, 0, sizeof warp->waiting);
        warp->runnable = UINT32_MAX >> (WARP_SIZE - lanes);
        warp->waiting[REQUEST_EXIT] = ~warp->runnable;
        warp->polls = 0;
        warp->stack_size = block->code->plan.mode;
        for (unsigned lane = 0; lane < WARP_SIZE; lane++, next_thread(&identity))
            warp->threads[lane] = identity;
        EACH_LANE (lane, warp->runnable)
            fiber_prepare(&warp->threads[lane].fiber, warp_stack_top(warp, lane),
                          block->code->entry, block->head->launch->params, &warp->threads[lane]);
    }
}

/* Runs a thread up to a request that involves other threads. */
static Request run_thread(const JitLaunch *launch, Warp *warp, unsigned lane)
{
    Thread *thread = &warp->threads[lane];
    for (;;) {
        fiber_switch(&thread->fiber);
        if (thread->request == REQUEST_SERVICE)
            thread->service(thread->arguments);
        else if (thread->request != REQUEST_DESCEND)
            return thread->request;
        else if (warp_stack_depth(warp, lane) > warp->stack_size / 2)
            launch->on_stack_overflow();
    }
}

/* Runs a warp until it waits for the block, or might be waiting for another warp. */
static void run_warp(const JitLaunch *launch, Warp *warp)
{
    bool polled = false;
    while (warp->runnable && !polled) {
        EACH_LANE (lane, warp->runnable)
            warp->waiting[run_thread(launch, warp, lane)] |= 1U << lane;
        warp->runnable = warp->waiting[REQUEST_POLL];
        warp->waiting[REQUEST_POLL] = 0;
        polled = warp->runnable != 0;
        warp_answer(warp, polled);
    }
}

/* Lets go all threads that wait on `request`, with the sum of their operands. False if none did. */
static bool release_all(const Block *block, Request request)
{
    uint32_t any = 0, sum = 0;
    for (unsigned i = 0; i < block->warp_count; i++) {
        Warp *warp = warp_at(block, i);
        EACH_LANE (lane, warp->waiting[request])
            sum += warp->threads[lane].operand;
    }
    for (unsigned i = 0; i < block->warp_count; i++) {
        Warp *warp = warp_at(block, i);
        any |= warp->runnable = warp->waiting[request];
        warp->waiting[request] = 0;
        EACH_LANE (lane, warp->runnable)
            warp->threads[lane].answer = sum;
    }
    return any != 0;
}

/* Of polling, after which other blocks may have a turn. */
enum { PATIENT_ROUNDS = 256 };

static bool aborted(const JitBlock *head)
{
    return atomic_load_explicit(head->launch->abort, memory_order_relaxed) != 0;
}

/* A barrier opens when no thread can run, so one that some threads skip cannot hang the block. */
static BlockStatus run_fibers(const Block *block)
{
    for (unsigned polls = 0; !aborted(block->head);) {
        uint32_t runnable = 0;
        for (unsigned i = 0; i < block->warp_count; i++) {
            run_warp(block->head->launch, warp_at(block, i));
            runnable |= warp_at(block, i)->runnable;
        }
        if (runnable && ++polls == PATIENT_ROUNDS)
            return BLOCK_POLLING;
        if (!runnable && !release_all(block, REQUEST_BARRIER))
            return release_all(block, REQUEST_GRID_SYNC) ? BLOCK_AT_GRID_SYNC : BLOCK_DONE;
    }
    return BLOCK_DONE;
}

static BlockStatus step_block(const EngineCode *code, JitBlock *head, bool start)
{
    Block block = open_block(code, head);
    if (!code->plan.mode) {
        run_plain_loop(&block);
        return BLOCK_DONE;
    }
    if (start)
        start_fibers(&block);
    return run_fibers(&block);
}

static void run_blocks(const EngineCode *code, JitBlock *head, uint64_t count)
{
    for (; count && !aborted(head); count--, block_advance(head))
        block_run(&scalar_engine, code, head);
}

static uint64_t report_event(Thread *thread, uint32_t site, uint64_t first, uint64_t second)
{
    JitEvent event = {.site = site, .warp = thread->warp, .mask = 1U << thread->lane};
    event.first[thread->lane] = first;
    event.second[thread->lane] = second;
    thread->block->launch->on_event(thread->block, &event);
    return event.first[thread->lane];
}

static void *find_helper(const char *name)
{
    if (text_equal(name, SCALAR_SWITCH))
        return (void *)fiber_switch;
    return text_equal(name, SCALAR_EVENT) ? (void *)report_event : NULL;
}

const Engine scalar_engine = {
    .name = "scalar",
    .lower = scalar_lower,
    .run = run_blocks,
    .step = step_block,
    .symbol = find_helper,
};
