/* cuts.c: decides where regions begin. Barriers and polls are cuts by nature. Code that several
 * regions reach is copied into each, unless it must instead become a region of its own: so that
 * the lanes of a parted warp meet there again, or so that the copies stay in proportion. */
#include "jit/builtins.h"
#include "jit/ir/edit.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/regions/plan.h"

/* All the regions together may have this many times the kernel's blocks, and a few more. */
enum { COPY_FACTOR = 3, COPY_ALLOWANCE = 32 };

static bool is_cut(LLVMValueRef instruction)
{
    Builtin builtin = builtin_of(instruction);
    return builtin == BUILTIN_BARRIER || builtin == BUILTIN_GRID_SYNC ||
           pseudo_of(instruction) == PSEUDO_YIELD;
}

static Stop stop_of(LLVMValueRef cut)
{
    if (pseudo_of(cut) == PSEUDO_YIELD)
        return (Stop)pseudo_number(cut);
    return builtin_of(cut) == BUILTIN_BARRIER ? STOP_BARRIER : STOP_GRID;
}

LLVMValueRef cut_of(const Node *node)
{
    LLVMValueRef last = LLVMGetPreviousInstruction(LLVMGetBasicBlockTerminator(node->block));
    return last && is_cut(last) ? last : NULL;
}

static bool split_after_cuts(Plan *plan)
{
    bool found = false;
    EACH_BLOCK (block, plan->kernel)
        EACH_INSTRUCTION (instruction, block)
            if (is_cut(instruction)) {
                ir_split_before(plan->ir, LLVMGetNextInstruction(instruction), "resume");
                found = true;
            }
    return found;
}

static void add_start(Plan *plan, Node *node, Stop stop)
{
    Start *start = plan->start_at[node->index] = ARENA_NEW(plan->arena, Start);
    *start = (Start){.node = node, .stop = stop, .region = plan->starts.count};
    VEC_PUSH(plan->arena, plan->starts, start);
}

static void survey(Plan *plan, AnalysisRules rules)
{
    plan->warp = analyze(plan->arena, plan->kernel, rules);
    rules.scope = SCOPE_BLOCK;
    plan->block = analyze(plan->arena, plan->kernel, rules);
    const Cfg *cfg = plan->warp->cfg;
    plan->starts.count = 0;
    plan->start_at = ARENA_ARRAY(plan->arena, Start *, cfg->count);
    add_start(plan, cfg->nodes[0], STOP_JOIN);
    for (unsigned i = 0; i < cfg->count; i++) {
        LLVMValueRef cut = cut_of(cfg->nodes[i]);
        if (cut)
            add_start(plan, cfg->nodes[i]->successors.items[0], stop_of(cut));
    }
}

/* By Node.index, whether a cut can still come. */
static bool *find_cuts_ahead(const Plan *plan)
{
    bool *ahead = ARENA_ARRAY(plan->arena, bool, plan->warp->cfg->count);
    Nodes work = {0};
    VEC_EACH (start, plan->starts)
        VEC_PUSH(plan->arena, work, (*start)->node);
    while (work.count) {
        const Node *node = VEC_POP(work);
        VEC_EACH (from, node->predecessors)
            if (!ahead[(*from)->index]) {
                ahead[(*from)->index] = true;
                VEC_PUSH(plan->arena, work, *from);
            }
    }
    return ahead;
}

/* Whether, while some threads stop at a cut, the others can only be on their way out.
 * After a poll they must not even run ahead to the end: they may have a warp operation to share. */
static bool arrive_together(const Plan *plan, const Analysis *analysis, const bool *cuts_ahead)
{
    for (size_t i = 1; i < plan->starts.count; i++) {
        const Start *start = plan->starts.items[i];
        VEC_EACH (waiter, analysis->flow[start->node->index].waiting) {
            LLVMValueRef first = LLVMGetFirstInstruction((*waiter)->block);
            if (cuts_ahead[(*waiter)->index] ||
                (start->stop == STOP_POLL && ir_opcode(first) != LLVMRet))
                return false;
        }
    }
    return true;
}

/* Whether some threads can turn off towards the end while others are still bound for a cut. */
static bool may_lose_lanes(const Plan *plan, const bool *cuts_ahead)
{
    const Cfg *cfg = plan->block->cfg;
    for (unsigned i = 0; i < cfg->count; i++) {
        const Flow *flow = &plan->block->flow[i];
        if (!cuts_ahead[i] || cut_of(cfg->nodes[i]) || !(flow->divergent || flow->waiting.count))
            continue;
        VEC_EACH (target, cfg->nodes[i]->successors)
            if (!cuts_ahead[(*target)->index])
                return true;
    }
    return false;
}

static void judge(Plan *plan, const bool *cuts_ahead)
{
    plan->warps_stay_whole = arrive_together(plan, plan->warp, cuts_ahead);
    plan->regions.lockstep =
        plan->warps_stay_whole && arrive_together(plan, plan->block, cuts_ahead);
    VEC_EACH (start, plan->starts)
        plan->regions.lockstep &= (*start)->stop == STOP_JOIN || (*start)->stop == STOP_BARRIER;
    plan->regions.loses_lanes = may_lose_lanes(plan, cuts_ahead);
}

Nodes region_nodes(const Plan *plan, const Start *start)
{
    Nodes nodes = {0};
    Map seen = {0};
    VEC_PUSH(plan->arena, nodes, start->node);
    for (size_t i = 0; i < nodes.count; i++)
        VEC_EACH (target, nodes.items[i]->successors)
            if (!plan->start_at[(*target)->index] && !map_get(&seen, *target)) {
                map_put(plan->arena, &seen, *target, *target);
                VEC_PUSH(plan->arena, nodes, *target);
            }
    cfg_sort(&nodes);
    return nodes;
}

static bool copies_too_much(const Plan *plan)
{
    size_t copied = 0, limit = (size_t)plan->warp->cfg->count * COPY_FACTOR + COPY_ALLOWANCE;
    for (size_t i = 0; i < plan->starts.count && copied <= limit; i++)
        copied += region_nodes(plan, plan->starts.items[i]).count;
    return copied > limit;
}

static bool leaves_cut_loop(const Node *from, const Node *to, const bool *cut_loops)
{
    for (const Loop *loop = from->loop; !loop_contains(loop, to); loop = loop->parent)
        if (cut_loops[loop->header->index])
            return true;
    return false;
}

/* Whether control can come to a block from two regions, or from two runs of one. `owners` is filled
 * for earlier blocks. */
static bool is_shared(const Node *node, const Node **owners, const bool *cut_loops)
{
    const Node *owner = NULL;
    VEC_EACH (from, node->predecessors) {
        if ((*from)->index >= node->index)
            continue;
        if ((owner && owner != owners[(*from)->index]) || leaves_cut_loop(*from, node, cut_loops))
            return true;
        owner = owners[(*from)->index];
    }
    owners[node->index] = owner;
    return cut_loops[node->index];
}

/* In lockstep, only places that all threads reach together will do. */
static void cut_at_joins(Plan *plan, const bool *cuts_ahead)
{
    const Cfg *cfg = plan->warp->cfg;
    const Node **owners = ARENA_ARRAY(plan->arena, const Node *, cfg->count);
    bool *cut_loops = ARENA_ARRAY(plan->arena, bool, cfg->count);
    VEC_EACH (start, plan->starts)
        for (const Loop *loop = (*start)->node->loop; loop; loop = loop->parent)
            cut_loops[loop->header->index] = true;
    for (unsigned i = 0; i < cfg->count; i++) {
        const Node *node = cfg->nodes[i];
        if (!plan->start_at[i] && !is_shared(node, owners, cut_loops))
            continue;
        owners[i] = node;
        LLVMValueRef first = ir_first_after_phis(node->block);
        if (plan->start_at[i] || ir_opcode(first) == LLVMRet ||
            (plan->warps_stay_whole && !cuts_ahead[i]))
            continue;
        Ir *ir = plan->ir;
        ir_move_before(ir, first);
        pseudo_call(ir, PSEUDO_YIELD, ir->void_type, (LLVMValueRef[]){ir_i32(ir, STOP_JOIN)}, 1);
        ir_split_before(ir, first, "join");
    }
}

bool place_cuts(Plan *plan, AnalysisRules rules)
{
    if (!split_after_cuts(plan))
        return false;
    survey(plan, rules);
    const bool *cuts_ahead = find_cuts_ahead(plan);
    judge(plan, cuts_ahead);
    if (!plan->warps_stay_whole || copies_too_much(plan)) {
        cut_at_joins(plan, cuts_ahead);
        survey(plan, rules);
        judge(plan, find_cuts_ahead(plan));
    }
    return true;
}
