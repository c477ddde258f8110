/* types.c: the rules for making arrays, records, enums and textures. */
#include "frontend/native/sema/sema.h"

void require_complete(Sema *sema, const Type *type, const Token *at)
{
    if (!type_is_complete(type))
        sema_fail(sema, at, "the size of '%s' is not known here", spelled(sema, type));
}

static Type *build_variable_array(Sema *sema, Type *element, Expr *length, const Token *at)
{
    Context *context = sema->context;
    if (!context->block || context->side == DEVICE || context->scope->tag || context->unevaluated)
        sema_fail(sema, length->at, "this array's length must be known at compile time");
    context->newest_sized = at;
    Expr *bytes = build_binary(sema, '*', coerce(sema, length, basic(sema, TYPE_ULONG)),
                               build_sizeof(sema, element, at), at);
    return type_variable_array(sema->types, element, hold_in_variable(sema, bytes));
}

Type *build_array_type(Sema *sema, Type *element, Expr *length, const Token *at)
{
    if (element->kind == TYPE_REFERENCE || element->kind == TYPE_AUTO)
        sema_fail(sema, at, "there are no arrays of '%s'", spelled(sema, element));
    if (!element->depends)
        require_complete(sema, element, at);
    if (!length)
        return type_array(sema->types, element, UNKNOWN_LENGTH);
    length = rvalue(sema, length);
    if (!type_is_integer(length->type))
        sema_fail(sema, length->at, "an array's length must be an integer, not '%s'",
                  spelled(sema, length->type));
    Constant value;
    if (element->run_time_size || !constant_evaluate(sema->unit, length, &value))
        return build_variable_array(sema, element, length, at);
    if ((__int128)value.integer < 0)
        sema_fail(sema, length->at, "this array's length is negative");
    if (value.integer > LIMIT_OBJECT_BYTES / MAX(type_size(element), 1))
        unit_past_limit(sema->unit, at->where, "bytes in one object", LIMIT_OBJECT_BYTES);
    return type_array(sema->types, element, value.integer);
}

Type *build_texture_type(Sema *sema, Types given, const Token *at)
{
    enum { COUNT = 3 };
    Type *int_type = basic(sema, TYPE_INT);
    Type *arguments[COUNT] = {NULL, type_value(sema->types, int_type, 1),
                              type_value(sema->types, int_type, 0)};
    for (size_t i = 0; i < MAX(given.count, 1); i++) {
        Type *argument = given.count && given.count <= COUNT ? given.items[i] : NULL;
        if (!argument || (!argument->depends && (argument->kind == TYPE_VALUE) != (i > 0)))
            sema_fail(sema, at, "expected texture<type, dimensions, read mode>");
        arguments[i] = argument->kind == TYPE_VALUE
                           ? type_value(sema->types, int_type, argument->number)
                           : argument;
    }
    Type *type = string_map_get(&sema->textures, (const char *)arguments, sizeof arguments);
    if (type)
        return type;

    type = type_new_tag(sema->types, TYPE_RECORD, at->name, at);
    Tag *tag = type->tag;
    tag->arguments = (Types){arena_copy(sema->arena, arguments, sizeof arguments), COUNT};
    type->depends = arguments[0]->depends | arguments[1]->depends | arguments[2]->depends;
    type->depth = arguments[0]->depth + 1;
    add_member(sema, tag, (Member){.at = at, .type = library_type(sema, "textureReference", at)});
    lay_out_record(tag, false, 0, 0);
    string_map_put(sema->arena, &sema->textures, (const char *)tag->arguments.items,
                   sizeof arguments, type);
    return type;
}

void add_member(Sema *sema, Tag *record, Member member)
{
    Type *type = member.type;
    if (type->kind == TYPE_FUNCTION)
        sema_refuse(sema, member.at, "member functions");
    require_complete(sema, type->kind == TYPE_ARRAY ? type->base : type, member.at);
    if (type->run_time_size || type->depends)
        sema_fail(sema, member.at, "a member's size must be known at compile time");
    if (member.name && find_member(record, member.name))
        fail_redeclared(sema, "already a member", member.name, member.at,
                        find_member(record, member.name)->at);
    if (record->members.count == LIMIT_MEMBERS)
        unit_past_limit(sema->unit, member.at->where, "members in one struct", LIMIT_MEMBERS);
    Type *element = type_element(type);
    record->nesting =
        MAX(record->nesting, type->depth + (element->tag ? element->tag->nesting : 0) + 1);
    if (record->nesting > LIMIT_NESTING)
        unit_past_limit(sema->unit, member.at->where, "levels of nesting", LIMIT_NESTING);
    VEC_PUSH(sema->arena, record->members, member);
}

/* Until its enum is finished, an enumerator has the type of its value. */
void add_enumerator(Sema *sema, Type *type, const Token *name, Wide value, Type *value_type)
{
    Scope *scope = sema->context->scope;
    Symbol *old = scope_find(scope, name->name, false);
    if (old)
        fail_redeclared(sema, "already declared", name->name, name, old->at);
    Symbol *symbol = scope_add(sema, scope, SYMBOL_CONSTANT, name->name, name);
    symbol->value = (int64_t)value;
    symbol->type = type_wrap(value_type, value) == value ? value_type : basic(sema, TYPE_LONG);
    VEC_PUSH(sema->arena, type->tag->enumerators, (Enumerator){name->name, symbol->value});
}

static void choose_underlying(Sema *sema, Tag *tag)
{
    int64_t low = 0, high = 0;
    VEC_EACH (enumerator, tag->enumerators) {
        low = MIN(low, enumerator->value);
        high = MAX(high, enumerator->value);
    }
    bool fits_int = low >= INT32_MIN && high <= INT32_MAX;
    TypeKind kind = low < 0              ? (fits_int ? TYPE_INT : TYPE_LONG)
                    : high <= UINT32_MAX ? TYPE_UINT
                                         : TYPE_ULONG;
    tag->underlying = basic(sema, kind);
    tag->promoted = basic(sema, fits_int && !sema->unit->is_c ? TYPE_INT
                                : kind == TYPE_ULONG          ? TYPE_LONG
                                                              : kind);
}

void finish_enum(Sema *sema, Type *type)
{
    Tag *tag = type->tag;
    if (!tag->is_fixed)
        choose_underlying(sema, tag);
    tag->is_complete = true;
    Symbol *symbol = sema->context->scope->symbols;
    for (size_t left = tag->enumerators.count; left > 0; symbol = symbol->sibling) {
        if (symbol->kind != SYMBOL_CONSTANT ||
            symbol->name != tag->enumerators.items[left - 1].name)
            continue;
        symbol->type =
            sema->unit->is_c && symbol->value == (int)symbol->value ? basic(sema, TYPE_INT) : type;
        left--;
    }
}
