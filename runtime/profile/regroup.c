/* regroup.c: holds events back until their warp's other lanes have had the chance to join them. */
#include "runtime/profile/regroup.h"

#include "jit/lanes.h"
#include "support/map.h"
#include "support/panic.h"

/* Past this many, events are counted with the lanes that they have. */
enum { MAX_HELD = 1 << 16 };

/* One warp's passes through one site. */
typedef struct Passes {
    uint32_t made[WARP_SIZE]; /* by each lane */
    VEC(JitEvent *) events;
} Passes;

struct Regrouper {
    Tallies *tallies;
    Arena arena;
    Map passes;
    VEC(JitEvent *) held;
    uint32_t at_barrier[MAX_BLOCK_WARPS];
};

Regrouper *regroup_begin(Tallies *tallies)
{
    Regrouper *regrouper = must_calloc(1, sizeof *regrouper);
    regrouper->tallies = tallies;
    return regrouper;
}

static void flush(Regrouper *regrouper, const JitBlock *block)
{
    VEC_EACH (event, regrouper->held)
        tally_event(regrouper->tallies, block, *event);
    arena_free(&regrouper->arena);
    *regrouper = (Regrouper){.tallies = regrouper->tallies};
}

static Passes *passes_of(Regrouper *regrouper, const JitEvent *event)
{
    const void *key = (const void *)((uintptr_t)event->site * MAX_BLOCK_WARPS + event->warp + 1);
    Passes *passes = map_get(&regrouper->passes, key);
    if (!passes) {
        passes = ARENA_NEW(&regrouper->arena, Passes);
        map_put(&regrouper->arena, &regrouper->passes, key, passes);
    }
    return passes;
}

void regroup_event(Regrouper *regrouper, const JitBlock *block, const JitEvent *event)
{
    if (event->mask & regrouper->at_barrier[event->warp] || regrouper->held.count == MAX_HELD)
        flush(regrouper, block);
    if (regrouper->tallies->table->sites[event->site].kind == SITE_BARRIER)
        regrouper->at_barrier[event->warp] |= event->mask;
    Passes *passes = passes_of(regrouper, event);
    unsigned lane = first_lane(event->mask), nth = passes->made[lane]++;
    if (nth == passes->events.count) {
        JitEvent *fresh = ARENA_NEW(&regrouper->arena, JitEvent);
        fresh->site = event->site;
        VEC_PUSH(&regrouper->arena, passes->events, fresh);
        VEC_PUSH(&regrouper->arena, regrouper->held, fresh);
    }
    JitEvent *joint = passes->events.items[nth];
    joint->first[lane] = event->first[lane];
    joint->second[lane] = event->second[lane];
    joint->mask |= event->mask;
}

Tallies *regroup_end(Regrouper *regrouper, const JitBlock *block)
{
    Tallies *tallies = regrouper->tallies;
    flush(regrouper, block);
    free(regrouper);
    return tallies;
}
