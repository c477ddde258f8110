/* move.c: PTX's moves, conversions, comparisons and selections. */
#include "jit/ptx/translator.h"

static void translate_mov(Translator *t)
{
    result(t, source(t, 1));
}

/* There is one address space here, so an address is the same in all of them. */
static void translate_cvta(Translator *t)
{
    take(t, "to");
    TAKE_ONE_OF(t, "global", "shared", "shared::cta", "local", "const");
    translate_mov(t);
}

/* ---- Conversions ---- */

static LLVMValueRef float_from_bfloat(Translator *t, LLVMValueRef value)
{
    LLVMValueRef bits = binary_with(t, LLVMShl, resize(t, value, BITS, 32), 16);
    return LLVMBuildBitCast(t->ir.builder, bits, t->ir.f32, "");
}

static LLVMValueRef bfloat_from_float(Translator *t, LLVMValueRef value)
{
    LLVMValueRef bits = LLVMBuildBitCast(t->ir.builder, value, t->ir.i32, "");
    if (TAKE_ONE_OF(t, "rn", "rz") == 0) {
        LLVMValueRef odd = binary_with(t, LLVMAnd, binary_with(t, LLVMLShr, bits, 16), 1);
        bits = binary(t, LLVMAdd, bits, binary_with(t, LLVMAdd, odd, 0x7fff));
    }
    bits = resize(t, binary_with(t, LLVMLShr, bits, 16), BITS, 16);
    LLVMValueRef is_nan = LLVMBuildFCmp(t->ir.builder, LLVMRealUNO, value, value, "");
    return choose(t, is_nan, like(bits, 0x7fff), bits);
}

/* Pinning gives the plain conversions a GPU's limits, which differ for 8 and 16 bits. */
static LLVMValueRef integer_from_float(Translator *t, LLVMValueRef value)
{
    take(t, "sat");
    if (t->type.bits < 32)
        return saturate_integer(t, LLVMBuildFPToSI(t->ir.builder, value, t->ir.i32, ""), t->type);
    LLVMOpcode opcode = t->type.class == SIGNED ? LLVMFPToSI : LLVMFPToUI;
    return LLVMBuildCast(t->ir.builder, opcode, value, llvm_type(t, t->type), "");
}

static LLVMValueRef float_from_float(Translator *t, LLVMValueRef value)
{
    LLVMTypeRef type = llvm_type(t, t->type);
    Rounding rounding = take_rounding(t);
    if (ir_size_of(&t->ir, type) < ir_size_of(&t->ir, LLVMTypeOf(value)))
        return narrow_float(t, value, type, rounding);
    return LLVMBuildFPCast(t->ir.builder, value, type, "");
}

/* Up to 32 bits, an integer is exact as a double, from which any rounding can be had. */
static LLVMValueRef float_from_integer(Translator *t, LLVMValueRef value)
{
    LLVMOpcode opcode = t->second_type.class == SIGNED ? LLVMSIToFP : LLVMUIToFP;
    if (take(t, "rn") || t->second_type.bits > 32)
        return LLVMBuildCast(t->ir.builder, opcode, value, llvm_type(t, t->type), "");
    return float_from_float(t, LLVMBuildCast(t->ir.builder, opcode, value, t->ir.f64, ""));
}

static LLVMValueRef integer_from_integer(Translator *t, LLVMValueRef value)
{
    PtxType from = t->second_type;
    if (!take(t, "sat"))
        return resize(t, value, from.class, t->type.bits);
    return saturate_integer(t, resize(t, value, from.class, 2 * MAX(from.bits, t->type.bits)),
                            t->type);
}

static LLVMValueRef convert_float(Translator *t, LLVMValueRef value)
{
    static const char *const to_whole[] = {"llvm.roundeven", "llvm.trunc", "llvm.floor",
                                           "llvm.ceil"};
    bool flush = take(t, "ftz");
    if (flush && ir_is_type(value, LLVMFloatTypeKind))
        value = flush_subnormal(t, value);
    int whole = TAKE_ONE_OF(t, "rni", "rzi", "rmi", "rpi");
    if (whole >= 0)
        value = INTRINSIC(t, to_whole[whole], value);
    if (t->type.class & INTEGER)
        return integer_from_float(t, value);
    value = float_from_float(t, value);
    return flush && t->type.bits == 32 ? flush_subnormal(t, value) : value;
}

static void translate_cvt(Translator *t)
{
    PtxType from = t->second_type;
    LLVMValueRef value = source_as(t, 1, from);
    if (from.class == BFLOAT)
        value = convert_float(t, float_from_bfloat(t, value));
    else if (from.class == FLOAT)
        value = convert_float(t, value);
    else if (from.class & INTEGER)
        value = (t->type.class == FLOAT ? float_from_integer : integer_from_integer)(t, value);
    else
        refuse_instruction(t);
    bool saturate = !t->failed && t->type.class == FLOAT && take(t, "sat");
    result(t, saturate ? saturate_float(t, value) : value);
}

/* From one float to bf16, or from two to f16x2, whose upper half comes first. */
static void translate_cvt_to_short(Translator *t)
{
    if (t->second_type.class != FLOAT || t->second_type.bits != 32)
        refuse_instruction(t);
    if (t->type.class == BFLOAT) {
        result(t, bfloat_from_float(t, source_as(t, 1, TYPE_F32)));
        return;
    }
    Rounding rounding = take_rounding(t);
    LLVMValueRef pair = LLVMGetPoison(llvm_type(t, t->type));
    for (int i = 0; i < 2; i++) {
        LLVMValueRef half = narrow_float(t, source_as(t, 2 - i, TYPE_F32),
                                         LLVMHalfTypeInContext(t->ir.context), rounding);
        pair = LLVMBuildInsertElement(t->ir.builder, pair, half, ir_i32(&t->ir, i), "");
    }
    result(t, pair);
}

/* ---- Comparisons ---- */

static const struct {
    const char *name;
    LLVMIntPredicate if_unsigned, if_signed; /* 0 if integers have no such comparison */
    LLVMRealPredicate if_float;              /* likewise */
} comparisons[] = {
    {"eq", LLVMIntEQ, LLVMIntEQ, LLVMRealOEQ},
    {"ne", LLVMIntNE, LLVMIntNE, LLVMRealONE},
    {"lt", LLVMIntULT, LLVMIntSLT, LLVMRealOLT},
    {"le", LLVMIntULE, LLVMIntSLE, LLVMRealOLE},
    {"gt", LLVMIntUGT, LLVMIntSGT, LLVMRealOGT},
    {"ge", LLVMIntUGE, LLVMIntSGE, LLVMRealOGE},
    {"lo", LLVMIntULT, LLVMIntULT, 0},
    {"ls", LLVMIntULE, LLVMIntULE, 0},
    {"hi", LLVMIntUGT, LLVMIntUGT, 0},
    {"hs", LLVMIntUGE, LLVMIntUGE, 0},
    {"equ", 0, 0, LLVMRealUEQ},
    {"neu", 0, 0, LLVMRealUNE},
    {"ltu", 0, 0, LLVMRealULT},
    {"leu", 0, 0, LLVMRealULE},
    {"gtu", 0, 0, LLVMRealUGT},
    {"geu", 0, 0, LLVMRealUGE},
    {"num", 0, 0, LLVMRealORD},
    {"nan", 0, 0, LLVMRealUNO},
};

static LLVMValueRef compare_sources(Translator *t, PtxType type)
{
    LLVMValueRef a = source_as(t, 1, type), b = source_as(t, 2, type);
    if (type.class == FLOAT && take(t, "ftz")) {
        a = flush_subnormal(t, a);
        b = flush_subnormal(t, b);
    }
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        LLVMRealPredicate real = comparisons[i].if_float;
        LLVMIntPredicate integer =
            type.class == SIGNED ? comparisons[i].if_signed : comparisons[i].if_unsigned;
        if (type.class == FLOAT && real && take(t, comparisons[i].name))
            return LLVMBuildFCmp(t->ir.builder, real, a, b, "");
        if (type.class & (BITS | INTEGER) && integer && take(t, comparisons[i].name))
            return compare(t, integer, a, b);
    }
    refuse_instruction(t);
    return LLVMGetPoison(t->ir.i1);
}

/* Gives the comparison and its opposite, each combined with operand 3 if a modifier says how. */
static void evaluate_condition(Translator *t, PtxType type, LLVMValueRef outcomes[2])
{
    static const LLVMOpcode combinations[] = {LLVMAnd, LLVMOr, LLVMXor};
    outcomes[0] = compare_sources(t, type);
    outcomes[1] = invert(t, outcomes[0]);
    int how = TAKE_ONE_OF(t, "and", "or", "xor");
    for (int i = 0; how >= 0 && i < 2; i++)
        outcomes[i] = binary(t, combinations[how], outcomes[i], source_as(t, 3, TYPE_PRED));
}

static void translate_setp(Translator *t)
{
    LLVMValueRef outcomes[2];
    evaluate_condition(t, t->type, outcomes);
    result_as(t, TYPE_PRED, outcomes[0]);
    write_register(t, operand_at(t, 0)->paired, TYPE_PRED, outcomes[1]);
}

/* True is 1.0 as a float, and all ones as an integer. */
static void translate_set(Translator *t)
{
    LLVMValueRef outcomes[2];
    evaluate_condition(t, t->second_type, outcomes);
    result(t, LLVMBuildCast(t->ir.builder, t->type.class == FLOAT ? LLVMUIToFP : LLVMSExt,
                            outcomes[0], llvm_type(t, t->type), ""));
}

static void translate_selp(Translator *t)
{
    result(t, choose(t, source_as(t, 3, TYPE_PRED), source(t, 1), source(t, 2)));
}

static void translate_slct(Translator *t)
{
    bool real = t->second_type.class == FLOAT;
    LLVMValueRef c = source_as(t, 3, real ? TYPE_F32 : TYPE_S32),
                 zero = LLVMConstNull(LLVMTypeOf(c));
    LLVMValueRef first = real ? LLVMBuildFCmp(t->ir.builder, LLVMRealOGE, c, zero, "")
                              : compare(t, LLVMIntSGE, c, zero);
    result(t, choose(t, first, source(t, 1), source(t, 2)));
}

const Instruction move_instructions[] = {
    {"mov", NUMBER | PREDICATE, 2, 2, translate_mov, 0, NULL},
    {"cvta", UNSIGNED, 2, 2, translate_cvta, 0, NULL},
    {"cvt", INTEGER | FLOAT, 2, 2, translate_cvt, 0, NULL},
    {"cvt", BFLOAT, 2, 2, translate_cvt_to_short, 0, NULL},
    {"cvt", HALVES, 3, 3, translate_cvt_to_short, 0, NULL},
    {"setp", NUMBER, 3, 4, translate_setp, 0, NULL},
    {"set", INTEGER | FLOAT, 3, 4, translate_set, 0, NULL},
    {"selp", NUMBER, 4, 4, translate_selp, 0, NULL},
    {"slct", NUMBER, 4, 4, translate_slct, 0, NULL},
    {0},
};
