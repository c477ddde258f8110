/* node.c: makes nodes, and gives literals their types. */
#include "frontend/native/sema/sema.h"

static void note_operand(Sema *sema, Expr *expr, const Expr *operand)
{
    if (operand)
        expr->depth = MAX(expr->depth, operand->depth + 1);
    sema->deepest = MAX(sema->deepest, expr->depth);
    if (expr->depth > LIMIT_CHAIN)
        unit_past_limit(sema->unit, expr->at->where, "operators in one chain", LIMIT_CHAIN);
}

Expr *new_expr(Sema *sema, ExprKind kind, Type *type, const Token *at, Expr *left, Expr *right)
{
    Expr *expr = ARENA_NEW(sema->arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->at = at;
    expr->left = left;
    expr->right = right;
    expr->contracts = !sema->context->no_contraction;
    note_operand(sema, expr, left);
    note_operand(sema, expr, right);
    return expr;
}

void expr_add_argument(Sema *sema, Expr *expr, Expr *argument)
{
    note_operand(sema, expr, argument);
    VEC_PUSH(sema->arena, expr->arguments, argument);
}

Stmt *new_statement(Sema *sema, StmtKind kind, const Token *at)
{
    Stmt *stmt = ARENA_NEW(sema->arena, Stmt);
    stmt->kind = kind;
    stmt->at = stmt->end = at;
    return stmt;
}

Stmt *add_statement(Sema *sema, StmtKind kind, const Token *at)
{
    VEC_PUSH(sema->arena, *sema->context->block, new_statement(sema, kind, at));
    return VEC_LAST(*sema->context->block);
}

Expr *build_integer(Sema *sema, Type *type, Wide value, const Token *at)
{
    Expr *expr = new_expr(sema, EXPR_INTEGER, type, at, NULL, NULL);
    expr->integer = type_wrap(type, value);
    return expr;
}

Expr *build_real(Sema *sema, Type *type, long double value, const Token *at)
{
    Expr *expr = new_expr(sema, EXPR_REAL, type, at, NULL, NULL);
    expr->real = value;
    return expr;
}

/* An integer literal has the first type that its suffix allows and its value fits. */
Expr *build_number(Sema *sema, const Token *token)
{
    Number number = literal_number(sema->unit, token);
    if (number.is_real) {
        TypeKind kind = number.is_float ? TYPE_FLOAT : number.longs ? TYPE_LDOUBLE : TYPE_DOUBLE;
        return build_real(sema, basic(sema, kind), number.real, token);
    }
    TypeKind kind = TYPE_INT + 2 * number.longs;
    for (; kind < TYPE_ULLONG; kind++) {
        Type *type = basic(sema, kind);
        bool allowed =
            type_is_signed(type) ? !number.is_unsigned : number.is_unsigned || !number.is_decimal;
        if (allowed && type_wrap(type, number.integer) == number.integer)
            break;
    }
    return build_integer(sema, basic(sema, kind), number.integer, token);
}

Expr *build_character(Sema *sema, const Token *token)
{
    bool is_multiple;
    int value = literal_character(sema->unit, token, &is_multiple);
    return build_integer(sema, basic(sema, is_multiple || sema->unit->is_c ? TYPE_INT : TYPE_CHAR),
                         value, token);
}

Expr *build_string(Sema *sema, Bytes text, const Token *at)
{
    Type *element =
        type_qualified(sema->types, basic(sema, TYPE_CHAR), sema->unit->is_c ? 0 : CONST);
    Type *type = type_array(sema->types, element, text.size + 1);
    Expr *expr = new_expr(sema, EXPR_STRING, type, at, NULL, NULL);
    expr->string = text;
    expr->is_lvalue = true;
    return expr;
}

Expr *build_nothing(Sema *sema, const Token *at)
{
    return coerce(sema, build_integer(sema, basic(sema, TYPE_INT), 0, at), basic(sema, TYPE_VOID));
}

Variable *hold_in_variable(Sema *sema, Expr *value)
{
    Variable *variable = ARENA_NEW(sema->arena, Variable);
    *variable = (Variable){.at = value->at, .type = value->type, .align = type_align(value->type)};
    variable->initializer = build_initializer(sema, &variable->type, value, value->at);
    add_statement(sema, STMT_DECLARE, value->at)->variable = variable;
    return variable;
}

Wide integer_constant(Sema *sema, Expr *expr, const char *purpose)
{
    Constant value;
    expr = rvalue(sema, expr);
    if (!type_is_integer(expr->type) || !constant_evaluate(sema->unit, expr, &value))
        sema_fail(sema, expr->at, "%s must be an integer known at compile time", purpose);
    return value.integer;
}
