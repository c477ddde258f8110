/* stamp.h: one access, in one word: when it was made, by which thread, and at which site.
 *
 * A running block has a *seat*, which it hands on to a later block when it ends. Each seat has a
 * clock, which ticks when a block begins and when its threads synchronize. So a seat and a time
 * name a block. All clocks are set to the latest one between launches, so whatever came before a
 * launch is simply the stamps below some floor. */
#ifndef RUNTIME_CHECK_STAMP_H
#define RUNTIME_CHECK_STAMP_H

#include <stdint.h>

typedef int64_t Stamp; /* never negative: vector units compare signed numbers best */
typedef uint32_t Time;

enum {
    STAMP_THREAD_SHIFT = 13,
    STAMP_SEAT_SHIFT = 23,
    STAMP_TIME_SHIFT = 33,
    MAX_STAMPED_SITES = 1 << STAMP_THREAD_SHIFT,
    MAX_STAMPED_SEATS = 1 << (STAMP_TIME_SHIFT - STAMP_SEAT_SHIFT),
    /* Clocks start over between launches once it is late, and stop within one at the last time. */
    LAST_TIME = (1 << (63 - STAMP_TIME_SHIFT)) - 1,
    LATE_TIME = LAST_TIME / 2,
};

enum { NEVER_WRITTEN = 0, WRITTEN_LONG_AGO = 1 };

#define STAMP_SEAT_BITS ((Stamp)(MAX_STAMPED_SEATS - 1) << STAMP_SEAT_SHIFT)
#define STAMP_THREAD_BITS ((Stamp)(1 << STAMP_SEAT_SHIFT) - MAX_STAMPED_SITES)

/* The least stamp of that time. */
static inline Stamp stamp_floor(Time time)
{
    return (Stamp)time << STAMP_TIME_SHIFT;
}

static inline Stamp stamp_make(Time time, unsigned seat, unsigned thread, unsigned site)
{
    return stamp_floor(time) | (Stamp)seat << STAMP_SEAT_SHIFT | thread << STAMP_THREAD_SHIFT |
           site;
}

static inline Time stamp_time(Stamp stamp)
{
    return stamp >> STAMP_TIME_SHIFT;
}

static inline unsigned stamp_seat(Stamp stamp)
{
    return (stamp & STAMP_SEAT_BITS) >> STAMP_SEAT_SHIFT;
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
