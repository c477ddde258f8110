/* macro.c: macro definitions, the macros that are computed, and the operators # and ##. */
#include "frontend/native/preprocess/preprocessor.h"

#include <time.h>

static void read_parameters(Preprocessor *pp, Lexer *line, Macro *macro, Tokens *parameters)
{
    Token token = lexer_next(line);
    while (token.kind != ')' || parameters->count) {
        if (token.kind == TOKEN_ELLIPSIS)
            token.name = intern(pp->unit, "__VA_ARGS__");
        else if (token.kind != TOKEN_NAME)
            unit_fail(pp->unit, token.where, "expected the name of a macro parameter");
        VEC_PUSH(pp->arena, *parameters, token);
        if (token.kind == TOKEN_NAME)
            token = lexer_next(line);
        if (token.kind == TOKEN_ELLIPSIS) {
            macro->is_variadic = true;
            token = lexer_next(line);
        }
        if (token.kind == ')')
            break;
        if (token.kind != ',' || macro->is_variadic)
            unit_fail(pp->unit, token.where, "expected ')' after the macro's parameters");
        token = lexer_next(line);
    }
    macro->parameter_count = parameters->count;
}

static void check_body(Preprocessor *pp, const Macro *macro)
{
    for (const Token *at = macro->body; at->kind != TOKEN_END; at++) {
        if (at->kind == TOKEN_PASTE &&
            (at == macro->body || at[1].kind == TOKEN_END || at[1].kind == TOKEN_PASTE))
            unit_fail(pp->unit, at->where, "'##' needs a token on each side");
        if (at->kind == '#' && macro->takes_arguments && at[1].kind != TOKEN_PARAMETER)
            unit_fail(pp->unit, at->where, "'#' must be followed by a macro parameter");
        if (macro->is_variadic && at->kind == TOKEN_NAME && name_is(at->name, "__VA_OPT__"))
            unit_unsupported(pp->unit, at->where, "__VA_OPT__");
    }
}

void pp_define(Preprocessor *pp, Lexer *line)
{
    Token name = lexer_next(line);
    if (name.kind != TOKEN_NAME || name.name == pp->defined)
        unit_fail(pp->unit, name.where, "expected a macro's name after #define");
    Macro *macro = ARENA_NEW(pp->arena, Macro);
    Tokens parameters = pp_take_buffer(pp), body = pp_take_buffer(pp);
    Token token = lexer_next(line);
    if (token.kind == '(' && !(token.flags & TOKEN_SPACED)) {
        macro->takes_arguments = true;
        read_parameters(pp, line, macro, &parameters);
        token = lexer_next(line);
    }
    for (; token.kind != TOKEN_END; token = lexer_next(line)) {
        for (size_t i = 0; i < parameters.count && token.kind == TOKEN_NAME; i++) {
            if (parameters.items[i].name == token.name) {
                token.kind = TOKEN_PARAMETER;
                token.parameter = i;
            }
        }
        VEC_PUSH(pp->arena, body, token);
    }
    VEC_PUSH(pp->arena, body, token);
    macro->body = arena_copy(pp->arena, body.items, body.count * sizeof(Token));
    check_body(pp, macro);
    name.name->macro = macro;
    pp_return_buffer(pp, body);
    pp_return_buffer(pp, parameters);
}

Token pp_make_token(Preprocessor *pp, TokenKind kind, const char *spelling, const Token *at)
{
    return (Token){.name = intern(pp->unit, spelling),
                   .where = at->where,
                   .kind = kind,
                   .flags = at->flags & TOKEN_SPACED,
                   .origin = at->origin};
}

static void add_escaped(Text *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            text_add_char(out, '\\');
        text_add_char(out, *text);
    }
}

/* Closes the quote that `text` opens, and frees the text. */
static Token finish_string(Preprocessor *pp, Text *text, const Token *at)
{
    text_add_char(text, '"');
    Token token = pp_make_token(pp, TOKEN_STRING, text->chars, at);
    text_free(text);
    return token;
}

Token pp_stringize(Preprocessor *pp, const Token *tokens, size_t count, const Token *at)
{
    for (size_t i = 0; i < count; i++)
        pp_spend(pp, strlen(token_spelling(&tokens[i])), at->where);
    Text text = {0};
    text_add_char(&text, '"');
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && tokens[i].flags & TOKEN_SPACED)
            text_add_char(&text, ' ');
        if (tokens[i].kind == TOKEN_STRING || tokens[i].kind == TOKEN_CHARACTER)
            add_escaped(&text, token_spelling(&tokens[i]));
        else
            text_add(&text, token_spelling(&tokens[i]));
    }
    return finish_string(pp, &text, at);
}

Token pp_paste(Preprocessor *pp, const Token *left, const Token *right)
{
    const char *first = token_spelling(left), *second = token_spelling(right);
    size_t first_length = strlen(first), length = first_length + strlen(second);
    pp_spend(pp, length, left->where);
    char *text = arena_alloc(pp->arena, length + 1);
    memcpy(mempcpy(text, first, first_length), second, length - first_length);

    Source source = {.text = text, .start = left->where, .origin = left->origin};
    Lexer lexer = lexer_open(pp->unit, &source);
    Token token = lexer_next(&lexer);
    if (*lexer.at || token.kind == TOKEN_END)
        unit_fail(pp->unit, left->where, "pasting '%s' and '%s' does not give a token", first,
                  second);
    token.flags = left->flags & TOKEN_SPACED;
    return token;
}

static Token number_token(Preprocessor *pp, unsigned value, const Token *at)
{
    return pp_make_token(pp, TOKEN_NUMBER, arena_printf(pp->arena, "%u", value), at);
}

static Token string_token(Preprocessor *pp, const char *value, const Token *at)
{
    Text text = {0};
    text_add_char(&text, '"');
    add_escaped(&text, value);
    return finish_string(pp, &text, at);
}

static Token compute_line(Preprocessor *pp, const Token *name)
{
    return number_token(pp, source_place(pp->unit, name->where).line, name);
}

static Token compute_file(Preprocessor *pp, const Token *name)
{
    return string_token(pp, source_place(pp->unit, name->where).file, name);
}

static Token compute_counter(Preprocessor *pp, const Token *name)
{
    return number_token(pp, pp->counter++, name);
}

/* Both cut asctime's "Www Mmm dd hh:mm:ss yyyy", which no locale changes. */
static Token compute_clock(Preprocessor *pp, const Token *name)
{
    pp->unit->output->uncacheable = true;
    time_t now = time(NULL);
    char text[32];
    ctime_r(&now, text);
    bool date = name_is(name->name, "__DATE__");
    return string_token(pp,
                        date ? arena_printf(pp->arena, "%.7s%.4s", text + 4, text + 20)
                             : arena_printf(pp->arena, "%.8s", text + 11),
                        name);
}

static Token compute_has_include(Preprocessor *pp, const Token *name)
{
    unit_enter(pp->unit, name->where);
    bool opened = pp_next_unexpanded(pp).kind == '(';
    bool found = opened && pp_has_include(pp, name);
    if (!opened || pp_next_unexpanded(pp).kind != ')')
        unit_fail(pp->unit, name->where, "__has_include needs a header's name in parentheses");
    unit_leave(pp->unit);
    return number_token(pp, found, name);
}

void pp_define_computed_macros(Preprocessor *pp)
{
    static const struct {
        const char *name;
        Token (*compute)(Preprocessor *, const Token *);
    } computed[] = {
        {"__LINE__", compute_line},       {"__FILE__", compute_file},
        {"__COUNTER__", compute_counter}, {"__DATE__", compute_clock},
        {"__TIME__", compute_clock},      {"__has_include", compute_has_include},
    };
    for (size_t i = 0; i < COUNT_OF(computed); i++) {
        Macro *macro = ARENA_NEW(pp->arena, Macro);
        macro->compute = computed[i].compute;
        intern(pp->unit, computed[i].name)->macro = macro;
    }
}
