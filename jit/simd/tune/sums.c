/* sums.c: finds the atomic additions that a worker may hold back and add up, so that the cores do
 * not fight over one cache line. A late addition cannot be noticed if no thread waits for anything,
 * and if its own thread touches global memory afterwards only with more such additions. */
#include "jit/builtins.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/memory/pattern.h"
#include "jit/simd/tune/tune.h"

static bool may_access_global(LLVMValueRef instruction)
{
    LLVMValueRef address = accessed_address(instruction);
    return address && !is_private(address) && !LLVMIsAAllocaInst(ir_base_pointer(address)) &&
           !ir_has_metadata(instruction, "invariant.load");
}

/* A pointer from anywhere else may lead to shared or local memory, whose readers go unwatched. */
static bool is_surely_global(LLVMValueRef address)
{
    LLVMValueRef root = ir_base_pointer(address);
    return LLVMIsAGlobalVariable(root) || loads_argument(root);
}

static bool is_plain_sum(LLVMValueRef instruction)
{
    return ir_opcode(instruction) == LLVMAtomicRMW && !LLVMGetFirstUse(instruction) &&
           LLVMGetAtomicRMWBinOp(instruction) == LLVMAtomicRMWBinOpAdd &&
           LLVMGetOrdering(instruction) == LLVMAtomicOrderingMonotonic &&
           LLVMGetIntTypeWidth(LLVMTypeOf(instruction)) >= 32 &&
           LLVMGetIntTypeWidth(LLVMTypeOf(instruction)) <= 64 &&
           is_surely_global(accessed_address(instruction));
}

/* Whether it could see a sum that has been held back. */
static bool could_notice(LLVMValueRef instruction)
{
    LLVMValueRef callee = ir_callee(instruction);
    if (callee)
        return !is_computation(instruction) && !is_annotation(instruction) && !builtin_of(callee);
    return may_access_global(instruction) && !is_plain_sum(instruction);
}

static bool could_wait(LLVMValueRef instruction)
{
    Builtin builtin = builtin_of(instruction);
    LLVMValueRef callee = ir_callee(instruction);
    return builtin == BUILTIN_GRID_SYNC || builtin == BUILTIN_EVENT ||
           (callee && !LLVMIsDeclaration(callee)) ||
           (is_communication(instruction) && may_access_global(instruction) &&
            LLVMGetFirstUse(instruction));
}

/* The blocks from whose end something that could notice is still to come. */
static bool *find_watched(Arena *arena, const Cfg *cfg)
{
    bool *watched = ARENA_ARRAY(arena, bool, cfg->count);
    Nodes work = {0};
    for (unsigned i = 0; i < cfg->count; i++)
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block)
            if (could_notice(instruction))
                VEC_PUSH(arena, work, cfg->nodes[i]);
    while (work.count) {
        const Node *node = VEC_POP(work);
        VEC_EACH (from, node->predecessors)
            if (!watched[(*from)->index]) {
                watched[(*from)->index] = true;
                VEC_PUSH(arena, work, *from);
            }
    }
    return watched;
}

bool mark_held_sums(Arena *arena, LLVMValueRef kernel)
{
    EACH_BLOCK (block, kernel)
        EACH_INSTRUCTION (instruction, block)
            if (could_wait(instruction))
                return false;
    const Cfg *cfg = cfg_build(arena, kernel);
    const bool *watched = find_watched(arena, cfg);
    bool found = false;
    for (unsigned i = 0; i < cfg->count; i++) {
        LLVMValueRef last = watched[i] ? NULL : LLVMGetLastInstruction(cfg->nodes[i]->block);
        for (; last && !could_notice(last); last = LLVMGetPreviousInstruction(last))
            if (is_plain_sum(last)) {
                ir_set_metadata(last, HELD, NULL, 0);
                found = true;
            }
    }
    return found;
}
