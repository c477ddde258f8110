/* specifier.c: what comes before a declarator: the base type, qualifiers and storage. */
#include "frontend/native/parse/parser.h"

/* The keywords that combine into a type, as in `unsigned long int`. */
typedef struct Words {
    TokenKind base, sign;
    unsigned shorts, longs;
} Words;

static bool has_words(const Words *words)
{
    return words->base || words->sign || words->shorts || words->longs;
}

static bool add_word(Words *words, TokenKind kind)
{
    if (kind == TOKEN_SHORT || kind == TOKEN_LONG)
        return ++*(kind == TOKEN_SHORT ? &words->shorts : &words->longs);
    TokenKind *slot = kind == TOKEN_SIGNED || kind == TOKEN_UNSIGNED ? &words->sign : &words->base;
    bool was_free = !*slot;
    *slot = kind;
    return was_free;
}

static Type *combine_words(Parser *p, const Words *words, const Token *at)
{
    static const struct {
        TokenKind base;
        unsigned shorts, longs;
        TypeKind kind;
    } combinations[] = {
        {TOKEN_INT, 0, 0, TYPE_INT},        {TOKEN_FLOAT, 0, 0, TYPE_FLOAT},
        {TOKEN_DOUBLE, 0, 0, TYPE_DOUBLE},  {TOKEN_VOID, 0, 0, TYPE_VOID},
        {TOKEN_CHAR, 0, 0, TYPE_SCHAR},     {TOKEN_INT, 0, 1, TYPE_LONG},
        {TOKEN_INT, 0, 2, TYPE_LLONG},      {TOKEN_INT, 1, 0, TYPE_SHORT},
        {TOKEN_BOOL, 0, 0, TYPE_BOOL},      {TOKEN_INT128, 0, 0, TYPE_INT128},
        {TOKEN_DOUBLE, 0, 1, TYPE_LDOUBLE},
    };
    TokenKind base = words->base ? words->base : TOKEN_INT;
    for (size_t i = 0; i < COUNT_OF(combinations); i++) {
        TypeKind kind = combinations[i].kind;
        if (combinations[i].base != base || combinations[i].shorts != words->shorts ||
            combinations[i].longs != words->longs)
            continue;
        if (!words->sign)
            return basic(p->sema, kind == TYPE_SCHAR ? TYPE_CHAR : kind);
        if (kind >= TYPE_SCHAR && kind <= TYPE_INT128)
            return basic(p->sema, kind + (words->sign == TOKEN_UNSIGNED));
    }
    sema_fail(p->sema, at, "these words do not make a type");
}

/* decltype keeps what a plain name was declared as, and makes any other lvalue a reference. */
static Type *declared_type(Sema *sema, const Expr *expr, const Token *first, const Token *last)
{
    bool is_name = last->kind == TOKEN_NAME && expr->at == last &&
                   (first == last || last[-1].kind == '.' || last[-1].kind == TOKEN_ARROW);
    if (!is_name)
        return expr->is_lvalue ? type_reference(sema->types, expr->type) : expr->type;
    if (expr->kind == EXPR_DEREFERENCE)
        return type_reference(sema->types, expr->type);
    return expr->kind == EXPR_MEMBER ? expr->member->type : expr->type;
}

/* typeof: ("typeof" | "decltype") "(" (type-name | expression) ")" */
static Type *parse_typeof(Parser *p)
{
    const Token *keyword = advance(p), *open = expect(p, '(');
    if (p->in_pattern) {
        p->at = past_brackets(p, open);
        return type_parameter(p->sema->types, OPAQUE_PARAMETER);
    }
    Type *type;
    if (is_type_name(p, p->at)) {
        type = parse_type_name(p);
    } else {
        Expr *expr = parse_unevaluated(p, parse_expression);
        if (expr->type->kind == TYPE_UNTYPED)
            type = rvalue(p->sema, expr)->type->base;
        else
            type = keyword->kind == TOKEN_DECLTYPE
                       ? declared_type(p->sema, expr, open + 1, p->at - 1)
                       : expr->type;
    }
    expect_closer(p, open);
    return type;
}

/* A type that is complete in itself. Returns NULL if none begins here. */
static Type *parse_whole_type(Parser *p)
{
    switch (p->at->kind) {
    case TOKEN_STRUCT:
    case TOKEN_UNION:
        return parse_record(p);
    case TOKEN_ENUM:
        return parse_enum(p);
    case TOKEN_TYPEOF:
    case TOKEN_DECLTYPE:
        return parse_typeof(p);
    case TOKEN_AUTO:
        advance(p);
        return basic(p->sema, TYPE_AUTO);
    default: {
        Type *type = named_type(p, p->at, &p->at);
        if (type || p->at->kind != TOKEN_NAME || !starts_type(p, p->at))
            return type;
        const Token *texture = advance(p);
        return build_texture_type(p->sema, parse_template_arguments(p), texture);
    }
    }
}

/* Takes one keyword that is no part of the type proper, if one is next. */
static bool accept_modifier(Parser *p, Specifiers *specifiers, unsigned *qualifiers)
{
    TokenKind kind = p->at->kind;
    unsigned *flags = &specifiers->attributes.function_flags;
    if (kind == TOKEN_CONST || kind == TOKEN_VOLATILE)
        *qualifiers |= kind == TOKEN_CONST ? CONST : VOLATILE;
    else if (kind == TOKEN_TYPEDEF || kind == TOKEN_EXTERN || kind == TOKEN_STATIC)
        specifiers->storage = kind;
    else if (kind == TOKEN_INLINE || kind == TOKEN_CONSTEXPR)
        *flags |= kind == TOKEN_INLINE ? FUNCTION_INLINE : FUNCTION_CONSTEXPR;
    else if (kind == TOKEN_NORETURN)
        *flags |= FUNCTION_NO_RETURN;
    else if (kind != TOKEN_REGISTER && kind != TOKEN_RESTRICT && kind != TOKEN_TYPENAME &&
             !(kind == TOKEN_AUTO && p->sema->unit->is_c))
        return false;
    p->at++;
    return true;
}

static _Noreturn void fail_without_type(Parser *p)
{
    if (p->at->kind == TOKEN_NAME && p->at[1].kind == TOKEN_SCOPE)
        parse_unary(p); /* it explains what is wrong with a qualified name */
    if (p->at->kind == TOKEN_NAME && !lookup(p->sema, p->at->name, p->at) && p->at[1].kind != '(')
        fail_undeclared(p->sema, p->at);
    fail_expecting(p, "a type");
}

Specifiers parse_specifiers(Parser *p)
{
    Specifiers specifiers = {0};
    Words words = {0};
    unsigned qualifiers = 0;
    const Token *first = p->at;
    unit_enter(p->sema->unit, first->where);
    for (;;) {
        TokenKind kind = p->at->kind;
        if (kind >= TOKEN_VOID && kind <= TOKEN_UNSIGNED) {
            if (specifiers.type || !add_word(&words, kind))
                expect(p, ';');
            p->at++;
        } else if (starts_attribute(p->at)) {
            parse_attributes(p, &specifiers.attributes);
        } else if (!accept_modifier(p, &specifiers, &qualifiers)) {
            Type *whole = specifiers.type || has_words(&words) ? NULL : parse_whole_type(p);
            if (!whole)
                break;
            specifiers.type = whole;
        }
    }
    unit_leave(p->sema->unit);
    /* nvcc still takes the `main() {...}` of old C. */
    if (!specifiers.type && !has_words(&words) && is_word(p->at, "main") && p->at[1].kind == '(')
        specifiers.type = basic(p->sema, TYPE_INT);
    if (!specifiers.type && !has_words(&words))
        fail_without_type(p);
    Type *type = specifiers.type ? specifiers.type : combine_words(p, &words, first);
    specifiers.type = type_qualified(p->sema->types, type, qualifiers);
    return specifiers;
}

/* type-name: specifiers declarator-without-a-name */
Type *parse_type_name(Parser *p)
{
    const Token *first = p->at;
    Specifiers specifiers = parse_specifiers(p);
    Type *type = parse_declarator(p, &specifiers, UNNAMED).type;
    if (type->depends && !p->in_pattern)
        sema_fail(p->sema, first, "'auto' cannot be used here");
    return type;
}
