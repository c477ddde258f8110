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

typedef struct Regrouper {
    Arena arena;
    Map passes;
    VEC(JitEvent *) held;
    uint32_t at_barrier[MAX_BLOCK_WARPS];
} Regrouper;

void regroup_flush(JitBlock *block)
{
    Tallies *tallies = block->user;
    Regrouper *regrouper = tallies->regrouper;
    if (!regrouper)
        return;
    VEC_EACH (event, regrouper->held)
        tally_event(block, *event);
    arena_free(&regrouper->arena);
    free(regrouper);
    tallies->regrouper = NULL;
}

static Regrouper *regrouper_for(JitBlock *block, const JitEvent *event)
{
    Tallies *tallies = block->user;
    const Regrouper *current = tallies->regrouper;
    if (current &&
        (event->mask & current->at_barrier[event->warp] || current->held.count == MAX_HELD))
        regroup_flush(block);
    if (!tallies->regrouper)
        tallies->regrouper = must_calloc(1, sizeof(Regrouper));
    if (tallies->sites[event->site].site->kind == SITE_BARRIER)
        tallies->regrouper->at_barrier[event->warp] |= event->mask;
    return tallies->regrouper;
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

void regroup_event(JitBlock *block, JitEvent *event)
{
    Regrouper *regrouper = regrouper_for(block, event);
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
