/* tally.h: what one worker has counted at one site. */
#ifndef RUNTIME_PROFILE_TALLY_H
#define RUNTIME_PROFILE_TALLY_H

#include "jit/instrument/site.h"
#include "jitcu_profile.h"
#include "runtime/profile/cost.h"

/* A site's requests nearly always repeat one pattern at different addresses. This is the latest
 * pattern, with its cost at each alignment that has come up. */
typedef struct Pattern {
    uint64_t distance[WARP_SIZE]; /* of each lane from the first active one */
    uint32_t mask;
    jitcu_traffic_kind kind;
    uint32_t known; /* which of the costs */
    uint8_t alignment[SECTOR_BYTES];
    Cost cost[SECTOR_BYTES];
} Pattern;

typedef struct Tally {
    uint64_t warps, lanes, divergent;
    jitcu_traffic traffic[JITCU_TRAFFIC_KINDS];
    Pattern pattern;
    jitcu_request worst;
    jitcu_traffic_kind worst_kind;
} Tally;

/* One worker's, for one launch. */
typedef struct Tallies {
    const jitcu_gpu *gpu;
    const SiteTable *table;
    uint64_t shared_bytes;
    struct Tallies *next, *next_spare;
    Tally sites[];
} Tallies;

void tally_event(Tallies *tallies, const JitBlock *block, const JitEvent *event);

static inline bool is_more_wasteful(unsigned cost, unsigned ideal, const jitcu_request *than)
{
    return cost - ideal > than->cost - than->ideal || !than->lanes;
}

#endif
