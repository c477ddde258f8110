/* roots.c: square roots and divisions queue for one unit, while the rest of the CPU stands idle.
 * Where that queue is what a block waits for, some of its roots are better made of multiply-adds.
 */
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/tune/tune.h"

/* For a register of floats on Intel's AVX-512 cores, in the time that a multiply-add takes. */
enum { ROOT_COST = 38, DIVISION_COST = 22, NEWTON_COST = 12 };

static bool is_root(LLVMValueRef value)
{
    return ir_calls(value, "llvm.sqrt.f32");
}

/* Whether it is 1 / root, for a root of the same block that nothing else wants. */
static bool is_inverse_root(LLVMValueRef instruction)
{
    if (ir_opcode(instruction) != LLVMFDiv)
        return false;
    LLVMValueRef root = LLVMGetOperand(instruction, 1);
    return LLVMGetOperand(instruction, 0) == LLVMConstReal(LLVMTypeOf(instruction), 1) &&
           is_root(root) &&
           LLVMGetInstructionParent(root) == LLVMGetInstructionParent(instruction) &&
           !LLVMGetNextUse(LLVMGetFirstUse(root));
}

LLVMValueRef radicand_of(LLVMValueRef instruction)
{
    if (is_inverse_root(instruction))
        return LLVMGetOperand(LLVMGetOperand(instruction, 1), 0);
    LLVMUseRef use = is_root(instruction) ? LLVMGetFirstUse(instruction) : NULL;
    return use && !is_inverse_root(LLVMGetUser(use)) ? LLVMGetOperand(instruction, 0) : NULL;
}

static bool waits_for_divider(Analysis *guess, LLVMBasicBlockRef block)
{
    unsigned divider = 0, others = 0;
    EACH_INSTRUCTION (instruction, block) {
        if (!is_computation(instruction) || shape_of(guess, instruction)->kind != SHAPE_VARYING)
            continue;
        divider +=
            is_root(instruction) ? ROOT_COST : (ir_opcode(instruction) == LLVMFDiv) * DIVISION_COST;
        others += is_root(instruction) ? NEWTON_COST : 1;
    }
    return divider > others;
}

void mark_slow_roots(Analysis *guess)
{
    EACH_BLOCK (block, guess->cfg->function)
        if (waits_for_divider(guess, block))
            EACH_INSTRUCTION (instruction, block)
                if (radicand_of(instruction))
                    ir_set_metadata(instruction, BY_NEWTON, NULL, 0);
}
