/* gathers.c: a gather with 32-bit indices does twice the lanes at a time. The code generator uses
 * one only if it finds, in the gather's own block, a scalar base indexed by one extended vector.
 * The optimizer hoists and splits that, so it is put together again. */
#include "jit/simd/finish/finish.h"

static bool is_vector(LLVMValueRef value)
{
    return ir_is_type(value, LLVMVectorTypeKind);
}

static bool is_simple_gep(LLVMValueRef value)
{
    return ir_opcode(value) == LLVMGetElementPtr && LLVMGetNumOperands(value) == 2;
}

static bool extends_with_sign(LLVMValueRef index)
{
    return ir_opcode(index) == LLVMSExt || (ir_opcode(index) == LLVMZExt && LLVMGetNNeg(index));
}

static LLVMValueRef same_step_from(Ir *ir, LLVMValueRef gep, LLVMValueRef base, LLVMValueRef index)
{
    return LLVMBuildGEP2(ir->builder, LLVMGetGEPSourceElementType(gep), base, &index, 1, "");
}

static void narrow(Ir *ir, LLVMValueRef call, unsigned operand)
{
    LLVMValueRef outer = LLVMGetOperand(call, operand);
    bool has_offset = is_simple_gep(outer) && !is_vector(LLVMGetOperand(outer, 1));
    LLVMValueRef gep = has_offset ? LLVMGetOperand(outer, 0) : outer;
    if (!is_simple_gep(gep) || is_vector(LLVMGetOperand(gep, 0)) ||
        !extends_with_sign(LLVMGetOperand(gep, 1)))
        return;
    ir_move_before(ir, call);
    LLVMValueRef base = LLVMGetOperand(gep, 0), wide = LLVMGetOperand(gep, 1);
    if (has_offset)
        base = same_step_from(ir, outer, base, LLVMGetOperand(outer, 1));
    wide = LLVMBuildSExt(ir->builder, LLVMGetOperand(wide, 0), LLVMTypeOf(wide), "");
    LLVMSetOperand(call, operand, same_step_from(ir, gep, base, wide));
}

void narrow_gathers(Ir *ir, LLVMValueRef function)
{
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (call, block)
            if (ir_calls(call, "llvm.masked.gather") || ir_calls(call, "llvm.masked.scatter"))
                narrow(ir, call, ir_calls(call, "llvm.masked.scatter"));
}
