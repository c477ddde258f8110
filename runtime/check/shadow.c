/* shadow.c: finds races and uninitialized reads, by comparing each access with the stamps that
 * earlier ones left in the cells that it touches.
 *
 * Nearly every stamp is *settled*: it is from an earlier launch, from this block before its latest
 * barrier, or from this very thread. Runs of lanes on consecutive cells are tested for that all at
 * once. Whatever is left goes cell by cell, and only unsettled stamps are put to order.c. */
#include "runtime/check/checker.h"
#include "runtime/lane_sets.h"

#include <inttypes.h>

/* One warp's access to one region. */
typedef struct Visit {
    Block *block;
    Region *region;
    Shadow *shadow;
    const Access *access;
    Stamp now;      /* as lane 0 leaves it */
    Stamp per_lane; /* and what each further lane adds */
    Stamp floor, block_start, barrier;
    Stamp born; /* a cell whose write is older may have no value */
} Visit;

LANE_INLINE Stamp stamp_of_lane(const Visit *visit, uint64_t lane)
{
    return visit->now + (Stamp)((lane << STAMP_THREAD_SHIFT) & visit->per_lane);
}

LANE_INLINE bool is_settled(const Visit *visit, Stamp earlier, Stamp now)
{
    Stamp differing = earlier ^ now;
    bool in_block = (earlier >= visit->block_start) & ((differing & STAMP_SEAT_BITS) == 0);
    bool in_order = (earlier < visit->barrier) | ((differing & STAMP_THREAD_BITS) == 0);
    return (earlier < visit->floor) | (in_block & in_order);
}

/* ---- Reports ---- */

static void report_race(const Visit *visit, unsigned lane, Stamp earlier)
{
    Block *block = visit->block;
    const Site *site = visit->access->site, *other = &block->sites->sites[stamp_site(earlier)];
    unsigned thread = thread_of(visit->access->warp, lane);
    jitcu_finding *finding = block_report(block, FINDING_RACE, site, thread, other);
    if (!finding)
        return;
    Findings *findings = &block->run->checker->findings;
    region_describe(visit->region, findings, finding);
    finding->other = block_step(block, other, order_block_of(&block->run->order, earlier),
                                stamp_thread(earlier));
    const char *who = !order_in_block(&block->order, earlier)                   ? "another block"
                      : stamp_thread(earlier) / WARP_SIZE != thread / WARP_SIZE ? "another warp"
                                                                                : "another lane";
    findings_publish(findings, finding,
                     "%s at offset %" PRIu64 " of %s races with the %s by %s on line %u",
                     finding->step.action, visit->access->address[lane] - visit->region->start,
                     finding->memory, finding->other.action, who, other->place.line);
}

static void report_uninitialized(const Visit *visit, unsigned lane)
{
    const Access *access = visit->access;
    jitcu_finding *finding = block_report(visit->block, FINDING_UNINITIALIZED, access->site,
                                          thread_of(access->warp, lane), NULL);
    if (!finding)
        return;
    Findings *findings = &visit->block->run->checker->findings;
    region_describe(visit->region, findings, finding);
    findings_publish(findings, finding,
                     "%s of %" PRIu64 " bytes at offset %" PRIu64
                     " of %s, where nothing was written",
                     finding->step.action, access->size,
                     access->address[lane] - visit->region->start, finding->memory);
}

/* ---- Cell by cell ---- */

/* Atomics never race with each other. Volatile accesses count as atomics, but for a pair within
 * one warp: that is code that relies on lockstep, which GPUs have not promised since sm_70. */
static bool are_both_atomic(const Visit *visit, Stamp earlier)
{
    SiteOrder mine = visit->access->site->order;
    if (mine == ORDER_PLAIN)
        return false;
    SiteOrder theirs = visit->block->sites->sites[stamp_site(earlier)].order;
    if (mine == ORDER_VOLATILE && theirs == ORDER_VOLATILE)
        return !order_in_block(&visit->block->order, earlier) ||
               stamp_thread(earlier) / WARP_SIZE != visit->access->warp;
    return theirs != ORDER_PLAIN;
}

static bool is_ordered(const Visit *visit, Stamp earlier, unsigned lane)
{
    return happens_before(&visit->block->order, earlier, thread_of(visit->access->warp, lane));
}

/* Returns the earlier stamp if it races with this access, and otherwise 0. */
LANE_INLINE Stamp racing(const Visit *visit, Stamp earlier, unsigned lane)
{
    bool is_safe = is_settled(visit, earlier, stamp_of_lane(visit, lane)) ||
                   are_both_atomic(visit, earlier) || is_ordered(visit, earlier, lane);
    return is_safe ? 0 : earlier;
}

LANE_INLINE void keep_second(Shadow *shadow, size_t cell, Stamp stamp)
{
    shadow->second_read[cell] = stamp;
    if (!shadow->has_second_readers)
        shadow->has_second_readers = true;
}

LANE_INLINE Stamp read_cell(const Visit *visit, size_t cell, unsigned lane)
{
    Shadow *shadow = visit->shadow;
    Stamp now = stamp_of_lane(visit, lane), first = shadow->read[cell];
    if (is_settled(visit, first, now) || is_ordered(visit, first, lane))
        shadow->read[cell] = now;
    else
        keep_second(shadow, cell, now);
    return racing(visit, shadow->write[cell], lane);
}

LANE_INLINE Stamp write_cell(const Visit *visit, size_t cell, unsigned lane)
{
    Shadow *shadow = visit->shadow;
    Stamp write = shadow->write[cell], rival = racing(visit, write, lane);
    if (!rival)
        rival = racing(visit, shadow->read[cell], lane);
    if (!rival && shadow->has_second_readers)
        rival = racing(visit, shadow->second_read[cell], lane);
    /* An atomic cannot stand for the plain write before it, which other atomics may race with. */
    if (visit->access->site->order != ORDER_PLAIN && write >= visit->floor &&
        visit->block->sites->sites[stamp_site(write)].order == ORDER_PLAIN)
        keep_second(shadow, cell, write);
    shadow->write[cell] = stamp_of_lane(visit, lane);
    return rival;
}

/* A struct may be copied with some of its members unset, so one cell with a value is enough. */
LANE_INLINE void visit_lane(const Visit *visit, unsigned lane)
{
    const Access *access = visit->access;
    const Shadow *shadow = visit->shadow;
    uint64_t offset = access->address[lane] - visit->region->start;
    size_t last = (offset + access->size - 1) >> shadow->shift;
    bool has_value = !access->site->reads || offset < visit->region->initialized;
    Stamp rival = 0;
    for (size_t cell = offset >> shadow->shift; cell <= last; cell++) {
        has_value |= shadow->write[cell] >= visit->born;
        Stamp found = access->site->kind == SITE_LOAD ? read_cell(visit, cell, lane)
                                                      : write_cell(visit, cell, lane);
        rival = rival ? rival : found;
    }
    if (rival)
        report_race(visit, lane, rival);
    if (!has_value)
        report_uninitialized(visit, lane);
}

/* ---- Runs of consecutive cells, in which lane i is on cell `origin` + i ---- */

/* The commonest two ways of being settled, which take fewer instructions to test. */
LANE_INLINE bool is_plainly_settled(const Visit *visit, Stamp earlier, uint64_t lane)
{
    Stamp differing = earlier ^ stamp_of_lane(visit, lane);
    return (earlier < visit->floor) | (differing < MAX_STAMPED_SITES);
}

LANE_INLINE uint32_t lanes_unsettled(const Visit *visit, const Stamp *cells, uint32_t lanes)
{
    lanes &= ~LANES_WHERE(lane, is_plainly_settled(visit, cells[lane], lane));
    if (!lanes)
        return 0;
    return lanes & ~LANES_WHERE(lane, is_settled(visit, cells[lane], stamp_of_lane(visit, lane)));
}

LANE_INLINE void stamp_lanes(const Visit *visit, Stamp *cells, uint32_t lanes)
{
    if (lanes != ALL_LANES) {
        EACH_LANE (lane, lanes)
            cells[lane] = stamp_of_lane(visit, lane);
        return;
    }
#pragma omp simd
    for (uint64_t lane = 0; lane < WARP_SIZE; lane++)
        cells[lane] = stamp_of_lane(visit, lane);
}

/* Returns the lanes that need a closer look. */
LANE_INLINE uint32_t visit_run(const Visit *visit, ptrdiff_t origin, uint32_t lanes)
{
    const Shadow *shadow = visit->shadow;
    SiteKind kind = visit->access->site->kind;
    Stamp *write = shadow->write + origin, *read = shadow->read + origin;
    uint32_t suspects = lanes_unsettled(visit, write, lanes) | lanes_unsettled(visit, read, lanes);
    if (kind != SITE_LOAD && shadow->has_second_readers)
        suspects |= lanes_unsettled(visit, shadow->second_read + origin, lanes);
    if (visit->access->site->reads && visit->born)
        suspects |= LANES_WHERE(lane, write[lane] < visit->born);
    stamp_lanes(visit, kind == SITE_LOAD ? read : write, lanes & ~suspects);
    return lanes & suspects;
}

/* Takes runs for as long as they are worth it, and returns the lanes that are left. */
LANE_INLINE uint32_t visit_runs(const Visit *visit, uint32_t lanes)
{
    enum { SHORTEST_RUN = 8 };
    const uint64_t *address = visit->access->address;
    uint64_t shift = visit->shadow->shift;
    uint32_t suspects = 0;
    while (count_lanes(lanes) >= SHORTEST_RUN) {
        uint64_t leader = first_lane(lanes), start = address[leader] - (leader << shift);
        uint32_t run = lanes & LANES_WHERE(lane, address[lane] == start + (lane << shift));
        if (count_lanes(run) < SHORTEST_RUN)
            break;
        suspects |= visit_run(visit, (ptrdiff_t)(start - visit->region->start) >> shift, run);
        lanes &= ~run;
    }
    return lanes | suspects;
}

/* Of neighbours that read the same address, the first and the last can stand for all. */
LANE_INLINE uint32_t without_repeats(const uint64_t *address, uint32_t lanes)
{
    /* An event's addresses are followed by more values, so the last lane has a neighbour too. */
    uint32_t like_next = LANES_WHERE(lane, address[lane] == address[lane + 1]) & lanes & lanes >> 1;
    return lanes & ~(like_next & like_next << 1);
}

LANE_INLINE Visit visit_of(Block *block, Region *region, const Access *access)
{
    const BlockOrder *order = &block->order;
    Visit visit = {
        .block = block,
        .region = region,
        .shadow = atomic_load_explicit(&region->shadow, memory_order_acquire),
        .access = access,
        .now = stamp_make(order->timeline.now, order->seat, thread_of(access->warp, 0),
                          access->site_index),
        .per_lane = STAMP_THREAD_BITS,
        .floor = stamp_floor(order->run->floor),
        .block_start = stamp_floor(order->start),
        .barrier = stamp_floor(order->barrier),
        .born = region->initialized < region->size ? WRITTEN_LONG_AGO : NEVER_WRITTEN,
    };
    bool is_unwatched = access->site_index >= MAX_STAMPED_SITES ||
                        order->seat >= MAX_STAMPED_SEATS || order->timeline.now == LAST_TIME;
    if (region->kind == REGION_SHARED) {
        visit.floor = visit.barrier;
        visit.born = visit.born ? stamp_floor(order->born) : NEVER_WRITTEN;
    } else {
        is_unwatched |= block->run->is_nested;
    }
    if (is_unwatched) {
        /* Such an access still gives its cells a value, but races with nothing. */
        visit.now = region->kind == REGION_SHARED ? stamp_floor(order->born) : WRITTEN_LONG_AGO;
        visit.per_lane = 0;
        visit.floor = INT64_MAX;
    }
    return visit;
}

VECTORIZED void shadow_access(Block *block, Region *region, const Access *access)
{
    Visit visit = visit_of(block, region, access);
    const Site *site = access->site;
    block->order.timeline.has_stamped = true;
    if (!visit.shadow || 1u << visit.shadow->shift > site->width)
        visit.shadow = region_shadow(&block->run->checker->regions, region, site->width);
    uint32_t lanes = access->lanes;
    if (access->size == 1u << visit.shadow->shift && site->order == ORDER_PLAIN)
        lanes = visit_runs(&visit, lanes);
    if (lanes && site->kind == SITE_LOAD && !block->run->has_fences)
        lanes = without_repeats(access->address, lanes);
    EACH_LANE (lane, lanes)
        visit_lane(&visit, lane);
}
