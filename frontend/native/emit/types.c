/* types.c: our types and constants as LLVM's. Members are reached by byte offset, so a struct's
 * LLVM type only has to have the right size, and to be a good guide for splitting it up. */
#include "frontend/native/emit/emitter.h"

typedef struct Fields {
    VEC(LLVMTypeRef) types;
    uint64_t end;
} Fields;

static void add_field(Emitter *e, Fields *fields, LLVMTypeRef type)
{
    VEC_PUSH(e->arena, fields->types, type);
    fields->end += LLVMABISizeOfType(e->layout, type);
}

static void pad_to(Emitter *e, Fields *fields, uint64_t offset)
{
    if (fields->end < offset)
        add_field(e, fields, LLVMArrayType2(e->i8, offset - fields->end));
}

/* Bit-fields become plain bytes. Unless `is_packed`, LLVM adds the ordinary padding itself. */
static Fields struct_fields(Emitter *e, const Tag *record, bool is_packed)
{
    Fields fields = {0};
    uint32_t align = 1;
    VEC_EACH (member, record->members) {
        if (member->is_bit_field)
            continue;
        LLVMTypeRef type = memory_type(e, member->type);
        uint32_t natural = is_packed ? 1 : LLVMABIAlignmentOfType(e->layout, type);
        if (round_up(fields.end, natural) != member->offset)
            pad_to(e, &fields, member->offset);
        fields.end = member->offset;
        align = MAX(align, natural);
        add_field(e, &fields, type);
    }
    if (round_up(fields.end, align) != record->size)
        pad_to(e, &fields, record->size);
    return fields;
}

static bool is_irregular(const Tag *record)
{
    VEC_EACH (member, record->members)
        if (member->is_bit_field || member->align < type_align(member->type))
            return true;
    return false;
}

static LLVMTypeRef record_type(Emitter *e, const Tag *record)
{
    LLVMTypeRef type = map_get(&e->records, record);
    if (type)
        return type;
    Fields fields = {0};
    bool is_packed = !record->is_union && is_irregular(record);
    uint32_t unit = MIN(record->align, 8);
    if (record->is_union)
        add_field(e, &fields,
                  LLVMArrayType2(LLVMIntTypeInContext(e->context, 8 * unit), record->size / unit));
    else
        fields = struct_fields(e, record, is_packed);
    type = LLVMStructCreateNamed(
        e->context, arena_printf(e->arena, "%s.%s", record->is_union ? "union" : "struct",
                                 record->name ? record->name->text : "anon"));
    LLVMStructSetBody(type, fields.types.items, fields.types.count, is_packed);
    if (record->is_complete)
        map_put(e->arena, &e->records, record, type);
    return type;
}

LLVMTypeRef memory_type(Emitter *e, const Type *type)
{
    switch (type->kind) {
    case TYPE_FLOAT:
        return LLVMFloatTypeInContext(e->context);
    case TYPE_DOUBLE:
        return LLVMDoubleTypeInContext(e->context);
    case TYPE_LDOUBLE:
        if (e->side == DEVICE)
            unit_unsupported(e->unit, e->at->where, "long double in device code");
        return LLVMX86FP80TypeInContext(e->context);
    case TYPE_ARRAY:
        return LLVMArrayType2(memory_type(e, type->base),
                              type->number == UNKNOWN_LENGTH ? 0 : type->number);
    case TYPE_RECORD:
        return record_type(e, type->tag);
    default:
        return type_is_address(type) ? e->ptr
                                     : LLVMIntTypeInContext(e->context, 8 * type_size(type));
    }
}

LLVMTypeRef value_type(Emitter *e, const Type *type)
{
    return type->kind == TYPE_BOOL   ? e->i1
           : type->kind == TYPE_VOID ? e->void_type
                                     : memory_type(e, type);
}

Value scalar_constant(Emitter *e, const Type *type, const Constant *value)
{
    LLVMTypeRef lowered = value_type(e, type);
    uint64_t words[2] = {(uint64_t)value->integer, (uint64_t)(value->integer >> 64)};
    if (type_is_address(type))
        return LLVMConstIntToPtr(constant_i64(e, words[0]), lowered);
    if (!type_is_real(type))
        return LLVMConstIntOfArbitraryPrecision(lowered, 2, words);
    if (type->kind != TYPE_LDOUBLE)
        return LLVMConstReal(lowered, (double)value->real);
    memcpy(words, &value->real, 10);
    return LLVMConstBitCast(
        LLVMConstIntOfArbitraryPrecision(LLVMIntTypeInContext(e->context, 80), 2, words), lowered);
}
