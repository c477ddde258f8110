/* bits.c: PTX's logic, shifts and bit fields. A shift past the width is defined in PTX and poison
 * in LLVM, so counts that an operand gives go through shift(). */
#include "jit/ptx/translator.h"

static void translate_logic(Translator *t)
{
    result(t, binary(t, t->instruction->code, source(t, 1), source(t, 2)));
}

static void translate_not(Translator *t)
{
    result(t, invert(t, source(t, 1)));
}

static void translate_cnot(Translator *t)
{
    LLVMValueRef a = source(t, 1);
    result(t, resize(t, compare(t, LLVMIntEQ, a, like(a, 0)), BITS, t->type.bits));
}

/* Bit 4a + 2b + c of the table is the result for those three bits. */
static void translate_lop3(Translator *t)
{
    const Operand *table = operand_at(t, 4);
    if (table->kind != OPERAND_INTEGER)
        refuse(t, "the table of '%s' must be a constant", t->statement->spelling);
    LLVMValueRef inputs[] = {source(t, 3), source(t, 2), source(t, 1)}, any = like(inputs[0], 0);
    for (unsigned row = 0; row < 8; row++) {
        LLVMValueRef all = like(any, -(table->integer >> row & 1));
        for (unsigned i = 0; i < 3; i++)
            all = binary(t, LLVMAnd, all, row >> i & 1 ? inputs[i] : invert(t, inputs[i]));
        any = binary(t, LLVMOr, any, all);
    }
    result(t, any);
}

/* `count` has 32 bits and any value. */
static LLVMValueRef shift(Translator *t, LLVMOpcode opcode, LLVMValueRef value, LLVMValueRef count)
{
    unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(value));
    LLVMValueRef most = like(count, bits - 1), clamped = INTRINSIC(t, "llvm.umin", count, most);
    LLVMValueRef shifted = binary(t, opcode, value, resize(t, clamped, BITS, bits));
    if (opcode == LLVMAShr)
        return shifted;
    return choose(t, compare(t, LLVMIntULE, count, most), shifted, like(value, 0));
}

static LLVMOpcode right_shift(const Translator *t)
{
    return t->type.class == SIGNED ? LLVMAShr : LLVMLShr;
}

static void translate_shift(Translator *t)
{
    LLVMOpcode opcode = t->instruction->code == LLVMShl ? LLVMShl : right_shift(t);
    result(t, shift(t, opcode, source(t, 1), source_as(t, 2, TYPE_U32)));
}

static void translate_funnel_shift(Translator *t)
{
    bool left = TAKE_ONE_OF(t, "l", "r") == 0, clamp = TAKE_ONE_OF(t, "clamp", "wrap") == 0;
    LLVMValueRef low = source(t, 1), high = source(t, 2), count = source(t, 3);
    LLVMValueRef value = INTRINSIC(t, left ? "llvm.fshl" : "llvm.fshr", high, low, count);
    if (clamp)
        value = choose(t, compare(t, LLVMIntULT, count, like(count, 32)), value, left ? low : high);
    result(t, value);
}

static LLVMValueRef leading_zeros(Translator *t, LLVMValueRef value)
{
    return resize(t, INTRINSIC(t, "llvm.ctlz", value, LLVMConstNull(t->ir.i1)), BITS, 32);
}

static void translate_clz(Translator *t)
{
    result_as(t, TYPE_U32, leading_zeros(t, source(t, 1)));
}

static void translate_unary_intrinsic(Translator *t)
{
    result(t, INTRINSIC(t, t->instruction->function, source(t, 1)));
}

/* The highest bit that differs from the sign, or -1. */
static void translate_bfind(Translator *t)
{
    LLVMValueRef a = source(t, 1);
    if (t->type.class == SIGNED)
        a = binary(t, LLVMXor, a, binary_with(t, LLVMAShr, a, t->type.bits - 1));
    LLVMValueRef zeros = leading_zeros(t, a);
    LLVMValueRef found =
        take(t, "shiftamt") ? zeros : binary(t, LLVMSub, like(zeros, t->type.bits - 1), zeros);
    result_as(t, TYPE_U32, choose(t, compare(t, LLVMIntEQ, a, like(a, 0)), like(zeros, -1), found));
}

/* A field's position and length each count only their lowest byte. */
static LLVMValueRef field_bound(Translator *t, size_t index)
{
    return binary_with(t, LLVMAnd, source_as(t, index, TYPE_U32), 0xff);
}

static LLVMValueRef low_mask(Translator *t, LLVMValueRef model, LLVMValueRef length)
{
    return invert(t, shift(t, LLVMShl, like(model, -1), length));
}

static void translate_bfe(Translator *t)
{
    LLVMValueRef length = field_bound(t, 3);
    LLVMValueRef value = shift(t, right_shift(t), source(t, 1), field_bound(t, 2));
    LLVMValueRef mask = low_mask(t, value, length), bits = binary(t, LLVMAnd, value, mask);
    if (t->type.class == SIGNED) {
        LLVMValueRef top = binary(t, LLVMXor, mask, binary_with(t, LLVMLShr, mask, 1));
        bits = binary(t, LLVMSub, binary(t, LLVMXor, bits, top), top);
    }
    result(t, bits);
}

static void translate_bfi(Translator *t)
{
    LLVMValueRef base = source(t, 2), position = field_bound(t, 3);
    LLVMValueRef mask = shift(t, LLVMShl, low_mask(t, base, field_bound(t, 4)), position);
    LLVMValueRef inserted = binary(t, LLVMAnd, shift(t, LLVMShl, source(t, 1), position), mask);
    result(t, binary(t, LLVMOr, inserted, binary(t, LLVMAnd, base, invert(t, mask))));
}

/* Each named mode of prmt stands for one of four selectors, chosen by two bits. */
static LLVMValueRef permute_selector(Translator *t)
{
    static const uint64_t selectors[] = {0x6543543243213210, 0x0123701267015670,
                                         0x3333222211110000, 0x3333322232113210,
                                         0x3210221011100000, 0x3232101032321010};
    LLVMValueRef given = source_as(t, 3, TYPE_U32);
    int mode = TAKE_ONE_OF(t, "f4e", "b4e", "rc8", "ecl", "ecr", "rc16");
    if (mode < 0)
        return given;
    LLVMValueRef position = binary_with(t, LLVMMul, binary_with(t, LLVMAnd, given, 3), 16);
    return resize(t, shift(t, LLVMLShr, ir_i64(&t->ir, (int64_t)selectors[mode]), position), BITS,
                  32);
}

/* Each nibble picks one of eight bytes with three bits; its fourth asks for that byte's sign. */
static void translate_prmt(Translator *t)
{
    LLVMValueRef low = source_as(t, 1, TYPE_U32), high = source_as(t, 2, TYPE_U32);
    LLVMValueRef selector = permute_selector(t), value = like(low, 0);
    for (unsigned i = 0; i < 4; i++) {
        LLVMValueRef nibble = binary_with(t, LLVMLShr, selector, 4 * i);
        LLVMValueRef from_high = resize(t, binary_with(t, LLVMLShr, nibble, 2), BITS, 1);
        LLVMValueRef as_sign = resize(t, binary_with(t, LLVMLShr, nibble, 3), BITS, 1);
        LLVMValueRef position = binary_with(t, LLVMMul, binary_with(t, LLVMAnd, nibble, 3), 8);
        LLVMValueRef byte =
            resize(t, binary(t, LLVMLShr, choose(t, from_high, high, low), position), BITS, 8);
        byte = choose(t, as_sign, binary_with(t, LLVMAShr, byte, 7), byte);
        value = binary(t, LLVMOr, value, binary_with(t, LLVMShl, resize(t, byte, BITS, 32), 8 * i));
    }
    result_as(t, TYPE_U32, value);
}

const Instruction bit_instructions[] = {
    {"and", BITS | PREDICATE, 3, 3, translate_logic, LLVMAnd, NULL},
    {"or", BITS | PREDICATE, 3, 3, translate_logic, LLVMOr, NULL},
    {"xor", BITS | PREDICATE, 3, 3, translate_logic, LLVMXor, NULL},
    {"not", BITS | PREDICATE, 2, 2, translate_not, 0, NULL},
    {"cnot", BITS, 2, 2, translate_cnot, 0, NULL},
    {"lop3", BITS, 5, 5, translate_lop3, 0, NULL},
    {"shl", BITS, 3, 3, translate_shift, LLVMShl, NULL},
    {"shr", BITS | INTEGER, 3, 3, translate_shift, LLVMLShr, NULL},
    {"shf", BITS, 4, 4, translate_funnel_shift, 0, NULL},
    {"popc", BITS, 2, 2, translate_unary_intrinsic, 0, "llvm.ctpop"},
    {"brev", BITS, 2, 2, translate_unary_intrinsic, 0, "llvm.bitreverse"},
    {"clz", BITS, 2, 2, translate_clz, 0, NULL},
    {"bfind", INTEGER, 2, 2, translate_bfind, 0, NULL},
    {"bfe", INTEGER, 4, 4, translate_bfe, 0, NULL},
    {"bfi", BITS, 5, 5, translate_bfi, 0, NULL},
    {"prmt", BITS, 4, 4, translate_prmt, 0, NULL},
    {0},
};
