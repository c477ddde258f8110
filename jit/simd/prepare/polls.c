/* polls.c: finds the loops that wait for another thread. The warps of a block take turns on one
 * CPU, so a warp that spins must let the others run, and a block likewise. Yielding needlessly only
 * costs speed, so a loop polls whenever a volatile or atomic read could decide when it ends.
 * So does one that watches the clock, or each warp would sit out the whole delay in its turn. */
#include "jit/builtins.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/memory/pattern.h"
#include "jit/simd/prepare/prepare.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/regions/resume.h"

typedef struct Search {
    Arena *arena;
    const Cfg *cfg;
    const Loop *loop;
    Map seen;
    VEC(LLVMValueRef) work;
    VEC(LLVMValueRef) updates, private_stores; /* the loop's; stores leave as they are added */
    bool all_branches;                         /* every condition in the loop counts */
    bool fenced;                               /* so a plain load is read anew on each turn */
    bool callees_read; /* some function that is not inlined has a volatile or atomic read */
    bool has_barrier;  /* on every turn, so only another block can be kept waiting */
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

/* Whether a compare-and-swap expects just what was last seen there, and not some unlocked state. */
static bool retries(const Search *search, LLVMValueRef swap)
{
    LLVMValueRef expected = LLVMGetOperand(swap, 1);
    while (LLVMIsACastInst(expected) || LLVMIsAFreezeInst(expected))
        expected = LLVMGetOperand(expected, 0);
    return is_in_loop(search, expected) && (LLVMIsAPHINode(expected) || is_communication(expected));
}

/* One that may be handed back is a semaphore's. */
static bool draws_ticket(const Search *search, LLVMValueRef update)
{
    VEC_EACH (other, search->updates)
        if (*other != update && accessed_address(*other) == accessed_address(update) &&
            !LLVMGetFirstUse(*other))
            return false;
    LLVMValueRef step = LLVMIsAConstantInt(LLVMGetOperand(update, 1));
    return LLVMGetAtomicRMWBinOp(update) == LLVMAtomicRMWBinOpAdd && step &&
           LLVMConstIntGetSExtValue(step) > 0;
}

static bool calls_reader(const Search *search, LLVMValueRef instruction)
{
    LLVMValueRef callee = ir_callee(instruction);
    return search->callees_read && callee && !LLVMIsDeclaration(callee);
}

static bool reads_clock(LLVMValueRef instruction)
{
    return ir_calls(instruction, "__jitcu_clock") || ir_calls(instruction, "__jitcu_nanoseconds");
}

/* Whether a read can go on giving the same answer until another thread acts. */
static bool can_wait(const Search *search, LLVMValueRef read)
{
    enum { DEPTH = 8 };
    LLVMValueRef address = accessed_address(read);
    if (!address)
        return calls_reader(search, read) || reads_clock(read);
    if (search->has_barrier && is_private(address))
        return false;
    if (!is_communication(read))
        return search->fenced;
    /* A retry, a probe at another address and a ticket all get on by themselves. */
    if (ir_opcode(read) == LLVMAtomicCmpXchg)
        return !retries(search, read) && !changes_each_turn(search, address, DEPTH);
    return ir_opcode(read) == LLVMLoad || !draws_ticket(search, read);
}

/* What has been polled may reach the condition through a local array or a shared variable. */
static void add_stored_values(Search *search)
{
    search->all_branches |= search->private_stores.count > 0;
    while (search->private_stores.count) {
        LLVMValueRef store = VEC_POP(search->private_stores);
        add_value(search, LLVMGetOperand(store, LLVMIsAStoreInst(store) ? 0 : 1));
    }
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
        if (ir_opcode(value) == LLVMLoad && is_private(accessed_address(value)))
            add_stored_values(search);
        search->all_branches |=
            LLVMIsAPHINode(value) && cfg_node_of(search->cfg, value) != search->loop->header;
        for (unsigned i = 0; i < operand_count(value); i++)
            add_value(search, LLVMGetOperand(value, i));
    }
    return false;
}

/* Returns whether the loop has a read to wait on. */
static bool survey(Search *search)
{
    const Cfg *cfg = search->cfg;
    const Loop *loop = search->loop;
    bool reads = false;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block) {
            LLVMValueRef address = accessed_address(instruction);
            reads |= is_communication(instruction) || calls_reader(search, instruction) ||
                     reads_clock(instruction);
            search->fenced |= ir_opcode(instruction) == LLVMFence;
            search->has_barrier |= builtin_of(instruction) == BUILTIN_BARRIER &&
                                   cfg_dominates(cfg->nodes[i], loop->last);
            if (LLVMIsAAtomicRMWInst(instruction))
                VEC_PUSH(search->arena, search->updates, instruction);
            if (address && is_private(address) && !LLVMIsALoadInst(instruction))
                VEC_PUSH(search->arena, search->private_stores, instruction);
        }
    return reads || search->fenced;
}

static bool any_callee_reads(LLVMValueRef kernel)
{
    EACH_FUNCTION (function, LLVMGetGlobalParent(kernel))
        EACH_BLOCK (block, function)
            EACH_INSTRUCTION (instruction, block)
                if (function != kernel && is_communication(instruction) &&
                    LLVMGetFirstUse(instruction))
                    return true;
    return false;
}

bool yield_in_polling_loops(Arena *arena, Ir *ir, LLVMValueRef kernel)
{
    const Cfg *cfg = cfg_build(arena, kernel);
    bool found = false, callees_read = any_callee_reads(kernel);
    for (unsigned i = 0; i < cfg->count; i++) {
        const Loop *loop = cfg->nodes[i]->loop;
        Search search = {.arena = arena, .cfg = cfg, .loop = loop, .callees_read = callees_read};
        if (!loop || loop->header->index != i || !survey(&search) || !ends_by_reading(&search))
            continue;
        ir_move_before(ir, LLVMGetBasicBlockTerminator(loop->last->block));
        pseudo_call(ir, PSEUDO_YIELD, ir->void_type, (LLVMValueRef[]){ir_i32(ir, STOP_POLL)}, 1);
        found = true;
    }
    return found;
}
