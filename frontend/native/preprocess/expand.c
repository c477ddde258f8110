/* expand.c: macro expansion: collecting arguments, substituting them, and rescanning. */
#include "frontend/native/preprocess/preprocessor.h"

/* The arguments of one call lie end to end, each closed by a TOKEN_END. */
typedef struct Call {
    const Macro *macro;
    const Token *name;
    Tokens arguments;
} Call;

typedef struct Span {
    const Token *items;
    size_t count;
} Span;

Tokens pp_take_buffer(Preprocessor *pp)
{
    return pp->spare_buffers.count ? VEC_POP(pp->spare_buffers) : (Tokens){0};
}

void pp_return_buffer(Preprocessor *pp, Tokens buffer)
{
    buffer.count = 0;
    VEC_PUSH(pp->arena, pp->spare_buffers, buffer);
}

void pp_push(Preprocessor *pp, Tokens tokens, Macro *macro)
{
    if (macro)
        macro->is_expanding = true;
    VEC_PUSH(pp->arena, pp->expansions, (Expansion){.tokens = tokens, .macro = macro});
}

static void append(Preprocessor *pp, Tokens *out, const Token *tokens, size_t count)
{
    if (!count)
        return;
    pp_spend(pp, count, tokens->where);
    while (out->capacity < out->count + count)
        out->items = vec_grow(pp->arena, out->items, out->capacity, &out->capacity, sizeof(Token));
    memcpy(out->items + out->count, tokens, count * sizeof(Token));
    out->count += count;
}

Macro *pp_find_macro(Preprocessor *pp, const Name *name)
{
    if (name == pp->cuda_arch)
        pp->result->tests_arch = true;
    if (name == pp->cplusplus && pp_file(pp)->lexer.source->origin == ORIGIN_SYSTEM)
        return NULL;
    return name->macro;
}

inline Token pp_next_unexpanded(Preprocessor *pp)
{
    while (pp->expansions.count) {
        Expansion *top = &VEC_LAST(pp->expansions);
        if (top->next < top->tokens.count) {
            Token token = top->tokens.items[top->next++];
            if (token.kind == TOKEN_NAME && token.name->macro && token.name->macro->is_expanding)
                token.flags |= TOKEN_PAINTED;
            return token;
        }
        if (top->macro)
            top->macro->is_expanding = false;
        pp_return_buffer(pp, top->tokens);
        pp->expansions.count--;
    }
    return pp_read_file(pp);
}

static void put_back(Preprocessor *pp, Token token)
{
    if (pp->expansions.count) {
        VEC_LAST(pp->expansions).next--;
        return;
    }
    Tokens one = pp_take_buffer(pp);
    VEC_PUSH(pp->arena, one, token);
    pp_push(pp, one, NULL);
}

Tokens pp_expand_all(Preprocessor *pp, const Token *tokens, size_t count)
{
    Tokens in = pp_take_buffer(pp), out = pp_take_buffer(pp);
    append(pp, &in, tokens, count);
    VEC_PUSH(pp->arena, in, (Token){0});
    pp_push(pp, in, NULL);
    unit_enter(pp->unit, in.items[0].where);
    for (Token token; (token = pp_next(pp)).kind != TOKEN_END;)
        VEC_PUSH(pp->arena, out, token);
    unit_leave(pp->unit);
    return out;
}

static void check_argument_count(Preprocessor *pp, Call *call, size_t count)
{
    const Macro *macro = call->macro;
    if (macro->is_variadic && count == macro->parameter_count - 1)
        VEC_PUSH(pp->arena, call->arguments, (Token){0});
    else if (count != macro->parameter_count &&
             (macro->parameter_count || call->arguments.count > 1))
        unit_fail(pp->unit, call->name->where, "macro '%s' takes %zu arguments, but is given %zu",
                  call->name->name->text, macro->parameter_count - macro->is_variadic, count);
}

static void collect_arguments(Preprocessor *pp, Call *call)
{
    size_t count = 1, depth = 0;
    for (;;) {
        Token token = pp_next_unexpanded(pp);
        if (token.kind == TOKEN_END)
            unit_fail(pp->unit, call->name->where, "missing ')' after the arguments of macro '%s'",
                      call->name->name->text);
        if (token.kind == ')' && depth == 0)
            break;
        depth += (token.kind == '(') - (token.kind == ')');
        bool in_last = call->macro->is_variadic && count == call->macro->parameter_count;
        if (token.kind == ',' && depth == 0 && !in_last) {
            token = (Token){0};
            count++;
        }
        VEC_PUSH(pp->arena, call->arguments, token);
    }
    VEC_PUSH(pp->arena, call->arguments, (Token){0});
    check_argument_count(pp, call, count);
}

static Span argument(const Call *call, size_t index)
{
    const Token *start = call->arguments.items, *end;
    for (; index > 0; start++)
        index -= start->kind == TOKEN_END;
    for (end = start; end->kind != TOKEN_END;)
        end++;
    return (Span){start, end - start};
}

static bool is_variadic_parameter(const Call *call, const Token *token)
{
    return token->kind == TOKEN_PARAMETER && call->macro->is_variadic &&
           token->parameter == call->macro->parameter_count - 1;
}

static void append_expanded(Preprocessor *pp, Tokens *out, Span span)
{
    bool has_macro = false;
    for (size_t i = 0; i < span.count && !has_macro; i++)
        has_macro = span.items[i].kind == TOKEN_NAME && span.items[i].name->macro;
    if (!has_macro) {
        append(pp, out, span.items, span.count);
        return;
    }
    Tokens expanded = pp_expand_all(pp, span.items, span.count);
    append(pp, out, expanded.items, expanded.count);
    pp_return_buffer(pp, expanded);
}

static void set_spacing(Token *token, const Token *like)
{
    token->flags = (token->flags & ~TOKEN_SPACED) | (like->flags & TOKEN_SPACED);
}

static bool is_plain(const Token *token)
{
    return token->kind != TOKEN_END && token->kind != TOKEN_PARAMETER &&
           token->kind != TOKEN_PASTE && token->kind != '#';
}

/* Appends what the item of the body at `at` stands for, and returns the next item. A run of plain
 * tokens is one item. */
static const Token *substitute_item(Preprocessor *pp, const Call *call, const Token *at,
                                    bool pasted, Tokens *out)
{
    if (at->kind == '#' && call->macro->takes_arguments) {
        Span span = argument(call, at[1].parameter);
        Token string = pp_stringize(pp, span.items, span.count, call->name);
        append(pp, out, &string, 1);
        return at + 2;
    }
    if (at->kind != TOKEN_PARAMETER) {
        size_t count = 1;
        while (!pasted && is_plain(&at[count]) && at[count + 1].kind != TOKEN_PASTE)
            count++;
        append(pp, out, at, count);
        for (Token *token = out->items + out->count - count; token < out->items + out->count;
             token++) {
            token->where = call->name->where;
            token->origin = call->name->origin;
        }
        return at + count;
    }
    Span span = argument(call, at->parameter);
    if (pasted || at[1].kind == TOKEN_PASTE)
        append(pp, out, span.items, span.count);
    else
        append_expanded(pp, out, span);
    return at + 1;
}

/* Pastes the token at `seam` onto the one before it. */
static void paste_at(Preprocessor *pp, Tokens *out, size_t seam)
{
    Token *right = &out->items[seam];
    right[-1] = pp_paste(pp, right - 1, right);
    memmove(right, right + 1, (--out->count - seam) * sizeof *right);
}

static Tokens substitute(Preprocessor *pp, const Call *call)
{
    Tokens out = pp_take_buffer(pp);
    size_t operand = 0; /* where the left operand of a paste begins; it may be empty */
    for (const Token *at = call->macro->body; at->kind != TOKEN_END;) {
        bool pasted = at->kind == TOKEN_PASTE;
        const Token *item = at + pasted;
        size_t seam = out.count;
        at = substitute_item(pp, call, item, pasted, &out);
        bool is_empty = out.count == seam;
        if (!pasted)
            operand = seam;
        if (pasted && item[-2].kind == ',' && is_variadic_parameter(call, item))
            out.count -= is_empty; /* GNU's `, ##__VA_ARGS__` drops the comma */
        else if (pasted && seam > operand && !is_empty)
            paste_at(pp, &out, seam);
        else if (!is_empty)
            set_spacing(&out.items[seam], item);
    }
    if (out.count)
        set_spacing(&out.items[0], call->name);
    return out;
}

/* Returns false for the name of a macro that wants arguments and has none. */
static bool expand(Preprocessor *pp, Macro *macro, const Token *name)
{
    Call call = {.macro = macro, .name = name};
    if (macro->takes_arguments) {
        Token next = pp_next_unexpanded(pp);
        if (next.kind != '(') {
            put_back(pp, next);
            return false;
        }
        call.arguments = pp_take_buffer(pp);
        collect_arguments(pp, &call);
    }
    pp_push(pp, substitute(pp, &call), macro);
    if (macro->takes_arguments)
        pp_return_buffer(pp, call.arguments);
    return true;
}

Token pp_next(Preprocessor *pp)
{
    for (;;) {
        Token token = pp_next_unexpanded(pp);
        if (token.kind != TOKEN_NAME || token.flags & TOKEN_PAINTED)
            return token;
        Macro *macro = pp_find_macro(pp, token.name);
        if (macro && macro->compute)
            return macro->compute(pp, &token);
        if (!macro || !expand(pp, macro, &token))
            return token;
    }
}
