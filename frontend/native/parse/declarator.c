/* declarator.c: the part of a declaration that names something and derives its type. */
#include "frontend/native/parse/parser.h"

static Type *parse_suffix(Parser *p, Type *type, Declarator *d, bool decays);

/* pointers: {"*" {qualifier | attribute} | "&"} */
Type *parse_pointers(Parser *p, Type *type, Declarator *d)
{
    TypeTable *types = p->sema->types;
    for (;;) {
        parse_attributes(p, &d->attributes);
        TokenKind kind = p->at->kind;
        if (type->depth > LIMIT_NESTING)
            unit_past_limit(p->sema->unit, p->at->where, "levels of nesting", LIMIT_NESTING);
        if (kind == TOKEN_AND && d->naming != UNNAMED)
            sema_refuse(p->sema, p->at, "rvalue references");
        if ((kind == '*' && type->kind == TYPE_REFERENCE) ||
            (kind == '&' && type->kind == TYPE_VOID))
            sema_fail(p->sema, p->at, "'%c' cannot follow '%s'", kind, spelled(p->sema, type));
        if (kind == '*')
            type = type_pointer(types, type);
        else if (kind == '&' && !p->sema->unit->is_c)
            type = type_reference(types, type);
        else if (kind == TOKEN_CONST || kind == TOKEN_VOLATILE)
            type = type_qualified(types, type, kind == TOKEN_CONST ? CONST : VOLATILE);
        else if (kind != TOKEN_RESTRICT)
            return type;
        d->is_restrict = kind == TOKEN_RESTRICT || (d->is_restrict && kind != '*' && kind != '&');
        p->at++;
    }
}

/* A default argument is parsed at each call. Commas inside <...> would end it too early, and then
 * fail as parameters. */
static void skip_default_argument(Parser *p)
{
    while (p->at->kind != ',' && p->at->kind != ')' && p->at->kind != TOKEN_END) {
        bool opens = p->at->kind == '(' || p->at->kind == '[' || p->at->kind == '{';
        p->at = opens ? past_brackets(p, p->at) : p->at + 1;
    }
}

static Parameter parse_parameter(Parser *p)
{
    Specifiers specifiers = parse_specifiers(p);
    Declarator d = parse_declarator(p, &specifiers, PARAMETER);
    if (d.type->kind == TYPE_VOID)
        sema_fail(p->sema, d.at, "a parameter cannot be void");
    if (d.type->depends && !p->in_pattern)
        sema_refuse(p->sema, d.at, "'auto' parameters");
    bool decays = d.type->kind == TYPE_ARRAY || d.type->kind == TYPE_FUNCTION;
    Parameter parameter = {.name = d.name ? d.at : NULL,
                           .type = decays ? type_decayed(p->sema->types, d.type) : d.type,
                           .is_restrict = d.is_restrict && !decays};
    if (accept(p, '=')) {
        parameter.default_argument = p->at;
        skip_default_argument(p);
    }
    return parameter;
}

typedef VEC(Parameter) Parameters;

/* The parameters are in scope, for decltype. */
static Type *parse_trailing_result(Parser *p, const Parameters *parameters)
{
    Sema *sema = p->sema;
    scope_enter(sema);
    VEC_EACH (parameter, *parameters) {
        const Token *name = parameter->name;
        if (name)
            declare_variable(sema, &(Variable){.name = name->name,
                                               .at = name,
                                               .type = parameter->type,
                                               .is_defined = true});
    }
    Type *result = parse_type_name(p);
    scope_leave(sema);
    return result;
}

static void skip_exception_specification(Parser *p)
{
    bool is_throw = p->at->kind == TOKEN_FOREIGN && name_is(p->at->name, "throw");
    if (is_throw || p->at->kind == TOKEN_NOEXCEPT)
        p->at = p->at[1].kind == '(' ? past_brackets(p, p->at + 1) : p->at + 1;
}

/* function-suffix: "(" ["void" | parameter {"," parameter}] ["..."] ")" ["noexcept"] ["->" type] */
static Type *parse_function_suffix(Parser *p, Type *result, Declarator *d)
{
    Sema *sema = p->sema;
    const Token *open = advance(p);
    Parameters parameters = {0};
    d->is_unprototyped = sema->unit->is_c && p->at->kind == ')';
    if (sema->unit->is_c && p->at->kind == TOKEN_NAME && !starts_type(p, p->at) &&
        (p->at[1].kind == ',' || p->at[1].kind == ')'))
        sema_refuse(sema, p->at, "old-style parameter lists");
    if (p->at->kind == TOKEN_VOID && p->at[1].kind == ')')
        p->at++;
    for (bool more = p->at->kind != ')'; more && p->at->kind != TOKEN_ELLIPSIS;
         more = accept(p, ','))
        VEC_PUSH(sema->arena, parameters, parse_parameter(p));
    bool is_variadic = accept(p, TOKEN_ELLIPSIS);
    expect_closer(p, open);
    skip_exception_specification(p);
    if (result->kind == TYPE_AUTO && accept(p, TOKEN_ARROW))
        result = parse_trailing_result(p, &parameters);
    if (result->kind == TYPE_ARRAY || result->kind == TYPE_FUNCTION)
        sema_fail(sema, open, "a function cannot return '%s'", spelled(sema, result));

    Types types = {ARENA_ARRAY(sema->arena, Type *, parameters.count), parameters.count};
    for (size_t i = 0; i < types.count; i++)
        types.items[i] = parameters.items[i].type->bare;
    d->parameters = parameters.items;
    return type_function(sema->types, result, types, is_variadic);
}

/* In a template's pattern: the parameter that a bound is, or OPAQUE if it only mentions some. */
static Type *dependent_bound(Parser *p, const Token *first, const Token *end)
{
    for (const Token *at = first; p->in_pattern && at < end; at++) {
        const Symbol *symbol = at->kind == TOKEN_NAME ? lookup(p->sema, at->name, at) : NULL;
        if (symbol && symbol->type && symbol->type->depends)
            return end == first + 1 && symbol->kind == SYMBOL_UNBOUND
                       ? symbol->type
                       : type_parameter(p->sema->types, OPAQUE_PARAMETER);
    }
    return NULL;
}

/* The bound of an array that `decays` to a pointer means nothing, and is not even read. */
static Type *parse_array_suffix(Parser *p, Type *type, Declarator *d, bool decays)
{
    const Token *open = p->at, *end = past_brackets(p, open);
    Type *bound = decays ? NULL : dependent_bound(p, open + 1, end - 1);
    Expr *length = decays || bound || end == open + 2 ? NULL : parse_enclosed(p, advance(p));
    p->at = end;
    type = parse_suffix(p, type, d, false);
    return bound ? type_dependent_array(p->sema->types, type, bound)
                 : build_array_type(p->sema, type, length, open);
}

/* After a variable's name, parentheses may hold its initial value instead of parameters. */
static bool starts_parameters(Parser *p, const Declarator *d)
{
    const Token *first = p->at + 1;
    if (d->naming != NAMED || first->kind == ')' || first->kind == TOKEN_ELLIPSIS ||
        p->sema->unit->is_c || p->at[-1].kind == ')')
        return true;
    /* `f(flaot *x)` is wrong either way, and an unknown type is the likelier mistake. */
    if (first->kind == TOKEN_NAME && !lookup(p->sema, first->name, first) &&
        (first[1].kind == TOKEN_NAME || first[1].kind == '*' || first[1].kind == '&'))
        return true;
    return starts_type(p, first) ? is_type_name(p, first) : starts_declaration(p, first);
}

static Type *parse_suffix(Parser *p, Type *type, Declarator *d, bool decays)
{
    unit_enter(p->sema->unit, p->at->where);
    if (p->at->kind == '(' && starts_parameters(p, d))
        type = parse_function_suffix(p, type, d);
    else if (p->at->kind == '[' && !starts_attribute(p->at))
        type = parse_array_suffix(p, type, d, decays);
    unit_leave(p->sema->unit);
    return type;
}

static void parse_declared_name(Parser *p, Declarator *d)
{
    d->at = p->at;
    if (d->naming == NAMED && accept(p, TOKEN_OPERATOR)) {
        d->op = parse_operator_symbol(p);
        d->name = operator_name(p->sema, d->op);
    } else if (d->naming == NAMED || (d->naming == PARAMETER && p->at->kind == TOKEN_NAME)) {
        d->name = expect(p, TOKEN_NAME)->name;
    }
    if (d->name && p->at->kind == TOKEN_SCOPE)
        sema_refuse(p->sema, d->at, "member functions");
    d->written.has_arguments = d->naming == NAMED && p->at->kind == '<';
    if (d->written.has_arguments)
        d->written.arguments = parse_template_arguments(p);
}

static bool starts_nested(Parser *p, const Declarator *d)
{
    if (p->at->kind != '(')
        return false;
    const Token *next = p->at + 1;
    return d->naming == NAMED || next->kind == '*' || next->kind == '&' ||
           (d->naming == PARAMETER && next->kind == TOKEN_NAME && !starts_type(p, next));
}

/* declarator: pointers ("(" declarator ")" | [name]) {array-suffix | function-suffix}
 * What follows the parentheses applies first, so they are skipped and then come back to. */
static Type *parse_derivation(Parser *p, Type *type, Declarator *d)
{
    type = parse_pointers(p, type, d);
    if (!starts_nested(p, d)) {
        parse_declared_name(p, d);
        return parse_suffix(p, type, d, d->naming == PARAMETER);
    }
    const Token *open = p->at;
    unit_enter(p->sema->unit, open->where);
    p->at = past_brackets(p, open);
    type = parse_suffix(p, type, d, false);
    const Token *end = p->at;
    p->at = open + 1;
    type = parse_derivation(p, type, d);
    expect_closer(p, open);
    p->at = end;
    unit_leave(p->sema->unit);
    return type;
}

Declarator parse_declarator(Parser *p, const Specifiers *specifiers, Naming naming)
{
    Declarator d = {.naming = naming, .attributes = specifiers->attributes};
    d.type = parse_derivation(p, specifiers->type, &d);
    if (naming == NAMED && accept(p, TOKEN_ASM)) {
        const Token *open = expect(p, '(');
        d.attributes.symbol = intern(p->sema->unit, parse_strings(p).data);
        expect_closer(p, open);
    }
    parse_attributes(p, &d.attributes);
    if (d.attributes.is_word)
        d.type = basic(p->sema, type_is_signed(d.type) ? TYPE_LONG : TYPE_ULONG);
    return d;
}
