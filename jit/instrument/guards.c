/* guards.c: puts accesses under a condition. The address itself stays as it was, so the engine
 * still sees a contiguous access as one, and only masks it. */
#include "jit/instrument/instrumenter.h"

#include "jit/ir/edit.h"

void build_if(Ir *ir, LLVMValueRef instruction, LLVMValueRef condition)
{
    LLVMBasicBlockRef before = ir_split_before(ir, instruction, "checked");
    LLVMBasicBlockRef after = LLVMGetInstructionParent(instruction);
    LLVMBasicBlockRef then = LLVMInsertBasicBlockInContext(ir->context, after, "guarded");
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(before));
    ir_move_before(ir, instruction);
    LLVMPositionBuilderAtEnd(ir->builder, before);
    LLVMBuildCondBr(ir->builder, condition, then, after);
    LLVMPositionBuilderAtEnd(ir->builder, then);
    LLVMPositionBuilderBefore(ir->builder, LLVMBuildBr(ir->builder, after));
}

/* What `value`, made in a guarded block, is after that block. */
static void merge(Ir *ir, LLVMValueRef value, LLVMValueRef when_skipped)
{
    LLVMBasicBlockRef then = LLVMGetInstructionParent(value);
    LLVMBasicBlockRef from[] = {then, LLVMGetPreviousBasicBlock(then)};
    LLVMBasicBlockRef after = LLVMGetNextBasicBlock(then);
    LLVMPositionBuilderBeforeInstrAndDbgRecords(ir->builder, LLVMGetFirstInstruction(after));
    LLVMValueRef phi = LLVMBuildPhi(ir->builder, LLVMTypeOf(value), "");
    LLVMReplaceAllUsesWith(value, phi);
    LLVMAddIncoming(phi, (LLVMValueRef[]){value, when_skipped}, from, 2);
}

/* A skipped compare-and-swap seems to succeed, or its retry loop would never end. */
static void merge_exchange(Ir *ir, LLVMValueRef exchange)
{
    LLVMValueRef when_skipped[] = {LLVMGetOperand(exchange, 1), LLVMConstAllOnes(ir->i1)};
    EACH_USE (use, exchange) {
        LLVMValueRef part = LLVMGetUser(use);
        LLVMInstructionRemoveFromParent(part);
        ir_move_before(ir, LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(exchange)));
        ir_insert(ir, part, "");
        merge(ir, part, when_skipped[*LLVMGetIndices(part)]);
    }
}

static void guard(Ir *ir, LLVMValueRef access, LLVMValueRef allowed)
{
    build_if(ir, access, allowed);
    LLVMInstructionRemoveFromParent(access);
    ir_insert(ir, access, "");
    if (LLVMIsAAtomicCmpXchgInst(access))
        merge_exchange(ir, access);
    else if (!ir_is_type(access, LLVMVoidTypeKind))
        merge(ir, access, LLVMConstNull(LLVMTypeOf(access)));
}

/* SROA may have split the access into pieces, at offsets from the mark. */
void guard_marked_access(Instrumenter *in, LLVMValueRef mark, LLVMValueRef allowed)
{
    EACH_USE (use, mark) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAGetElementPtrInst(user))
            guard_marked_access(in, user, allowed);
        else
            guard(in->ir, user, allowed);
    }
}
