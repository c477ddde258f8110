/* edit.c: splits blocks and edges. The C API cannot change which block a phi names, so a split
 * moves a block's head rather than its tail, and a split edge makes its phis anew. */
#include "jit/ir/edit.h"

#include "support/common.h"
#include "support/panic.h"
#include "support/vec.h"

#include <llvm-c/DebugInfo.h>

void ir_insert(Ir *ir, LLVMValueRef instruction, const char *name)
{
    LLVMMetadataRef own = LLVMInstructionGetDebugLoc(instruction);
    LLVMInsertIntoBuilderWithName(ir->builder, instruction,
                                  ir_is_type(instruction, LLVMVoidTypeKind) ? "" : name);
    if (own)
        LLVMInstructionSetDebugLoc(instruction, own);
}

static void redirect(LLVMValueRef terminator, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); i++)
        if (LLVMGetSuccessor(terminator, i) == from)
            LLVMSetSuccessor(terminator, i, to);
}

LLVMBasicBlockRef ir_split_before(Ir *ir, LLVMValueRef instruction, const char *name)
{
    Arena arena = {0};
    LLVMBasicBlockRef tail = LLVMGetInstructionParent(instruction);
    const char *old_name = arena_strdup(&arena, LLVMGetBasicBlockName(tail));
    ir_set_name(LLVMBasicBlockAsValue(tail), name);
    LLVMBasicBlockRef head = LLVMInsertBasicBlockInContext(ir->context, tail, old_name);
    for (LLVMUseRef use; (use = LLVMGetFirstUse(LLVMBasicBlockAsValue(tail)));)
        redirect(LLVMGetUser(use), tail, head);

    LLVMPositionBuilderAtEnd(ir->builder, head);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    for (LLVMValueRef first; (first = LLVMGetFirstInstruction(tail)) != instruction;) {
        const char *first_name = arena_strdup(&arena, ir_name(first));
        LLVMInstructionRemoveFromParent(first);
        ir_insert(ir, first, first_name);
    }
    LLVMSetCurrentDebugLocation2(ir->builder, LLVMInstructionGetDebugLoc(instruction));
    ir_move_before(ir, LLVMBuildBr(ir->builder, tail));
    arena_free(&arena);
    return head;
}

static void rename_incoming(Ir *ir, LLVMValueRef phi, LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    ir_move_before(ir, phi);
    LLVMValueRef fresh = LLVMBuildPhi(ir->builder, LLVMTypeOf(phi), "");
    bool renamed = false;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef value = LLVMGetIncomingValue(phi, i);
        LLVMBasicBlockRef block = LLVMGetIncomingBlock(phi, i);
        if (block != from || !renamed)
            LLVMAddIncoming(fresh, &value, block == from ? &to : &block, 1);
        renamed |= block == from;
    }
    char *name = must_strdup(ir_name(phi));
    ir_replace(phi, fresh);
    ir_set_name(fresh, name);
    free(name);
}

LLVMBasicBlockRef ir_split_edge(Ir *ir, LLVMBasicBlockRef from, LLVMBasicBlockRef to,
                                const char *name)
{
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(from);
    LLVMBasicBlockRef middle = LLVMInsertBasicBlockInContext(ir->context, to, name);
    LLVMMoveBasicBlockAfter(middle, from);
    redirect(terminator, to, middle);
    EACH_INSTRUCTION (instruction, to) {
        if (!LLVMIsAPHINode(instruction))
            break;
        rename_incoming(ir, instruction, from, middle);
    }
    LLVMPositionBuilderAtEnd(ir->builder, middle);
    LLVMSetCurrentDebugLocation2(ir->builder, LLVMInstructionGetDebugLoc(terminator));
    LLVMBuildBr(ir->builder, to);
    return middle;
}

LLVMValueRef ir_first_after_phis(LLVMBasicBlockRef block)
{
    LLVMValueRef instruction = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(instruction))
        instruction = LLVMGetNextInstruction(instruction);
    return instruction;
}

LLVMValueRef ir_incoming(LLVMValueRef phi, LLVMBasicBlockRef from)
{
    unsigned i = 0;
    while (LLVMGetIncomingBlock(phi, i) != from)
        i++;
    return LLVMGetIncomingValue(phi, i);
}

/* A loop's metadata must begin with a reference to itself. */
void ir_forbid_unrolling(Ir *ir, LLVMValueRef branch)
{
    static const char name[] = "llvm.loop.unroll.disable";
    LLVMMetadataRef text = LLVMMDStringInContext2(ir->context, name, strlen(name));
    LLVMMetadataRef operands[] = {LLVMTemporaryMDNode(ir->context, NULL, 0),
                                  LLVMMDNodeInContext2(ir->context, &text, 1)};
    ir_set_metadata(branch, "llvm.loop", operands, COUNT_OF(operands));
    LLVMMetadataReplaceAllUsesWith(operands[0],
                                   LLVMMDNodeInContext2(ir->context, operands, COUNT_OF(operands)));
}
