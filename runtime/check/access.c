/* access.c: finds the region that each lane's access was meant for, and skips the access unless it
 * lies inside, aligned. What was meant shows in the *root*, the pointer that the code indexed: so
 * running off one array is found even where another array begins. */
#include "runtime/check/checker.h"
#include "runtime/lane_sets.h"
#include "runtime/launch/worker.h"
#include "runtime/module/module.h"
#include "support/panic.h"

#include <inttypes.h>
#include <sys/mman.h>

enum { PAGE = 4096 };

/* ---- Local variables ---- */

void note_local(Block *block, JitEvent *event)
{
    if (!block->locals)
        block->locals = must_calloc(MAX_BLOCK_THREADS, sizeof *block->locals);
    const Site *site = &block->sites->sites[event->site];
    EACH_LANE (lane, event->mask) {
        Locals *locals = &block->locals[thread_of(event->warp, lane)];
        uint64_t start = event->first[lane];
        /* Any variable that lay here belonged to a call that has returned. */
        for (size_t i = locals->count; i-- > 0;) {
            Local old = locals->items[i];
            if (old.start < start + site->size && start < old.start + old.site->size)
                locals->items[i] = VEC_POP(*locals);
        }
        VEC_PUSH(NULL, *locals, (Local){start, site});
    }
}

static Region local_region(const Block *block, const Site *site, uint64_t start)
{
    return (Region){.start = start,
                    .size = site->size,
                    .kind = REGION_LOCAL,
                    .name = site_text(block->sites, site->name)};
}

static const Local *local_holding(const Block *block, unsigned thread, uint64_t address)
{
    if (block->locals)
        VEC_EACH (local, block->locals[thread])
            if (address - local->start < local->site->size)
                return local;
    return NULL;
}

/* ---- Which region was meant ---- */

static Region *shared_region(const Block *block, uint64_t address)
{
    VEC_EACH (region, block->shared)
        if (region_holds(region, address) || address == region->start)
            return region;
    return NULL;
}

/* `scratch` holds the answer if that is a local variable. */
static Region *region_at(Block *block, unsigned thread, uint64_t address, Region *scratch)
{
    const Local *local = local_holding(block, thread, address);
    if (local) {
        *scratch = local_region(block, local->site, local->start);
        return scratch;
    }
    if (region_holds(&block->run->params, address))
        return &block->run->params;
    Region *shared = shared_region(block, address);
    return shared ? shared : regions_find(&block->run->checker->regions, address, 1);
}

/* Programs do pass pointers that lie outside their arrays, as `a - 1` or `a + n`, and index them
 * back inside. So against an address that is valid, only a root at a region's very start counts. */
static bool root_is_trusted(const Site *site, uint64_t root, const Region *by_root,
                            const Region *by_address)
{
    bool may_be_an_end =
        site->space != SPACE_SHARED && root == by_address->start + by_address->size;
    return root == by_root->start && !may_be_an_end;
}

/* NULL if neither the address nor its root is in any region. */
static Region *intended_region(Block *block, const Site *site, unsigned thread, uint64_t address,
                               uint64_t root)
{
    Region *by_root = region_at(block, thread, root, &block->local), local;
    if (by_root && region_holds(by_root, address))
        return by_root;
    Region *by_address = region_at(block, thread, address, &local);
    if (!by_address || (by_root && root_is_trusted(site, root, by_root, by_address)))
        return by_root;
    if (by_address != &local)
        return by_address;
    block->local = local;
    return &block->local;
}

/* What the compiler itself keeps for a block or a module: copies of arguments, strings, tables. */
static bool is_compilers_memory(const Block *block, uint64_t address, uint64_t size)
{
    Bytes areas[LOCAL_AREAS];
    worker_local_areas(block->jit, areas);
    for (unsigned i = 0; i < LOCAL_AREAS; i++)
        if (address - (uint64_t)areas[i].data < areas[i].size)
            return true;
    JitModule *module = block->run->launch->kernel->module->jit;
    for (size_t i = 0; i < jit_variable_count(module); i++) {
        const JitVariable *variable = jit_variable_at(module, i);
        if (size <= variable->size &&
            address - (uint64_t)variable->address <= variable->size - size)
            return true;
    }
    return false;
}

/* ---- Reports ---- */

static void report_in_region(Block *block, FindingKind kind, const Access *access, unsigned lane,
                             const Region *region)
{
    const Site *site = access->site;
    jitcu_finding *finding = block_report(block, kind, site, thread_of(access->warp, lane), NULL);
    if (!finding)
        return;
    Findings *findings = &block->run->checker->findings;
    region_describe(region, findings, finding);
    const char *why = kind == FINDING_USE_AFTER_FREE ? ", which was freed"
                      : kind == FINDING_MISALIGNED
                          ? arena_printf(&findings->arena, " needs %u-byte alignment", site->width)
                          : "";
    findings_publish(findings, finding, "%s of %" PRIu64 " bytes at offset %" PRId64 " of %s%s",
                     finding->step.action, access->size,
                     (int64_t)(access->address[lane] - region->start), finding->memory, why);
}

static bool is_mapped(uint64_t address)
{
    unsigned char resident;
    return mincore((void *)(address / PAGE * PAGE), 1, &resident) == 0;
}

static const char *param_name(const Block *block, const Site *site)
{
    const JitKernel *kernel = block->run->launch->kernel->jit;
    for (uint32_t i = 0; i < kernel->param_count; i++)
        if (site->param - kernel->params[i].offset < kernel->params[i].size)
            return kernel->params[i].name;
    return "";
}

static void report_stray(Block *block, const Access *access, unsigned lane, uint64_t root)
{
    Checker *checker = block->run->checker;
    /* Every allocation is padded, so a root this close to one belongs to it. */
    const Region *near =
        regions_find(&checker->regions, root - PAGES_ALIGNMENT / 2, PAGES_ALIGNMENT);
    if (near) {
        report_in_region(block, near->is_freed ? FINDING_USE_AFTER_FREE : FINDING_OUT_OF_BOUNDS,
                         access, lane, near);
        return;
    }
    bool is_hosts = access->site->space != SPACE_SHARED && is_mapped(root);
    jitcu_finding *finding =
        block_report(block, is_hosts ? FINDING_HOST_POINTER : FINDING_OUT_OF_BOUNDS, access->site,
                     thread_of(access->warp, lane), NULL);
    if (!finding)
        return;
    const char *name = param_name(block, access->site);
    const char *pointer =
        *name ? arena_printf(&checker->findings.arena, "'%s'", name) : "a pointer";
    findings_publish(&checker->findings, finding, "%s of %" PRIu64 " bytes through %s, which %s",
                     finding->step.action, access->size, pointer,
                     is_hosts      ? "points to host memory that a GPU cannot reach"
                     : root < PAGE ? "is null"
                                   : "points into no allocation");
}

void check_overrun(Block *block, JitEvent *event)
{
    const Site *site = &block->sites->sites[event->site];
    Region region = local_region(block, site, 0);
    EACH_LANE (lane, event->mask) {
        Access access = {event->first, .warp = event->warp, .site = site,
                         .size = event->second[lane]};
        report_in_region(block, FINDING_OUT_OF_BOUNDS, &access, lane, &region);
    }
}

/* Judges a lane that is not plainly within `region`, and returns whether it may go ahead. */
static bool judge_lane(Block *block, const Access *access, unsigned lane, const Region *region,
                       uint64_t root)
{
    uint64_t address = access->address[lane];
    if (!region && access->site->space == SPACE_ANY &&
        is_compilers_memory(block, address, access->size))
        return true;
    if (!region)
        report_stray(block, access, lane, root);
    else if (region->is_freed)
        report_in_region(block, FINDING_USE_AFTER_FREE, access, lane, region);
    else if (region_holds(region, address) && address % access->site->width)
        report_in_region(block, FINDING_MISALIGNED, access, lane, region);
    else
        report_in_region(block, FINDING_OUT_OF_BOUNDS, access, lane, region);
    return false;
}

/* ---- Accesses ---- */

/* Zero if an access at this address lies within the region, and is aligned. */
LANE_INLINE uint64_t strays(uint64_t address, const Region *region, uint64_t size, uint64_t width)
{
    uint64_t below = address - region->start, above = region->size - size - below;
    return ((below | above) & 1ull << 63) | (address & (width - 1));
}

LANE_INLINE uint32_t lanes_inside(const Region *region, const Access *access)
{
    if (!region || region->is_freed || access->size > region->size)
        return 0;
    return LANES_WHERE(lane,
                       !strays(access->address[lane], region, access->size, access->site->width));
}

/* Memory that is full of values, and that nobody may be writing to, can have no fault but bounds.
 */
LANE_INLINE bool only_bounds_matter(const Run *run, const Region *region, const Site *site)
{
    if (region->kind == REGION_SHARED)
        return site->is_undisturbed && region->initialized == region->size;
    return region->kind >= REGION_CONSTANT ||
           (site->kind == SITE_LOAD && !run->writes_anywhere && region->written != run->serial &&
            region->initialized == region->size);
}

LANE_INLINE void check_inside(Block *block, Region *region, const Access *access)
{
    const Site *site = access->site;
    if (site->is_undisturbed && region->kind == REGION_SHARED)
        region_catch_up(region, stamp_floor(block->order.born));
    if (site->kind != SITE_LOAD && region->written != block->run->serial)
        region->written = block->run->serial;
    if (!only_bounds_matter(block->run, region, site))
        shadow_access(block, region, access);
}

LANE_INLINE Region *region_for_lane(Block *block, const Access *access, unsigned lane,
                                    uint64_t root)
{
    Region **latest = &block->site_regions[access->site_index];
    uint64_t address = access->address[lane];
    if (*latest && region_holds(*latest, address) && region_holds(*latest, root))
        return *latest;
    Region *region =
        intended_region(block, access->site, thread_of(access->warp, lane), address, root);
    if (region && region->kind < REGION_CONSTANT)
        region_catch_up(region, WRITTEN_LONG_AGO);
    *latest = region == &block->local ? NULL : region;
    return region;
}

/* Takes the lanes region by region, which nearly always means all at once. */
LANE_INLINE void check_lanes(Block *block, JitEvent *event, Access access, const uint64_t *roots)
{
    for (uint32_t left = access.lanes; left; left &= ~access.lanes) {
        unsigned leader = first_lane(left);
        Region *region = region_for_lane(block, &access, leader, roots[leader]);
        access.lanes = left & lanes_inside(region, &access);
        if (!has_lane(access.lanes, leader)) {
            access.lanes = lane_bit(leader);
            if (!judge_lane(block, &access, leader, region, roots[leader]))
                event->first[leader] = 0;
        } else {
            check_inside(block, region, &access);
        }
    }
}

/* A copy or fill whose length is known only now, and may differ by lane. */
static void check_variable_lengths(Block *block, JitEvent *event, Access access)
{
    EACH_LANE (lane, event->mask) {
        access.lanes = lane_bit(lane);
        access.size = event->second[lane];
        if (access.size)
            check_lanes(block, event, access, event->first);
    }
}

VECTORIZED static void check_fully(Block *block, JitEvent *event)
{
    const Site *site = &block->sites->sites[event->site];
    Access access = {event->first, event->mask, event->warp, event->site, site, site->size};
    if (site->size)
        check_lanes(block, event, access, event->second);
    else
        check_variable_lengths(block, event, access);
    if (block->run->has_fences && site->order != ORDER_PLAIN && site->kind != SITE_LOAD)
        EACH_LANE (lane, event->mask)
            order_release(&block->order, thread_of(event->warp, lane), event->first[lane]);
}

/* Whether all the lanes are in the region that this site touched last. */
LANE_INLINE bool stays_in_region(const Region *region, const Site *site, const JitEvent *event)
{
    if (!region || region->is_freed || !site->size ||
        !region_holds(region, event->second[first_lane(event->mask)]))
        return false;
    if (event->mask == ALL_LANES)
        return !ANY_BITS(lane, strays(event->first[lane], region, site->size, site->width));
    return !(event->mask &
             ~LANES_WHERE(lane, !strays(event->first[lane], region, site->size, site->width)));
}

VECTORIZED void check_access(Block *block, JitEvent *event)
{
    const Site *site = &block->sites->sites[event->site];
    Region *region = block->site_regions[event->site];
    if (block->run->has_barriers)
        warp_remember_site(&block->warps[event->warp], event->mask, event->site);
    if (site->order != ORDER_PLAIN || !stays_in_region(region, site, event))
        check_fully(block, event);
    else if (!only_bounds_matter(block->run, region, site))
        check_inside(
            block, region,
            &(Access){event->first, event->mask, event->warp, event->site, site, site->size});
}
