/* lanes.h: sets of a warp's lanes, one bit for each, as C code handles them while a kernel runs. */
#ifndef JIT_LANES_H
#define JIT_LANES_H

#include "jit/abi.h"

#include <stdbool.h>

#define ALL_LANES UINT32_MAX

/* The body may change the set. */
#define EACH_LANE(lane, set)                     \
    for (uint32_t lane##_left = (set), lane = 0; \
         lane##_left && (lane = __builtin_ctz(lane##_left), true); lane##_left &= lane##_left - 1)

static inline uint32_t lane_bit(unsigned lane)
{
    return 1u << lane;
}

static inline bool has_lane(uint32_t set, unsigned lane)
{
    return set >> lane & 1;
}

/* The set must not be empty. */
static inline unsigned first_lane(uint32_t set)
{
    return __builtin_ctz(set);
}

static inline unsigned count_lanes(uint32_t set)
{
    return __builtin_popcount(set);
}

/* Lanes 0 to count - 1, or all if there are not that many. */
static inline uint32_t first_lanes(unsigned count)
{
    return count < WARP_SIZE ? lane_bit(count) - 1 : ALL_LANES;
}

#endif
