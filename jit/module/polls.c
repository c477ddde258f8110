/* polls.c: follows each polled value forward through the frontend's IR, where it passes through
 * local and shared variables and out of small functions, to see whether it decides that a loop
 * ends. A wrong yes only makes a launch a little slower, so loops that retry or draw tickets count
 * too.
 */
#include "jit/module/polls.h"

#include "jit/ir/cfg.h"
#include "jit/module/module.h"
#include "support/common.h"

typedef struct Search {
    Arena *arena;
    VEC(LLVMValueRef) pending;
    Map seen, cfgs, found;
} Search;

/* A variable or a function stands for the values that it gives. */
static void follow(Search *search, LLVMValueRef value)
{
    if (map_get(&search->seen, value))
        return;
    map_put(search->arena, &search->seen, value, value);
    VEC_PUSH(search->arena, search->pending, value);
}

static void follow_store(Search *search, LLVMValueRef store)
{
    LLVMValueRef target = ir_base_pointer(LLVMGetOperand(store, 1));
    if (LLVMIsAAllocaInst(target) || is_shared(target))
        follow(search, target);
}

static LLVMValueRef function_of(LLVMValueRef instruction)
{
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

static const Node *node_of(Search *search, LLVMValueRef instruction)
{
    LLVMValueRef function = function_of(instruction);
    if (!map_get(&search->cfgs, function))
        map_put(search->arena, &search->cfgs, function, cfg_build(search->arena, function));
    return cfg_node_of(map_get(&search->cfgs, function), instruction);
}

/* A branch that stays in its loop passes its outcome on, as `&&` and `if (...) done = true` do. */
static void follow_branch(Search *search, LLVMValueRef branch)
{
    const Node *node = node_of(search, branch);
    if (!node || !node->loop)
        return;
    VEC_EACH (next, node->successors) {
        if (!loop_contains(node->loop, *next)) {
            map_put(search->arena, &search->found, function_of(branch), branch);
            return;
        }
        EACH_INSTRUCTION (instruction, (*next)->block) {
            if (LLVMIsAPHINode(instruction))
                follow(search, instruction);
            else if (LLVMIsAStoreInst(instruction) && (*next)->predecessors.count == 1)
                follow_store(search, instruction);
        }
    }
}

static void follow_use(Search *search, LLVMValueRef value, LLVMValueRef user)
{
    if (LLVMIsAStoreInst(user)) {
        if (LLVMGetOperand(user, 0) == value)
            follow_store(search, user);
    } else if (LLVMIsAReturnInst(user)) {
        follow(search, function_of(user));
    } else if (LLVMIsATerminatorInst(user)) {
        follow_branch(search, user);
    } else if (LLVMIsAInstruction(user) || LLVMIsAConstantExpr(user)) {
        follow(search, user);
    }
}

static bool is_polling_ptx(LLVMValueRef callee)
{
    static const char *const polls[] = {"ld.volatile", "ld.relaxed", "ld.acquire",
                                        "atom.",       "%clock",     "%globaltimer"};
    size_t length;
    const char *text = LLVMIsAInlineAsm(callee) ? LLVMGetInlineAsmAsmString(callee, &length) : NULL;
    for (size_t i = 0; text && i < COUNT_OF(polls); i++)
        if (memmem(text, length, polls[i], strlen(polls[i])))
            return true;
    return false;
}

/* A kernel that sleeps is there to give the host or another stream time to act. */
static bool reads_clock(LLVMValueRef callee)
{
    return LLVMIsAFunction(callee) &&
           (text_equal(ir_name(callee), "__jitcu_clock") ||
            starts_with(ir_name(callee), "llvm.nvvm.read.ptx.sreg.clock"));
}

static bool is_poll(LLVMValueRef instruction)
{
    if (LLVMIsACallInst(instruction))
        return is_polling_ptx(LLVMGetCalledValue(instruction)) ||
               reads_clock(LLVMGetCalledValue(instruction));
    if (LLVMIsALoadInst(instruction))
        return LLVMGetVolatile(instruction) ||
               LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    return LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction);
}

Map polls_find(Arena *arena, LLVMModuleRef module)
{
    Search search = {.arena = arena};
    EACH_FUNCTION (function, module)
        EACH_BLOCK (block, function)
            EACH_INSTRUCTION (instruction, block)
                if (is_poll(instruction))
                    follow(&search, instruction);
    while (search.pending.count) {
        LLVMValueRef value = VEC_POP(search.pending);
        EACH_USE (use, value)
            follow_use(&search, value, LLVMGetUser(use));
    }
    return search.found;
}
