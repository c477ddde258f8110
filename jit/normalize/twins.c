/* twins.c: threads that a kernel cannot tell apart run only once.
 *
 * A kernel that is launched with 32x8 threads and never reads threadIdx.y has eight threads for
 * each job. A GPU runs them nearly in step, so `x[i] += a` adds once, and published programs rely
 * on it. Such twins, exactly in step, load and store the same values, so one of them can stand for
 * all. That is a legal schedule, and the quickest. */
#include "jit/normalize/unit.h"
#include "jit/vector_math.h"

/* Whether it could show how many threads run it, or which. */
static bool counts_threads(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode == LLVMLoad || opcode == LLVMStore)
        return LLVMGetVolatile(instruction) ||
               LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    if (opcode != LLVMCall)
        return opcode == LLVMAtomicRMW || opcode == LLVMAtomicCmpXchg || opcode == LLVMFence;
    Builtin builtin = builtin_of(instruction);
    if (builtin != NOT_BUILTIN)
        return builtin == BUILTIN_LANE || builtin_effect(builtin) != EFFECT_PURE;
    LLVMValueRef callee = ir_callee(instruction);
    return !callee || !(starts_with(ir_name(callee), "llvm.") || vector_math_has(ir_name(callee)));
}

static bool may_count_threads(LLVMValueRef kernel)
{
    EACH_BLOCK (block, kernel)
        EACH_INSTRUCTION (instruction, block)
            if (counts_threads(instruction))
                return true;
    return false;
}

static bool has_twins_along(const Unit *unit, int axis)
{
    LLVMValueRef index =
        LLVMGetNamedFunction(unit->ir.module, builtin_name(BUILTIN_THREAD_X + axis));
    return unit->variant->assume.block[axis] > 1 && !(index && LLVMGetFirstUse(index));
}

/* Leaves the builder in a new entry block, which has the old one's allocas. */
static void prepend_entry(Unit *unit, LLVMBasicBlockRef old)
{
    Ir *ir = &unit->ir;
    LLVMPositionBuilderAtEnd(ir->builder, LLVMInsertBasicBlockInContext(ir->context, old, "twins"));
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    EACH_INSTRUCTION (instruction, old) {
        if (LLVMIsAAllocaInst(instruction)) {
            const char *name = arena_strdup(unit->arena, ir_name(instruction));
            LLVMInstructionRemoveFromParent(instruction);
            LLVMInsertIntoBuilderWithName(ir->builder, instruction, name);
        }
    }
}

void run_twins_once(Unit *unit)
{
    Ir *ir = &unit->ir;
    if ((!has_twins_along(unit, 1) && !has_twins_along(unit, 2)) || unit->variant->instrument ||
        unit->variant->debug || may_count_threads(unit->function))
        return;
    LLVMBasicBlockRef body = LLVMGetEntryBasicBlock(unit->function);
    prepend_entry(unit, body);
    LLVMValueRef rank = NULL;
    for (int axis = 1; axis < 3; axis++) {
        if (!has_twins_along(unit, axis))
            continue;
        LLVMValueRef index = builtin_call(ir, BUILTIN_THREAD_X + axis, NULL);
        rank = rank ? LLVMBuildOr(ir->builder, rank, index, "") : index;
    }
    LLVMBasicBlockRef leave = LLVMAppendBasicBlockInContext(ir->context, unit->function, "twin");
    LLVMBuildCondBr(ir->builder, LLVMBuildIsNull(ir->builder, rank, "first"), body, leave);
    LLVMPositionBuilderAtEnd(ir->builder, leave);
    LLVMBuildRetVoid(ir->builder);
}
