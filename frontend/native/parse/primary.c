/* primary.c: the tightest expressions: literals, names, braced lists, and what follows them. */
#include "frontend/native/parse/parser.h"

static Expr *parse_designated(Parser *p, unsigned *designators)
{
    bool is_member = p->at->kind == '.';
    if (!is_member && p->at->kind != '[') {
        if (*designators)
            expect(p, '=');
        return parse_initializer(p);
    }
    const Token *at = advance(p);
    Expr *index = is_member ? NULL : parse_enclosed(p, at);
    if (is_member)
        at = expect(p, TOKEN_NAME);
    unit_enter(p->sema->unit, at->where);
    unsigned position = ++*designators;
    Expr *value = parse_designated(p, designators);
    unit_leave(p->sema->unit);
    if (*designators > position) /* .a.b = x is .a = {.b = x} */
        value = build_braces(p->sema, EXPRS(value), at);
    return new_expr(p->sema, EXPR_DESIGNATED, basic(p->sema, TYPE_UNTYPED), at, value, index);
}

/* initializer: assignment | "{" [item {"," item} [","]] "}"
 * item: [{"." NAME | "[" constant "]"} "="] initializer */
Expr *parse_initializer(Parser *p)
{
    const Token *open = accept(p, '{');
    if (!open)
        return parse_assignment(p);
    unit_enter(p->sema->unit, open->where);
    Expr *list = build_braces(p->sema, (Exprs){0}, open);
    for (bool after_chain = false; p->at->kind != '}';) {
        unsigned designators = 0;
        expr_add_argument(p->sema, list, parse_designated(p, &designators));
        if (after_chain && !designators)
            sema_refuse(p->sema, p->at, "a plain item after a nested designator");
        after_chain = designators > 1;
        if (!accept(p, ','))
            break;
    }
    expect_closer(p, open);
    unit_leave(p->sema->unit);
    return list;
}

static Exprs parse_list(Parser *p, Angles angles)
{
    Exprs list = {0};
    Angles outer = p->angles;
    p->angles = angles;
    do
        VEC_PUSH(p->sema->arena, list, parse_initializer(p));
    while (accept(p, ','));
    p->angles = outer;
    return list;
}

Exprs parse_arguments(Parser *p)
{
    const Token *open = expect(p, '(');
    Exprs arguments = p->at->kind == ')' ? (Exprs){0} : parse_list(p, ANGLES_NONE);
    expect_closer(p, open);
    return arguments;
}

Bytes parse_strings(Parser *p)
{
    const Token *first = expect(p, TOKEN_STRING);
    while (accept(p, TOKEN_STRING))
        continue;
    return literal_string(p->sema->unit, first, p->at - first);
}

TokenKind parse_operator_symbol(Parser *p)
{
    const Token *symbol = advance(p);
    if (symbol->kind == '>' && symbol->flags & TOKEN_JOINED && advance(p))
        return TOKEN_SHIFT_RIGHT;
    if (!operator_of(symbol->kind)->binary_code && !operator_of(symbol->kind)->unary_code)
        sema_refuse(p->sema, symbol, "overloading this operator");
    return symbol->kind;
}

/* Editors like to put spaces into <<< and >>>. Returns how many tokens open a launch, or 0. */
static int launch_opener(const Token *at)
{
    if (at->kind == TOKEN_SHIFT_LEFT)
        return at[1].kind == '<' ? 2 : 0;
    if (at->kind != '<')
        return 0;
    return at[1].kind == TOKEN_SHIFT_LEFT ? 2 : at[1].kind == '<' && at[2].kind == '<' ? 3 : 0;
}

/* launch: "<<<" list ">>>" arguments */
static Expr *parse_launch(Parser *p, Expr *kernel)
{
    const Token *open = p->at;
    p->at += launch_opener(open);
    Exprs configuration = parse_list(p, ANGLES_LAUNCH);
    for (int i = 0; i < 3; i++)
        if (!accept(p, '>'))
            fail_expecting(p, "'>>>'");
    return build_launch(p->sema, kernel, configuration, parse_arguments(p), open);
}

static bool names_template(const Name *name)
{
    for (const Symbol *symbol = name->global; symbol; symbol = symbol->shadowed)
        if (symbol->kind == SYMBOL_FUNCTION && symbol->function->template)
            return true;
    return false;
}

static Expr *parse_written_arguments(Parser *p, Expr *name)
{
    if (name->kind == EXPR_OVERLOADS && p->at->kind == '<' && !launch_opener(p->at) &&
        names_template(name->overloads->name)) {
        name->overloads->has_arguments = true;
        name->overloads->arguments = parse_template_arguments(p);
    }
    return name;
}

/* A name that no declaration gives a meaning, though the language may. */
static Expr *parse_undeclared(Parser *p, const Token *name)
{
    Sema *sema = p->sema;
    const Token *axis = p->at->kind == '.' && p->at[1].kind == TOKEN_NAME ? p->at + 1 : NULL;
    Expr *position = build_position(sema, name, axis);
    if (position) {
        p->at += axis ? 2 : 0;
        return position;
    }
    if (p->at->kind == TOKEN_SCOPE)
        sema_refuse(sema, name, "this qualified name");
    if (is_builtin_function(name->name))
        return build_builtin_call(sema, name, parse_arguments(p));
    if (starts_with(name->name->text, "__builtin_"))
        sema_refuse(sema, name, name->name->text);
    fail_undeclared(sema, name);
}

static Expr *parse_name(Parser *p)
{
    Sema *sema = p->sema;
    const Token *first = p->at;
    Path path = resolve_path(p, first);
    p->at = path.last;
    expect(p, TOKEN_NAME);
    if (path.symbol)
        return parse_written_arguments(p, build_symbol(sema, path.symbol, path.last));
    if (path.last > first + 1)
        sema_refuse(
            sema, first,
            arena_printf(sema->arena, "'%s::%s'", path.last[-2].name->text, path.last->name->text));
    return parse_undeclared(p, path.last);
}

/* construction: simple-type (arguments | braced-list) */
static Expr *parse_construction(Parser *p)
{
    const Token *first = p->at;
    Type *type = parse_specifiers(p).type;
    if (type->depends)
        sema_refuse(p->sema, first, "this use of 'auto' or of a template parameter");
    if (p->at->kind == '{')
        return convert(p->sema, parse_initializer(p), type_unreferenced(type));
    if (p->at->kind != '(')
        sema_fail(p->sema, first, "expected a value, but '%s' is a type", spelled(p->sema, type));
    return build_construction(p->sema, type, parse_arguments(p), first);
}

static Expr *parse_named_cast(Parser *p)
{
    const Token *keyword = advance(p);
    expect(p, '<');
    Type *type = parse_type_name(p);
    expect(p, '>');
    return build_cast(p->sema, type, parse_enclosed(p, expect(p, '(')), keyword);
}

/* offsetof: "(" type-name "," NAME {"." NAME | "[" expression "]"} ")" */
static Expr *parse_offsetof(Parser *p)
{
    Sema *sema = p->sema;
    const Token *keyword = advance(p), *open = expect(p, '(');
    Type *pointer = type_pointer(sema->types, type_unreferenced(parse_type_name(p)));
    Expr *null = build_integer(sema, pointer, 0, keyword);
    expect(p, ',');
    Expr *member = parse_suffixes(p, build_member(sema, null, expect(p, TOKEN_NAME), true));
    expect_closer(p, open);
    return build_cast(sema, basic(sema, TYPE_ULONG), build_address(sema, member, keyword), keyword);
}

static Expr *parse_va_arg(Parser *p)
{
    const Token *keyword = advance(p), *open = expect(p, '(');
    Expr *list = parse_assignment(p);
    expect(p, ',');
    Type *type = parse_type_name(p);
    expect_closer(p, open);
    return build_va_arg(p->sema, list, type, keyword);
}

/* generic: "_Generic" "(" assignment {"," (type-name | "default") ":" assignment} ")" */
static Expr *parse_generic(Parser *p)
{
    const Token *keyword = advance(p), *open = expect(p, '(');
    Type *type = type_decayed(p->sema->types, parse_unevaluated(p, parse_assignment)->type);
    Expr *chosen = NULL;
    while (accept(p, ',')) {
        bool fits = accept(p, TOKEN_DEFAULT) ? !chosen : parse_type_name(p) == type;
        expect(p, ':');
        Expr *value = parse_assignment(p);
        chosen = fits ? value : chosen;
    }
    expect_closer(p, open);
    if (!chosen)
        sema_fail(p->sema, keyword, "_Generic has no case for '%s'", spelled(p->sema, type));
    return chosen;
}

static Expr *parse_function_name(Parser *p)
{
    Sema *sema = p->sema;
    const Token *keyword = advance(p);
    const Function *function = sema->context->function;
    const char *text = function ? function->name->text : "";
    if (function && keyword->kind == TOKEN_PRETTY_FUNCTION && !sema->unit->is_c)
        text = type_declaration(sema->arena, function->type, text);
    return build_string(sema, (Bytes){text, strlen(text)}, keyword);
}

static Expr *parse_parenthesized(Parser *p)
{
    const Token *open = advance(p);
    if (p->at->kind != '{')
        return parse_enclosed(p, open);
    Expr *expr = parse_statement_expression(p);
    expect_closer(p, open);
    return expr;
}

static Expr *parse_literal(Parser *p)
{
    Sema *sema = p->sema;
    const Token *token = p->at;
    switch (token->kind) {
    case TOKEN_NUMBER:
        return build_number(sema, advance(p));
    case TOKEN_CHARACTER:
        return build_character(sema, advance(p));
    case TOKEN_STRING:
        return build_string(sema, parse_strings(p), token);
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        return build_integer(sema, basic(sema, TYPE_BOOL), token->kind == TOKEN_TRUE, advance(p));
    case TOKEN_NULL:
    case TOKEN_NULLPTR:
        return build_integer(
            sema, basic(sema, token->kind == TOKEN_NULL ? TYPE_LONG : TYPE_NULLPTR), 0, advance(p));
    case '[':
        sema_refuse(sema, token, "lambdas");
    default:
        fail_expecting(p, "an expression");
    }
}

static Expr *parse_primary(Parser *p)
{
    const Token *token = p->at;
    if (starts_type(p, token))
        return parse_construction(p);
    switch (token->kind) {
    case TOKEN_NAME:
    case TOKEN_SCOPE:
        return parse_name(p);
    case '(':
        return parse_parenthesized(p);
    case TOKEN_OPERATOR:
        advance(p);
        return build_overloads(p->sema, operator_name(p->sema, parse_operator_symbol(p)), token);
    case TOKEN_STATIC_CAST:
    case TOKEN_CONST_CAST:
    case TOKEN_REINTERPRET_CAST:
        return parse_named_cast(p);
    case TOKEN_FUNCTION_NAME:
    case TOKEN_PRETTY_FUNCTION:
        return parse_function_name(p);
    case TOKEN_OFFSETOF:
        return parse_offsetof(p);
    case TOKEN_VA_ARG:
        return parse_va_arg(p);
    case TOKEN_GENERIC:
        return parse_generic(p);
    default:
        return parse_literal(p);
    }
}

/* suffix: "[" expression "]" | arguments | launch | ("." | "->") NAME | "++" | "--" */
Expr *parse_suffixes(Parser *p, Expr *expr)
{
    for (;;) {
        const Token *op = p->at;
        if (op->kind == '[')
            expr = build_subscript(p->sema, expr, parse_enclosed(p, advance(p)), op);
        else if (op->kind == '(')
            expr = build_call(p->sema, expr, parse_arguments(p), op);
        else if (accept(p, '.') || accept(p, TOKEN_ARROW))
            expr = build_member(p->sema, expr, expect(p, TOKEN_NAME), op->kind == TOKEN_ARROW);
        else if (op->kind == TOKEN_INCREMENT || op->kind == TOKEN_DECREMENT)
            expr = build_increment(p->sema, advance(p), expr, true);
        else if (launch_opener(op))
            expr = parse_launch(p, expr);
        else
            return expr;
    }
}

Expr *parse_postfix(Parser *p)
{
    return parse_suffixes(p, parse_primary(p));
}
