/* integer.c: PTX's integer arithmetic, with carries, and its "video" instructions. */
#include "jit/ptx/translator.h"

static bool is_signed(const Translator *t)
{
    return t->type.class == SIGNED;
}

LLVMValueRef saturate_integer(Translator *t, LLVMValueRef value, PtxType type)
{
    bool sign = type.class == SIGNED;
    LLVMValueRef high =
        binary_with(t, LLVMSub, binary_with(t, LLVMShl, like(value, 1), type.bits - sign), 1);
    LLVMValueRef low = sign ? invert(t, high) : like(value, 0);
    value = INTRINSIC(t, "llvm.smin", INTRINSIC(t, "llvm.smax", value, low), high);
    return resize(t, value, type.class, type.bits);
}

static LLVMValueRef read_carry(Translator *t)
{
    if (t->carry)
        return LLVMBuildLoad2(t->ir.builder, t->ir.i1, t->carry, "carry");
    refuse(t, "'%s' reads a carry that nothing before it sets", t->statement->spelling);
    return LLVMGetPoison(t->ir.i1);
}

static void write_carry(Translator *t, LLVMValueRef carry)
{
    if (!t->carry)
        t->carry = ir_variable(&t->ir, t->ir.i1, "ptx.carry");
    write_variable(t, t->carry, carry);
}

/* a + b or a - b, with the carry that addc, subc and madc read and that .cc sets. */
static LLVMValueRef add_with_carry(Translator *t, LLVMOpcode opcode, LLVMValueRef a, LLVMValueRef b)
{
    if (take(t, "sat"))
        return INTRINSIC(t, opcode == LLVMAdd ? "llvm.sadd.sat" : "llvm.ssub.sat", a, b);
    LLVMValueRef partial = binary(t, opcode, a, b), total = partial;
    if (ends_with(t->statement->name, "c"))
        total = binary(t, opcode, partial,
                       LLVMBuildZExt(t->ir.builder, read_carry(t), LLVMTypeOf(a), ""));
    LLVMIntPredicate wrapped = opcode == LLVMAdd ? LLVMIntULT : LLVMIntUGT;
    if (take(t, "cc"))
        write_carry(t, binary(t, LLVMOr, compare(t, wrapped, partial, a),
                              compare(t, wrapped, total, partial)));
    return total;
}

static void translate_add(Translator *t)
{
    result(t, add_with_carry(t, t->instruction->code, source(t, 1), source(t, 2)));
}

/* The bits [shift, shift + bits) of a value, extended to the value's own width. */
static LLVMValueRef field(Translator *t, LLVMValueRef value, TypeClass class, unsigned shift,
                          unsigned bits)
{
    unsigned width = LLVMGetIntTypeWidth(LLVMTypeOf(value));
    return resize(t, resize(t, binary_with(t, LLVMLShr, value, shift), class, bits), class, width);
}

/* mul and mad. With a code of 24 the factors have that many bits, and "hi" starts at bit 16. */
static void translate_multiply(Translator *t)
{
    enum { LO, HI, WIDE };
    int part = TAKE_ONE_OF(t, "lo", "hi", "wide");
    if (part < 0)
        refuse_instruction(t);
    PtxType type = {t->type.class, part == WIDE ? 2 * t->type.bits : t->type.bits};
    unsigned narrow = t->instruction->code, width = part == LO ? type.bits : 2 * t->type.bits;
    LLVMValueRef factors[2];
    for (size_t i = 0; i < 2; i++) {
        LLVMValueRef factor = source(t, i + 1);
        factor = narrow ? field(t, factor, type.class, 0, narrow) : factor;
        factors[i] = resize(t, factor, type.class, width);
    }
    LLVMValueRef product = binary(t, LLVMMul, factors[0], factors[1]);
    if (part == HI)
        product = resize(t, binary_with(t, LLVMLShr, product, narrow ? 16 : type.bits), type.class,
                         type.bits);
    if (operand_count(t) == 4)
        product = add_with_carry(t, LLVMAdd, product, source_as(t, 3, type));
    result_as(t, type, product);
}

/* The signed opcodes follow the unsigned ones. */
static void translate_divide(Translator *t)
{
    _Static_assert(LLVMSDiv == LLVMUDiv + 1 && LLVMSRem == LLVMURem + 1, "as said above");
    result(t, binary(t, t->instruction->code + is_signed(t), source(t, 1), source(t, 2)));
}

static void translate_extreme(Translator *t)
{
    const char *name =
        arena_printf(&t->arena, "llvm.%c%s", is_signed(t) ? 's' : 'u', t->statement->name);
    result(t, INTRINSIC(t, name, source(t, 1), source(t, 2)));
}

static LLVMValueRef absolute(Translator *t, LLVMValueRef value)
{
    return INTRINSIC(t, "llvm.abs", value, LLVMConstNull(t->ir.i1));
}

static void translate_abs(Translator *t)
{
    result(t, absolute(t, source(t, 1)));
}

static void translate_neg(Translator *t)
{
    result(t, LLVMBuildNeg(t->ir.builder, source(t, 1), ""));
}

static void translate_sad(Translator *t)
{
    LLVMValueRef a = source(t, 1), b = source(t, 2);
    LLVMValueRef below = compare(t, is_signed(t) ? LLVMIntSLT : LLVMIntULT, a, b);
    LLVMValueRef distance = choose(t, below, binary(t, LLVMSub, b, a), binary(t, LLVMSub, a, b));
    result(t, binary(t, LLVMAdd, distance, source(t, 3)));
}

/* dp4a and dp2a: the code is the number of products. */
static void translate_dot_product(Translator *t)
{
    unsigned count = t->instruction->code, bits = 32 / count;
    unsigned first_byte = count == 2 && TAKE_ONE_OF(t, "lo", "hi") == 1 ? 2 : 0;
    LLVMValueRef a = source_as(t, 1, TYPE_U32), b = source_as(t, 2, TYPE_U32);
    LLVMValueRef total = source_as(t, 3, TYPE_U32);
    for (unsigned i = 0; i < count; i++)
        total = binary(t, LLVMAdd, total,
                       binary(t, LLVMMul, field(t, a, t->type.class, i * bits, bits),
                              field(t, b, t->second_type.class, (first_byte + i) * 8, 8)));
    result_as(t, TYPE_U32, total);
}

/* ---- Video instructions, which compute without overflow and then add, clamp or cut ---- */

typedef enum VideoOperation { VADD, VSUB, VABSDIFF, VMIN, VMAX, VSHL, VSHR } VideoOperation;

static LLVMValueRef video_operation(Translator *t, LLVMValueRef a, LLVMValueRef b)
{
    VideoOperation operation = t->instruction->code;
    if (operation == VMIN || operation == VMAX)
        return INTRINSIC(t, operation == VMIN ? "llvm.smin" : "llvm.smax", a, b);
    if (operation == VSHL || operation == VSHR) {
        b = TAKE_ONE_OF(t, "clamp", "wrap") == 0 ? INTRINSIC(t, "llvm.umin", b, like(b, 32))
                                                 : binary_with(t, LLVMAnd, b, 31);
        return binary(t, operation == VSHL ? LLVMShl : LLVMAShr, a, b);
    }
    LLVMValueRef value = binary(t, operation == VADD ? LLVMAdd : LLVMSub, a, b);
    return operation == VABSDIFF ? absolute(t, value) : value;
}

static void translate_video(Translator *t)
{
    enum { ADD, MINIMUM, MAXIMUM };
    PtxType third_type = take_type(t);
    LLVMValueRef a = resize(t, source_as(t, 1, TYPE_U32), t->second_type.class, 64);
    LLVMValueRef b = resize(t, source_as(t, 2, TYPE_U32), third_type.class, 64);
    LLVMValueRef value = video_operation(t, a, b);
    if (take(t, "sat"))
        value = resize(t, saturate_integer(t, value, t->type), t->type.class, 64);
    int then = TAKE_ONE_OF(t, "add", "min", "max");
    if (then >= 0) {
        LLVMValueRef c = resize(t, source(t, 3), t->type.class, 64);
        value = then == ADD ? binary(t, LLVMAdd, value, c)
                            : INTRINSIC(t, then == MINIMUM ? "llvm.smin" : "llvm.smax", value, c);
    }
    result(t, resize(t, value, t->type.class, 32));
}

/* The name ends in the number of lanes. Their results are packed again, or added to operand 3. */
static void translate_packed_video(Translator *t)
{
    unsigned bits = ends_with(t->statement->name, "4") ? 8 : 16;
    PtxType third_type = take_type(t);
    bool add = take(t, "add"), saturate = take(t, "sat");
    LLVMValueRef a = source_as(t, 1, TYPE_U32), b = source_as(t, 2, TYPE_U32);
    LLVMValueRef total = add ? source_as(t, 3, TYPE_U32) : like(a, 0);
    for (unsigned shift = 0; shift < 32; shift += bits) {
        LLVMValueRef lane = video_operation(t, field(t, a, t->second_type.class, shift, bits),
                                            field(t, b, third_type.class, shift, bits));
        if (saturate)
            lane = resize(t, saturate_integer(t, lane, (PtxType){t->type.class, bits}), BITS, 32);
        if (!add)
            lane = binary_with(t, LLVMShl, field(t, lane, BITS, 0, bits), shift);
        total = binary(t, LLVMAdd, total, lane);
    }
    result_as(t, TYPE_U32, total);
}

const Instruction integer_instructions[] = {
    {"add", INTEGER, 3, 3, translate_add, LLVMAdd, NULL},
    {"addc", INTEGER, 3, 3, translate_add, LLVMAdd, NULL},
    {"sub", INTEGER, 3, 3, translate_add, LLVMSub, NULL},
    {"subc", INTEGER, 3, 3, translate_add, LLVMSub, NULL},
    {"mul", INTEGER, 3, 3, translate_multiply, 0, NULL},
    {"mad", INTEGER, 4, 4, translate_multiply, 0, NULL},
    {"madc", INTEGER, 4, 4, translate_multiply, 0, NULL},
    {"mul24", INTEGER, 3, 3, translate_multiply, 24, NULL},
    {"mad24", INTEGER, 4, 4, translate_multiply, 24, NULL},
    {"div", INTEGER, 3, 3, translate_divide, LLVMUDiv, NULL},
    {"rem", INTEGER, 3, 3, translate_divide, LLVMURem, NULL},
    {"min", INTEGER, 3, 3, translate_extreme, 0, NULL},
    {"max", INTEGER, 3, 3, translate_extreme, 0, NULL},
    {"abs", SIGNED, 2, 2, translate_abs, 0, NULL},
    {"neg", SIGNED, 2, 2, translate_neg, 0, NULL},
    {"sad", INTEGER, 4, 4, translate_sad, 0, NULL},
    {"dp4a", INTEGER, 4, 4, translate_dot_product, 4, NULL},
    {"dp2a", INTEGER, 4, 4, translate_dot_product, 2, NULL},
    {"vadd", INTEGER, 3, 4, translate_video, VADD, NULL},
    {"vsub", INTEGER, 3, 4, translate_video, VSUB, NULL},
    {"vabsdiff", INTEGER, 3, 4, translate_video, VABSDIFF, NULL},
    {"vmin", INTEGER, 3, 4, translate_video, VMIN, NULL},
    {"vmax", INTEGER, 3, 4, translate_video, VMAX, NULL},
    {"vshl", INTEGER, 3, 4, translate_video, VSHL, NULL},
    {"vshr", INTEGER, 3, 4, translate_video, VSHR, NULL},
    {"vadd2", INTEGER, 4, 4, translate_packed_video, VADD, NULL},
    {"vsub2", INTEGER, 4, 4, translate_packed_video, VSUB, NULL},
    {"vabsdiff2", INTEGER, 4, 4, translate_packed_video, VABSDIFF, NULL},
    {"vmin2", INTEGER, 4, 4, translate_packed_video, VMIN, NULL},
    {"vmax2", INTEGER, 4, 4, translate_packed_video, VMAX, NULL},
    {"vadd4", INTEGER, 4, 4, translate_packed_video, VADD, NULL},
    {"vsub4", INTEGER, 4, 4, translate_packed_video, VSUB, NULL},
    {"vabsdiff4", INTEGER, 4, 4, translate_packed_video, VABSDIFF, NULL},
    {"vmin4", INTEGER, 4, 4, translate_packed_video, VMIN, NULL},
    {"vmax4", INTEGER, 4, 4, translate_packed_video, VMAX, NULL},
    {0},
};
