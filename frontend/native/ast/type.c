/* type.c: makes types, measures them and spells them. */
#include "frontend/native/ast/type.h"

static const struct {
    const char *name, *code;
    uint8_t size;
    bool is_signed;
} basics[BASIC_TYPE_COUNT] = {
    [TYPE_VOID] = {"void", "v", 1, false},
    [TYPE_BOOL] = {"bool", "b", 1, false},
    [TYPE_CHAR] = {"char", "c", 1, true},
    [TYPE_SCHAR] = {"signed char", "a", 1, true},
    [TYPE_UCHAR] = {"unsigned char", "h", 1, false},
    [TYPE_SHORT] = {"short", "s", 2, true},
    [TYPE_USHORT] = {"unsigned short", "t", 2, false},
    [TYPE_INT] = {"int", "i", 4, true},
    [TYPE_UINT] = {"unsigned int", "j", 4, false},
    [TYPE_LONG] = {"long", "l", 8, true},
    [TYPE_ULONG] = {"unsigned long", "m", 8, false},
    [TYPE_LLONG] = {"long long", "x", 8, true},
    [TYPE_ULLONG] = {"unsigned long long", "y", 8, false},
    [TYPE_INT128] = {"__int128", "n", 16, true},
    [TYPE_UINT128] = {"unsigned __int128", "o", 16, false},
    [TYPE_FLOAT] = {"float", "f", 4, true},
    [TYPE_DOUBLE] = {"double", "d", 8, true},
    [TYPE_LDOUBLE] = {"long double", "e", 16, true},
    [TYPE_NULLPTR] = {"std::nullptr_t", "Dn", 8, false},
    [TYPE_AUTO] = {"auto", "Da", 1, false},
    [TYPE_UNTYPED] = {"<braced list or overloaded function>", "v", 1, false},
};

void types_open(TypeTable *table, Arena *arena)
{
    *table = (TypeTable){.arena = arena};
    for (TypeKind kind = 0; kind < BASIC_TYPE_COUNT; kind++)
        table->basic[kind] = (Type){.kind = kind, .bare = &table->basic[kind]};
    table->basic[TYPE_AUTO].depends = 1u << OPAQUE_PARAMETER;
}

static void inherit(Type *type, const Type *part)
{
    if (part) {
        type->depends |= part->depends;
        type->depth = MAX(type->depth, part->depth + 1);
    }
}

static Type *new_type(TypeTable *table, Type model)
{
    Type *type = arena_copy(table->arena, &model, sizeof model);
    type->bare = type;
    inherit(type, type->base);
    inherit(type, type->bound);
    for (size_t i = 0; i < type->parameters.count; i++)
        inherit(type, type->parameters.items[i]);
    return type;
}

/* The one type that equals `model`. The table's key holds the parameters too. */
static Type *unique_type(TypeTable *table, Type model)
{
    enum { FIXED = 4, USUAL = 32 };
    size_t count = FIXED + model.parameters.count, size = count * sizeof(uint64_t);
    uint64_t usual[USUAL], *key = count <= USUAL ? usual : arena_alloc(table->arena, size);
    key[0] = model.kind * 2 + model.is_variadic;
    key[1] = (uintptr_t)model.base;
    key[2] = model.number;
    key[3] = model.bound ? (uintptr_t)model.bound : (uintptr_t)model.run_time_size;
    for (size_t i = 0; i < model.parameters.count; i++)
        key[FIXED + i] = (uintptr_t)model.parameters.items[i];

    Type *type = string_map_get(&table->derived, (const char *)key, size);
    if (type)
        return type;
    model.parameters.items =
        arena_copy(table->arena, model.parameters.items, model.parameters.count * sizeof(Type *));
    type = new_type(table, model);
    string_map_put(table->arena, &table->derived, arena_copy(table->arena, key, size), size, type);
    return type;
}

/* The array that is like `shape` but for its elements. */
static Type *array_of(TypeTable *table, Type *element, const Type *shape)
{
    Type *array = unique_type(table, (Type){.kind = TYPE_ARRAY,
                                            .qualifiers = element->qualifiers,
                                            .base = element,
                                            .number = shape->number,
                                            .bound = shape->bound,
                                            .run_time_size = shape->run_time_size});
    if (array->qualifiers && array->bare == array)
        array->bare = array_of(table, element->bare, shape);
    return array;
}

static Type *with_qualifiers(TypeTable *table, Type *type, unsigned qualifiers)
{
    if (type->qualifiers == qualifiers || type->kind == TYPE_REFERENCE ||
        type->kind == TYPE_FUNCTION)
        return type;
    if (type->kind == TYPE_ARRAY)
        return array_of(table, with_qualifiers(table, type->base, qualifiers), type);
    Type *bare = type->bare;
    for (Type *variant = bare; variant; variant = variant->next_variant)
        if (variant->qualifiers == qualifiers)
            return variant;
    Type *variant = arena_copy(table->arena, bare, sizeof *bare);
    variant->qualifiers = qualifiers;
    variant->pointer = NULL;
    return bare->next_variant = variant;
}

Type *type_qualified(TypeTable *table, Type *type, unsigned added)
{
    return with_qualifiers(table, type, type->qualifiers | added);
}

Type *type_without(TypeTable *table, Type *type, unsigned removed)
{
    return with_qualifiers(table, type, type->qualifiers & ~removed);
}

Type *type_pointer(TypeTable *table, Type *base)
{
    if (!base->pointer)
        base->pointer = new_type(table, (Type){.kind = TYPE_POINTER, .base = base});
    return base->pointer;
}

Type *type_reference(TypeTable *table, Type *base)
{
    return unique_type(table, (Type){.kind = TYPE_REFERENCE, .base = type_unreferenced(base)});
}

Type *type_array(TypeTable *table, Type *element, uint64_t length)
{
    return array_of(table, element, &(Type){.number = length});
}

Type *type_dependent_array(TypeTable *table, Type *element, Type *bound)
{
    return array_of(table, element, &(Type){.bound = bound});
}

Type *type_variable_array(TypeTable *table, Type *element, struct Variable *size)
{
    return array_of(table, element, &(Type){.run_time_size = size});
}

Type *type_function(TypeTable *table, Type *result, Types parameters, bool is_variadic)
{
    return unique_type(table, (Type){.kind = TYPE_FUNCTION,
                                     .base = result,
                                     .parameters = parameters,
                                     .is_variadic = is_variadic});
}

Type *type_value(TypeTable *table, Type *type, uint64_t value)
{
    return unique_type(table, (Type){.kind = TYPE_VALUE, .base = type, .number = value});
}

Type *type_parameter(TypeTable *table, unsigned index)
{
    return unique_type(table,
                       (Type){.kind = TYPE_PARAMETER, .number = index, .depends = 1u << index});
}

Type *type_new_tag(TypeTable *table, TypeKind kind, Name *name, const Token *at)
{
    Tag *tag = ARENA_NEW(table->arena, Tag);
    *tag = (Tag){.name = name, .at = at, .align = 1};
    return tag->type = new_type(table, (Type){.kind = kind, .tag = tag});
}

Type *type_decayed(TypeTable *table, Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type_pointer(table, type->base);
    return type->kind == TYPE_FUNCTION ? type_pointer(table, type) : type->bare;
}

bool type_is_signed(const Type *type)
{
    if (type->kind == TYPE_ENUM)
        return type_is_signed(type->tag->underlying);
    return type->kind < BASIC_TYPE_COUNT && basics[type->kind].is_signed;
}

bool type_is_complete(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->number != UNKNOWN_LENGTH && type_is_complete(type->base);
    if (type->kind == TYPE_RECORD)
        return type->tag->is_complete;
    return type_is_scalar(type);
}

uint64_t type_size(const Type *type)
{
    switch (type->kind) {
    case TYPE_POINTER:
    case TYPE_REFERENCE:
        return sizeof(void *);
    case TYPE_ARRAY:
        return type->number == UNKNOWN_LENGTH ? 0 : type->number * type_size(type->base);
    case TYPE_RECORD:
        return type->tag->size;
    case TYPE_ENUM:
        return type_size(type->tag->underlying);
    default:
        return type->kind < BASIC_TYPE_COUNT ? basics[type->kind].size : 1;
    }
}

uint32_t type_align(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type_align(type->base);
    return type->kind == TYPE_RECORD ? type->tag->align : type_size(type);
}

Wide type_wrap(const Type *type, Wide value)
{
    if (type->kind == TYPE_BOOL)
        return value != 0;
    unsigned spare = 128 - 8 * type_size(type);
    return type_is_signed(type) ? (Wide)((__int128)(value << spare) >> spare)
                                : value << spare >> spare;
}

const char *type_code(const Type *type)
{
    return basics[type->kind].code;
}

/* A message has no room for more, and typedefs can double a type's spelling with each line. */
enum { LONGEST_LIST = 200, DEEPEST_SPELLED = 12 };

static const char *list_text(Arena *arena, Types list)
{
    const char *text = "";
    for (size_t i = 0; i < list.count; i++) {
        if (strlen(text) > LONGEST_LIST || list.items[i]->depth > DEEPEST_SPELLED)
            return arena_printf(arena, "%s...", text);
        text = arena_printf(arena, "%s%s%s", text, i ? ", " : "", type_text(arena, list.items[i]));
    }
    return text;
}

static const char *leaf_text(Arena *arena, const Type *type)
{
    if (type->kind == TYPE_VALUE)
        return arena_printf(arena, "%lld", (long long)type->number);
    if (type->kind == TYPE_PARAMETER)
        return arena_printf(arena, "T%u", (unsigned)type->number + 1);
    if (type_is_texture(type))
        return arena_printf(arena, "texture<%s>", list_text(arena, type->tag->arguments));
    if (type->tag)
        return type->tag->name ? type->tag->name->text : "<unnamed>";
    return basics[type->kind].name;
}

/* Wraps `inner`, the declarator so far, in what one level of `type` adds to it. */
static const char *wrap_declarator(Arena *arena, const Type *type, const char *inner)
{
    if (type->kind == TYPE_POINTER || type->kind == TYPE_REFERENCE)
        return arena_printf(arena, "%s%s%s", type->kind == TYPE_POINTER ? "*" : "&",
                            type->qualifiers & CONST ? "const" : "", inner);
    if (*inner == '*' || *inner == '&')
        inner = arena_printf(arena, "(%s)", inner);
    if (type->kind == TYPE_FUNCTION)
        return arena_printf(arena, "%s(%s%s)", inner, list_text(arena, type->parameters),
                            type->is_variadic ? ", ..." : "");
    if (type->number == UNKNOWN_LENGTH || type->bound || type->run_time_size)
        return arena_printf(arena, "%s[]", inner);
    return arena_printf(arena, "%s[%llu]", inner, (unsigned long long)type->number);
}

const char *type_text(Arena *arena, const Type *type)
{
    return type_declaration(arena, type, "");
}

const char *type_declaration(Arena *arena, const Type *type, const char *name)
{
    const char *declarator = name;
    for (; type->kind >= TYPE_POINTER && type->kind <= TYPE_FUNCTION; type = type->base)
        declarator = wrap_declarator(arena, type, declarator);
    return arena_printf(arena, "%s%s%s%s%s", type->qualifiers & CONST ? "const " : "",
                        type->qualifiers & VOLATILE ? "volatile " : "", leaf_text(arena, type),
                        *declarator ? " " : "", declarator);
}
