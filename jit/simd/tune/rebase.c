/* rebase.c: an address that may wrap (see shape.h) cannot go through a phi, so a pointer or a wide
 * index that a loop advances would be varying. It is rewritten as its starting value plus a
 * distance, and only the distance goes round the loop. */
#include "jit/ir/edit.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/tune/tune.h"

/* The same step, from `distance` instead of the phi. */
static LLVMValueRef advance(Ir *ir, LLVMValueRef next, LLVMValueRef phi, LLVMValueRef distance)
{
    if (arithmetic_opcode(next) == LLVMAdd)
        return LLVMBuildAdd(ir->builder, distance,
                            LLVMGetOperand(next, LLVMGetOperand(next, 0) == phi), "");
    GepTerms terms;
    gep_terms(ir->layout, next, &terms);
    distance = LLVMBuildAdd(ir->builder, distance, ir_i64(ir, terms.constant), "");
    for (unsigned i = 0; i < terms.count; i++) {
        LLVMValueRef index = LLVMBuildSExt(ir->builder, terms.terms[i].index, ir->i64, "");
        LLVMValueRef bytes = LLVMBuildMul(ir->builder, index, ir_i64(ir, terms.terms[i].scale), "");
        distance = LLVMBuildAdd(ir->builder, distance, bytes, "");
    }
    return distance;
}

/* Whether `next` adds something uniform to the phi. */
static bool is_step(Analysis *analysis, LLVMValueRef next, LLVMValueRef phi)
{
    GepTerms terms;
    if (arithmetic_opcode(next) != LLVMAdd &&
        !(ir_opcode(next) == LLVMGetElementPtr && gep_terms(analysis->layout, next, &terms)))
        return false;
    unsigned uses = 0;
    for (unsigned i = 0; i < operand_count(next); i++) {
        uses += LLVMGetOperand(next, i) == phi;
        if (LLVMGetOperand(next, i) != phi && !is_uniform(analysis, LLVMGetOperand(next, i)))
            return false;
    }
    return uses == 1;
}

static void rebase(Ir *ir, const Loop *loop, LLVMValueRef phi)
{
    LLVMBasicBlockRef from[] = {loop->header->dominator->block, loop->last->block};
    LLVMValueRef start = ir_incoming(phi, from[0]), next = ir_incoming(phi, from[1]);
    ir_move_before(ir, phi);
    LLVMValueRef distance = LLVMBuildPhi(ir->builder, ir->i64, "distance");
    ir_move_before(ir, next);
    LLVMAddIncoming(distance, (LLVMValueRef[]){ir_i64(ir, 0), advance(ir, next, phi, distance)},
                    from, 2);
    ir_move_before(ir, ir_first_after_phis(loop->header->block));
    LLVMReplaceAllUsesWith(phi, ir_is_type(phi, LLVMPointerTypeKind)
                                    ? LLVMBuildGEP2(ir->builder, ir->i8, start, &distance, 1, "")
                                    : LLVMBuildAdd(ir->builder, start, distance, ""));
}

bool rebase_counters(Analysis *analysis, Ir *ir)
{
    bool found = false;
    for (unsigned i = 0; i < analysis->cfg->count; i++) {
        const Loop *loop = analysis->cfg->nodes[i]->loop;
        if (!loop || loop->header->index != i)
            continue;
        LLVMValueRef phi = LLVMGetFirstInstruction(loop->header->block);
        for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
            if (shape_of(analysis, ir_incoming(phi, loop->header->dominator->block))->wraps &&
                is_step(analysis, ir_incoming(phi, loop->last->block), phi)) {
                rebase(ir, loop, phi);
                found = true;
            }
        }
    }
    return found;
}
