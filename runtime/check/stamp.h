/* stamp.h: one access, in one word: when it was made, by which thread, and at which site.
 *
 * Each worker has a clock, which ticks when a block begins and whenever its threads synchronize.
 * So a worker and a time name a block. All clocks are set to the latest one between launches, so
 * whatever came before a launch is simply the stamps below some floor. */
#ifndef RUNTIME_CHECK_STAMP_H
#define RUNTIME_CHECK_STAMP_H

#include <stdint.h>

typedef int64_t Stamp; /* never negative: vector units compare signed numbers best */
typedef uint32_t Time;

enum {
    STAMP_THREAD_SHIFT = 14,
    STAMP_WORKER_SHIFT = 24,
    STAMP_TIME_SHIFT = 32,
    MAX_STAMPED_SITES = 1 << STAMP_THREAD_SHIFT,
    MAX_WORKERS = 1 << (STAMP_TIME_SHIFT - STAMP_WORKER_SHIFT),
    /* Clocks start over between launches once they pass this, which is half of their range. */
    LATE_TIME = 1 << 30,
};

enum { NEVER_WRITTEN = 0, WRITTEN_LONG_AGO = 1 };

#define STAMP_WORKER_BITS ((Stamp)(MAX_WORKERS - 1) << STAMP_WORKER_SHIFT)
#define STAMP_THREAD_BITS ((Stamp)(1 << STAMP_WORKER_SHIFT) - MAX_STAMPED_SITES)

/* The least stamp of that time. */
static inline Stamp stamp_floor(Time time)
{
    return (Stamp)time << STAMP_TIME_SHIFT;
}

static inline Stamp stamp_make(Time time, unsigned worker, unsigned thread, unsigned site)
{
    return stamp_floor(time) | (Stamp)worker << STAMP_WORKER_SHIFT | thread << STAMP_THREAD_SHIFT |
           site;
}

static inline Time stamp_time(Stamp stamp)
{
    return stamp >> STAMP_TIME_SHIFT;
}

static inline unsigned stamp_worker(Stamp stamp)
{
    return (stamp & STAMP_WORKER_BITS) >> STAMP_WORKER_SHIFT;
}

static inline unsigned stamp_thread(Stamp stamp)
{
    return (stamp & STAMP_THREAD_BITS) >> STAMP_THREAD_SHIFT;
}

static inline unsigned stamp_site(Stamp stamp)
{
    return stamp % MAX_STAMPED_SITES;
}

#endif
