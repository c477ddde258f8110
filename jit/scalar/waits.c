/* waits.c: tells waiting from working.
 *
 * A loop waits if its branches depend on reading one address again and again, and nothing that it
 * counts can end it. So these do not: a compare-and-swap retry, which some lane always wins; a
 * probe through a hash table; a queue drained with atomicAdd; a search that watches a flag.
 *
 * Lockstep holds back the lanes that have left the loop and those that went another way before it.
 * A wait is a danger only if they can reach a write to that address before they synchronize. */
#include "jit/scalar/waits.h"

#include "jit/builtins.h"

/* ---- Accesses ---- */

static bool is_ordered(LLVMValueRef access)
{
    return LLVMGetVolatile(access) || LLVMGetOrdering(access) != LLVMAtomicOrderingNotAtomic;
}

static bool is_update(LLVMValueRef value)
{
    return LLVMIsAAtomicRMWInst(value) || LLVMIsAAtomicCmpXchgInst(value);
}

static bool is_poll(LLVMValueRef value)
{
    return is_update(value) || (LLVMIsALoadInst(value) && is_ordered(value));
}

static LLVMValueRef address_of(LLVMValueRef access)
{
    return LLVMGetOperand(access, LLVMIsAStoreInst(access) ? 1 : 0);
}

static bool is_offset(LLVMValueRef value)
{
    return LLVMIsAGetElementPtrInst(value) ||
           (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMGetElementPtr);
}

static LLVMValueRef object_of(LLVMValueRef address)
{
    while (is_offset(address))
        address = LLVMGetOperand(address, 0);
    return address;
}

/* Whether two values are computed in the same way. Nothing has merged the copies yet. */
static bool same_value(LLVMValueRef a, LLVMValueRef b, unsigned depth)
{
    if (a == b)
        return true;
    if (!depth || !LLVMIsAInstruction(a) || LLVMIsAPHINode(a) || LLVMIsAAllocaInst(a) ||
        ir_opcode(a) != ir_opcode(b) || LLVMGetNumOperands(a) != LLVMGetNumOperands(b))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(a); i++)
        if (!same_value(LLVMGetOperand(a, i), LLVMGetOperand(b, i), depth - 1))
            return false;
    return true;
}

static bool same_address(LLVMValueRef a, LLVMValueRef b)
{
    enum { DEPTH = 8 };
    return same_value(a, b, DEPTH);
}

/* A variable, shared memory, or a kernel's argument: none is taken to overlap another. */
static bool is_distinct(LLVMValueRef object)
{
    if (LLVMIsALoadInst(object))
        return LLVMIsAArgument(object_of(address_of(object))) != NULL;
    return LLVMIsAGlobalVariable(object) || LLVMIsAAllocaInst(object) || builtin_of(object);
}

static bool may_release(LLVMValueRef instruction, LLVMValueRef poll)
{
    LLVMValueRef callee = ir_callee(instruction);
    if (!LLVMIsAStoreInst(instruction) && !is_update(instruction))
        return callee && !LLVMIsDeclaration(callee);
    LLVMValueRef written = object_of(address_of(instruction)), read = object_of(address_of(poll));
    if (same_address(address_of(instruction), address_of(poll)))
        return true;
    bool ordered = is_update(instruction) || is_ordered(instruction);
    if (same_address(written, read))
        return ordered || builtin_of(read) != BUILTIN_SHARED;
    return ordered && !(is_distinct(written) && is_distinct(read));
}

/* ---- Loops that wait ---- */

typedef struct Slice {
    Arena *arena;
    const Cfg *cfg;
    const Loop *loop;
    Values values;
    Map seen;
} Slice;

static void slice_visit(Slice *slice, LLVMValueRef value)
{
    if (!value || !LLVMIsAInstruction(value) || map_get(&slice->seen, value))
        return;
    const Node *node = cfg_node_of(slice->cfg, value);
    map_put(slice->arena, &slice->seen, value, value);
    if (node && loop_contains(slice->loop, node))
        VEC_PUSH(slice->arena, slice->values, value);
}

/* Adds all that the value is computed from inside the loop, back to the polls. */
static void slice_add(Slice *slice, LLVMValueRef value)
{
    size_t next = slice->values.count;
    for (slice_visit(slice, value); next < slice->values.count; next++) {
        LLVMValueRef user = slice->values.items[next];
        for (int i = 0; !is_poll(user) && i < LLVMGetNumOperands(user); i++)
            slice_visit(slice, LLVMGetOperand(user, i));
    }
}

static bool slice_has(const Slice *slice, bool (*test)(LLVMValueRef))
{
    VEC_EACH (value, slice->values)
        if (test(*value))
            return true;
    return false;
}

static bool changes_each_turn(LLVMValueRef value)
{
    return LLVMIsAPHINode(value) || is_poll(value);
}

/* Such as `i + 1` or `node->next`, but not the logic of a `done` flag. */
static bool counts(LLVMValueRef value)
{
    LLVMOpcode opcode = ir_opcode(value);
    bool steps = (LLVMIsABinaryOperator(value) && opcode != LLVMAnd && opcode != LLVMOr &&
                  opcode != LLVMXor) ||
                 opcode == LLVMGetElementPtr || (opcode == LLVMLoad && !is_poll(value));
    bool from_phi = false, to_phi = false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        from_phi |= LLVMIsAPHINode(LLVMGetOperand(value, i)) != NULL;
    EACH_USE (use, value)
        to_phi |= LLVMIsAPHINode(LLVMGetUser(use)) != NULL;
    return steps && from_phi && to_phi;
}

static bool leaves_loop(const Node *node, const Loop *loop)
{
    VEC_EACH (next, node->successors)
        if (!loop_contains(loop, *next))
            return true;
    return false;
}

/* Whether a compare-and-swap expects just what was last seen there, and not some unlocked state. */
static bool retries(LLVMValueRef value)
{
    if (!LLVMIsAAtomicCmpXchgInst(value))
        return false;
    LLVMValueRef expected = LLVMGetOperand(value, 1);
    while (LLVMIsACastInst(expected) || LLVMIsAFreezeInst(expected))
        expected = LLVMGetOperand(expected, 0);
    return LLVMIsAPHINode(expected) || LLVMIsALoadInst(expected) || is_update(expected) ||
           LLVMIsAExtractValueInst(expected);
}

/* Whether an update changes its target every time, so that it cannot be waiting for a change. */
static bool takes_ticket(LLVMValueRef poll)
{
    if (!LLVMIsAAtomicRMWInst(poll))
        return false;
    LLVMAtomicRMWBinOp operation = LLVMGetAtomicRMWBinOp(poll);
    bool adds = operation == LLVMAtomicRMWBinOpAdd || operation == LLVMAtomicRMWBinOpSub ||
                operation == LLVMAtomicRMWBinOpUIncWrap || operation == LLVMAtomicRMWBinOpUDecWrap;
    LLVMValueRef amount = LLVMGetOperand(poll, 1);
    return adds && !(LLVMIsAConstant(amount) && LLVMIsNull(amount));
}

/* How many instructions of the loop pass the test and access what `poll` does. */
static unsigned count_accesses(const Cfg *cfg, const Loop *loop, LLVMValueRef poll,
                               bool (*test)(LLVMValueRef))
{
    unsigned count = 0;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block)
            count += test(instruction) && same_address(address_of(instruction), address_of(poll));
    return count;
}

/* A ticket that is handed back after a failure is a semaphore, which does wait. */
static bool poll_waits(Slice empty, LLVMValueRef poll)
{
    slice_add(&empty, address_of(poll));
    return !slice_has(&empty, changes_each_turn) &&
           !LLVMIsAAllocaInst(object_of(address_of(poll))) &&
           !count_accesses(empty.cfg, empty.loop, poll, retries) &&
           count_accesses(empty.cfg, empty.loop, poll, takes_ticket) != 1;
}

static void find_in_loop(Slice empty, Waits *waits)
{
    const Loop *loop = empty.loop;
    Slice slice = empty;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        if (leaves_loop(empty.cfg->nodes[i], loop))
            slice_add(&slice, node_condition(empty.cfg->nodes[i]));
    if (slice_has(&slice, counts))
        return;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        if (empty.cfg->nodes[i]->loop == loop)
            slice_add(&slice, node_condition(empty.cfg->nodes[i]));
    VEC_EACH (value, slice.values)
        if (is_poll(*value) && poll_waits(empty, *value))
            VEC_PUSH(empty.arena, *waits, {loop, *value});
}

Waits waits_find(Arena *arena, const Cfg *cfg)
{
    Waits waits = {0};
    for (unsigned i = 0; i < cfg->count; i++) {
        const Loop *loop = cfg->nodes[i]->loop;
        if (loop && loop->header == cfg->nodes[i])
            find_in_loop((Slice){.arena = arena, .cfg = cfg, .loop = loop}, &waits);
    }
    return waits;
}

/* ---- Who can end the wait ---- */

typedef struct Search {
    Arena *arena;
    const Cfg *cfg;
    const Lanes *lanes;
    Wait wait;
    bool is_kernel;
} Search;

/* A lane that resets the very flag that it has read, its own, frees nobody. */
static bool releases(const Search *search, LLVMValueRef instruction)
{
    LLVMValueRef poll = search->wait.poll;
    if (ir_opcode(instruction) == LLVMRet)
        return !search->is_kernel;
    if (LLVMIsAStoreInst(instruction) && LLVMIsALoadInst(poll) &&
        LLVMIsAConstant(LLVMGetOperand(instruction, 0)) &&
        !lanes_uniform(search->lanes, address_of(poll)) &&
        same_address(address_of(instruction), address_of(poll)))
        return false;
    return may_release(instruction, poll);
}

static bool names_all_lanes(LLVMValueRef mask)
{
    return LLVMIsAConstantInt(mask) && LLVMConstIntGetSExtValue(mask) == -1;
}

/* Whether this is `mask = __ballot_sync(mask, stay)` in a loop that all lanes entered. Such a mask
 * names the lanes that are still in that loop. */
static bool narrows_own_mask(LLVMValueRef instruction)
{
    LLVMValueRef mask = LLVMIsAPHINode(LLVMGetOperand(instruction, 0));
    for (unsigned i = 0; mask && i < LLVMCountIncoming(mask); i++)
        if (LLVMGetIncomingValue(mask, i) != instruction &&
            !names_all_lanes(LLVMGetIncomingValue(mask, i)))
            return false;
    return mask && builtin_of(instruction) == BUILTIN_BALLOT;
}

static bool synchronizes(LLVMValueRef instruction)
{
    Builtin builtin = builtin_of(instruction);
    if (builtin_effect(builtin) != EFFECT_WARP || builtin == BUILTIN_EVENT)
        return builtin_effect(builtin) == EFFECT_BLOCK;
    return names_all_lanes(LLVMGetOperand(instruction, 0)) || narrows_own_mask(instruction);
}

/* Whether some of the `held` lanes can get from `start` to a release without synchronizing. */
static bool reaches_release(const Search *search, Node *start, uint32_t held, bool forward_only)
{
    bool *seen = ARENA_ARRAY(search->arena, bool, search->cfg->count);
    Nodes work = {0};
    VEC_PUSH(search->arena, work, start);
    while (work.count) {
        const Node *node = VEC_POP(work);
        if (seen[node->index] || !(lanes_at(search->lanes, node) & held))
            continue;
        seen[node->index] = true;
        LLVMValueRef instruction = LLVMGetFirstInstruction(node->block);
        for (; instruction && !synchronizes(instruction);
             instruction = LLVMGetNextInstruction(instruction))
            if (!loop_contains(search->wait.loop, node) && releases(search, instruction))
                return true;
        VEC_EACH (next, node->successors)
            if (!instruction && (!forward_only || (*next)->index > node->index))
                VEC_PUSH(search->arena, work, *next);
    }
    return false;
}

static bool leavers_release(const Search *search)
{
    const Loop *loop = search->wait.loop;
    bool diverges = false;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        const Node *node = search->cfg->nodes[i];
        diverges |= leaves_loop(node, loop) && lanes_diverge(search->lanes, node);
    }
    return diverges && reaches_release(search, loop->header, UINT32_MAX, false);
}

static bool bystanders_release(const Search *search)
{
    for (const Node *arm = search->wait.loop->header; arm->dominator; arm = arm->dominator) {
        const Node *branch = arm->dominator;
        if (!node_is_arm(arm) || !lanes_diverge(search->lanes, branch))
            continue;
        for (unsigned i = 0; i < branch->successors.count; i++) {
            Node *other = branch->successors.items[i];
            if (other != arm && other->index > branch->index &&
                reaches_release(search, other, lanes_taking(search->lanes, branch, i), true))
                return true;
        }
    }
    return false;
}

bool wait_is_for_lock(Wait wait)
{
    return LLVMIsAAtomicCmpXchgInst(wait.poll) ||
           (is_update(wait.poll) && LLVMGetAtomicRMWBinOp(wait.poll) == LLVMAtomicRMWBinOpXchg);
}

bool wait_needs_own_warp(Arena *arena, const Cfg *cfg, const Lanes *lanes, Wait wait,
                         bool is_kernel)
{
    Search search = {arena, cfg, lanes, wait, is_kernel};
    if (!lanes_at(lanes, wait.loop->header))
        return false;
    /* Only its holder frees a lock, and a lane that went round the loop does not hold it. */
    if (wait_is_for_lock(wait) && lanes_alone(lanes, wait.loop->header))
        return false;
    return leavers_release(&search) || bystanders_release(&search);
}
