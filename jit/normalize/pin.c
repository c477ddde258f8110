/* pin.c: gives the GPU's meaning to what LLVM leaves undefined. It must run before any pass, since
 * inlining a constant argument is enough to turn `1 << n` into poison.
 *
 * Every guard is a compare and a select, so it folds away once its operand is a constant, and costs
 * a blend on vector lanes. A guard on a divisor or a count depends on nothing else, so a uniform
 * one stays uniform. */
#include "jit/normalize/unit.h"

#include <math.h>

static LLVMValueRef splat(LLVMTypeRef type, LLVMValueRef element, Arena *arena)
{
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
        return element;
    unsigned count = LLVMGetVectorSize(type);
    LLVMValueRef *elements = ARENA_ARRAY(arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        elements[i] = element;
    return LLVMConstVector(elements, count);
}

static LLVMTypeRef element_type(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

static LLVMValueRef integer(Unit *unit, LLVMTypeRef type, int64_t value)
{
    return splat(type, LLVMConstInt(element_type(type), value, value < 0), unit->arena);
}

static LLVMValueRef real(Unit *unit, LLVMTypeRef type, double value)
{
    return splat(type, LLVMConstReal(element_type(type), value), unit->arena);
}

/* All ones, as quotient and as remainder. A GPU divides in 32 bits if the operands fit in them. */
static LLVMValueRef result_by_zero(Unit *unit, LLVMValueRef dividend)
{
    LLVMTypeRef type = LLVMTypeOf(dividend);
    if (LLVMGetIntTypeWidth(element_type(type)) != 64)
        return LLVMConstAllOnes(type);
    LLVMValueRef word = integer(unit, type, UINT32_MAX);
    LLVMValueRef fits = LLVMBuildICmp(unit->ir.builder, LLVMIntULE, dividend, word, "");
    return LLVMBuildSelect(unit->ir.builder, fits, word, LLVMConstAllOnes(type), "");
}

/* Neither a zero divisor nor INT_MIN / -1 traps. The second wraps. */
static LLVMValueRef pin_division(Unit *unit, LLVMOpcode opcode, LLVMValueRef dividend,
                                 LLVMValueRef divisor)
{
    LLVMBuilderRef b = unit->ir.builder;
    LLVMTypeRef type = LLVMTypeOf(divisor);
    LLVMValueRef ones = LLVMConstAllOnes(type);
    if (LLVMIsAConstantInt(divisor) && !LLVMIsNull(divisor) && divisor != ones)
        return NULL;
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
    LLVMValueRef by_zero = LLVMBuildIsNull(b, divisor, "by.zero");
    LLVMValueRef negates = is_signed ? LLVMBuildICmp(b, LLVMIntEQ, divisor, ones, "negates") : NULL;
    LLVMValueRef traps = is_signed ? LLVMBuildOr(b, by_zero, negates, "") : by_zero;
    LLVMValueRef safe = LLVMBuildSelect(b, traps, integer(unit, type, 1), divisor, "divisor");
    LLVMValueRef result = LLVMBuildBinOp(b, opcode, dividend, safe, "");
    if (opcode == LLVMSDiv)
        result = LLVMBuildSelect(b, negates, LLVMBuildNeg(b, dividend, ""), result, "");
    return LLVMBuildSelect(b, by_zero, result_by_zero(unit, dividend), result, "");
}

/* The count is clamped to the width, not masked. */
static LLVMValueRef pin_shift(Unit *unit, LLVMOpcode opcode, LLVMValueRef value, LLVMValueRef count)
{
    LLVMBuilderRef b = unit->ir.builder;
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMValueRef last = integer(unit, type, LLVMGetIntTypeWidth(element_type(type)) - 1);
    LLVMValueRef fits = LLVMBuildICmp(b, LLVMIntULE, count, last, "fits");
    if (LLVMIsAConstantInt(fits) && !LLVMIsNull(fits))
        return NULL;
    if (opcode == LLVMAShr)
        return LLVMBuildAShr(b, value, LLVMBuildSelect(b, fits, count, last, ""), "");
    return LLVMBuildSelect(b, fits, LLVMBuildBinOp(b, opcode, value, count, ""),
                           LLVMConstNull(type), "");
}

/* `type` with other elements. */
static LLVMTypeRef shaped_like(LLVMTypeRef type, LLVMTypeRef element)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind
               ? LLVMVectorType(element, LLVMGetVectorSize(type))
               : element;
}

/* The conversion saturates. A NaN gives 0 from a float to 32 bits, and else only the top bit.
 * This is not llvm.fptosi.sat, which x86 does one lane at a time. */
static LLVMValueRef saturate(Unit *unit, LLVMOpcode opcode, LLVMValueRef x, LLVMTypeRef type)
{
    LLVMBuilderRef b = unit->ir.builder;
    LLVMTypeRef from = LLVMTypeOf(x);
    int bits = (int)LLVMGetIntTypeWidth(element_type(type));
    bool is_signed = opcode == LLVMFPToSI;
    LLVMValueRef top_bit =
        LLVMBuildShl(b, integer(unit, type, 1), integer(unit, type, bits - 1), "");
    LLVMValueRef largest = is_signed ? LLVMConstNot(top_bit) : LLVMConstAllOnes(type);
    LLVMValueRef low = real(unit, from, is_signed ? -ldexp(1, bits - 1) : 0);
    LLVMValueRef high = real(unit, from, ldexp(1, bits - is_signed));

    LLVMValueRef raised = LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealOGT, x, low, ""), x, low, "");
    LLVMValueRef result = LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealOGE, x, high, ""), largest,
                                          LLVMBuildCast(b, opcode, raised, type, ""), "");
    /* So far a NaN has become the smallest value: the top bit if signed, else 0. */
    bool nan_is_zero = bits == 32 && element_type(from) == unit->ir.f32;
    if (nan_is_zero != is_signed)
        return result;
    return LLVMBuildSelect(b, LLVMBuildFCmp(b, LLVMRealUNO, x, x, ""),
                           nan_is_zero ? LLVMConstNull(type) : top_bit, result, "");
}

/* A GPU converts to 32 bits at least, and then truncates. */
static LLVMValueRef pin_conversion(Unit *unit, LLVMOpcode opcode, LLVMValueRef x, LLVMTypeRef type)
{
    Ir *ir = &unit->ir;
    if (ir_size_of(ir, element_type(LLVMTypeOf(x))) < sizeof(float))
        x = LLVMBuildFPExt(ir->builder, x, shaped_like(type, ir->f32), "");
    LLVMTypeRef wide =
        LLVMGetIntTypeWidth(element_type(type)) < 32 ? shaped_like(type, ir->i32) : type;
    return LLVMBuildTrunc(ir->builder, saturate(unit, opcode, x, wide), type, "");
}

/* Falling off the end of a function that should return a value is harmless on a GPU, while LLVM
 * would delete every path that leads there. */
static void pin_unreachable(Unit *unit, LLVMValueRef unreachable)
{
    Ir *ir = &unit->ir;
    LLVMValueRef before = LLVMGetPreviousInstruction(unreachable);
    if (before && (ir_calls(before, "llvm.trap") || ir_calls(before, "llvm.nvvm.exit")))
        return;
    if (before && ir_calls(before, "__assertfail")) {
        ir_intrinsic(ir, "llvm.trap", NULL, 0, NULL);
        return;
    }
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(unreachable));
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    LLVMBuildRet(ir->builder, result == ir->void_type ? NULL : LLVMConstNull(result));
    LLVMInstructionEraseFromParent(unreachable);
}

static void pin(Unit *unit, LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    bool divides =
        opcode == LLVMSDiv || opcode == LLVMUDiv || opcode == LLVMSRem || opcode == LLVMURem;
    bool shifts = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
    bool converts = opcode == LLVMFPToSI || opcode == LLVMFPToUI;
    if (!divides && !shifts && !converts && opcode != LLVMUnreachable)
        return;
    ir_move_before(&unit->ir, instruction);
    if (opcode == LLVMUnreachable) {
        pin_unreachable(unit, instruction);
        return;
    }
    LLVMValueRef first = LLVMGetOperand(instruction, 0);
    LLVMValueRef pinned = converts ? pin_conversion(unit, opcode, first, LLVMTypeOf(instruction))
                          : divides
                              ? pin_division(unit, opcode, first, LLVMGetOperand(instruction, 1))
                              : pin_shift(unit, opcode, first, LLVMGetOperand(instruction, 1));
    if (pinned)
        ir_replace(instruction, pinned);
}

void pin_undefined_behavior(Unit *unit)
{
    unit_rewrite(unit, pin);
}
