/* barriers.c: relates each site to the kernel's barriers, for the checker. Which ones a thread can
 * still reach tells one that skipped a barrier from one that exited on its way to it. Which ones it
 * may have come from tells the shared loads that cannot race, and so need no shadow. */
#include "jit/instrument/instrumenter.h"

static void propagate_backwards(const Cfg *cfg, uint64_t *from_start)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned i = cfg->count; i--;) {
            uint64_t before = from_start[i];
            VEC_EACH (successor, cfg->nodes[i]->successors)
                from_start[i] |= from_start[(*successor)->index];
            changed |= from_start[i] != before;
        }
    }
}

void relate_to_barriers(Instrumenter *in, const Cfg *cfg, Probes probes)
{
    uint64_t *from_start = ARENA_ARRAY(in->arena, uint64_t, cfg->count), next_bit = 1;
    VEC_EACH (probe, probes) {
        Site *site = &in->sites.items[probe->site];
        if (site->kind != SITE_BARRIER)
            continue;
        site->barrier = next_bit;
        from_start[cfg_node_of(cfg, probe->instruction)->index] |= next_bit;
        next_bit <<= next_bit != OTHER_BARRIERS;
    }
    propagate_backwards(cfg, from_start);

    const Node *node = NULL;
    uint64_t later = OTHER_BARRIERS, reachable = 0;
    for (size_t i = probes.count; i--;) {
        Site *site = &in->sites.items[probes.items[i].site];
        if (node != cfg_node_of(cfg, probes.items[i].instruction)) {
            node = cfg_node_of(cfg, probes.items[i].instruction);
            reachable = OTHER_BARRIERS;
            VEC_EACH (successor, node->successors)
                reachable |= from_start[(*successor)->index];
        }
        site->reaches = reachable;
        site->ahead = reachable & later;
        reachable |= site->barrier;
        later |= site->barrier;
    }
}

/* For each probe, the barriers that a thread there may have passed last. The kernel's start is one
 * of the OTHER_BARRIERS. */
static uint64_t *latest_barriers(Instrumenter *in, const Cfg *cfg, Probes probes)
{
    uint64_t *at_probe = ARENA_ARRAY(in->arena, uint64_t, probes.count);
    uint64_t *at_end = ARENA_ARRAY(in->arena, uint64_t, cfg->count);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0, next = 0; i < cfg->count; i++) {
            uint64_t latest = i ? 0 : OTHER_BARRIERS;
            VEC_EACH (predecessor, cfg->nodes[i]->predecessors)
                latest |= at_end[(*predecessor)->index];
            for (; next < probes.count &&
                   cfg_node_of(cfg, probes.items[next].instruction)->index == i;
                 next++) {
                uint64_t barrier = in->sites.items[probes.items[next].site].barrier;
                at_probe[next] = latest = barrier ? barrier : latest;
            }
            changed |= at_end[i] != latest;
            at_end[i] = latest;
        }
    }
    return at_probe;
}

static bool may_write_shared(const Site *site)
{
    return site_is_access(site) && site->writes &&
           (site->space == SPACE_SHARED || (site->space == SPACE_ANY && site->param == NO_PARAM));
}

/* Arrays are told apart by name. */
void find_undisturbed_loads(Instrumenter *in, const Cfg *cfg, Probes probes)
{
    const uint64_t *latest = latest_barriers(in, cfg, probes);
    uint64_t *written_after = ARENA_ARRAY(in->arena, uint64_t, in->text.count),
             any_written_after = 0;
    for (size_t i = 0; i < probes.count; i++) {
        const Site *site = &in->sites.items[probes.items[i].site];
        if (may_write_shared(site))
            *(site->space == SPACE_SHARED ? &written_after[site->name] : &any_written_after) |=
                latest[i];
    }
    for (size_t i = 0; i < probes.count; i++) {
        Site *site = &in->sites.items[probes.items[i].site];
        site->is_undisturbed = site->kind == SITE_LOAD && site->space == SPACE_SHARED &&
                               !(latest[i] & (written_after[site->name] | any_written_after));
    }
}
