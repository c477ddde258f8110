/* tally.c: counts events. tally_event runs for every access of every warp, and must stay lean. */
#include "runtime/profile/tally.h"

#include "runtime/lane_sets.h"
#include "runtime/launch/worker.h"
#include "support/panic.h"

static Cost (*const rules[])(const jitcu_gpu *gpu, Request request) = {
    [JITCU_GLOBAL_LOAD] = cost_of_global,     [JITCU_GLOBAL_STORE] = cost_of_global,
    [JITCU_SHARED_LOAD] = cost_of_shared,     [JITCU_SHARED_STORE] = cost_of_shared,
    [JITCU_CONSTANT_LOAD] = cost_of_constant, [JITCU_ATOMIC] = cost_of_atomic,
};

/* The lanes of an event that are in one memory space. */
typedef struct Part {
    const jitcu_gpu *gpu;
    Tally *tally;
    const JitEvent *event;
    uint32_t mask;
    jitcu_traffic_kind kind;
    uint64_t origin; /* what the GPU would call address 0 */
} Part;

static jitcu_traffic_kind traffic_kind(const Site *site, SiteSpace space)
{
    if (site->kind == SITE_UPDATE)
        return JITCU_ATOMIC;
    if (space == SPACE_CONSTANT)
        return JITCU_CONSTANT_LOAD;
    return (space == SPACE_SHARED ? JITCU_SHARED_LOAD : JITCU_GLOBAL_LOAD) +
           (site->kind == SITE_STORE);
}

/* ---- Working out a price ---- */

/* Bytes `from` to `to` of each lane. What is wider than its alignment allows is several requests.
 */
LANE_INLINE jitcu_traffic price_of(const Part *part, uint64_t from, uint64_t to)
{
    Tally *tally = part->tally;
    jitcu_traffic price = {0};
    uint64_t address[WARP_SIZE];
    Request request = {address, part->mask, tally->site->width, tally->site->kind == SITE_STORE};
    for (uint64_t offset = from; offset < to; offset += request.width) {
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            address[lane] = part->event->first[lane] + offset - part->origin;
        Cost cost = rules[part->kind](part->gpu, request);
        traffic_add(&price, &(jitcu_traffic){1, cost.actual, cost.ideal, cost.transactions}, 1);
        if (!is_more_wasteful(cost.actual, cost.ideal, &tally->worst))
            continue;
        tally->worst = (jitcu_request){
            .lanes = part->mask, .width = request.width, .cost = cost.actual, .ideal = cost.ideal};
        memcpy(tally->worst.address, address, sizeof address);
        tally->worst_kind = part->kind;
    }
    return price;
}

/* Lanes copy side by side for as long as they have anything left. */
static void count_variable_lengths(Part part)
{
    const uint64_t *length = part.event->second;
    for (uint64_t done = 0, shortest; part.mask; done = shortest) {
        shortest = UINT64_MAX;
        EACH_LANE (lane, part.mask)
            shortest = MIN(shortest, length[lane]);
        jitcu_traffic price = price_of(&part, done, shortest);
        traffic_add(&part.tally->traffic[part.kind], &price, 1);
        part.mask &= ~lanes_equal_to(length, shortest);
    }
}

/* ---- Patterns ---- */

static void settle(Tally *tally)
{
    Pattern *pattern = &tally->pattern;
    for (uint32_t left = pattern->known; left; left &= left - 1) {
        unsigned alignment = __builtin_ctz(left);
        traffic_add(&tally->traffic[pattern->kind], &pattern->price[alignment],
                    pattern->repeats[alignment]);
    }
    pattern->known = 0;
}

LANE_INLINE bool fits_pattern(const Pattern *pattern, const uint64_t *address, uint32_t mask)
{
    if (mask != pattern->mask)
        return false;
    uint64_t leader = address[first_lane(mask)];
    if (mask == ALL_LANES)
        return !ANY_BITS(lane, (address[lane] - leader) ^ pattern->distance[lane]);
    return !(mask & ~LANES_WHERE(lane, address[lane] - leader == pattern->distance[lane]));
}

LANE_INLINE bool count_repeat(Pattern *pattern, const uint64_t *address, uint32_t mask)
{
    unsigned alignment = address[first_lane(mask)] % SECTOR_BYTES;
    if (!(pattern->known >> alignment & 1) || !fits_pattern(pattern, address, mask))
        return false;
    pattern->repeats[alignment]++;
    return true;
}

LANE_INLINE void count_by_pattern(const Part *part)
{
    Pattern *pattern = &part->tally->pattern;
    const uint64_t *address = part->event->first;
    uint64_t leader = address[first_lane(part->mask)];
    if (part->kind != pattern->kind || !fits_pattern(pattern, address, part->mask)) {
        settle(part->tally);
        for (unsigned lane = 0; lane < WARP_SIZE; lane++)
            pattern->distance[lane] = address[lane] - leader;
        pattern->mask = part->mask;
        pattern->kind = part->kind;
    }
    unsigned alignment = leader % SECTOR_BYTES;
    if (!(pattern->known >> alignment & 1)) {
        pattern->price[alignment] = price_of(part, 0, part->tally->site->size);
        pattern->repeats[alignment] = 0;
        pattern->known |= 1u << alignment;
    }
    pattern->repeats[alignment]++;
    /* On Tesla the cost depends on more of the address, so no price is used twice. */
    if (part->gpu->major == 1)
        settle(part->tally);
}

/* ---- Events ---- */

LANE_INLINE void count_space(const JitBlock *block, Part *part, SiteSpace space, uint32_t mask)
{
    const Site *site = part->tally->site;
    part->mask = mask;
    part->kind = traffic_kind(site, space);
    part->origin = space == SPACE_SHARED ? (uint64_t)block->shared : 0;
    if (mask && site->size)
        count_by_pattern(part);
    else if (mask)
        count_variable_lengths(*part);
}

/* Where the code does not show the space, each lane's address does. Local memory is not counted:
 * a GPU's compiler would keep most of it in registers. */
VECTORIZED static void count_access(Tallies *tallies, const JitBlock *block, const JitEvent *event)
{
    Part part = {.gpu = tallies->gpu, .tally = &tallies->sites[event->site], .event = event};
    uint32_t mask = event->mask;
    SiteSpace space = part.tally->site->space;
    if (space == SPACE_ANY) {
        uint32_t shared =
            lanes_within(event->first, (uint64_t)block->shared, tallies->shared_bytes);
        count_space(block, &part, SPACE_SHARED, mask & shared);
        Bytes local[LOCAL_AREAS];
        worker_local_areas(block, local);
        for (unsigned i = 0; i < LOCAL_AREAS; i++)
            mask &= ~lanes_within(event->first, (uint64_t)local[i].data, local[i].size);
        mask &= ~shared;
        space = SPACE_GLOBAL;
    }
    count_space(block, &part, space, mask);
}

LANE_INLINE bool diverges(const JitEvent *event)
{
    uint64_t leader = event->first[first_lane(event->mask)];
    if (event->mask == ALL_LANES)
        return ANY_BITS(lane, event->first[lane] ^ leader);
    return event->mask & ~lanes_equal_to(event->first, leader);
}

VECTORIZED void tally_event(JitBlock *block, JitEvent *event)
{
    Tallies *tallies = block->user;
    Tally *tally = &tallies->sites[event->site];
    const Site *site = tally->site;
    uint32_t mask = event->mask;
    if (!mask)
        return;
    tally->warps++;
    tally->lanes += count_lanes(mask);
    if (site->kind == SITE_BRANCH)
        tally->divergent += diverges(event);
    else if (site_is_access(site) &&
             (site->space == SPACE_ANY || !count_repeat(&tally->pattern, event->first, mask)))
        count_access(tallies, block, event);
}

Tallies *tallies_new(const jitcu_gpu *gpu, const SiteTable *table, uint64_t shared_bytes)
{
    Tallies *tallies = must_calloc(1, sizeof *tallies + table->site_count * sizeof(Tally));
    *tallies = (Tallies){.gpu = gpu, .table = table, .shared_bytes = shared_bytes};
    for (uint32_t i = 0; i < table->site_count; i++)
        tallies->sites[i].site = &table->sites[i];
    return tallies;
}

void tallies_settle(Tallies *tallies)
{
    for (uint32_t i = 0; i < tallies->table->site_count; i++)
        settle(&tallies->sites[i]);
}
