/* converge.c: follows who takes part in each barrier and warp operation.
 *
 * An event announces that lanes arrive. No event says that a thread has exited, and engines differ
 * in when they let threads go on. So a meeting is over once all who are expected have arrived, or
 * else once one who waited is seen again: those who are absent then have exited, or are at fault.
 */
#include "jit/lanes.h"
#include "runtime/check/checker.h"

static unsigned warp_count(const Block *block)
{
    return divide_up(block->run->launch->threads, WARP_SIZE);
}

static const Site *site_at(const Block *block, unsigned index)
{
    return &block->sites->sites[index];
}

/* ---- Warp operations ---- */

static void report_mask(Block *block, unsigned warp, unsigned lane, const char *complaint,
                        unsigned culprit)
{
    const Warp *state = &block->warps[warp];
    jitcu_finding *finding =
        block_report(block, FINDING_WARP_MASK, site_at(block, state->warp_site[lane]),
                     thread_of(warp, lane), NULL);
    if (finding)
        findings_publish(&block->run->checker->findings, finding, "lane %u %s 0x%08x", culprit,
                         complaint, state->named[lane]);
}

/* A lane may read one outside the mask and drop the value, as reductions do at their edges. But if
 * all read the same one, they want its value. */
static void check_sources(Block *block, unsigned index, uint32_t group, uint32_t named)
{
    const Warp *warp = &block->warps[index];
    bool is_broadcast = count_lanes(group) > 1;
    EACH_LANE (lane, group)
        is_broadcast &= warp->source[lane] == warp->source[first_lane(group)];
    EACH_LANE (lane, group) {
        unsigned source = warp->source[lane];
        if (source == NO_LANE || has_lane(group, source))
            continue;
        if (has_lane(named & warp->lanes, source))
            report_mask(block, index, lane, "is read, but takes no part despite the mask", source);
        else if (is_broadcast)
            report_mask(block, index, lane, "is read, but is not among the lanes of the mask",
                        source);
    }
}

/* Lets those go on who wait with the same mask as `leader`, unless some are missing and need not
 * be given up on yet. Returns them in either case. */
static uint32_t finish_operation(Block *block, unsigned index, unsigned leader, bool give_up)
{
    Warp *warp = &block->warps[index];
    uint32_t named = warp->named[leader], group = 0;
    EACH_LANE (lane, warp->waiting)
        if (warp->named[lane] == named)
            group |= lane_bit(lane);
    uint32_t absent = named & warp->lanes & ~group;
    if (absent && !give_up)
        return group;
    check_sources(block, index, group, named);
    order_sync_lanes(&block->order, index, group, group == warp->lanes);
    warp->waiting &= ~group;
    EACH_LANE (lane, absent & ~warp->waiting) {
        warp->missed |= lane_bit(lane);
        warp->warp_site[lane] = warp->warp_site[leader];
        warp->named[lane] = named;
    }
    return group;
}

static void finish_operations(Block *block, unsigned index, uint32_t lanes, bool give_up)
{
    for (uint32_t left = lanes & block->warps[index].waiting; left;)
        left &= ~finish_operation(block, index, first_lane(left), give_up);
}

static bool is_whole_warp(const JitEvent *event)
{
    uint64_t all = ALL_LANES;
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        all &= event->first[lane];
    return (all & event->mask) == ALL_LANES;
}

void converge_at_warp_operation(Block *block, JitEvent *event)
{
    if (is_whole_warp(event)) {
        order_sync_lanes(&block->order, event->warp, ALL_LANES, true);
        return;
    }
    Warp *warp = &block->warps[event->warp];
    bool is_shuffle = site_at(block, event->site)->is_shuffle;
    EACH_LANE (lane, event->mask) {
        warp->warp_site[lane] = MIN(event->site, NO_SITE);
        warp->named[lane] = event->first[lane];
        warp->source[lane] = is_shuffle ? event->second[lane] % WARP_SIZE : NO_LANE;
        if (has_lane(warp->named[lane], lane))
            warp->waiting |= lane_bit(lane);
        else
            report_mask(block, event->warp, lane, "takes part, but is not in the mask", lane);
    }
    finish_operations(block, event->warp, event->mask, false);
}

/* ---- Barriers ---- */

/* Whether a thread that was last seen at `last`, and is not at the barrier, has gone past it. One
 * that merely exited on its way there has not. Going round a loop would have brought it back to a
 * barrier that lies behind, but that is no excuse if the block has never yet passed the barrier. */
static bool has_skipped(const Block *block, const Site *last, const Site *barrier)
{
    if (last->barrier)
        return !(last->ahead & barrier->barrier) || barrier->ahead & last->barrier;
    uint64_t excused = block->barriers_passed & barrier->barrier ? last->reaches : last->ahead;
    return !(excused & barrier->barrier);
}

static void report_skipped(Block *block, const Site *barrier, unsigned waiter, const Site *last,
                           unsigned skipper)
{
    jitcu_finding *finding = block_report(block, FINDING_BARRIER_DIVERGENCE, barrier, waiter, NULL);
    if (!finding)
        return;
    finding->other = block_step(block, last, block_number(block), skipper);
    findings_publish(&block->run->checker->findings, finding,
                     "some threads of the block skip this barrier, and go on to the %s on line %u",
                     finding->other.action, last->place.line);
}

static unsigned last_site_of(const Block *block, unsigned thread)
{
    return block->warps[thread / WARP_SIZE].last_site[thread % WARP_SIZE];
}

static void find_skippers(Block *block, unsigned waiter)
{
    const Site *barrier = site_at(block, last_site_of(block, waiter));
    for (unsigned thread = 0; thread < block->run->launch->threads; thread++) {
        unsigned last = last_site_of(block, thread);
        if (last != NO_SITE && site_at(block, last) != barrier &&
            has_skipped(block, site_at(block, last), barrier))
            report_skipped(block, barrier, waiter, site_at(block, last), thread);
    }
}

static void examine_barrier(Block *block)
{
    uint64_t examined = 0;
    for (unsigned index = 0; index < warp_count(block); index++) {
        const Warp *warp = &block->warps[index];
        EACH_LANE (lane, warp->at_barrier) {
            if (warp->last_site[lane] == NO_SITE)
                continue;
            uint64_t barrier = site_at(block, warp->last_site[lane])->barrier;
            if (!(examined & barrier))
                find_skippers(block, thread_of(index, lane));
            examined |= barrier;
        }
    }
    for (Warp *warp = block->warps; warp < block->warps + warp_count(block); warp++)
        EACH_LANE (lane, ~warp->at_barrier)
            warp->last_site[lane] = NO_SITE;
}

static void finish_barrier(Block *block)
{
    if (block->arrived < block->present || block->barriers_differ)
        examine_barrier(block);
    for (unsigned index = 0; index < warp_count(block); index++)
        block->warps[index].at_barrier = 0;
    block->barriers_passed |= site_at(block, block->barrier_site)->barrier;
    block->present = block->arrived;
    block->arrived = 0;
    block->barriers_differ = false;
}

void converge_at_barrier(Block *block, JitEvent *event)
{
    if (!block->arrived)
        block->barrier_site = event->site;
    block->barriers_differ |= event->site != block->barrier_site;
    block->arrived += count_lanes(event->mask);
    Warp *warp = &block->warps[event->warp];
    warp->at_barrier |= event->mask;
    warp_remember_site(warp, event->mask, event->site);
}

/* ---- Going on ---- */

void converge_resume(Block *block, const JitEvent *event)
{
    Warp *warp = &block->warps[event->warp];
    if (event->mask & warp->at_barrier) {
        finish_barrier(block);
        if (block->order.start < block->run->order.floor)
            order_resume_block(&block->order, block_number(block));
        order_sync_block(&block->order);
    }
    finish_operations(block, event->warp, event->mask, true);
    EACH_LANE (lane, event->mask & warp->missed)
        report_mask(block, event->warp, lane, "never arrives, though it is in the mask", lane);
    warp->missed &= ~event->mask;
}

void converge_begin(Block *block)
{
    unsigned threads = block->run->launch->threads;
    for (unsigned index = 0; index < warp_count(block); index++) {
        Warp *warp = &block->warps[index];
        warp->lanes = first_lanes(threads - index * WARP_SIZE);
        warp->at_barrier = warp->waiting = warp->missed = 0;
        warp_remember_site(warp, ALL_LANES, NO_SITE);
    }
    block->present = threads;
    block->arrived = 0;
    block->barriers_differ = false;
    block->barriers_passed = 0;
}

void converge_end(Block *block)
{
    for (unsigned index = 0; index < warp_count(block); index++)
        finish_operations(block, index, ALL_LANES, true);
    if (block->arrived)
        finish_barrier(block);
}
