/* float.c: PTX's floating-point arithmetic. An approximate instruction gives the accurate result.
 * A float that is rounded toward zero, down or up is computed as a double first; nothing is wider
 * than a double, so there those roundings are refused. */
#include "jit/ptx/translator.h"

#include <float.h>

typedef struct Arithmetic {
    LLVMValueRef inputs[3];
    Rounding rounding;
    bool flush;
} Arithmetic;

static LLVMValueRef real_like(LLVMValueRef model, double value)
{
    LLVMTypeRef type = LLVMTypeOf(model);
    if (!ir_is_type(model, LLVMVectorTypeKind))
        return LLVMConstReal(type, value);
    LLVMValueRef half = LLVMConstReal(LLVMGetElementType(type), value);
    return LLVMConstVector((LLVMValueRef[]){half, half}, 2);
}

static LLVMValueRef compare_reals(Translator *t, LLVMRealPredicate how, LLVMValueRef a,
                                  LLVMValueRef b)
{
    return LLVMBuildFCmp(t->ir.builder, how, a, b, "");
}

static LLVMValueRef magnitude(Translator *t, LLVMValueRef value)
{
    return INTRINSIC(t, "llvm.fabs", value);
}

static LLVMValueRef negate(Translator *t, LLVMValueRef value)
{
    return LLVMBuildFNeg(t->ir.builder, value, "");
}

static LLVMValueRef bits_of(Translator *t, LLVMValueRef value)
{
    unsigned bits = 8 * ir_size_of(&t->ir, LLVMTypeOf(value));
    return LLVMBuildBitCast(t->ir.builder, value, LLVMIntTypeInContext(t->ir.context, bits), "");
}

Rounding take_rounding(Translator *t)
{
    int rounding = TAKE_ONE_OF(t, "rn", "rz", "rm", "rp");
    return rounding < 0 ? ROUND_NEAREST : (Rounding)rounding;
}

LLVMValueRef flush_subnormal(Translator *t, LLVMValueRef value)
{
    static const double smallest_half = 0x1p-14;
    double smallest = ir_is_type(value, LLVMDoubleTypeKind)  ? DBL_MIN
                      : ir_is_type(value, LLVMFloatTypeKind) ? FLT_MIN
                                                             : smallest_half;
    LLVMValueRef tiny =
        compare_reals(t, LLVMRealOLT, magnitude(t, value), real_like(value, smallest));
    return choose(t, tiny, INTRINSIC(t, "llvm.copysign", real_like(value, 0), value), value);
}

LLVMValueRef saturate_float(Translator *t, LLVMValueRef value)
{
    LLVMValueRef zero = real_like(value, 0), one = real_like(value, 1);
    value = choose(t, compare_reals(t, LLVMRealOGT, value, zero), value, zero);
    return choose(t, compare_reals(t, LLVMRealOLT, value, one), value, one);
}

/* Where `needed`, moves a value to its neighbor, away from zero or toward it. */
static LLVMValueRef step(Translator *t, LLVMValueRef value, LLVMValueRef needed, LLVMValueRef away)
{
    LLVMValueRef bits = bits_of(t, value);
    LLVMValueRef moved = binary(t, LLVMAdd, bits, choose(t, away, like(bits, 1), like(bits, -1)));
    return LLVMBuildBitCast(t->ir.builder, choose(t, needed, moved, bits), LLVMTypeOf(value), "");
}

LLVMValueRef narrow_float(Translator *t, LLVMValueRef value, LLVMTypeRef type, Rounding rounding)
{
    LLVMValueRef nearest = LLVMBuildFPTrunc(t->ir.builder, value, type, "");
    if (rounding == ROUND_NEAREST)
        return nearest;
    LLVMValueRef back = LLVMBuildFPExt(t->ir.builder, nearest, LLVMTypeOf(value), "");
    LLVMValueRef grew = compare_reals(t, LLVMRealOGT, magnitude(t, back), magnitude(t, value));
    LLVMValueRef wrong_way =
        rounding == ROUND_TO_ZERO
            ? grew
            : compare_reals(t, rounding == ROUND_DOWN ? LLVMRealOGT : LLVMRealOLT, back, value);
    return step(t, nearest, wrong_way, invert(t, grew));
}

/* A sum of doubles that is made odd if it is inexact, so that rounding it again is harmless. */
static LLVMValueRef sum_to_odd(Translator *t, LLVMValueRef a, LLVMValueRef b)
{
    LLVMValueRef sum = binary(t, LLVMFAdd, a, b), b_part = binary(t, LLVMFSub, sum, a);
    LLVMValueRef error = binary(t, LLVMFAdd, binary(t, LLVMFSub, b, b_part),
                                binary(t, LLVMFSub, a, binary(t, LLVMFSub, sum, b_part)));
    LLVMValueRef zero = real_like(sum, 0), even = invert(t, resize(t, bits_of(t, sum), BITS, 1));
    LLVMValueRef away = compare(t, LLVMIntEQ, compare_reals(t, LLVMRealOLT, error, zero),
                                compare_reals(t, LLVMRealOLT, sum, zero));
    return step(t, sum, binary(t, LLVMAnd, even, compare_reals(t, LLVMRealONE, error, zero)), away);
}

static LLVMValueRef add(Translator *t, LLVMValueRef a, LLVMValueRef b, Rounding rounding)
{
    if (rounding == ROUND_NEAREST)
        return binary(t, LLVMFAdd, a, b);
    /* Rounded down, x - x is a negative zero. */
    return rounding == ROUND_DOWN ? negate(t, sum_to_odd(t, negate(t, a), negate(t, b)))
                                  : sum_to_odd(t, a, b);
}

static Arithmetic begin(Translator *t)
{
    Arithmetic arithmetic = {.rounding = take_rounding(t), .flush = take(t, "ftz")};
    TAKE_ONE_OF(t, "approx", "full");
    bool single = t->type.class == FLOAT && t->type.bits == 32;
    if (arithmetic.rounding != ROUND_NEAREST && !single) {
        refuse_instruction(t);
        arithmetic.rounding = ROUND_NEAREST;
    }
    for (size_t i = 1; i < t->instruction->max_operands; i++) {
        LLVMValueRef input = arithmetic.flush ? flush_subnormal(t, source(t, i)) : source(t, i);
        if (arithmetic.rounding != ROUND_NEAREST)
            input = LLVMBuildFPExt(t->ir.builder, input, t->ir.f64, "");
        arithmetic.inputs[i - 1] = input;
    }
    return arithmetic;
}

static void finish(Translator *t, const Arithmetic *arithmetic, LLVMValueRef value)
{
    if (arithmetic->rounding != ROUND_NEAREST)
        value = narrow_float(t, value, t->ir.f32, arithmetic->rounding);
    if (arithmetic->flush)
        value = flush_subnormal(t, value);
    result(t, take(t, "sat") ? saturate_float(t, value) : value);
}

static void translate_add(Translator *t)
{
    Arithmetic a = begin(t);
    LLVMValueRef second = t->instruction->code == LLVMFSub ? negate(t, a.inputs[1]) : a.inputs[1];
    finish(t, &a, add(t, a.inputs[0], second, a.rounding));
}

static void translate_operator(Translator *t)
{
    Arithmetic a = begin(t);
    finish(t, &a, binary(t, t->instruction->code, a.inputs[0], a.inputs[1]));
}

/* The product of two floats is exact as a double. */
static void translate_fma(Translator *t)
{
    Arithmetic a = begin(t);
    finish(t, &a,
           a.rounding == ROUND_NEAREST
               ? ir_simple_intrinsic(&t->ir, "llvm.fma", a.inputs)
               : add(t, binary(t, LLVMFMul, a.inputs[0], a.inputs[1]), a.inputs[2], a.rounding));
}

static void translate_intrinsic(Translator *t)
{
    Arithmetic a = begin(t);
    finish(t, &a, ir_simple_intrinsic(&t->ir, t->instruction->function, a.inputs));
}

/* To PTX, a negative zero is less than a positive one. Of two zeros, their sum is the larger. */
static void translate_extreme(Translator *t)
{
    Arithmetic a = begin(t);
    LLVMValueRef x = a.inputs[0], y = a.inputs[1];
    LLVMValueRef sizes = binary(t, LLVMFAdd, magnitude(t, x), magnitude(t, y));
    LLVMValueRef zero = text_equal(t->statement->name, "max")
                            ? binary(t, LLVMFAdd, x, y)
                            : negate(t, binary(t, LLVMFSub, negate(t, x), y));
    finish(t, &a,
           choose(t, compare_reals(t, LLVMRealOEQ, sizes, real_like(x, 0)), zero,
                  INTRINSIC(t, t->instruction->function, x, y)));
}

static void translate_neg(Translator *t)
{
    Arithmetic a = begin(t);
    finish(t, &a, negate(t, a.inputs[0]));
}

/* One over the input, or over what the instruction's function makes of it. */
static void translate_reciprocal(Translator *t)
{
    Arithmetic a = begin(t);
    const char *function = t->instruction->function;
    LLVMValueRef divisor = function ? INTRINSIC(t, function, a.inputs[0]) : a.inputs[0];
    finish(t, &a, binary(t, LLVMFDiv, real_like(divisor, 1), divisor));
}

static void translate_library_call(Translator *t)
{
    Arithmetic a = begin(t);
    LLVMValueRef function = ir_declare(&t->ir, t->instruction->function, "ff");
    LLVMValueRef input = LLVMBuildFPCast(t->ir.builder, a.inputs[0], t->ir.f32, "");
    LLVMValueRef value = ir_call(&t->ir, function, &input);
    finish(t, &a, LLVMBuildFPCast(t->ir.builder, value, LLVMTypeOf(a.inputs[0]), ""));
}

static void translate_copysign(Translator *t)
{
    result(t, INTRINSIC(t, "llvm.copysign", source(t, 2), source(t, 1)));
}

static void translate_testp(Translator *t)
{
    static const LLVMRealPredicate against_infinity[] = {LLVMRealOLT, LLVMRealOEQ, LLVMRealORD,
                                                         LLVMRealUNO};
    int test = TAKE_ONE_OF(t, "finite", "infinite", "number", "notanumber");
    LLVMValueRef size = magnitude(t, source(t, 1));
    result_as(
        t, TYPE_PRED,
        compare_reals(t, against_infinity[MAX(test, 0)], size, real_like(size, __builtin_inf())));
}

const Instruction float_instructions[] = {
    {"add", FLOAT | HALVES, 3, 3, translate_add, LLVMFAdd, NULL},
    {"sub", FLOAT | HALVES, 3, 3, translate_add, LLVMFSub, NULL},
    {"mul", FLOAT | HALVES, 3, 3, translate_operator, LLVMFMul, NULL},
    {"div", FLOAT, 3, 3, translate_operator, LLVMFDiv, NULL},
    {"fma", FLOAT | HALVES, 4, 4, translate_fma, 0, NULL},
    {"mad", FLOAT, 4, 4, translate_fma, 0, NULL},
    {"neg", FLOAT | HALVES, 2, 2, translate_neg, 0, NULL},
    {"abs", FLOAT | HALVES, 2, 2, translate_intrinsic, 0, "llvm.fabs"},
    {"min", FLOAT | HALVES, 3, 3, translate_extreme, 0, "llvm.minnum"},
    {"max", FLOAT | HALVES, 3, 3, translate_extreme, 0, "llvm.maxnum"},
    {"sqrt", FLOAT, 2, 2, translate_intrinsic, 0, "llvm.sqrt"},
    {"rcp", FLOAT, 2, 2, translate_reciprocal, 0, NULL},
    {"rsqrt", FLOAT, 2, 2, translate_reciprocal, 0, "llvm.sqrt"},
    {"sin", FLOAT, 2, 2, translate_library_call, 0, "__nv_sinf"},
    {"cos", FLOAT, 2, 2, translate_library_call, 0, "__nv_cosf"},
    {"tanh", FLOAT, 2, 2, translate_library_call, 0, "__nv_tanhf"},
    {"ex2", FLOAT, 2, 2, translate_library_call, 0, "__nv_exp2f"},
    {"lg2", FLOAT, 2, 2, translate_library_call, 0, "__nv_log2f"},
    {"copysign", FLOAT, 3, 3, translate_copysign, 0, NULL},
    {"testp", FLOAT, 2, 2, translate_testp, 0, NULL},
    {0},
};
