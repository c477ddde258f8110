/* resident.c: runs a grid whose blocks must all exist at once, as on a GPU, because they meet at
 * grid.sync() or poll memory for one another.
 *
 * It goes in rounds. In each, the threads take the blocks that are due in increasing order, and run
 * each until it ends or has to wait; then it keeps its frame. Blocks that poll are due in the next
 * round, and those at grid.sync() once none polls. */
#include "runtime/error.h"
#include "runtime/launch/fault.h"
#include "runtime/launch/frame.h"
#include "runtime/team.h"

typedef enum Progress { DUE, POLLING, AT_GRID_SYNC, FINISHED } Progress;

typedef struct Resident {
    _Atomic Progress progress;
    JitBlock *block; /* NULL before it starts and after it ends */
} Resident;

typedef struct Grid {
    Launch *launch;
    char *frames; /* room for all, touched only as needed */
    Resident *residents;
    _Atomic uint64_t next;
} Grid;

/* One thread's part in a round. */
typedef struct Turn {
    Grid *grid;
    uint64_t number; /* of the block that it runs */
    bool starting;
    uint64_t settled; /* no block before this one is still due */
    JitBlock *spare;  /* the frame of a block that has ended */
} Turn;

static bool earlier_blocks_settled(Turn *turn)
{
    while (turn->settled < turn->number && turn->grid->residents[turn->settled].progress != DUE)
        turn->settled++;
    return turn->settled == turn->number;
}

/* Most blocks that poll wait for an earlier one. Setting such a block aside would stall all that
 * follow it, so it keeps its thread for as long as an earlier one runs. */
static void advance(JitBlock *block, void *argument)
{
    static const Progress outcomes[] = {
        [BLOCK_DONE] = FINISHED, [BLOCK_AT_GRID_SYNC] = AT_GRID_SYNC, [BLOCK_POLLING] = POLLING};
    Turn *turn = argument;
    const Launch *launch = launch_of(block);
    const JitCode *code = launch->code;
    if (turn->starting)
        OBSERVE(launch->context->observer, block_begin, block);
    BlockStatus status;
    for (bool start = turn->starting;; start = false) {
        bool last_try = earlier_blocks_settled(turn);
        status = code->engine->step(&code->code, block, start);
        if (status != BLOCK_POLLING || last_try)
            break;
        sched_yield();
    }
    if (status == BLOCK_AT_GRID_SYNC && !launch->cooperative)
        fault_raise_uncooperative();
    turn->grid->residents[turn->number].progress = outcomes[status];
}

static void visit(Worker *worker, Turn *turn)
{
    const Launch *launch = turn->grid->launch;
    Resident *resident = &turn->grid->residents[turn->number];
    turn->starting = !resident->block;
    if (turn->starting) {
        char *own_frame = turn->grid->frames + turn->number * frame_size(launch);
        resident->block = turn->spare ? turn->spare : frame_init(launch, own_frame);
        block_seek(resident->block, turn->number);
        turn->spare = NULL;
    }
    if (fault_guard(worker, resident->block, advance, turn) && resident->progress == FINISHED) {
        OBSERVE(launch->context->observer, block_end, resident->block);
        turn->spare = resident->block;
        resident->block = NULL;
    }
}

static void take_turn(Grid *grid)
{
    const Launch *launch = grid->launch;
    Worker *worker = worker_join();
    if (!worker)
        context_stop(launch->context, error_out_of_memory());
    Turn turn = {.grid = grid};
    while (!launch_stopped(launch) && (turn.number = grid->next++) < launch->blocks)
        if (grid->residents[turn.number].progress == DUE)
            visit(worker, &turn);
}

/* Returns whether there were any. */
static bool make_due(Grid *grid, Progress waiting)
{
    bool found = false;
    for (uint64_t i = 0; i < grid->launch->blocks; i++) {
        if (grid->residents[i].progress == waiting) {
            atomic_store_explicit(&grid->residents[i].progress, DUE, memory_order_relaxed);
            found = true;
        }
    }
    return found;
}

static bool prepare_round(Grid *grid)
{
    grid->next = 0;
    if (make_due(grid, POLLING))
        return true;
    if (!make_due(grid, AT_GRID_SYNC))
        return false;
    OBSERVE(grid->launch->context->observer, grid_synced, grid->launch);
    return true;
}

static void run_rounds(Grid *grid, unsigned threads)
{
    const Launch *launch = grid->launch;
    memset(grid->residents, 0, launch->blocks * sizeof(Resident));
    do {
#pragma omp parallel if (threads > 1)
        take_turn(grid);
    } while (!launch_stopped(launch) && prepare_round(grid));
    for (uint64_t i = 0; i < launch->blocks; i++)
        if (grid->residents[i].block)
            OBSERVE(launch->context->observer, block_end, grid->residents[i].block);
}

jitcu_error *resident_run(Launch *launch, Pace pace, Stretch *stretch)
{
    Worker *worker = worker_join();
    size_t frames_size = launch->blocks * frame_size(launch);
    size_t size = frames_size + launch->blocks * sizeof(Resident);
    Mapping memory = worker ? worker_take_frames(worker, size) : (Mapping){0};
    if (!memory.start)
        return error_out_of_memory();
    Grid grid = {launch, memory.start, (Resident *)(memory.start + frames_size), 0};
    unsigned threads = pace.alone ? 1 : team_size();
    Nanoseconds start = clock_now();
    run_rounds(&grid, threads);
    Nanoseconds elapsed = clock_now() - start;
    worker_give_back_frames(worker, memory);
    *stretch = (Stretch){launch->blocks, elapsed, elapsed * threads};
    return NULL;
}
