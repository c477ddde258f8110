/* expression.c: expressions, from the comma down to the prefix operators. */
#include "frontend/native/parse/parser.h"

Expr *parse_enclosed(Parser *p, const Token *open)
{
    Angles outer = p->angles;
    p->angles = ANGLES_NONE;
    Expr *expr = parse_expression(p);
    p->angles = outer;
    expect_closer(p, open);
    return expr;
}

Expr *parse_unevaluated(Parser *p, Expr *(*parse)(Parser *))
{
    p->sema->context->unevaluated++;
    Expr *expr = parse(p);
    p->sema->context->unevaluated--;
    return expr;
}

static bool starts_type_in_parentheses(Parser *p)
{
    return p->at->kind == '(' && is_type_name(p, p->at + 1);
}

static Type *parse_type_in_parentheses(Parser *p)
{
    const Token *open = advance(p);
    Type *type = parse_type_name(p);
    expect_closer(p, open);
    return type;
}

/* measure: ("sizeof" | "alignof") ("(" type-name ")" | unary) */
static Expr *parse_measure(Parser *p)
{
    Sema *sema = p->sema;
    const Token *keyword = advance(p);
    bool of_type = starts_type_in_parentheses(p) && past_brackets(p, p->at)->kind != '{';
    const Expr *operand = of_type ? NULL : parse_unevaluated(p, parse_unary);
    Type *type = of_type ? type_unreferenced(parse_type_in_parentheses(p)) : operand->type;
    if (keyword->kind == TOKEN_SIZEOF)
        return build_sizeof(sema, type, keyword);
    require_complete(sema, type_element(type), keyword);
    uint32_t align = type_align(type);
    if (operand && operand->kind == EXPR_VARIABLE)
        align = MAX(align, operand->variable->align);
    return build_integer(sema, basic(sema, TYPE_ULONG), align, keyword);
}

/* cast: "(" type-name ")" (unary | braced-list) */
static Expr *parse_cast(Parser *p)
{
    const Token *open = p->at;
    Type *type = parse_type_in_parentheses(p);
    if (p->at->kind != '{')
        return build_cast(p->sema, type, parse_unary(p), open);
    if (type->kind == TYPE_REFERENCE)
        sema_fail(p->sema, open, "a compound literal cannot be a reference");
    Expr *literal = build_temporary(p->sema, type, parse_initializer(p), open);
    literal->is_lvalue = p->sema->unit->is_c;
    return parse_suffixes(p, literal);
}

static Type *parse_new_dimensions(Parser *p, Type *element)
{
    const Token *open = accept(p, '[');
    if (!open)
        return element;
    unit_enter(p->sema->unit, open->where);
    Expr *length = parse_enclosed(p, open);
    integer_constant(p->sema, length, "an inner dimension");
    Type *type = build_array_type(p->sema, parse_new_dimensions(p, element), length, open);
    unit_leave(p->sema->unit);
    return type;
}

/* new: "new" specifiers pointers {"[" expression "]"} ["(" arguments ")" | braced-list] */
static Expr *parse_new(Parser *p)
{
    const Token *keyword = advance(p);
    if (p->at->kind == '(')
        sema_refuse(p->sema, keyword, "placement new");
    Type *type = parse_specifiers(p).type;
    type = parse_pointers(p, type, &(Declarator){.naming = UNNAMED});
    Expr *count = p->at->kind == '[' ? parse_enclosed(p, advance(p)) : NULL;
    type = parse_new_dimensions(p, type);
    Expr *initial = p->at->kind == '{' ? parse_initializer(p) : NULL;
    if (!initial && p->at->kind == '(') {
        Exprs arguments = parse_arguments(p);
        initial = arguments.count ? build_construction(p->sema, type, arguments, keyword)
                                  : build_braces(p->sema, arguments, keyword);
    }
    return build_new(p->sema, type, count, initial, keyword);
}

static Expr *parse_delete(Parser *p)
{
    const Token *keyword = advance(p), *open = accept(p, '[');
    if (open)
        expect_closer(p, open);
    return build_delete(p->sema, parse_unary(p), open, keyword);
}

static Expr *parse_prefixed(Parser *p)
{
    const Token *op = p->at;
    switch (op->kind) {
    case '+':
    case '-':
    case '!':
    case '~':
    case '*':
        advance(p);
        return build_unary(p->sema, op, parse_unary(p));
    case '&':
        advance(p);
        return build_address(p->sema, parse_unary(p), op);
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        advance(p);
        return build_increment(p->sema, op, parse_unary(p), false);
    case TOKEN_SIZEOF:
    case TOKEN_ALIGNOF:
        return parse_measure(p);
    case TOKEN_NEW:
        return parse_new(p);
    case TOKEN_DELETE:
        return parse_delete(p);
    default:
        return starts_type_in_parentheses(p) ? parse_cast(p) : parse_postfix(p);
    }
}

Expr *parse_unary(Parser *p)
{
    unit_enter(p->sema->unit, p->at->where);
    Expr *expr = parse_prefixed(p);
    unit_leave(p->sema->unit);
    return expr;
}

/* The binary operator that is next; TOKEN_END for a '>' that closes a bracket. */
static TokenKind peek_operator(const Parser *p)
{
    const Token *at = p->at;
    if (at->kind != '>')
        return at->kind;
    bool closes_launch = at[1].kind == '>' && at[2].kind == '>';
    if (p->angles == ANGLES_TEMPLATE || (p->angles == ANGLES_LAUNCH && closes_launch))
        return TOKEN_END;
    return at->flags & TOKEN_JOINED ? TOKEN_SHIFT_RIGHT : '>';
}

static Expr *parse_binary(Parser *p, int lowest)
{
    Expr *left = parse_unary(p);
    for (TokenKind op; operator_of(op = peek_operator(p))->precedence >= lowest;) {
        const Token *at = p->at;
        p->at += op == TOKEN_SHIFT_RIGHT ? 2 : 1;
        left =
            build_binary(p->sema, op, left, parse_binary(p, operator_of(op)->precedence + 1), at);
    }
    return left;
}

/* conditional: binary ["?" expression ":" assignment] */
Expr *parse_conditional(Parser *p)
{
    Expr *test = parse_binary(p, 1);
    const Token *mark = accept(p, '?');
    if (!mark)
        return test;
    unit_enter(p->sema->unit, mark->where);
    Expr *yes = parse_expression(p);
    expect(p, ':');
    Expr *no = parse_assignment(p);
    unit_leave(p->sema->unit);
    return build_conditional(p->sema, test, yes, no, mark);
}

/* assignment: conditional [assignment-operator initializer] */
Expr *parse_assignment(Parser *p)
{
    Expr *left = parse_conditional(p);
    if (p->at->kind != '=' && !operator_of(p->at->kind)->applies)
        return left;
    const Token *op = advance(p);
    unit_enter(p->sema->unit, op->where);
    Expr *right = parse_initializer(p);
    unit_leave(p->sema->unit);
    return build_assignment(p->sema, op, left, right);
}

Expr *parse_expression(Parser *p)
{
    Expr *expr = parse_assignment(p);
    for (const Token *comma; (comma = accept(p, ','));)
        expr = build_comma(p->sema, expr, parse_assignment(p), comma);
    return expr;
}
