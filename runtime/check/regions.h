/* regions.h: the pieces of memory that a kernel may touch, or once might, and their shadows.
 * Any thread may call these. A Region or Shadow that a launch has seen lasts until it ends. */
#ifndef RUNTIME_CHECK_REGIONS_H
#define RUNTIME_CHECK_REGIONS_H

#include "runtime/check/findings.h"
#include "runtime/check/stamp.h"
#include "runtime/memory/memory.h"

/* The first ones are those of jitcu_memory_kind. */
typedef enum RegionKind {
    REGION_DEVICE,
    REGION_PINNED,
    REGION_MANAGED,
    REGION_REGISTERED,
    REGION_HEAP,
    REGION_VARIABLE,
    REGION_CONSTANT,
    REGION_TEXTURE,
    REGION_SHARED,
    REGION_LOCAL,
    REGION_PARAMS
} RegionKind;

/* The latest accesses to each cell of a region. A cell is as wide as the narrowest access so far.
 * Two readers are enough, since whoever writes differs from at least one of them.
 *
 * Workers share these without locks. Only accesses that race in the program can lose each other's
 * stamps, and only if they fall within the same few nanoseconds. */
typedef struct Shadow {
    unsigned shift; /* a cell has 1 << shift bytes */
    size_t count;
    bool has_second_readers;
    Stamp *write, *read, *second_read;
    struct Shadow *next_retired;
    Stamp stamps[];
} Shadow;

typedef struct Region {
    uint64_t start, size;
    RegionKind kind;
    const char *name;
    Place allocated, freed;
    bool is_freed;
    uint64_t initialized; /* so many bytes from the start have a value; the shadow knows of more */
    uint64_t written;     /* the serial of the latest launch that may write to it */
    _Atomic(Shadow *) shadow; /* NULL until it is needed */
    struct Region *next;      /* in the quarantine, or among the retired */
} Region;

typedef struct Regions {
    Memory *memory;
    pthread_rwlock_t lock; /* guards the rest */
    void *tree;            /* of Region, freed ones too, for tsearch */
    Region *oldest_freed, *newest_freed;
    uint64_t freed_bytes;
    unsigned launches; /* running now */
    Region *retired;
    Shadow *retired_shadows;
} Regions;

void regions_init(Regions *regions, Memory *memory);
void regions_free(Regions *regions);

void regions_add(Regions *regions, const Allocation *allocation, Place caller);
/* Returns whether its addresses are kept from being used again, to catch later uses. */
bool regions_remove(Regions *regions, const Allocation *allocation, Place caller);
/* The host has given these bytes a value. */
void regions_initialize(Regions *regions, uint64_t start, uint64_t size);

void regions_enter_launch(Regions *regions);
void regions_leave_launch(Regions *regions);

/* A region that holds any of these bytes, or NULL. */
Region *regions_find(Regions *regions, uint64_t start, uint64_t size);
/* In order of address. */
void regions_each(Regions *regions, void (*visit)(Region *region, void *user), void *user);

/* The region's shadow, made or refined so that its cells have at most `width` bytes. */
Shadow *region_shadow(Regions *regions, Region *region, unsigned width);
/* Moves `initialized` past all that kernels have written, with stamps from `born` on. */
void region_catch_up(Region *region, Stamp born);
/* Keeps only whether each cell was written. */
void region_forget_accesses(Region *region);

/* Says in a finding that is being filled in which memory it concerns. */
void region_describe(const Region *region, Findings *findings, jitcu_finding *finding);

static inline bool region_holds(const Region *region, uint64_t address)
{
    return address - region->start < region->size;
}

#endif
