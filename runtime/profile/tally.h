/* tally.h: what one worker has counted at one site. */
#ifndef RUNTIME_PROFILE_TALLY_H
#define RUNTIME_PROFILE_TALLY_H

#include "jit/instrument/site.h"
#include "jitcu_profile.h"
#include "runtime/profile/cost.h"

/* A site's requests nearly always repeat one pattern of lanes, at different addresses. The cost of
 * each alignment of it is worked out once, and after that its events are only counted. */
typedef struct Pattern {
    uint64_t distance[WARP_SIZE]; /* of each lane from the first active one */
    uint32_t mask;                /* 0 if there is no pattern */
    uint32_t known;               /* the alignments that have a price */
    jitcu_traffic_kind kind;
    uint64_t repeats[SECTOR_BYTES];
    jitcu_traffic price[SECTOR_BYTES];
} Pattern;

typedef struct Tally {
    const Site *site;
    uint64_t warps, lanes, divergent;
    Pattern pattern;
    jitcu_traffic traffic[JITCU_TRAFFIC_KINDS]; /* complete only after tallies_settle */
    jitcu_request worst;
    jitcu_traffic_kind worst_kind;
} Tally;

/* One worker's, for one launch. */
typedef struct Tallies {
    const jitcu_gpu *gpu;
    const SiteTable *table;
    uint64_t shared_bytes;
    struct Regrouper *regrouper; /* while a block runs on the scalar engine */
    struct Tallies *next, *next_spare;
    Tally sites[];
} Tallies;

/* The caller frees them. */
Tallies *tallies_new(const jitcu_gpu *gpu, const SiteTable *table, uint64_t shared_bytes);
/* Counts in the tallies that are the block's `user`. */
void tally_event(JitBlock *block, JitEvent *event);
void tallies_settle(Tallies *tallies);

static inline bool is_more_wasteful(unsigned cost, unsigned ideal, const jitcu_request *than)
{
    return cost - ideal > than->cost - than->ideal || !than->lanes;
}

static inline void traffic_add(jitcu_traffic *sum, const jitcu_traffic *more, uint64_t times)
{
    sum->requests += times * more->requests;
    sum->cost += times * more->cost;
    sum->ideal += times * more->ideal;
    sum->transactions += times * more->transactions;
}

#endif
