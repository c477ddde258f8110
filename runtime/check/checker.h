/* checker.h: what the parts of the checker share. It watches every warp's events (site.h), on all
 * workers at once, and skips the accesses that it finds to be faulty.
 *
 *   checker.c   the observer: follows launches and blocks, and routes each event
 *   regions.c   which memory is known, which was freed, and how much of it has a value
 *   access.c    which region an access was meant for, and whether it stays inside
 *   shadow.c    who last wrote and read each cell: races and uninitialized reads
 *   order.c     happens-before: what barriers, fences and atomics have ordered
 *   converge.c  which threads take part in each barrier and warp operation
 *   findings.c  the list that users see */
#ifndef RUNTIME_CHECK_CHECKER_H
#define RUNTIME_CHECK_CHECKER_H

#include "jit/instrument/site.h"
#include "runtime/check/check.h"
#include "runtime/check/findings.h"
#include "runtime/check/order.h"
#include "runtime/check/regions.h"
#include "runtime/launch/launch.h"
#include "runtime/observer.h"

enum { NO_SITE = UINT16_MAX, NO_LANE = UINT8_MAX, MAX_WORKERS = 256 };

/* Where a warp's lanes stand, as far as waiting for each other goes. */
typedef struct Warp {
    uint32_t lanes;                /* those that exist */
    uint32_t at_barrier;           /* have arrived at one, and were not seen since */
    uint32_t waiting;              /* likewise, at a warp operation */
    uint32_t missed;               /* a warp operation named them, and went ahead without them */
    uint16_t last_site[WARP_SIZE]; /* each one's latest access or barrier */
    uint16_t warp_site[WARP_SIZE]; /* the operation that it waits at, or missed */
    uint32_t named[WARP_SIZE];     /* the lanes that this operation names */
    uint8_t source[WARP_SIZE];     /* the lane that it reads, or NO_LANE */
} Warp;

/* A thread's variable whose address is handed around. */
typedef struct Local {
    uint64_t start;
    const Site *site;
} Local;

typedef VEC(Local) Locals;

/* A running block. These are used again and again, since their shadows are costly to make. */
typedef struct Block {
    struct Run *run;
    JitBlock *jit;
    const SiteTable *sites;
    BlockOrder order;

    Warp warps[MAX_BLOCK_WARPS];
    unsigned present, arrived; /* threads at the previous barrier, and at this one so far */
    unsigned barrier_site;     /* of the first to arrive */
    bool barriers_differ;
    uint64_t barriers_passed;

    uint64_t serial;       /* of the launch that the following were set up for */
    Region **site_regions; /* the one that each site touched last */
    VEC(Region) shared;
    Locals *locals; /* for each thread; NULL until one has any */
    Region local;   /* stands for the local variable that was found last */

    struct Block *next_spare;
} Block;

/* A running launch. */
typedef struct Run {
    struct Checker *checker;
    Launch *launch;
    uint64_t serial;
    Region params;
    bool has_barriers, has_fences;
    bool writes_anywhere; /* or else only to the regions whose `written` is this serial */
    /* Launched from a kernel, whose other blocks run on. Races on global memory are not sought. */
    bool is_nested;
    RunOrder order;
    Block *spare_blocks[MAX_WORKERS];
} Run;

typedef struct Checker {
    Observer observer;
    Regions regions;
    Findings findings;
    _Atomic uint64_t launches;
    pthread_mutex_t launch_lock; /* the host's launches take turns with `run` */
    Run run;
} Checker;

/* The lanes of one warp that make the same access. */
typedef struct Access {
    const uint64_t *address; /* by lane */
    uint32_t lanes, warp;
    uint32_t site_index;
    const Site *site;
    uint64_t size;
} Access;

static inline unsigned thread_of(unsigned warp, unsigned lane)
{
    return warp * WARP_SIZE + lane;
}

static inline void warp_remember_site(Warp *warp, uint32_t lanes, unsigned index)
{
    uint16_t site = MIN(index, NO_SITE);
    if (lanes != ALL_LANES) {
        EACH_LANE (lane, lanes)
            warp->last_site[lane] = site;
        return;
    }
#pragma omp simd
    for (unsigned lane = 0; lane < WARP_SIZE; lane++)
        warp->last_site[lane] = site;
}

/* checker.c: counts a finding of `thread` at `site`. The first time, returns it for the caller to
 * explain and then pass to findings_publish; otherwise NULL. `other` may be NULL. */
jitcu_finding *block_report(Block *block, FindingKind kind, const Site *site, unsigned thread,
                            const Site *other);
jitcu_step block_step(Block *block, const Site *site, uint64_t block_number, unsigned thread);
uint64_t block_number(const Block *block);

/* access.c */
void check_access(Block *block, JitEvent *event);
void check_overrun(Block *block, JitEvent *event);
void note_local(Block *block, JitEvent *event);

/* shadow.c: checks an access that lies within `region` against earlier ones, and records it. */
void shadow_access(Block *block, Region *region, const Access *access);

/* converge.c */
void converge_begin(Block *block);
/* The event's lanes have gone on from wherever they waited. */
void converge_resume(Block *block, const JitEvent *event);
void converge_at_barrier(Block *block, JitEvent *event);
void converge_at_warp_operation(Block *block, JitEvent *event);
void converge_end(Block *block);

#endif
