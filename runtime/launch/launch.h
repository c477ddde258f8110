/* launch.h: one launch, while it runs.
 *
 *   launch.c    checks it as a GPU would, and takes it through the steps below
 *   policy.c    decides which variant of the kernel it wants, and how its blocks are shared out
 *   variants.c  finds or compiles that variant
 *   grid.c      hands blocks to OpenMP's threads, or resident.c if they may wait for each other
 *   worker.c    gives each thread a stack and frames, and fault.c catches what goes wrong there */
#ifndef RUNTIME_LAUNCH_LAUNCH_H
#define RUNTIME_LAUNCH_LAUNCH_H

#include "jit/jit.h"
#include "jitcu.h"

#include <time.h>

typedef struct Launch {
    JitLaunch abi; /* first, for launch_of */
    jitcu_context *context;
    jitcu_kernel *kernel;
    uint64_t blocks;
    uint32_t threads; /* of a block */
    void *user;
    bool cooperative;
    bool resident; /* its blocks may wait for later ones */
    bool small_allocations;
    unsigned depth; /* how many kernels launched one another to get here */

    const JitCode *code; /* may change between blocks */
    bool hot;            /* whether that is a hot variant */
    uint64_t done;       /* the blocks before this one have run */
    void *observed;      /* the observer's */
} Launch;

static inline Launch *launch_of(const JitBlock *block)
{
    return (Launch *)block->launch;
}

static inline bool launch_stopped(const Launch *launch)
{
    return atomic_load_explicit(launch->abi.abort, memory_order_relaxed);
}

typedef uint64_t Nanoseconds;

static inline Nanoseconds clock_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000ull + now.tv_nsec;
}

/* A launch runs as one or more stretches of blocks. This is how the next one is to run. */
typedef struct Pace {
    bool alone;           /* on the calling thread */
    double block_time;    /* the nanoseconds that a block should take; 0 if unknown */
    Nanoseconds patience; /* stop handing out blocks after this long; 0 for never */
} Pace;

/* And this is how it went. */
typedef struct Stretch {
    uint64_t blocks;
    Nanoseconds elapsed;
    Nanoseconds work; /* the sum over all threads */
} Stretch;

/* Runs blocks from launch->done on, at least one. A fault stops the context and is not returned. */
jitcu_error *grid_run(Launch *launch, Pace pace, Stretch *stretch);
/* The same for all blocks in one stretch, with a frame for each that has to wait. */
jitcu_error *resident_run(Launch *launch, Pace pace, Stretch *stretch);

#endif
