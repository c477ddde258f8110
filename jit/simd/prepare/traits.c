/* traits.c: one walk over a module to see how much freedom its threads leave the engine. */
#include "jit/builtins.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/prepare/prepare.h"

static bool is_service(LLVMValueRef call)
{
    return LLVMIsDeclaration(ir_callee(call)) && !is_computation(call) && !builtin_of(call) &&
           !ir_calls(call, "llvm.");
}

/* A service can tell lanes apart by the order of its calls: printf's lines come warp by warp. */
static void note_call(Traits *traits, LLVMValueRef call)
{
    Builtin builtin = builtin_of(call);
    Effect effect = builtin_effect(builtin);
    if (builtin == BUILTIN_SHARED || effect == EFFECT_BLOCK)
        traits->sees_block = true;
    else if (builtin == BUILTIN_LANE || effect != EFFECT_PURE || is_service(call))
        traits->sees_lanes = true;
}

static bool orders_memory(LLVMValueRef instruction)
{
    if (LLVMIsAAtomicCmpXchgInst(instruction))
        return LLVMGetCmpXchgSuccessOrdering(instruction) > LLVMAtomicOrderingMonotonic;
    if (accessed_address(instruction))
        return LLVMGetOrdering(instruction) > LLVMAtomicOrderingMonotonic;
    return LLVMIsAFenceInst(instruction);
}

static void note_instruction(Traits *traits, LLVMTargetDataRef layout, LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode == LLVMCall)
        note_call(traits, instruction);
    if (opcode == LLVMAlloca)
        traits->local_bytes += size_of_variable(layout, instruction);
    if (orders_memory(instruction))
        traits->has_fences = traits->sees_lanes = true;
    /* Volatile code may count on a warp's lockstep. */
    if ((opcode == LLVMLoad || opcode == LLVMStore) && is_communication(instruction))
        traits->sees_lanes = true;
    if (opcode == LLVMAtomicCmpXchg)
        traits->sees_lanes = true;
}

enum { READS_SHARED = 1, WRITES_SHARED = 2 };

/* Adds a block's accesses to those since the last barrier. Returns false once there are both. */
static bool follow_shared(const Node *node, unsigned *since_barrier)
{
    EACH_INSTRUCTION (instruction, node->block) {
        LLVMValueRef address = accessed_address(instruction);
        if (builtin_effect(builtin_of(instruction)) == EFFECT_BLOCK)
            *since_barrier = 0;
        else if (address && builtin_of(ir_base_pointer(address)) == BUILTIN_SHARED &&
                 !is_communication(instruction))
            *since_barrier |= ir_opcode(instruction) == LLVMLoad ? READS_SHARED : WRITES_SHARED;
        if (*since_barrier == (READS_SHARED | WRITES_SHARED))
            return false;
    }
    return true;
}

/* Old programs pass values between the lanes of a warp with no barrier, and often no `volatile`.
 * That is a race, but one that a GPU lets them win. */
static bool may_count_on_lockstep(Arena *arena, const Cfg *cfg)
{
    unsigned *at_end = ARENA_ARRAY(arena, unsigned, cfg->count);
    for (bool changed = true; changed;) {
        changed = false;
        for (unsigned i = 0; i < cfg->count; i++) {
            unsigned seen = 0;
            VEC_EACH (from, cfg->nodes[i]->predecessors)
                seen |= at_end[(*from)->index];
            if (!follow_shared(cfg->nodes[i], &seen))
                return true;
            changed |= seen != at_end[i];
            at_end[i] = seen;
        }
    }
    return false;
}

Traits find_traits(Arena *arena, LLVMModuleRef module)
{
    Traits traits = {0};
    EACH_FUNCTION (function, module) {
        if (LLVMIsDeclaration(function))
            continue;
        const Cfg *cfg = cfg_build(arena, function);
        traits.sees_lanes |= may_count_on_lockstep(arena, cfg);
        for (unsigned i = 0; i < cfg->count; i++) {
            traits.has_loops |= cfg->nodes[i]->loop != NULL;
            EACH_INSTRUCTION (instruction, cfg->nodes[i]->block) {
                note_instruction(&traits, LLVMGetModuleDataLayout(module), instruction);
                /* The loop may wait for another warp, which must then not become part of its own.
                 */
                traits.sees_lanes |= cfg->nodes[i]->loop && LLVMIsAAtomicRMWInst(instruction) &&
                                     LLVMGetFirstUse(instruction);
            }
        }
    }
    return traits;
}
