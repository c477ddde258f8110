/* tally.c: counts events. This runs for every access of every warp. */
#include "runtime/profile/tally.h"

#include "runtime/lane_sets.h"
#include "runtime/launch/worker.h"

static Cost (*const rules[])(const jitcu_gpu *gpu, Request request) = {
    [JITCU_GLOBAL_LOAD] = cost_of_global,     [JITCU_GLOBAL_STORE] = cost_of_global,
    [JITCU_SHARED_LOAD] = cost_of_shared,     [JITCU_SHARED_STORE] = cost_of_shared,
    [JITCU_CONSTANT_LOAD] = cost_of_constant, [JITCU_ATOMIC] = cost_of_atomic,
};

static jitcu_traffic_kind traffic_kind(const Site *site, SiteSpace space)
{
    if (site->kind == SITE_UPDATE)
        return JITCU_ATOMIC;
    if (space == SPACE_CONSTANT)
        return JITCU_CONSTANT_LOAD;
    return (space == SPACE_SHARED ? JITCU_SHARED_LOAD : JITCU_GLOBAL_LOAD) +
           (site->kind == SITE_STORE);
}

/* The lanes of an event that are in one memory space. */
typedef struct Part {
    const JitEvent *event;
    const Site *site;
    Tally *tally;
    uint32_t mask;
    jitcu_traffic_kind kind;
    uint64_t origin; /* what the GPU would call address 0 */
} Part;

static Cost work_out_cost(const jitcu_gpu *gpu, const Part *part, uint64_t offset)
{
    uint64_t address[WARP_SIZE];
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        address[lane] = part->event->first[lane] + offset - part->origin;
    Request request = {address, part->mask, part->site->width, part->site->kind == SITE_STORE};
    Cost cost = rules[part->kind](gpu, request);
    jitcu_request *worst = &part->tally->worst;
    if (is_more_wasteful(cost.actual, cost.ideal, worst)) {
        *worst = (jitcu_request){
            .lanes = part->mask, .width = request.width, .cost = cost.actual, .ideal = cost.ideal};
        memcpy(worst->address, address, sizeof address);
        part->tally->worst_kind = part->kind;
    }
    return cost;
}

LANE_INLINE void adopt_pattern(Pattern *pattern, const Part *part, uint64_t leader)
{
    const uint64_t *address = part->event->first;
    if (pattern->mask == part->mask && pattern->kind == part->kind &&
        !(part->mask & ~LANES_WHERE(lane, address[lane] - leader == pattern->distance[lane])))
        return;
#pragma omp simd
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        pattern->distance[lane] = address[lane] - leader;
    pattern->mask = part->mask;
    pattern->kind = part->kind;
    pattern->known = 0;
}

/* An access that is wider than its alignment allows is several requests. */
LANE_INLINE void count_part(const Tallies *tallies, const Part *part, uint64_t size)
{
    Pattern *pattern = &part->tally->pattern;
    uint64_t leader = part->event->first[first_lane(part->mask)];
    adopt_pattern(pattern, part, leader);
    jitcu_traffic *traffic = &part->tally->traffic[part->kind];
    for (uint64_t offset = 0; offset < size; offset += part->site->width) {
        unsigned alignment = (leader + offset - part->origin) & (cost_period(tallies->gpu) - 1);
        unsigned slot = alignment % SECTOR_BYTES;
        if (!(pattern->known >> slot & 1) || pattern->alignment[slot] != alignment) {
            pattern->cost[slot] = work_out_cost(tallies->gpu, part, offset);
            pattern->alignment[slot] = alignment;
            pattern->known |= 1u << slot;
        }
        traffic->requests++;
        traffic->cost += pattern->cost[slot].actual;
        traffic->ideal += pattern->cost[slot].ideal;
        traffic->transactions += pattern->cost[slot].transactions;
    }
}

/* Lanes copy side by side for as long as they have anything left. */
static void count_variable_lengths(const Tallies *tallies, Part part)
{
    JitEvent rest = *part.event;
    part.event = &rest;
    while (part.mask) {
        uint64_t shortest = UINT64_MAX;
        EACH_LANE (lane, part.mask)
            shortest = MIN(shortest, rest.second[lane]);
        count_part(tallies, &part, shortest);
        EACH_LANE (lane, part.mask) {
            rest.first[lane] += shortest;
            rest.second[lane] -= shortest;
            if (!rest.second[lane])
                part.mask &= ~lane_bit(lane);
        }
    }
}

LANE_INLINE void count_space(const Tallies *tallies, const JitBlock *block, Part part,
                             SiteSpace space, uint32_t mask)
{
    part.mask = mask;
    part.kind = traffic_kind(part.site, space);
    part.origin = space == SPACE_SHARED ? (uint64_t)block->shared : 0;
    if (mask && part.site->size)
        count_part(tallies, &part, part.site->size);
    else if (mask)
        count_variable_lengths(tallies, part);
}

/* Where the code does not show the space, each lane's address does. Local memory is not counted:
 * a GPU's compiler would keep most of it in registers. */
LANE_INLINE void count_access(const Tallies *tallies, const JitBlock *block, Part part)
{
    uint32_t mask = part.event->mask;
    SiteSpace space = part.site->space;
    if (space == SPACE_ANY) {
        const uint64_t *address = part.event->first;
        uint32_t shared = lanes_within(address, (uint64_t)block->shared, tallies->shared_bytes);
        count_space(tallies, block, part, SPACE_SHARED, mask & shared);
        Bytes local[LOCAL_AREAS];
        worker_local_areas(block, local);
        for (unsigned i = 0; i < LOCAL_AREAS; i++)
            mask &= ~lanes_within(address, (uint64_t)local[i].data, local[i].size);
        mask &= ~shared;
        space = SPACE_GLOBAL;
    }
    count_space(tallies, block, part, space, mask);
}

VECTORIZED void tally_event(Tallies *tallies, const JitBlock *block, const JitEvent *event)
{
    if (!event->mask)
        return;
    const Site *site = &tallies->table->sites[event->site];
    Tally *tally = &tallies->sites[event->site];
    tally->warps++;
    tally->lanes += count_lanes(event->mask);
    if (site_is_access(site))
        count_access(tallies, block, (Part){.event = event, .site = site, .tally = tally});
    else if (site->kind == SITE_BRANCH)
        tally->divergent +=
            (event->mask & ~lanes_equal_to(event->first, event->first[first_lane(event->mask)])) !=
            0;
}
