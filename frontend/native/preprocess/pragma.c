/* pragma.c: obeys the pragmas that concern the preprocessor, passes on those that concern the
 * parser, and ignores the rest, as compilers do. */
#include "frontend/native/preprocess/preprocessor.h"

static bool has_flag(const Preprocessor *pp, const char *flag)
{
    Strings flags = pp->unit->input->clang_flags;
    for (size_t i = 0; i < flags.count; i++)
        if (starts_with(flags.items[i], flag))
            return true;
    return false;
}

static void pass_on(Preprocessor *pp, const Tokens *words, const Token *at)
{
    Token bracket = {.where = at->where, .kind = TOKEN_PRAGMA, .origin = at->origin};
    pp_output(pp, bracket);
    pp_output(pp, words->items[0]);
    Tokens rest = pp_expand_all(pp, words->items + 1, words->count - 1);
    VEC_EACH (word, rest) {
        word->where = at->where;
        pp_output(pp, *word);
    }
    pp_return_buffer(pp, rest);
    bracket.kind = TOKEN_PRAGMA_END;
    pp_output(pp, bracket);
}

/* push_macro("NAME") and pop_macro("NAME") */
static void save_or_restore(Preprocessor *pp, const Tokens *words, bool save)
{
    if (words->count < 3 || words->items[2].kind != TOKEN_STRING)
        unit_fail(pp->unit, words->items[0].where, "expected a macro's name in quotes");
    Name *name = intern(pp->unit, literal_string(pp->unit, &words->items[2], 1).data);
    if (save) {
        VEC_PUSH(pp->arena, pp->saved_macros, (SavedMacro){name, name->macro});
        return;
    }
    for (size_t i = pp->saved_macros.count; i-- > 0;) {
        SavedMacro *saved = &pp->saved_macros.items[i];
        if (saved->name == name) {
            name->macro = saved->macro;
            saved->name = NULL;
            return;
        }
    }
}

static void obey(Preprocessor *pp, const Tokens *words, const Token *at)
{
    const Name *first = words->items[0].name;
    const Name *second = words->count > 1 ? words->items[1].name : NULL;
    if (name_is(first, "once"))
        pp_file(pp)->header->once = true;
    else if (name_is(first, "push_macro") || name_is(first, "pop_macro"))
        save_or_restore(pp, words, name_is(first, "push_macro"));
    else if (name_is(first, "omp") && has_flag(pp, "-fopenmp"))
        unit_unsupported(pp->unit, at->where, "OpenMP");
    else if (name_is(first, "unroll") || name_is(first, "nounroll") || name_is(first, "pack") ||
             (name_is(first, "clang") && name_is(second, "fp")))
        pass_on(pp, words, at);
}

void pp_pragma(Preprocessor *pp, Lexer *line, const Token *at)
{
    Tokens words = pp_take_buffer(pp);
    for (Token word; (word = lexer_next(line)).kind != TOKEN_END;) {
        word.where = at->where;
        VEC_PUSH(pp->arena, words, word);
    }
    if (words.count)
        obey(pp, &words, at);
    pp_return_buffer(pp, words);
}

void pp_pragma_operator(Preprocessor *pp, const Token *at)
{
    Token open = pp_next(pp), string = pp_next(pp), close = pp_next(pp);
    if (open.kind != '(' || string.kind != TOKEN_STRING || close.kind != ')')
        unit_fail(pp->unit, at->where, "_Pragma needs a string in parentheses");
    Source source = {.text = literal_string(pp->unit, &string, 1).data,
                     .start = at->where,
                     .origin = at->origin};
    Lexer line = lexer_open(pp->unit, &source);
    pp_pragma(pp, &line, at);
}
