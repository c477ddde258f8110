/* operator.c: the built-in operators. Each first gives a user's overload its chance. */
#include "frontend/native/sema/sema.h"

static Expr *new_operation(Sema *sema, ExprKind kind, TokenKind op, Type *type, Expr *left,
                           Expr *right, const Token *at)
{
    Expr *expr = new_expr(sema, kind, type, at, left, right);
    expr->op = op;
    return expr;
}

/* A test gives a bool in C++ and an int in C. */
static Expr *truth(Sema *sema, ExprKind kind, TokenKind op, Expr *left, Expr *right,
                   const Token *at)
{
    Expr *test = new_operation(sema, kind, op, basic(sema, TYPE_BOOL), left, right, at);
    return sema->unit->is_c ? coerce(sema, test, basic(sema, TYPE_INT)) : test;
}

static _Noreturn void fail_on_operands(Sema *sema, TokenKind op, const Expr *left,
                                       const Expr *right, const Token *at)
{
    if (!right)
        sema_fail(sema, at, "operator '%s' does not apply to '%s'", kind_spelling(op),
                  spelled(sema, left->type));
    sema_fail(sema, at, "operator '%s' does not apply to '%s' and '%s'", kind_spelling(op),
              spelled(sema, left->type), spelled(sema, right->type));
}

/* The usual arithmetic conversions. */
static Type *common_type(Sema *sema, const Expr *left, const Expr *right)
{
    Type *a = promoted_type(sema, left), *b = promoted_type(sema, right);
    Type *high = a->kind > b->kind ? a : b, *low = high == a ? b : a;
    bool needs_unsigned = type_is_integer(high) && type_is_signed(high) && !type_is_signed(low) &&
                          type_size(high) == type_size(low);
    return needs_unsigned ? basic(sema, high->kind + 1) : high;
}

static Type *common_pointer(Sema *sema, Expr *left, Expr *right)
{
    if (type_is_address(left->type) && is_null_constant(right))
        return left->type;
    if (type_is_address(right->type) && is_null_constant(left))
        return right->type;
    if (left->type->kind != TYPE_POINTER || right->type->kind != TYPE_POINTER)
        return NULL;
    Type *a = left->type->base, *b = right->type->base;
    if (sema->unit->is_c && (a->kind == TYPE_VOID) != (b->kind == TYPE_VOID))
        return a->kind == TYPE_VOID ? right->type : left->type; /* C's NULL must not decide */
    Type *base = b->kind == TYPE_VOID ? b : a;
    Type *common =
        type_pointer(sema->types, type_qualified(sema->types, base, a->qualifiers | b->qualifiers));
    bool fits = match_conversion(sema, left, common).rank != RANK_NONE &&
                match_conversion(sema, right, common).rank != RANK_NONE;
    return fits ? common : NULL;
}

Expr *build_unary(Sema *sema, const Token *op, Expr *operand)
{
    Expr *call = build_operator_call(sema, op->kind, operand, NULL, op);
    if (call)
        return call;
    if (op->kind == '*')
        return build_dereference(sema, operand, op);
    if (op->kind == '!')
        return truth(sema, EXPR_UNARY, '!', to_condition(sema, operand), NULL, op);
    operand = promote(sema, operand);
    if (op->kind == '+' && operand->type->kind == TYPE_POINTER)
        return operand;
    if (!type_is_arithmetic(operand->type) || (op->kind == '~' && type_is_real(operand->type)))
        fail_on_operands(sema, op->kind, operand, NULL, op);
    if (op->kind == '+')
        return operand;
    return new_operation(sema, EXPR_UNARY, op->kind, operand->type, operand, NULL, op);
}

static bool is_plain_integer(const Expr *expr)
{
    return type_is_integer(expr->type) && !type_is_scoped_enum(expr->type);
}

static void require_sized_target(Sema *sema, const Expr *pointer, const Token *at)
{
    if (pointer->type->base->kind != TYPE_VOID)
        require_complete(sema, pointer->type->base, at);
}

/* Converts the right operand of `left op right`, and returns the type that the left one takes. */
static Type *operation_type(Sema *sema, TokenKind op, const Expr *left, Expr **right,
                            const Token *at)
{
    bool integers = is_plain_integer(left) && is_plain_integer(*right);
    if (left->type->kind == TYPE_POINTER && is_plain_integer(*right) && (op == '+' || op == '-')) {
        require_sized_target(sema, left, at);
        *right = coerce(sema, *right, basic(sema, TYPE_LONG));
        return left->type->bare;
    }
    bool takes_reals = op == '+' || op == '-' || op == '*' || op == '/' || is_comparison(op);
    if (!integers &&
        !(takes_reals && type_is_arithmetic(left->type) && type_is_arithmetic((*right)->type)))
        fail_on_operands(sema, op, left, *right, at);
    if (is_shift(op)) {
        *right = promote(sema, *right);
        return promoted_type(sema, left);
    }
    Type *type = common_type(sema, left, *right);
    *right = coerce(sema, *right, type);
    return type;
}

static Expr *build_on_addresses(Sema *sema, TokenKind op, Expr *left, Expr *right, const Token *at)
{
    Type *common = common_pointer(sema, left, right);
    if (!common)
        fail_on_operands(sema, op, left, right, at);
    left = coerce(sema, left, common);
    right = coerce(sema, right, common);
    if (is_comparison(op))
        return truth(sema, EXPR_BINARY, op, left, right, at);
    require_sized_target(sema, left, at);
    return new_operation(sema, EXPR_BINARY, op, basic(sema, TYPE_LONG), left, right, at);
}

Expr *build_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, const Token *at)
{
    Expr *call = build_operator_call(sema, op, left, right, at);
    if (call)
        return call;
    if (op == TOKEN_AND || op == TOKEN_OR)
        return truth(sema, EXPR_LOGICAL, op, to_condition(sema, left), to_condition(sema, right),
                     at);
    left = rvalue(sema, left);
    right = rvalue(sema, right);
    if (op == '+' && right->type->kind == TYPE_POINTER && is_plain_integer(left))
        return build_binary(sema, op, right, left, at);
    if (is_comparison(op)
            ? type_is_address(left->type) || type_is_address(right->type)
            : op == '-' && left->type->kind == TYPE_POINTER && right->type->kind == TYPE_POINTER)
        return build_on_addresses(sema, op, left, right, at);
    if (is_comparison(op) && type_is_scoped_enum(left->type) && left->type == right->type)
        return truth(sema, EXPR_BINARY, op, left, right, at);

    Type *type = operation_type(sema, op, left, &right, at);
    left = coerce(sema, left, type);
    return is_comparison(op) ? truth(sema, EXPR_BINARY, op, left, right, at)
                             : new_operation(sema, EXPR_BINARY, op, type, left, right, at);
}

static void require_modifiable(Sema *sema, const Expr *target, const Token *at)
{
    if (!target->is_lvalue || target->type->kind == TYPE_FUNCTION)
        sema_fail(sema, at, "'%s' needs a variable or another object to change",
                  token_spelling(at));
    if (target->type->kind == TYPE_ARRAY)
        sema_fail(sema, at, "an array cannot be assigned to");
    if (target->type->qualifiers & CONST)
        sema_fail(sema, at, "cannot change an object of type '%s'", spelled(sema, target->type));
    require_complete(sema, target->type, at);
}

/* In C++ the result is the object itself; in C, its new value. */
static Expr *finish_store(Sema *sema, Expr *store)
{
    store->is_lvalue = !sema->unit->is_c && !store->yields_old;
    store->type = store->is_lvalue ? store->left->type : store->left->type->bare;
    return store;
}

static Expr *build_update(Sema *sema, TokenKind op, Expr *left, Expr *right, const Token *at)
{
    require_modifiable(sema, left, at);
    right = rvalue(sema, right);
    if (left->type->kind == TYPE_ENUM && !sema->unit->is_c)
        fail_on_operands(sema, at->kind, left, right, at);
    Type *computed = operation_type(sema, op, left, &right, at);
    Expr *update = new_operation(sema, EXPR_UPDATE, op, NULL, left, right, at);
    update->computed = computed;
    return update;
}

Expr *build_increment(Sema *sema, const Token *op, Expr *operand, bool postfix)
{
    Type *int_type = basic(sema, TYPE_INT);
    Expr *marker = postfix ? build_integer(sema, int_type, 0, op) : NULL;
    Expr *call = build_operator_call(sema, op->kind, operand, marker, op);
    if (call)
        return call;
    Expr *update = build_update(sema, op->kind == TOKEN_INCREMENT ? '+' : '-', operand,
                                build_integer(sema, int_type, 1, op), op);
    update->yields_old = postfix;
    return finish_store(sema, update);
}

Expr *build_assignment(Sema *sema, const Token *op, Expr *left, Expr *right)
{
    if (op->kind == '=') {
        require_modifiable(sema, left, op);
        right = convert(sema, right, left->type);
        return finish_store(sema, new_expr(sema, EXPR_ASSIGN, NULL, op, left, right));
    }
    Expr *call = build_operator_call(sema, op->kind, left, right, op);
    if (call)
        return call;
    return finish_store(sema, build_update(sema, operator_of(op->kind)->applies, left, right, op));
}

static Type *common_arm_type(Sema *sema, Expr *yes, Expr *no, const Token *at)
{
    bool arithmetic = type_is_arithmetic(yes->type) && type_is_arithmetic(no->type);
    if (yes->type->bare == no->type->bare && !(arithmetic && sema->unit->is_c))
        return yes->type->bare;
    Type *type = arithmetic ? common_type(sema, yes, no) : common_pointer(sema, yes, no);
    if (!type)
        sema_fail(sema, at, "the two results of '?:' have different types, '%s' and '%s'",
                  spelled(sema, yes->type), spelled(sema, no->type));
    return type;
}

static bool is_plain_lvalue(const Expr *expr)
{
    bool is_folded =
        expr->kind == EXPR_VARIABLE && expr->variable->is_constant && type_is_scalar(expr->type);
    return expr->is_lvalue && !bit_field_of(expr) && !is_folded && expr->kind != EXPR_STRING;
}

Expr *build_conditional(Sema *sema, Expr *test, Expr *yes, Expr *no, const Token *at)
{
    test = to_condition(sema, test);
    bool is_lvalue = !sema->unit->is_c && is_plain_lvalue(yes) && is_plain_lvalue(no) &&
                     yes->type->bare == no->type->bare;
    Type *type = type_qualified(sema->types, yes->type, no->type->qualifiers);
    if (!is_lvalue) {
        yes = rvalue(sema, yes);
        no = rvalue(sema, no);
        type = common_arm_type(sema, yes, no, at);
        yes = coerce(sema, yes, type);
        no = coerce(sema, no, type);
    }
    Expr *expr = new_expr(sema, EXPR_CONDITIONAL, type, at, yes, no);
    expr->test = test;
    expr->depth = MAX(expr->depth, test->depth + 1);
    expr->is_lvalue = is_lvalue;
    return expr;
}

Expr *build_comma(Sema *sema, Expr *left, Expr *right, const Token *at)
{
    if (sema->unit->is_c || !right->is_lvalue)
        right = rvalue(sema, right);
    Expr *expr = new_expr(sema, EXPR_COMMA, right->type, at, discard(sema, left), right);
    expr->is_lvalue = right->is_lvalue;
    return expr;
}
