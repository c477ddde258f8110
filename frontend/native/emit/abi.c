/* abi.c: how arguments and results travel. The host follows the x86-64 System V ABI, where a small
 * struct goes in registers. The device passes a struct `byval` and returns it whole, as clang does.
 */
#include "frontend/native/emit/emitter.h"

enum { INTEGER_REGISTERS = 6, VECTOR_REGISTERS = 8, EIGHTBYTE = 8 };

/* Of one eightbyte. Where members share it, the later class wins. */
typedef enum Class { CLASS_NONE, CLASS_FLOATS, CLASS_DOUBLE, CLASS_INTEGER, CLASS_MEMORY } Class;

typedef struct Registers {
    int integer, vector;
} Registers;

static void mark(Class classes[2], uint64_t offset, Class class)
{
    classes[offset / EIGHTBYTE] = MAX(classes[offset / EIGHTBYTE], class);
}

static void classify(const Type *type, uint64_t offset, Class classes[2])
{
    if (!type_size(type))
        return;
    if (type->kind == TYPE_ARRAY) {
        for (uint64_t i = 0; i < type->number; i++)
            classify(type->base, offset + i * type_size(type->base), classes);
        return;
    }
    if (type->kind == TYPE_RECORD) {
        VEC_EACH (member, type->tag->members) {
            if (!member->is_bit_field)
                classify(member->type, offset + member->offset, classes);
            else if (member->bit_width)
                mark(classes, offset + member->offset, CLASS_INTEGER);
        }
        return;
    }
    Class class = offset % type_align(type) || type->kind == TYPE_LDOUBLE ? CLASS_MEMORY
                  : type->kind == TYPE_FLOAT                              ? CLASS_FLOATS
                  : type->kind == TYPE_DOUBLE                             ? CLASS_DOUBLE
                                                                          : CLASS_INTEGER;
    mark(classes, offset, class);
    mark(classes, offset + type_size(type) - 1, class);
}

static LLVMTypeRef piece_type(Emitter *e, Class class, uint64_t size)
{
    LLVMTypeRef single = LLVMFloatTypeInContext(e->context);
    if (class == CLASS_FLOATS)
        return size < EIGHTBYTE ? single : LLVMVectorType(single, 2);
    return class == CLASS_DOUBLE ? LLVMDoubleTypeInContext(e->context)
                                 : LLVMIntTypeInContext(e->context, 8 * size);
}

static Passing in_memory(Emitter *e, Type *type)
{
    return (Passing){PASS_IN_MEMORY, type, 1, {e->ptr}};
}

/* A struct goes in registers only if all of it does. */
static Passing pass_host_record(Emitter *e, Type *type, Registers *free)
{
    uint64_t size = type_size(type);
    Class classes[2] = {size > 2 * EIGHTBYTE ? CLASS_MEMORY : CLASS_NONE, CLASS_NONE};
    if (classes[0] == CLASS_NONE)
        classify(type, 0, classes);
    if (classes[0] == CLASS_MEMORY || classes[1] == CLASS_MEMORY || (!classes[0] && classes[1]))
        return in_memory(e, type);
    Passing passing = {.kind = PASS_IN_PIECES, .type = type};
    Registers left = *free;
    for (int i = 0; i < 2 && classes[i] != CLASS_NONE; i++) {
        passing.pieces[passing.count++] =
            piece_type(e, classes[i], MIN(size - EIGHTBYTE * i, EIGHTBYTE));
        if (--*(classes[i] == CLASS_INTEGER ? &left.integer : &left.vector) < 0)
            return in_memory(e, type);
    }
    *free = left;
    return passing;
}

static Passing pass(Emitter *e, Type *type, Registers *free)
{
    if (type->kind == TYPE_RECORD)
        return e->side == HOST ? pass_host_record(e, type, free) : in_memory(e, type);
    if (!type_is_real(type))
        free->integer -= (int)divide_up(type_size(type), EIGHTBYTE);
    else if (type->kind != TYPE_LDOUBLE)
        free->vector--;
    return (Passing){PASS_SCALAR, type, type->kind != TYPE_VOID, {value_type(e, type)}};
}

static LLVMTypeRef result_type(Emitter *e, Passing *result)
{
    if (result->kind == PASS_IN_MEMORY || !result->count)
        return e->void_type;
    return result->count == 1 ? result->pieces[0]
                              : LLVMStructTypeInContext(e->context, result->pieces, 2, false);
}

Signature lower_signature(Emitter *e, const Type *function, const Exprs *arguments)
{
    Type *result = function->base->bare;
    Signature signature = {.count = arguments ? arguments->count : function->parameters.count};
    signature.arguments = ARENA_ARRAY(e->arena, Passing, signature.count);
    if (result->kind == TYPE_RECORD && e->side == DEVICE)
        signature.result = (Passing){PASS_IN_PIECES, result, 1, {memory_type(e, result)}};
    else
        signature.result = pass(e, result, &(Registers){2, 2});

    LLVMTypeRef *types = ARENA_ARRAY(e->arena, LLVMTypeRef, 2 * signature.count + 1);
    unsigned count = 0;
    if (signature.result.kind == PASS_IN_MEMORY)
        types[count++] = e->ptr;
    Registers free = {INTEGER_REGISTERS - (int)count, VECTOR_REGISTERS};
    for (size_t i = 0; i < signature.count; i++) {
        bool is_declared = i < function->parameters.count;
        Passing *passing = &signature.arguments[i];
        *passing =
            pass(e, is_declared ? function->parameters.items[i] : arguments->items[i]->type, &free);
        for (unsigned piece = 0; is_declared && piece < passing->count; piece++)
            types[count++] = passing->pieces[piece];
    }
    signature.type =
        LLVMFunctionType(result_type(e, &signature.result), types, count, function->is_variadic);
    return signature;
}

static void describe(Emitter *e, Value target, unsigned index, const Passing *passing,
                     const char *in_memory_as)
{
    void (*add)(Value, LLVMAttributeIndex, LLVMAttributeRef) =
        LLVMIsAFunction(target) ? LLVMAddAttributeAtIndex : LLVMAddCallSiteAttribute;
    const Type *type = passing->type;
    if (passing->kind == PASS_IN_MEMORY) {
        unsigned kind = LLVMGetEnumAttributeKindForName(in_memory_as, strlen(in_memory_as));
        add(target, index, LLVMCreateTypeAttribute(e->context, kind, memory_type(e, type)));
        add(target, index, named_attribute(e, "align", type_align(type)));
    } else if (passing->kind == PASS_SCALAR && type_is_integer(type) && type_size(type) < 4) {
        add(target, index, named_attribute(e, type_is_signed(type) ? "signext" : "zeroext", 0));
    }
}

void add_passing_attributes(Emitter *e, const Signature *signature, Value function_or_call)
{
    unsigned index = signature->result.kind == PASS_IN_MEMORY;
    describe(e, function_or_call, index, &signature->result, "sret");
    index++;
    for (size_t i = 0; i < signature->count; index += signature->arguments[i++].count)
        describe(e, function_or_call, index, &signature->arguments[i], "byval");
}
