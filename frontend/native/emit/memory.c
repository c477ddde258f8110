/* memory.c: reads, writes, copies and initializes objects. */
#include "frontend/native/emit/emitter.h"

/* With more parts than this, a constant aggregate is copied from a prepared one. */
enum { MOST_SEPARATE_STORES = 16 };

Value new_slot(Emitter *e, LLVMTypeRef type, uint32_t align, const char *name)
{
    Value slot = LLVMBuildAlloca(e->alloca_builder, type, name);
    LLVMSetAlignment(slot, align);
    return slot;
}

Address new_object(Emitter *e, Type *type, const char *name)
{
    return (Address){new_slot(e, memory_type(e, type), type_align(type), name), type,
                     type_align(type), NULL};
}

Address offset_address(Emitter *e, Address base, uint64_t offset, Type *type)
{
    Value index = constant_i64(e, offset), pointer = base.pointer;
    if (offset)
        pointer = (LLVMIsNull(pointer) ? LLVMBuildGEP2 : LLVMBuildInBoundsGEP2)(
            e->builder, e->i8, pointer, &index, 1, "");
    uint64_t aligned_to = offset | base.align;
    return (Address){pointer, type, aligned_to & -aligned_to, NULL};
}

static Value describe_access(Value access, Address address)
{
    LLVMSetAlignment(access, address.align);
    LLVMSetVolatile(access, (address.type->qualifiers & VOLATILE) != 0);
    return access;
}

Value load_as(Emitter *e, Address from, LLVMTypeRef type)
{
    return describe_access(LLVMBuildLoad2(e->builder, type, from.pointer, ""), from);
}

void store_as(Emitter *e, Address to, Value value)
{
    describe_access(LLVMBuildStore(e->builder, value, to.pointer), to);
}

static LLVMTypeRef access_type(Emitter *e, const Member *field)
{
    return LLVMIntTypeInContext(e->context, 8 * field->access_size);
}

static Value shift(Emitter *e, LLVMOpcode opcode, Value value, unsigned count)
{
    return count ? LLVMBuildBinOp(e->builder, opcode, value,
                                  LLVMConstInt(LLVMTypeOf(value), count, false), "")
                 : value;
}

static Value extract_field(Emitter *e, Value unit, const Member *field)
{
    unsigned spare = 8 * field->access_size - field->bit_width;
    bool is_signed = type_is_signed(field->type);
    Value value = shift(e, is_signed ? LLVMAShr : LLVMLShr,
                        shift(e, LLVMShl, unit, spare - field->bit_offset), spare);
    return LLVMBuildIntCast2(e->builder, value, value_type(e, field->type), is_signed, "");
}

Value emit_load(Emitter *e, Address from)
{
    if (from.bit_field)
        return extract_field(e, load_as(e, from, access_type(e, from.bit_field)), from.bit_field);
    Value value = load_as(e, from, memory_type(e, from.type));
    return from.type->kind == TYPE_BOOL ? LLVMBuildTrunc(e->builder, value, e->i1, "") : value;
}

static Value store_field(Emitter *e, Address to, Value value)
{
    const Member *field = to.bit_field;
    LLVMTypeRef type = access_type(e, field);
    Value ones =
        shift(e, LLVMLShr, LLVMConstAllOnes(type), 8 * field->access_size - field->bit_width);
    Value mask = shift(e, LLVMShl, ones, field->bit_offset);
    value =
        shift(e, LLVMShl, LLVMBuildIntCast2(e->builder, value, type, false, ""), field->bit_offset);
    value = LLVMBuildAnd(e->builder, value, mask, "");
    Value others = LLVMBuildAnd(e->builder, load_as(e, to, type), LLVMConstNot(mask), "");
    store_as(e, to, LLVMBuildOr(e->builder, others, value, ""));
    return extract_field(e, value, field);
}

Value emit_store(Emitter *e, Address to, Value value)
{
    if (to.bit_field)
        return store_field(e, to, value);
    store_as(e, to,
             LLVMTypeOf(value) == e->i1 ? LLVMBuildZExt(e->builder, value, e->i8, "") : value);
    return value;
}

void copy_object(Emitter *e, Address to, Address from)
{
    enum { VOLATILE_OPERAND = 3 };
    Value size = constant_i64(e, type_size(to.type));
    Value copy = LLVMBuildMemCpy(e->builder, to.pointer, to.align, from.pointer, from.align, size);
    if ((to.type->qualifiers | from.type->qualifiers) & VOLATILE)
        LLVMSetOperand(copy, VOLATILE_OPERAND, LLVMConstAllOnes(e->i1));
}

/* Whether the stores, in order, leave no byte for clearing. */
static bool covers_object(const Initializer *initializer, const Type *type)
{
    uint64_t end = 0;
    VEC_EACH (item, initializer->stores) {
        if (item->offset != end || item->bit_field)
            return false;
        end += type_size(item->value->type);
    }
    return end == type_size(type);
}

void emit_initializer(Emitter *e, Address object, const Initializer *initializer)
{
    Address prepared = {.type = object.type, .align = object.align};
    if (initializer->stores.count > MOST_SEPARATE_STORES)
        prepared.pointer = constant_object(e, object.type, initializer, object.align);
    if (prepared.pointer) {
        copy_object(e, object, prepared);
        return;
    }
    if (initializer->clears && !covers_object(initializer, object.type))
        LLVMBuildMemSet(e->builder, object.pointer, LLVMConstNull(e->i8),
                        constant_i64(e, type_size(object.type)), object.align);
    VEC_EACH (item, initializer->stores) {
        Type *type = item->value->type;
        Address part = offset_address(e, object, item->offset,
                                      type_is_scalar(object.type) ? object.type : type);
        part.bit_field = item->bit_field;
        if (type_is_aggregate(type))
            copy_object(e, part, emit_address(e, item->value));
        else
            emit_store(e, part, emit_value(e, item->value));
    }
}
