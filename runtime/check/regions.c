/* regions.c: a tree of regions by address. Freed ones stay in it for a while, in quarantine. */
#include "runtime/check/regions.h"

#include "support/common.h"
#include "support/panic.h"

#include <inttypes.h>
#include <search.h>

enum {
    QUARANTINE_BYTES = 256 << 20,
    LEAST_CHARGE = 4096, /* against that, so that small pieces cannot pile up */
    WIDEST_CELL = 16,
    STAMPS_PER_CELL = 3,
    /* Vector loops look at 32 cells around any one, though they use only those that exist. */
    SHADOW_MARGIN = 32,
};

/* ---- Shadows ---- */

static Shadow *shadow_new(uint64_t bytes, unsigned width)
{
    size_t count = divide_up(bytes, width), stride = count + SHADOW_MARGIN;
    Shadow *shadow =
        must_calloc(1, sizeof *shadow + (SHADOW_MARGIN + STAMPS_PER_CELL * stride) * sizeof(Stamp));
    shadow->shift = __builtin_ctz(width);
    shadow->count = count;
    shadow->write = shadow->stamps + SHADOW_MARGIN;
    shadow->read = shadow->write + stride;
    shadow->second_read = shadow->read + stride;
    return shadow;
}

/* Leaves empty cells alone, so that their pages are never made. */
static void spread(Stamp *fine, size_t count, const Stamp *coarse, unsigned shift)
{
    for (size_t i = 0; i < count; i++)
        if (coarse[i >> shift])
            fine[i] = coarse[i >> shift];
}

static void retire_shadow(Regions *regions, Shadow *shadow)
{
    if (!shadow)
        return;
    shadow->next_retired = regions->retired_shadows;
    regions->retired_shadows = shadow;
}

static Shadow *refine(Regions *regions, Region *region, unsigned width)
{
    Shadow *coarse = region->shadow;
    if (coarse && 1u << coarse->shift <= width)
        return coarse;
    Shadow *fine = shadow_new(region->size, width);
    if (coarse) {
        unsigned shift = coarse->shift - fine->shift;
        spread(fine->write, fine->count, coarse->write, shift);
        spread(fine->read, fine->count, coarse->read, shift);
        spread(fine->second_read, fine->count, coarse->second_read, shift);
        fine->has_second_readers = coarse->has_second_readers;
    }
    retire_shadow(regions, coarse);
    region->shadow = fine;
    return fine;
}

Shadow *region_shadow(Regions *regions, Region *region, unsigned width)
{
    pthread_rwlock_wrlock(&regions->lock);
    Shadow *shadow = refine(regions, region, width);
    pthread_rwlock_unlock(&regions->lock);
    return shadow;
}

void region_catch_up(Region *region, Stamp born)
{
    const Shadow *shadow = region->shadow;
    if (!shadow || region->initialized == region->size)
        return;
    size_t cell = region->initialized >> shadow->shift;
    while (cell < shadow->count && shadow->write[cell] >= born)
        cell++;
    region->initialized = MAX(region->initialized, MIN(cell << shadow->shift, region->size));
}

void region_forget_accesses(Region *region)
{
    Shadow *shadow = region->shadow;
    for (size_t i = 0; shadow && i < shadow->count; i++) {
        shadow->write[i] = MIN(shadow->write[i], WRITTEN_LONG_AGO);
        shadow->read[i] = shadow->second_read[i] = 0;
    }
}

/* ---- The tree ---- */

/* Ranges that overlap are equal, so a search finds whatever holds any part of its key. */
static int compare(const void *left, const void *right)
{
    const Region *a = left, *b = right;
    if (a->start < b->start)
        return b->start - a->start < a->size ? 0 : -1;
    return a->start - b->start < b->size ? 0 : 1;
}

static Region *overlapping(Regions *regions, uint64_t start, uint64_t size)
{
    Region key = {.start = start, .size = size};
    Region **node = tfind(&key, &regions->tree, compare);
    return node ? *node : NULL;
}

static void free_region(void *memory)
{
    Region *region = memory;
    free(region->shadow);
    free(region);
}

static void free_retired(Regions *regions)
{
    if (regions->launches)
        return;
    for (Region *next; regions->retired; regions->retired = next) {
        next = regions->retired->next;
        free_region(regions->retired);
    }
    for (Shadow *next; regions->retired_shadows; regions->retired_shadows = next) {
        next = regions->retired_shadows->next_retired;
        free(regions->retired_shadows);
    }
}

static void retire(Regions *regions, Region *region)
{
    tdelete(region, &regions->tree, compare);
    region->next = regions->retired;
    regions->retired = region;
}

static void release_oldest_freed(Regions *regions)
{
    Region *region = regions->oldest_freed;
    regions->oldest_freed = region->next;
    regions->freed_bytes -= MAX(region->size, LEAST_CHARGE);
    retire(regions, region);
    memory_recycle(regions->memory, &(Allocation){.start = (char *)region->start,
                                                  .size = region->size,
                                                  .kind = (jitcu_memory_kind)region->kind});
}

static void quarantine(Regions *regions, Region *region)
{
    while (regions->oldest_freed && regions->freed_bytes + region->size > QUARANTINE_BYTES)
        release_oldest_freed(regions);
    *(regions->oldest_freed ? &regions->newest_freed->next : &regions->oldest_freed) = region;
    regions->newest_freed = region;
    regions->freed_bytes += MAX(region->size, LEAST_CHARGE);
}

void regions_init(Regions *regions, Memory *memory)
{
    *regions = (Regions){.memory = memory};
    pthread_rwlock_init(&regions->lock, NULL);
}

void regions_free(Regions *regions)
{
    while (regions->oldest_freed)
        release_oldest_freed(regions);
    free_retired(regions);
    tdestroy(regions->tree, free_region);
    pthread_rwlock_destroy(&regions->lock);
}

void regions_add(Regions *regions, const Allocation *allocation, Place caller)
{
    RegionKind kind = (RegionKind)allocation->kind;
    /* The host can write to the other kinds unseen. */
    bool starts_empty = kind == REGION_DEVICE || kind == REGION_HEAP;
    Region *region = must_calloc(1, sizeof *region);
    *region = (Region){.start = (uint64_t)allocation->start,
                       .size = allocation->size,
                       .kind = kind,
                       .name = allocation->name,
                       .allocated = caller,
                       .initialized = starts_empty ? 0 : allocation->size};
    pthread_rwlock_wrlock(&regions->lock);
    Region **node = tsearch(region, &regions->tree, compare);
    if (!node || *node != region)
        free(region);
    pthread_rwlock_unlock(&regions->lock);
}

bool regions_remove(Regions *regions, const Allocation *allocation, Place caller)
{
    pthread_rwlock_wrlock(&regions->lock);
    Region *region = overlapping(regions, (uint64_t)allocation->start, 1);
    bool is_live = region && !region->is_freed;
    bool keeps = is_live && region->kind <= REGION_HEAP && region->kind != REGION_REGISTERED;
    if (is_live) {
        region->is_freed = true;
        region->freed = caller;
        retire_shadow(regions, atomic_exchange(&region->shadow, NULL));
        (keeps ? quarantine : retire)(regions, region);
        free_retired(regions);
    }
    pthread_rwlock_unlock(&regions->lock);
    return keeps;
}

static void initialize(Regions *regions, Region *region, uint64_t from, uint64_t to)
{
    if (from <= region->initialized) {
        region->initialized = MAX(region->initialized, to);
        return;
    }
    uint64_t edges = from | to | WIDEST_CELL;
    Shadow *shadow = refine(regions, region, edges & -edges);
    for (size_t cell = from >> shadow->shift; cell < to >> shadow->shift; cell++)
        shadow->write[cell] = WRITTEN_LONG_AGO;
}

void regions_initialize(Regions *regions, uint64_t start, uint64_t size)
{
    pthread_rwlock_wrlock(&regions->lock);
    Region *region = overlapping(regions, start, 1);
    if (region && !region->is_freed && region->initialized < region->size)
        initialize(regions, region, start - region->start,
                   MIN(start - region->start + size, region->size));
    free_retired(regions);
    pthread_rwlock_unlock(&regions->lock);
}

void regions_enter_launch(Regions *regions)
{
    pthread_rwlock_wrlock(&regions->lock);
    regions->launches++;
    pthread_rwlock_unlock(&regions->lock);
}

void regions_leave_launch(Regions *regions)
{
    pthread_rwlock_wrlock(&regions->lock);
    regions->launches--;
    free_retired(regions);
    pthread_rwlock_unlock(&regions->lock);
}

Region *regions_find(Regions *regions, uint64_t start, uint64_t size)
{
    pthread_rwlock_rdlock(&regions->lock);
    Region *region = overlapping(regions, start, size);
    pthread_rwlock_unlock(&regions->lock);
    return region;
}

typedef struct Visitor {
    void (*visit)(Region *region, void *user);
    void *user;
} Visitor;

static void visit_node(const void *node, VISIT order, void *closure)
{
    const Visitor *visitor = closure;
    if (order == postorder || order == leaf)
        visitor->visit(*(Region *const *)node, visitor->user);
}

void regions_each(Regions *regions, void (*visit)(Region *region, void *user), void *user)
{
    pthread_rwlock_rdlock(&regions->lock);
    twalk_r(regions->tree, visit_node, &(Visitor){visit, user});
    pthread_rwlock_unlock(&regions->lock);
}

/* ---- In words ---- */

static const char *const kind_words[] = {
    [REGION_DEVICE] = "a device allocation",    [REGION_PINNED] = "a pinned allocation",
    [REGION_MANAGED] = "a managed allocation",  [REGION_REGISTERED] = "a registered host buffer",
    [REGION_HEAP] = "a kernel's allocation",    [REGION_VARIABLE] = "device variable",
    [REGION_CONSTANT] = "constant variable",    [REGION_TEXTURE] = "a texture object",
    [REGION_SHARED] = "shared variable",        [REGION_LOCAL] = "local variable",
    [REGION_PARAMS] = "the kernel's arguments",
};

void region_describe(const Region *region, Findings *findings, jitcu_finding *finding)
{
    Arena *arena = &findings->arena;
    const char *words = kind_words[region->kind];
    if (region->name && *region->name)
        words = arena_printf(arena, "%s '%s'", words, region->name);
    else if (ends_with(words, "variable"))
        words = arena_printf(arena, "a %s", words);
    finding->memory = arena_printf(arena, "%s of %" PRIu64 " bytes", words, region->size);
    finding->allocated = findings_place(findings, region->allocated);
    finding->freed = findings_place(findings, region->freed);
}
