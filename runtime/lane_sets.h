/* lane_sets.h: tests on all 32 lanes of an event at once, for the profiler and the checker.
 * They run for every access of every warp, so each is a loop that compiles to a few vector
 * instructions. What they say of a lane that took no part in the event means nothing. */
#ifndef RUNTIME_LANE_SETS_H
#define RUNTIME_LANE_SETS_H

#include "jit/lanes.h"

/* For a function with such loops: the loader picks the copy that suits the CPU. */
#define VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default")))
/* For its helpers, which must be compiled with each copy. */
#define LANE_INLINE static inline __attribute__((always_inline))

#define FOUR_BITS(from) 1ull << (from), 2ull << (from), 4ull << (from), 8ull << (from)
static const uint64_t lane_bits[WARP_SIZE] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),
                                              FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),
                                              FOUR_BITS(24), FOUR_BITS(28)};
#undef FOUR_BITS

/* clang-format off */
/* The bitwise or, over all lanes, of `bits`: an expression of `lane` without branches. */
#define ANY_BITS(lane, bits)                              \
    ({                                                    \
        uint64_t any_ = 0;                                \
        _Pragma("omp simd reduction(| : any_)")           \
        for (uint64_t lane = 0; lane < WARP_SIZE; lane++) \
            any_ |= (bits);                               \
        any_;                                             \
    })
/* clang-format on */

/* The set of lanes for which `test`, such an expression, holds. */
#define LANES_WHERE(lane, test) ((uint32_t)ANY_BITS(lane, lane_bits[lane] & -(uint64_t)(test)))

/* The lanes whose value lies from `low` to `low + span`. */
LANE_INLINE uint32_t lanes_within(const uint64_t *values, uint64_t low, uint64_t span)
{
    return LANES_WHERE(lane, values[lane] - low <= span);
}

LANE_INLINE uint32_t lanes_equal_to(const uint64_t *values, uint64_t value)
{
    return LANES_WHERE(lane, values[lane] == value);
}

#endif
