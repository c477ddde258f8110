/* detours.c: since edges go forward, lanes have met as soon as only one block is left to go to. */
#include "jit/simd/analyze/detours.h"

#include <limits.h>

typedef struct Walk {
    Arena *arena;
    Detour detour;
    Map seen;
    unsigned limit; /* the blocks before this one are known to be on the detour */
} Walk;

/* The furthest block reached so far is the candidate for the end. */
static void extend_to(Walk *walk, unsigned limit, Node *end)
{
    if (walk->detour.end)
        VEC_PUSH(walk->arena, walk->detour.nodes, walk->detour.end);
    walk->detour.end = end;
    walk->limit = limit;
}

static void reach_successors(Walk *walk, const Node *node)
{
    if (ir_opcode(LLVMGetBasicBlockTerminator(node->block)) == LLVMRet)
        extend_to(walk, UINT_MAX, NULL);
    VEC_EACH (target, node->successors) {
        if (map_get(&walk->seen, *target))
            continue;
        map_put(walk->arena, &walk->seen, *target, *target);
        if ((*target)->index < walk->limit)
            VEC_PUSH(walk->arena, walk->detour.nodes, *target);
        else
            extend_to(walk, (*target)->index, *target);
    }
}

Detour find_detour(Arena *arena, const Node *from)
{
    Walk walk = {.arena = arena};
    if (from->successors.count == 1)
        walk.limit = from->successors.items[0]->loop->last->index + 1;
    reach_successors(&walk, from);
    for (size_t i = 0; i < walk.detour.nodes.count; i++)
        reach_successors(&walk, walk.detour.nodes.items[i]);
    return walk.detour;
}

bool rejoins_anchor(const Cfg *cfg, const Node *node)
{
    for (unsigned i = node->anchor->index; i < node->index; i++) {
        if (ir_opcode(LLVMGetBasicBlockTerminator(cfg->nodes[i]->block)) == LLVMRet)
            return false;
        VEC_EACH (target, cfg->nodes[i]->successors)
            if ((*target)->index > node->index)
                return false;
    }
    return true;
}

static bool arm_calls(const Cfg *cfg, const Node *arm, LLVMValueRef function)
{
    for (unsigned i = arm->index; i < cfg->count && cfg_dominates(arm, cfg->nodes[i]); i++)
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block)
            if (ir_callee(instruction) == function)
                return true;
    return false;
}

Nodes find_rival_arms(const Analysis *analysis, LLVMValueRef operation)
{
    Nodes arms = {0};
    VEC_EACH (waiter, analysis->flow[cfg_node_of(analysis->cfg, operation)->index].waiting) {
        const Nodes *from = &(*waiter)->predecessors;
        if (from->count == 1 && from->items[0]->loop == (*waiter)->loop &&
            arm_calls(analysis->cfg, *waiter, ir_callee(operation)))
            VEC_PUSH(analysis->arena, arms, *waiter);
    }
    return arms;
}

bool loop_diverges(const Analysis *analysis, const Loop *loop)
{
    VEC_EACH (waiter, analysis->flow[loop->header->index].waiting)
        VEC_EACH (from, (*waiter)->predecessors)
            if (loop_contains(loop, *from))
                return true;
    return false;
}

bool exits_at_latch(const Cfg *cfg, const Loop *loop)
{
    const Nodes *tests = &loop->last->predecessors;
    if (tests->count != 1 || tests->items[0]->loop != loop)
        return false;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        VEC_EACH (target, cfg->nodes[i]->successors)
            if (!loop_contains(loop, *target) && cfg->nodes[i] != tests->items[0])
                return false;
    return true;
}
