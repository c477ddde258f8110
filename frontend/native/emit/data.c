/* data.c: the initial value of an object, as an LLVM constant. The stores are first played into an
 * image of the object's bytes, which is then read back by type. So unions, bit-fields and
 * designators in any order need no cases of their own. */
#include "frontend/native/emit/emitter.h"

/* An array with this many zeros at its end gets them as a field of their own. */
enum { LONG_TAIL = 1024 };

typedef struct Picture {
    Emitter *emitter;
    unsigned char *bytes; /* an address is marked by a first byte that is not zero */
    uint64_t size;
    StringMap addresses; /* by offset */
    size_t unplaced;     /* addresses not yet read back */
} Picture;

static uint64_t initialized_size(const Initializer *initializer)
{
    uint64_t size = 0;
    VEC_EACH (item, initializer->stores)
        size = MAX(size, item->offset + (item->bit_field ? item->bit_field->access_size
                                                         : type_size(item->value->type)));
    return size;
}

LLVMTypeRef data_type(Emitter *e, const Type *type, const Initializer *initializer)
{
    LLVMTypeRef whole = memory_type(e, type);
    if (!initializer || type->kind != TYPE_ARRAY || !type_size(type))
        return whole;
    uint64_t used = divide_up(initialized_size(initializer), type_size(type->base));
    if (!used || type->number - used < LONG_TAIL)
        return whole;
    LLVMTypeRef element = LLVMGetElementType(whole);
    LLVMTypeRef parts[] = {LLVMArrayType2(element, used),
                           LLVMArrayType2(element, type->number - used)};
    return LLVMStructTypeInContext(e->context, parts, 2, false);
}

static void paint_address(Picture *picture, const ConstantStore *item)
{
    Emitter *e = picture->emitter;
    Value offset = constant_i64(e, (uint64_t)item->value.integer);
    Value address = LLVMConstGEP2(e->i8, emit_address(e, item->value.base).pointer, &offset, 1);
    picture->unplaced +=
        !string_map_get(&picture->addresses, (const char *)&item->offset, sizeof item->offset);
    string_map_put(e->arena, &picture->addresses, (const char *)&item->offset, sizeof item->offset,
                   address);
    picture->bytes[item->offset] = 1;
}

static void paint_bit_field(unsigned char *at, const Member *field, Wide value)
{
    Wide unit = 0, mask = (((Wide)1 << field->bit_width) - 1) << field->bit_offset;
    memcpy(&unit, at, field->access_size);
    unit = (unit & ~mask) | (value << field->bit_offset & mask);
    memcpy(at, &unit, field->access_size);
}

static void paint(Picture *picture, const ConstantStore *item)
{
    enum { X87_BYTES = 10 };
    unsigned char *at = picture->bytes + item->offset;
    const Constant *value = &item->value;
    TypeKind kind = item->type->kind;
    if (kind == TYPE_ARRAY)
        memcpy(at, value->base->string.data, type_size(item->type));
    else if (value->base)
        paint_address(picture, item);
    else if (item->bit_field)
        paint_bit_field(at, item->bit_field, value->integer);
    else if (kind == TYPE_FLOAT)
        memcpy(at, &(float){(float)value->real}, sizeof(float));
    else if (kind == TYPE_DOUBLE)
        memcpy(at, &(double){(double)value->real}, sizeof(double));
    else if (kind == TYPE_LDOUBLE)
        memcpy(at, &value->real, X87_BYTES);
    else
        memcpy(at, &value->integer, type_size(item->type));
}

static bool is_blank(const Picture *picture, uint64_t offset, uint64_t size)
{
    for (uint64_t i = offset; i < MIN(offset + size, picture->size); i++)
        if (picture->bytes[i])
            return false;
    return true;
}

static Value read_scalar(Picture *picture, LLVMTypeRef type, uint64_t offset)
{
    Emitter *e = picture->emitter;
    unsigned bits = LLVMSizeOfTypeInBits(e->layout, type);
    Value address = string_map_get(&picture->addresses, (const char *)&offset, sizeof offset);
    if (address && (type == e->ptr || type == e->i64)) {
        picture->unplaced--;
        return type == e->ptr ? address : LLVMConstPtrToInt(address, type);
    }
    uint64_t words[2] = {0};
    memcpy(words, picture->bytes + offset, MIN(bits / 8, picture->size - offset));
    Value integer =
        LLVMConstIntOfArbitraryPrecision(LLVMIntTypeInContext(e->context, bits), 2, words);
    return type == e->ptr ? LLVMConstIntToPtr(integer, type) : LLVMConstBitCast(integer, type);
}

static Value read_back(Picture *picture, LLVMTypeRef type, uint64_t offset)
{
    Emitter *e = picture->emitter;
    bool is_array = LLVMGetTypeKind(type) == LLVMArrayTypeKind;
    if (is_blank(picture, offset, LLVMABISizeOfType(e->layout, type)))
        return LLVMConstNull(type);
    if (!is_array && LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return read_scalar(picture, type, offset);

    uint64_t count = is_array ? LLVMGetArrayLength2(type) : LLVMCountStructElementTypes(type);
    if (count > LIMIT_TOKENS)
        unit_unsupported(e->unit, e->at->where, "initializing part of so long an inner array");
    Value *parts = ARENA_ARRAY(e->arena, Value, count);
    for (uint64_t i = 0; i < count; i++) {
        LLVMTypeRef part = is_array ? LLVMGetElementType(type) : LLVMStructGetTypeAtIndex(type, i);
        uint64_t start = is_array ? i * LLVMABISizeOfType(e->layout, part)
                                  : LLVMOffsetOfElement(e->layout, type, i);
        parts[i] = read_back(picture, part, offset + start);
    }
    return is_array ? LLVMConstArray2(LLVMGetElementType(type), parts, count)
                    : LLVMConstNamedStruct(type, parts, count);
}

Value data_constant(Emitter *e, LLVMTypeRef type, const Initializer *initializer)
{
    if (!initializer)
        return LLVMConstNull(type);
    ConstantStores stores = {0};
    constant_initializer(e->unit, initializer, &stores);
    Picture picture = {.emitter = e, .size = initialized_size(initializer)};
    if (picture.size > LIMIT_INITIALIZER_BYTES)
        unit_past_limit(e->unit, e->at->where, "bytes to initialize", LIMIT_INITIALIZER_BYTES);
    picture.bytes = arena_alloc(e->arena, picture.size);
    VEC_EACH (item, stores)
        paint(&picture, item);
    Value data = read_back(&picture, type, 0);
    if (picture.unplaced)
        unit_unsupported(e->unit, e->at->where, "a constant address in a packed union");
    return data;
}
