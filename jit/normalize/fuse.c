/* fuse.c: decides, once, which multiplies and adds become one llvm.fma, and then drops every
 * fast-math flag so that no later pass decides otherwise. It runs before anything that depends on
 * the variant, so both engines, and every variant, give the same bits. */
#include "jit/normalize/unit.h"

static bool contracts(LLVMValueRef value, LLVMOpcode opcode)
{
    return ir_opcode(value) == opcode && (LLVMGetFastMathFlags(value) & LLVMFastMathAllowContract);
}

/* The multiplication that `value` is, or is the negation of. */
static LLVMValueRef product_in(LLVMValueRef value)
{
    LLVMValueRef product = ir_opcode(value) == LLVMFNeg ? LLVMGetOperand(value, 0) : value;
    return contracts(product, LLVMFMul) ? product : NULL;
}

static bool has_one_use(LLVMValueRef value)
{
    return !LLVMGetNextUse(LLVMGetFirstUse(value));
}

/* As on a GPU, the first of two products fuses, unless only the second would then go away. */
static LLVMValueRef fuse_sum(Ir *ir, LLVMValueRef sum)
{
    LLVMValueRef terms[] = {LLVMGetOperand(sum, 0), LLVMGetOperand(sum, 1)};
    LLVMValueRef products[] = {product_in(terms[0]), product_in(terms[1])};
    int side =
        !products[0] || (products[1] && has_one_use(products[1]) && !has_one_use(products[0]));
    if (!products[side])
        return NULL;
    bool subtracts = ir_opcode(sum) == LLVMFSub;
    LLVMValueRef arguments[] = {LLVMGetOperand(products[side], 0),
                                LLVMGetOperand(products[side], 1), terms[!side]};
    if ((terms[side] != products[side]) != (subtracts && side == 1))
        arguments[0] = LLVMBuildFNeg(ir->builder, arguments[0], "");
    if (subtracts && side == 0)
        arguments[2] = LLVMBuildFNeg(ir->builder, arguments[2], "");
    return ir_simple_intrinsic(ir, "llvm.fma", arguments);
}

static void replace_keeping_name(Unit *unit, LLVMValueRef instruction, LLVMValueRef replacement)
{
    const char *name = arena_strdup(unit->arena, ir_name(instruction));
    ir_replace(instruction, replacement);
    if (LLVMIsAInstruction(replacement))
        ir_set_name(replacement, name);
}

static void fuse(Unit *unit, LLVMValueRef instruction)
{
    Ir *ir = &unit->ir;
    LLVMValueRef fused = NULL;
    if (contracts(instruction, LLVMFAdd) || contracts(instruction, LLVMFSub)) {
        ir_move_before(ir, instruction);
        fused = fuse_sum(ir, instruction);
    } else if (ir_calls(instruction, "llvm.fmuladd.")) {
        ir_move_before(ir, instruction);
        fused = ir_simple_intrinsic(ir, "llvm.fma",
                                    (LLVMValueRef[]){LLVMGetOperand(instruction, 0),
                                                     LLVMGetOperand(instruction, 1),
                                                     LLVMGetOperand(instruction, 2)});
    }
    if (fused)
        replace_keeping_name(unit, instruction, fused);
}

/* The C API can set flags but not clear them, so the operation is built again. */
static void drop_flags(Unit *unit, LLVMValueRef instruction)
{
    if (!LLVMIsABinaryOperator(instruction) || !LLVMCanValueUseFastMathFlags(instruction) ||
        !LLVMGetFastMathFlags(instruction))
        return;
    ir_move_before(&unit->ir, instruction);
    replace_keeping_name(unit, instruction,
                         LLVMBuildBinOp(unit->ir.builder, ir_opcode(instruction),
                                        LLVMGetOperand(instruction, 0),
                                        LLVMGetOperand(instruction, 1), ""));
}

void fuse_multiply_adds(Unit *unit)
{
    unit_rewrite(unit, fuse);
    unit_rewrite(unit, drop_flags);
}
