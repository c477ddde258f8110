/* parser.c: the top level, and the small decisions that all parts of the parser make. */
#include "frontend/native/parse/parser.h"

#include "frontend/native/parse/parse.h"

void fail_expecting(Parser *p, const char *what)
{
    const char *construct = token_foreign_construct(p->at);
    if (construct)
        sema_refuse(p->sema, p->at, construct);
    if (p->at->kind == TOKEN_END)
        sema_fail(p->sema, p->at, "expected %s before the end of the file", what);
    sema_fail(p->sema, p->at, "expected %s before '%s'", what, token_spelling(p->at));
}

/* A missing semicolon belongs to the end of the line before. */
static void blame_previous_line(Parser *p)
{
    const Token *last = p->at - 1;
    Unit *unit = p->sema->unit;
    Place place = source_place(unit, last->where);
    if (token_foreign_construct(p->at) || place.line == source_place(unit, p->at->where).line)
        return;
    const char *spelling = token_spelling(last);
    bool is_written_there = starts_with(place.source_line + place.column - 1, spelling);
    unit_fail(unit, last->where + (is_written_there ? strlen(spelling) : 0),
              "expected ';' after '%s'", spelling);
}

const Token *expect(Parser *p, TokenKind kind)
{
    if (p->at->kind == kind)
        return advance(p);
    if (kind == ';')
        blame_previous_line(p);
    fail_expecting(p, kind == TOKEN_NAME ? "a name"
                      : kind == TOKEN_STRING
                          ? "a string"
                          : arena_printf(p->sema->arena, "'%s'", kind_spelling(kind)));
}

static TokenKind closer_of(const Token *open)
{
    return open->kind == '(' ? ')' : open->kind == '[' ? ']' : '}';
}

const Token *expect_closer(Parser *p, const Token *open)
{
    if (p->at->kind == closer_of(open))
        return advance(p);
    if (token_foreign_construct(p->at))
        fail_expecting(p, "");
    Unit *unit = p->sema->unit;
    unit_report(unit, SEVERITY_ERROR, p->at->where, "expected '%c' before %s", closer_of(open),
                p->at->kind == TOKEN_END
                    ? "the end of the file"
                    : arena_printf(&unit->arena, "'%s'", token_spelling(p->at)));
    unit_report(unit, SEVERITY_NOTE, open->where, "to close this '%c'", open->kind);
    unit_stop(unit);
}

const Token *past_brackets(Parser *p, const Token *open)
{
    TokenKind close = closer_of(open);
    const Token *at = open + 1;
    for (size_t depth = 1; depth > 0; at++) {
        if (at->kind == TOKEN_END)
            sema_fail(p->sema, open, "this '%c' is never closed", open->kind);
        depth += (at->kind == open->kind) - (at->kind == close);
    }
    return at;
}

/* std:: holds the C library. Its min and max are not CUDA's, which differ on NaN. */
static Symbol *lookup_standard(Parser *p, const Token *name)
{
    if (is_word(name, "min") || is_word(name, "max"))
        return NULL;
    for (Symbol *symbol = name->name->global; symbol; symbol = symbol->shadowed)
        if (symbol->at->origin != ORIGIN_USER)
            return lookup_global(p->sema, name->name, name);
    return NULL;
}

static Symbol *lookup_inside(const Symbol *outer, const Name *name)
{
    bool has_scope =
        outer && outer->kind >= SYMBOL_TYPEDEF && outer->type->tag && outer->type->tag->scope;
    for (Symbol *symbol = has_scope ? outer->type->tag->scope->symbols : NULL; symbol;
         symbol = symbol->sibling)
        if (symbol->name == name)
            return symbol;
    return NULL;
}

/* path: ["::"] NAME {"::" NAME} */
Path resolve_path(Parser *p, const Token *start)
{
    const Token *name = start + (start->kind == TOKEN_SCOPE);
    if (name->kind != TOKEN_NAME)
        return (Path){NULL, name};
    Path path = {(name == start ? lookup : lookup_global)(p->sema, name->name, name), name};
    while (path.last[1].kind == TOKEN_SCOPE && path.last[2].kind == TOKEN_NAME) {
        bool is_standard = path.last == name && is_word(name, "std");
        path.last += 2;
        path.symbol = is_standard ? lookup_standard(p, path.last)
                                  : lookup_inside(path.symbol, path.last->name);
    }
    return path;
}

Type *named_type(Parser *p, const Token *start, const Token **end)
{
    if (start->kind != TOKEN_NAME && start->kind != TOKEN_SCOPE)
        return NULL;
    Path path = resolve_path(p, start);
    if (!path.symbol || (path.symbol->kind != SYMBOL_TYPEDEF && path.symbol->kind != SYMBOL_TAG))
        return NULL;
    *end = path.last + 1;
    return path.symbol->type;
}

bool starts_type(Parser *p, const Token *token)
{
    const Token *end;
    if ((token->kind >= TOKEN_VOID && token->kind <= TOKEN_TYPENAME) || named_type(p, token, &end))
        return true;
    return token->kind == TOKEN_NAME && token[1].kind == '<' && is_word(token, "texture") &&
           !lookup(p->sema, token->name, token);
}

bool starts_declaration(Parser *p, const Token *token)
{
    return (token->kind > TOKEN_TYPENAME && token->kind <= TOKEN_ALIGNAS) ||
           starts_attribute(token) || starts_type(p, token);
}

bool is_type_name(Parser *p, const Token *token)
{
    const Token *after = token + 1;
    bool is_simple = (token->kind >= TOKEN_VOID && token->kind <= TOKEN_UNSIGNED) ||
                     named_type(p, token, &after);
    if (!is_simple)
        return starts_type(p, token);
    if ((after->kind != '(' && after->kind != '{') || p->sema->unit->is_c ||
        token->origin == ORIGIN_SYSTEM)
        return true;
    if (after->kind == '{' || (after[1].kind != '*' && after[1].kind != '&'))
        return false;
    TokenKind following = past_brackets(p, after)->kind; /* int (*)[4], but not int(*p) */
    return following == '(' || following == '[';
}

/* pack: "pack" "(" [("push" | "pop") [","]] [NUMBER] ")" */
static void parse_pack(Parser *p)
{
    Sema *sema = p->sema;
    const Token *open = expect(p, '('), *verb = accept(p, TOKEN_NAME);
    if (!verb)
        sema->pack = 0;
    else if (is_word(verb, "push"))
        VEC_PUSH(sema->arena, sema->saved_packs, sema->pack);
    else if (is_word(verb, "pop") && sema->saved_packs.count)
        sema->pack = VEC_POP(sema->saved_packs);
    else
        sema_refuse(sema, verb, "this form of #pragma pack");
    accept(p, ',');
    if (p->at->kind == TOKEN_NUMBER)
        sema->pack = literal_number(sema->unit, advance(p)).integer;
    if (sema->pack > 16 || (sema->pack && !is_power_of_two(sema->pack)))
        sema_fail(sema, open, "#pragma pack takes 1, 2, 4, 8 or 16");
    expect_closer(p, open);
}

int parse_pragma(Parser *p)
{
    expect(p, TOKEN_PRAGMA);
    const Token *word = advance(p);
    Wide count = 0;
    if (is_word(word, "pack"))
        parse_pack(p);
    else if (is_word(word, "nounroll"))
        count = 1;
    else if (is_word(word, "unroll") && p->at->kind != TOKEN_PRAGMA_END)
        count = integer_constant(p->sema, parse_conditional(p), "an unroll count");
    else if (is_word(word, "unroll"))
        count = INT32_MAX;
    for (; p->at->kind != TOKEN_PRAGMA_END && p->at->kind != TOKEN_END; p->at++)
        if (is_word(p->at, "contract") && p->at[1].kind == '(')
            p->sema->context->no_contraction = is_word(p->at + 2, "off");
    advance(p);
    return count >= INT32_MAX ? UNROLL_FULLY : (int)count;
}

static void parse_top_level(Parser *p);

/* linkage: "extern" STRING ("{" {top-level} "}" | top-level) */
static void parse_linkage(Parser *p)
{
    const Token *keyword = advance(p), *language = advance(p);
    bool outer = p->in_extern_c;
    p->in_extern_c = name_is(language->name, "\"C\"");
    unit_enter(p->sema->unit, keyword->where);
    const Token *open = accept(p, '{');
    if (!open)
        parse_top_level(p);
    while (open && p->at->kind != '}' && p->at->kind != TOKEN_END)
        parse_top_level(p);
    if (open)
        expect_closer(p, open);
    unit_leave(p->sema->unit);
    p->in_extern_c = outer;
}

static void parse_top_level(Parser *p)
{
    if (p->at->kind == TOKEN_PRAGMA)
        parse_pragma(p);
    else if (p->at->kind == TOKEN_EXTERN && p->at[1].kind == TOKEN_STRING)
        parse_linkage(p);
    else if (p->at->kind == TOKEN_TEMPLATE)
        parse_template(p);
    else if (!accept(p, ';'))
        parse_declaration(p);
    if (p->sema->context->no_contraction)
        sema_refuse(p->sema, p->at - 1, "#pragma clang fp outside a function");
}

/* It is looked up where it was written, but runs on the caller's side. */
static Expr *parse_default_argument(Sema *sema, Function *function, size_t index)
{
    Context context, *caller = sema->context;
    context_enter(sema, &context, NULL, caller->side);
    context.unevaluated = caller->unevaluated;
    if (function->pattern)
        bind_template_arguments(sema, function->pattern->template, function->arguments);
    Parser p = {.sema = sema, .at = function->parameters[index].default_argument};
    Expr *value = parse_initializer(&p);
    if (p.at->kind != ',' && p.at->kind != ')')
        fail_expecting(&p, "')'");
    context_leave(sema);
    return value;
}

Program *parse_program(Unit *unit, const Token *tokens, unsigned sides)
{
    static const Deferred deferred = {parse_body, parse_default_argument, instantiate};
    Program *program = ARENA_NEW(&unit->arena, Program);
    types_open(&program->types, &unit->arena);
    Sema sema = {.unit = unit,
                 .arena = &unit->arena,
                 .program = program,
                 .types = &program->types,
                 .deferred = &deferred,
                 .sides = sides};
    Context file;
    context_enter(&sema, &file, NULL, HOST);

    Parser p = {.sema = &sema, .at = tokens};
    while (p.at->kind != TOKEN_END)
        parse_top_level(&p);
    for (size_t i = 0; i < sema.uses.count; i++) {
        Use use = sema.uses.items[i];
        if (use.side == HOST || sides & ON_DEVICE)
            parse_body(&sema, use.function, use.side);
    }
    return program;
}
