/* barriers.c: tells for each site which barriers a thread there can still reach. That is how the
 * checker knows a thread that skipped a barrier from one that exited on its way to it. */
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
