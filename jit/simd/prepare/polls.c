/* polls.c: finds the loops that wait for another thread. The warps of a block take turns on one
 * CPU, so a warp that spins must let the others run. Yielding needlessly only costs speed, so a
 * loop polls whenever a volatile or atomic read could decide when it ends. */
#include "jit/builtins.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/prepare/prepare.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/regions/resume.h"

typedef struct Search {
    Arena *arena;
    const Cfg *cfg;
    const Loop *loop;
    Map seen;
    VEC(LLVMValueRef) work;
    bool all_branches; /* every condition in the loop has been added */
    bool fenced;       /* so a plain load is read anew on each turn */
} Search;

static bool is_in_loop(const Search *search, LLVMValueRef value)
{
    return LLVMIsAInstruction(value) &&
           loop_contains(search->loop, cfg_node_of(search->cfg, value));
}

static void add_value(Search *search, LLVMValueRef value)
{
    if (!is_in_loop(search, value) || map_get(&search->seen, value))
        return;
    map_put(search->arena, &search->seen, value, value);
    VEC_PUSH(search->arena, search->work, value);
}

static void add_conditions(Search *search, bool of_exits_only)
{
    const Loop *loop = search->loop;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        const Node *node = search->cfg->nodes[i];
        VEC_EACH (target, node->successors)
            if (node->successors.count == 2 && !(of_exits_only && loop_contains(loop, *target)))
                add_value(search, LLVMGetCondition(LLVMGetBasicBlockTerminator(node->block)));
        /* An exit that only some turns reach depends on the way there. */
        if (of_exits_only && node->successors.count == 2 && !cfg_dominates(node, loop->last) &&
            (!loop_contains(loop, node->successors.items[0]) ||
             !loop_contains(loop, node->successors.items[1])))
            search->all_branches = true;
    }
}

/* A value may be computed inside the loop and still be the same every time. */
static bool changes_each_turn(const Search *search, LLVMValueRef value, unsigned depth)
{
    if (!depth || !is_in_loop(search, value))
        return false;
    if (LLVMIsAPHINode(value) || is_communication(value))
        return true;
    for (unsigned i = 0; i < operand_count(value); i++)
        if (changes_each_turn(search, LLVMGetOperand(value, i), depth - 1))
            return true;
    return false;
}

/* Whether a read can go on giving the same answer until another thread acts. */
static bool can_wait(const Search *search, LLVMValueRef read)
{
    enum { DEPTH = 8 };
    if (!is_communication(read))
        return search->fenced && ir_opcode(read) == LLVMLoad;
    /* A retry with a fresh expected value, or at another address, gets on by itself. */
    if (ir_opcode(read) == LLVMAtomicCmpXchg)
        return !changes_each_turn(search, LLVMGetOperand(read, 0), DEPTH) &&
               !changes_each_turn(search, LLVMGetOperand(read, 1), DEPTH);
    /* So does drawing a ticket. */
    if (ir_opcode(read) == LLVMAtomicRMW && LLVMGetAtomicRMWBinOp(read) == LLVMAtomicRMWBinOpAdd) {
        LLVMValueRef step = LLVMIsAConstantInt(LLVMGetOperand(read, 1));
        return !step || LLVMConstIntGetSExtValue(step) <= 0;
    }
    return true;
}

static bool ends_by_reading(Search *search)
{
    bool added_all = false;
    add_conditions(search, true);
    while (search->work.count || (search->all_branches && !added_all)) {
        if (search->all_branches && !added_all) {
            add_conditions(search, false);
            added_all = true;
            continue;
        }
        LLVMValueRef value = VEC_POP(search->work);
        if (can_wait(search, value))
            return true;
        search->all_branches |=
            LLVMIsAPHINode(value) && cfg_node_of(search->cfg, value) != search->loop->header;
        for (unsigned i = 0; i < operand_count(value); i++)
            add_value(search, LLVMGetOperand(value, i));
    }
    return false;
}

/* Whether the loop has a read to wait on, and no barrier on every turn to yield at already. */
static bool needs_search(Search *search)
{
    const Cfg *cfg = search->cfg;
    const Loop *loop = search->loop;
    bool reads = false;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block) {
            reads |= is_communication(instruction);
            search->fenced |= ir_opcode(instruction) == LLVMFence;
            if (builtin_of(instruction) == BUILTIN_BARRIER &&
                cfg_dominates(cfg->nodes[i], loop->last))
                return false;
        }
    return reads || search->fenced;
}

bool yield_in_polling_loops(Arena *arena, Ir *ir, LLVMValueRef kernel)
{
    const Cfg *cfg = cfg_build(arena, kernel);
    bool found = false;
    for (unsigned i = 0; i < cfg->count; i++) {
        const Loop *loop = cfg->nodes[i]->loop;
        Search search = {.arena = arena, .cfg = cfg, .loop = loop};
        if (!loop || loop->header->index != i || !needs_search(&search) ||
            !ends_by_reading(&search))
            continue;
        ir_move_before(ir, LLVMGetBasicBlockTerminator(loop->last->block));
        pseudo_call(ir, PSEUDO_YIELD, ir->void_type, (LLVMValueRef[]){ir_i32(ir, STOP_POLL)}, 1);
        found = true;
    }
    return found;
}
