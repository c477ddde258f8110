/* operands.c: modifiers, types, and the reading and writing of operands.
 * A register keeps the LLVM type that it came with, so that pointers stay pointers. PTX lets an
 * instruction view it as any type of that size, or of a smaller one. */
#include "jit/ptx/translator.h"

static const struct {
    const char *name;
    PtxType type;
} types[] = {
    {"pred", {PREDICATE, 1}}, {"b8", {BITS, 8}},       {"b16", {BITS, 16}},
    {"b32", {BITS, 32}},      {"b64", {BITS, 64}},     {"u8", {UNSIGNED, 8}},
    {"u16", {UNSIGNED, 16}},  {"u32", {UNSIGNED, 32}}, {"u64", {UNSIGNED, 64}},
    {"s8", {SIGNED, 8}},      {"s16", {SIGNED, 16}},   {"s32", {SIGNED, 32}},
    {"s64", {SIGNED, 64}},    {"f16", {FLOAT, 16}},    {"f32", {FLOAT, 32}},
    {"f64", {FLOAT, 64}},     {"f16x2", {HALVES, 32}}, {"bf16", {BFLOAT, 16}},
};

void refuse(Translator *t, const char *format, ...)
{
    if (t->failed)
        return;
    t->failed = true;
    va_list arguments;
    va_start(arguments, format);
    diag_error(t->diag, ir_place(t->call), "inline PTX: %s",
               arena_vprintf(&t->arena, format, arguments));
    va_end(arguments);
}

void refuse_instruction(Translator *t)
{
    refuse(t, "'%s' is not supported", t->statement->spelling);
}

static void drop_modifier(Translator *t, size_t index)
{
    const char **modifiers = t->statement->modifiers.items;
    size_t count = --t->statement->modifiers.count;
    memmove(modifiers + index, modifiers + index + 1, (count - index) * sizeof *modifiers);
}

bool take(Translator *t, const char *modifier)
{
    for (size_t i = 0; i < t->statement->modifiers.count; i++) {
        if (text_equal(t->statement->modifiers.items[i], modifier)) {
            drop_modifier(t, i);
            return true;
        }
    }
    return false;
}

int take_one_of(Translator *t, const char *const *modifiers)
{
    for (int i = 0; modifiers[i]; i++)
        if (take(t, modifiers[i]))
            return i;
    return -1;
}

PtxType take_type(Translator *t)
{
    for (size_t i = 0; i < t->statement->modifiers.count; i++) {
        for (size_t row = 0; row < COUNT_OF(types); row++) {
            if (text_equal(t->statement->modifiers.items[i], types[row].name)) {
                drop_modifier(t, i);
                return types[row].type;
            }
        }
    }
    return (PtxType){UNTYPED, 32};
}

LLVMTypeRef llvm_type(Translator *t, PtxType type)
{
    LLVMTypeRef half = LLVMHalfTypeInContext(t->ir.context);
    if (type.class == HALVES)
        return LLVMVectorType(half, 2);
    if (type.class == FLOAT)
        return type.bits == 16 ? half : type.bits == 32 ? t->ir.f32 : t->ir.f64;
    return LLVMIntTypeInContext(t->ir.context, type.bits);
}

static unsigned bits_of(Translator *t, LLVMTypeRef type)
{
    return (unsigned)LLVMSizeOfTypeInBits(t->ir.layout, type);
}

/* The same bits as another type, cut, or extended as a value of `class` is. */
static LLVMValueRef reinterpret(Translator *t, LLVMValueRef value, TypeClass class, LLVMTypeRef to)
{
    LLVMBuilderRef builder = t->ir.builder;
    if (LLVMTypeOf(value) == to)
        return value;
    LLVMTypeRef integer = LLVMIntTypeInContext(t->ir.context, bits_of(t, LLVMTypeOf(value)));
    value = ir_is_type(value, LLVMPointerTypeKind) ? LLVMBuildPtrToInt(builder, value, integer, "")
                                                   : LLVMBuildBitCast(builder, value, integer, "");
    value = resize(t, value, class, bits_of(t, to));
    return LLVMGetTypeKind(to) == LLVMPointerTypeKind ? LLVMBuildIntToPtr(builder, value, to, "")
                                                      : LLVMBuildBitCast(builder, value, to, "");
}

const Operand *operand_at(Translator *t, size_t index)
{
    static const Operand missing = {.name = "_"};
    if (index < operand_count(t))
        return &t->statement->operands.items[index];
    refuse(t, "'%s' needs more operands", t->statement->spelling);
    return &missing;
}

static LLVMValueRef find_register(Translator *t, const char *name)
{
    for (size_t i = t->registers.count; i-- > 0;)
        if (t->registers.items[i].name && text_equal(t->registers.items[i].name, name))
            return t->registers.items[i].variable;
    if (name[0] != '$')
        return NULL;
    char *end;
    size_t index = strtoul(name + 1, &end, 10);
    return !*end && index < t->arguments.count ? t->arguments.items[index] : NULL;
}

static LLVMValueRef load_variable(Translator *t, LLVMValueRef variable)
{
    return LLVMBuildLoad2(t->ir.builder, LLVMGetAllocatedType(variable), variable, "");
}

static LLVMValueRef read_name(Translator *t, const char *name)
{
    LLVMValueRef variable = find_register(t, name);
    if (variable)
        return load_variable(t, variable);
    LLVMValueRef global = LLVMGetNamedGlobal(t->ir.module, name);
    if (global)
        return LLVMConstPointerCast(global, t->ir.ptr);
    LLVMValueRef special = special_register(t, name);
    if (special)
        return special;
    refuse(t, "'%s' is not a declared register or a supported special one", name);
    return LLVMGetPoison(t->ir.i32);
}

static LLVMValueRef read_real(Translator *t, double real, PtxType type)
{
    PtxType as_float = {FLOAT, MAX(type.bits, 16)};
    return LLVMConstReal(llvm_type(t, as_float), real);
}

/* A list is its items side by side, the first in the lowest bits. */
static LLVMValueRef read_list(Translator *t, const Operands *items, PtxType type)
{
    PtxType part = {BITS, MAX(type.bits / items->count, 1)};
    LLVMValueRef whole = resize(t, ir_i32(&t->ir, 0), BITS, type.bits);
    for (size_t i = 0; i < items->count; i++) {
        LLVMValueRef item = resize(t, read_operand(t, &items->items[i], part), BITS, type.bits);
        whole = binary(t, LLVMOr, whole, binary_with(t, LLVMShl, item, i * part.bits));
    }
    return whole;
}

static LLVMValueRef read_raw(Translator *t, const Operand *operand, PtxType type)
{
    switch (operand->kind) {
    case OPERAND_NAME:
        return read_name(t, operand->name);
    case OPERAND_INTEGER:
        return type.class == FLOAT ? read_real(t, (double)operand->integer, type)
                                   : ir_i64(&t->ir, operand->integer);
    case OPERAND_REAL:
        return read_real(t, operand->real, type);
    case OPERAND_LIST:
        return read_list(t, &operand->items, type);
    default:
        refuse(t, "'%s' takes no address here", t->statement->spelling);
        return LLVMGetPoison(t->ir.i32);
    }
}

LLVMValueRef read_operand(Translator *t, const Operand *operand, PtxType type)
{
    LLVMValueRef value = reinterpret(t, read_raw(t, operand, type), type.class, llvm_type(t, type));
    return operand->negated && type.class == PREDICATE ? invert(t, value) : value;
}

LLVMValueRef read_address_base(Translator *t, const char *name)
{
    LLVMValueRef base = read_name(t, name);
    return reinterpret(t, base, BITS, bits_of(t, LLVMTypeOf(base)) == 64 ? t->ir.ptr : t->ir.i32);
}

void write_variable(Translator *t, LLVMValueRef variable, LLVMValueRef value)
{
    if (t->guard)
        value = choose(t, t->guard, value, load_variable(t, variable));
    LLVMBuildStore(t->ir.builder, value, variable);
}

void write_register(Translator *t, const char *name, PtxType type, LLVMValueRef value)
{
    if (!name || text_equal(name, "_"))
        return;
    LLVMValueRef variable = find_register(t, name);
    if (variable)
        write_variable(t, variable,
                       reinterpret(t, value, type.class, LLVMGetAllocatedType(variable)));
    else
        refuse(t, "'%s' is not a declared register", name);
}

static void write_list(Translator *t, const Operands *items, PtxType type, LLVMValueRef value)
{
    PtxType part = {BITS, MAX(type.bits / items->count, 1)};
    value = reinterpret(t, value, BITS, llvm_type(t, (PtxType){BITS, type.bits}));
    for (size_t i = 0; i < items->count; i++)
        write_operand(t, &items->items[i], part,
                      resize(t, binary_with(t, LLVMLShr, value, i * part.bits), BITS, part.bits));
}

void write_operand(Translator *t, const Operand *operand, PtxType type, LLVMValueRef value)
{
    if (operand->kind == OPERAND_NAME)
        write_register(t, operand->name, type, value);
    else if (operand->kind == OPERAND_LIST)
        write_list(t, &operand->items, type, value);
    else
        refuse(t, "the result of '%s' must be a register", t->statement->spelling);
}
