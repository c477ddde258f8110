/* resume.h: how a region tells the scheduler where its lanes go on, and why they stopped. */
#ifndef JIT_SIMD_REGIONS_RESUME_H
#define JIT_SIMD_REGIONS_RESUME_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Stop {
    STOP_JOIN,    /* to let lanes that are behind catch up */
    STOP_POLL,    /* to let other warps run */
    STOP_BARRIER, /* until all the block's threads have stopped at one, or ended */
    STOP_GRID,    /* until all the grid's have */
} Stop;

/* A resume point: the region's number, whether it has warp operations, and the Stop before it.
 * Regions are numbered in program order, so a smaller resume point is further behind. */
typedef uint32_t Resume;

enum { RESUME_STOP_MASK = 3, RESUME_NEEDS_WARP = 4, RESUME_REGION_SHIFT = 3 };

static inline Resume make_resume(unsigned region, bool needs_warp, Stop stop)
{
    return region << RESUME_REGION_SHIFT | (needs_warp ? RESUME_NEEDS_WARP : 0) | stop;
}

#endif
