/* access.c: the expressions that designate objects: names, members, subscripts, * and &. */
#include "frontend/native/sema/sema.h"

static Expr *as_lvalue(Expr *expr)
{
    expr->is_lvalue = true;
    return expr;
}

static Expr *follow_reference(Sema *sema, Expr *object)
{
    if (object->type->kind != TYPE_REFERENCE)
        return object;
    Type *target = object->type->base;
    Expr *address =
        new_expr(sema, EXPR_LOAD, type_pointer(sema->types, target), object->at, object, NULL);
    return as_lvalue(new_expr(sema, EXPR_DEREFERENCE, target, object->at, address, NULL));
}

static void check_side(Sema *sema, const Variable *variable, const Token *at)
{
    const Context *context = sema->context;
    if (context->unevaluated || !(sema->sides & 1 << context->side))
        return;
    if (context->side == DEVICE && variable->space == SPACE_HOST && !variable->is_constant)
        sema_fail(sema, at, "device code cannot use the host variable '%s'", variable->name->text);
    if (context->side == HOST && variable->space == SPACE_SHARED)
        sema_fail(sema, at, "host code cannot use the __shared__ variable '%s'",
                  variable->name->text);
}

Expr *build_variable(Sema *sema, Variable *variable, const Token *at)
{
    if (variable->type->depends)
        sema_fail(sema, at, "'%s' is used before its type is deduced", variable->name->text);
    check_side(sema, variable, at);
    Expr *expr = new_expr(sema, EXPR_VARIABLE, variable->type, at, NULL, NULL);
    expr->variable = variable;
    return follow_reference(sema, as_lvalue(expr));
}

Expr *build_symbol(Sema *sema, Symbol *symbol, const Token *at)
{
    switch (symbol->kind) {
    case SYMBOL_VARIABLE:
        return build_variable(sema, symbol->variable, at);
    case SYMBOL_FUNCTION:
        return build_overloads(sema, symbol->name, at);
    case SYMBOL_CONSTANT:
        return build_integer(sema, symbol->type, symbol->value, at);
    case SYMBOL_UNBOUND:
        sema_refuse(sema, at, "this use of a template parameter in a signature");
    default:
        sema_fail(sema, at, "expected a value, but '%s' is a type", symbol->name->text);
    }
}

const Member *find_member(const Tag *record, const Name *name)
{
    VEC_EACH (member, record->members)
        if (member->name == name ||
            (!member->name && !member->is_bit_field && find_member(member->type->tag, name)))
            return member;
    return NULL;
}

Expr *select_member(Sema *sema, Expr *object, const Member *member, const Token *at)
{
    Type *type = type_qualified(sema->types, member->type, object->type->qualifiers);
    Expr *expr = new_expr(sema, EXPR_MEMBER, type, at, object, NULL);
    expr->member = member;
    expr->is_lvalue = object->is_lvalue;
    return follow_reference(sema, expr);
}

Expr *build_member(Sema *sema, Expr *object, const Token *name, bool arrow)
{
    if (arrow && object->type->kind == TYPE_RECORD)
        sema_fail(sema, name - 1, "'%s' is not a pointer: use '.'", spelled(sema, object->type));
    if (arrow)
        object = build_dereference(sema, object, name - 1);
    if (object->type->kind != TYPE_RECORD)
        sema_fail(sema, name - 1, "'%s' has no members%s", spelled(sema, object->type),
                  !arrow && object->type->kind == TYPE_POINTER ? ": use '->'" : "");
    require_complete(sema, object->type, name);
    for (;;) {
        const Member *member = find_member(object->type->tag, name->name);
        if (!member)
            sema_fail(sema, name, "'%s' has no member '%s'", spelled(sema, object->type->bare),
                      name->name->text);
        object = select_member(sema, object, member, name);
        if (member->name)
            return object;
    }
}

Expr *build_subscript(Sema *sema, Expr *array, Expr *index, const Token *at)
{
    array = rvalue(sema, array);
    index = rvalue(sema, index);
    if (array->type->kind != TYPE_POINTER && index->type->kind != TYPE_POINTER)
        sema_fail(sema, at, "only an array or a pointer takes an index, not '%s'",
                  spelled(sema, array->type));
    if (!type_is_integer(array->type) && !type_is_integer(index->type))
        sema_fail(sema, index->at, "an index must be an integer, not '%s'",
                  spelled(sema, index->type));
    Expr *element = build_dereference(sema, build_binary(sema, '+', array, index, at), at);
    element->at = array->at;
    return element;
}

Expr *build_dereference(Sema *sema, Expr *pointer, const Token *at)
{
    pointer = rvalue(sema, pointer);
    if (pointer->type->kind != TYPE_POINTER)
        sema_fail(sema, at, "expected a pointer, not '%s'", spelled(sema, pointer->type));
    if (pointer->type->base->kind == TYPE_VOID)
        sema_fail(sema, at, "cannot read or write through '%s'", spelled(sema, pointer->type));
    return as_lvalue(new_expr(sema, EXPR_DEREFERENCE, pointer->type->base, at, pointer, NULL));
}

const Member *bit_field_of(const Expr *expr)
{
    while (expr->kind == EXPR_LOAD || expr->kind == EXPR_ASSIGN || expr->kind == EXPR_COMMA ||
           (expr->kind == EXPR_UPDATE && !expr->yields_old))
        expr = expr->kind == EXPR_COMMA ? expr->right : expr->left;
    return expr->kind == EXPR_MEMBER && expr->member->is_bit_field ? expr->member : NULL;
}

Expr *build_address(Sema *sema, Expr *object, const Token *at)
{
    if (object->kind == EXPR_OVERLOADS)
        return object;
    if (!object->is_lvalue)
        sema_fail(sema, at, "cannot take the address of a temporary value");
    if (bit_field_of(object))
        sema_fail(sema, at, "cannot take the address of a bit-field");
    return new_expr(sema, EXPR_ADDRESS, type_pointer(sema->types, object->type), at, object, NULL);
}

Expr *build_sizeof(Sema *sema, Type *type, const Token *at)
{
    type = type_unreferenced(type);
    if (type->run_time_size)
        return rvalue(sema, build_variable(sema, type->run_time_size, at));
    if (type->kind != TYPE_VOID)
        require_complete(sema, type, at);
    return build_integer(sema, basic(sema, TYPE_ULONG), type_size(type), at);
}
