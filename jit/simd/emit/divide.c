/* divide.c: x86 has no vector division of integers, so it is done with doubles. */
#include "jit/simd/emit/emitter.h"

/* Doubles divide integers of 32 bits exactly. With one divisor for all, a product will do: the
 * added half keeps its error away from every whole number. */
static LLVMValueRef quotient_by_doubles(Emitter *e, LLVMValueRef dividend, LLVMValueRef divisor,
                                        bool is_signed)
{
    LLVMBuilderRef b = e->builder;
    LLVMOpcode to_double = is_signed ? LLVMSIToFP : LLVMUIToFP;
    LLVMTypeRef f64 = e->ir->f64;
    LLVMValueRef x = LLVMBuildCast(b, to_double, dividend, warp_type(e, f64), ""), quotient;
    if (ir_is_type(divisor, LLVMVectorTypeKind)) {
        quotient =
            LLVMBuildFDiv(b, x, LLVMBuildCast(b, to_double, divisor, warp_type(e, f64), ""), "");
    } else {
        LLVMValueRef half = splat(e, LLVMConstReal(f64, 0.5), e->lanes);
        if (is_signed)
            half = ir_simple_intrinsic(e->ir, "llvm.copysign", (LLVMValueRef[]){half, x});
        LLVMValueRef inverse = LLVMBuildFDiv(b, LLVMConstReal(f64, 1),
                                             LLVMBuildCast(b, to_double, divisor, f64, ""), "");
        quotient = LLVMBuildFMul(b, LLVMBuildFAdd(b, x, half, ""), splat(e, inverse, e->lanes), "");
    }
    return LLVMBuildCast(b, is_signed ? LLVMFPToSI : LLVMFPToUI, quotient, LLVMTypeOf(dividend),
                         "");
}

static LLVMValueRef as_vector(Emitter *e, LLVMValueRef value)
{
    return ir_is_type(value, LLVMVectorTypeKind) ? value : splat(e, value, e->lanes);
}

/* A little less than 1 / divisor, by more than all the rounding errors of a quotient together. */
static LLVMValueRef low_inverse(Emitter *e, LLVMValueRef divisor)
{
    LLVMValueRef one = LLVMConstReal(e->ir->f64, 1 - 0x1p-50);
    if (ir_is_type(divisor, LLVMVectorTypeKind))
        one = splat(e, one, e->lanes);
    LLVMValueRef real = LLVMBuildUIToFP(e->builder, divisor, LLVMTypeOf(one), "");
    return as_vector(e, LLVMBuildFDiv(e->builder, one, real, ""));
}

/* For unsigned integers of 64 bits. An estimate is never too large, and has 49 good bits. So the
 * first leaves less than 2^16 divisors over, and the second less than two. */
static LLVMValueRef quotient_by_estimates(Emitter *e, LLVMValueRef rest, LLVMValueRef divisor)
{
    LLVMBuilderRef b = e->builder;
    LLVMTypeRef type = LLVMTypeOf(rest);
    LLVMValueRef inverse = low_inverse(e, divisor), quotient = LLVMConstNull(type);
    divisor = as_vector(e, divisor);
    for (int step = 0; step < 2; step++) {
        LLVMValueRef real = LLVMBuildUIToFP(b, rest, LLVMTypeOf(inverse), "");
        LLVMValueRef estimate = LLVMBuildFPToUI(b, LLVMBuildFMul(b, real, inverse, ""), type, "");
        quotient = LLVMBuildAdd(b, quotient, estimate, "");
        rest = LLVMBuildSub(b, rest, LLVMBuildMul(b, estimate, divisor, ""), "");
    }
    LLVMValueRef one_more = LLVMBuildICmp(b, LLVMIntUGE, rest, divisor, "");
    return LLVMBuildAdd(b, quotient, LLVMBuildZExt(b, one_more, type, ""), "");
}

static LLVMValueRef magnitude(Emitter *e, LLVMValueRef value)
{
    return ir_simple_intrinsic(e->ir, "llvm.abs",
                               (LLVMValueRef[]){value, LLVMConstNull(e->ir->i1)});
}

static LLVMValueRef wide_quotient(Emitter *e, LLVMValueRef dividend, LLVMValueRef divisor,
                                  bool is_signed)
{
    LLVMBuilderRef b = e->builder;
    if (!is_signed)
        return quotient_by_estimates(e, dividend, divisor);
    LLVMValueRef size = quotient_by_estimates(e, magnitude(e, dividend), magnitude(e, divisor));
    LLVMValueRef signs = LLVMBuildXor(b, dividend, as_vector(e, divisor), "");
    LLVMValueRef differ = LLVMBuildICmp(b, LLVMIntSLT, signs, LLVMConstNull(LLVMTypeOf(signs)), "");
    return LLVMBuildSelect(b, differ, LLVMBuildNeg(b, size, ""), size, "");
}

/* Only AVX-512 converts between doubles and integers of 64 bits. */
static bool can_estimate(const Emitter *e, LLVMValueRef division)
{
    return LLVMTypeOf(division) == e->ir->i64 && e->target->vector_bits == 512;
}

bool is_hard_division(const Emitter *e, LLVMValueRef instruction)
{
    if (!is_division(instruction))
        return false;
    if (!is_speculable(instruction))
        return true;
    /* LLVM multiplies instead of dividing by a constant, but at 64 bits only lane by lane. */
    return can_estimate(e, instruction) &&
           !is_power_of_two(LLVMConstIntGetZExtValue(LLVMGetOperand(instruction, 1)));
}

LLVMValueRef emit_division(Emitter *e, LLVMValueRef division)
{
    LLVMOpcode opcode = ir_opcode(division);
    bool is_signed = opcode == LLVMSDiv || opcode == LLVMSRem;
    bool is_wide = LLVMGetIntTypeWidth(LLVMTypeOf(division)) > 32;
    if (is_wide && !can_estimate(e, division))
        return emit_lane_by_lane(e, division);
    LLVMValueRef dividend = vector_of(e, LLVMGetOperand(division, 0));
    LLVMValueRef divisor = narrowest_of(e, LLVMGetOperand(division, 1));
    LLVMValueRef quotient = is_wide ? wide_quotient(e, dividend, divisor, is_signed)
                                    : quotient_by_doubles(e, dividend, divisor, is_signed);
    if (!e->full)
        quotient = LLVMBuildFreeze(e->builder, quotient, "");
    if (opcode == LLVMSDiv || opcode == LLVMUDiv)
        return quotient;
    LLVMValueRef whole = LLVMBuildMul(e->builder, quotient, as_vector(e, divisor), "");
    return LLVMBuildSub(e->builder, dividend, whole, "");
}
