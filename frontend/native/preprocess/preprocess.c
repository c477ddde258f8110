/* preprocess.c: the preprocessor's main loop and its directives. */
#include "frontend/native/preprocess/preprocessor.h"

#include <llvm/Config/llvm-config.h>

enum { USUAL_TOKENS = 1 << 17 }; /* our headers and a program */

static Lexer *line_of(Preprocessor *pp)
{
    return &pp_file(pp)->lexer;
}

static Name *read_macro_name(Preprocessor *pp, const Token *directive)
{
    Token name = lexer_next(line_of(pp));
    if (name.kind != TOKEN_NAME)
        unit_fail(pp->unit, name.where, "expected a macro's name after #%s", directive->name->text);
    return name.name;
}

static Condition *innermost_condition(Preprocessor *pp, const Token *directive)
{
    if (pp->conditions.count == pp_file(pp)->outer_conditions)
        unit_fail(pp->unit, directive->where, "#%s without #if", directive->name->text);
    return &VEC_LAST(pp->conditions);
}

/* Obeys #elif, #else or #endif, and returns whether the text after it counts. */
static bool next_group(Preprocessor *pp, const Token *directive)
{
    Condition *condition = innermost_condition(pp, directive);
    if (name_is(directive->name, "endif")) {
        pp->conditions.count--;
        return true;
    }
    if (condition->had_else)
        unit_fail(pp->unit, directive->where, "#%s after #else", directive->name->text);
    if (pp->conditions.count == pp_file(pp)->outer_conditions + 1)
        pp_file(pp)->guard = NULL;
    condition->had_else = name_is(directive->name, "else");
    if (condition->taken)
        return false;
    return condition->taken = condition->had_else || pp_condition(pp, directive);
}

static void skip_groups(Preprocessor *pp)
{
    for (size_t depth = 0; lexer_skip_to_directive(line_of(pp));) {
        Token directive = lexer_next(line_of(pp));
        if (directive.kind != TOKEN_NAME)
            continue;
        const char *word = directive.name->text;
        bool closes = text_equal(word, "endif");
        if (text_equal(word, "if") || text_equal(word, "ifdef") || text_equal(word, "ifndef"))
            depth++;
        else if (depth > 0)
            depth -= closes;
        else if ((closes || text_equal(word, "else") || text_equal(word, "elif")) &&
                 next_group(pp, &directive))
            return;
    }
}

static void open_condition(Preprocessor *pp, const Token *directive, bool holds)
{
    VEC_PUSH(pp->arena, pp->conditions, (Condition){.where = directive->where, .taken = holds});
    if (!holds)
        skip_groups(pp);
}

static void do_if(Preprocessor *pp, const Token *directive)
{
    open_condition(pp, directive, pp_condition(pp, directive));
}

static void do_ifdef(Preprocessor *pp, const Token *directive)
{
    open_condition(pp, directive, pp_find_macro(pp, read_macro_name(pp, directive)));
}

static void do_ifndef(Preprocessor *pp, const Token *directive)
{
    Name *name = read_macro_name(pp, directive);
    if (pp_file(pp)->items == 1 && pp->conditions.count == pp_file(pp)->outer_conditions)
        pp_file(pp)->guard = name;
    open_condition(pp, directive, !pp_find_macro(pp, name));
}

static void do_next_group(Preprocessor *pp, const Token *directive)
{
    if (!next_group(pp, directive))
        skip_groups(pp);
}

static void do_define(Preprocessor *pp, const Token *directive)
{
    (void)directive;
    pp_define(pp, line_of(pp));
}

static void do_undef(Preprocessor *pp, const Token *directive)
{
    read_macro_name(pp, directive)->macro = NULL;
}

static void do_include(Preprocessor *pp, const Token *directive)
{
    pp_include(pp, directive, name_is(directive->name, "include_next"));
}

static void do_pragma(Preprocessor *pp, const Token *directive)
{
    pp_pragma(pp, line_of(pp), directive);
}

static void do_message(Preprocessor *pp, const Token *directive)
{
    const char *text = line_of(pp)->at;
    bool is_error = name_is(directive->name, "error");
    unit_report(pp->unit, is_error ? SEVERITY_ERROR : SEVERITY_WARNING, directive->where, "#%s%.*s",
                directive->name->text, (int)strcspn(text, "\n"), text);
    if (is_error)
        unit_stop(pp->unit);
}

/* #line NUMBER ["FILE"], or # NUMBER ["FILE"] as other preprocessors write it. */
static void do_line(Preprocessor *pp, const Token *directive)
{
    Token number = directive->kind == TOKEN_NUMBER ? *directive : pp_next(pp);
    if (number.kind != TOKEN_NUMBER)
        unit_fail(pp->unit, directive->where, "expected a line number after #line");
    Token file = pp_next(pp);
    for (Token rest = file; rest.kind != TOKEN_END;)
        rest = pp_next(pp);

    Source *source = pp_file(pp)->header->source;
    LineMark mark = {.offset = line_of(pp)->at - source->text};
    while (source->marks.count && VEC_LAST(source->marks).offset >= mark.offset)
        source->marks.count--; /* left by an earlier inclusion of the file */
    Place here = source_place(pp->unit, source->start + mark.offset);
    unsigned true_line = here.line - (source->marks.count ? VEC_LAST(source->marks).shift : 0);
    mark.shift = (int)(literal_number(pp->unit, &number).integer - true_line - 1);
    mark.path = file.kind == TOKEN_STRING ? literal_string(pp->unit, &file, 1).data : here.file;
    VEC_PUSH(pp->arena, source->marks, mark);
}

static const struct {
    const char *name;
    void (*obey)(Preprocessor *pp, const Token *directive);
} directives[] = {
    {"define", do_define},
    {"endif", do_next_group},
    {"if", do_if},
    {"ifdef", do_ifdef},
    {"ifndef", do_ifndef},
    {"undef", do_undef},
    {"else", do_next_group},
    {"include", do_include},
    {"elif", do_next_group},
    {"pragma", do_pragma},
    {"include_next", do_include},
    {"error", do_message},
    {"warning", do_message},
    {"line", do_line},
};

static void obey_directive(Preprocessor *pp, const Token *directive)
{
    if (directive->kind == TOKEN_END)
        return;
    if (directive->kind == TOKEN_NUMBER) {
        do_line(pp, directive);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (name_is(directive->name, directives[i].name)) {
            directives[i].obey(pp, directive);
            return;
        }
    }
    unit_fail(pp->unit, directive->where, "unknown directive '#%s'", token_spelling(directive));
}

static void read_directive(Preprocessor *pp)
{
    size_t file = pp->files.count - 1; /* #include puts another on top */
    line_of(pp)->in_directive = true;
    Token directive = lexer_next(line_of(pp));
    obey_directive(pp, &directive);
    lexer_skip_line(&pp->files.items[file].lexer);
    pp->files.items[file].lexer.in_directive = false;
}

static void finish_file(Preprocessor *pp)
{
    OpenFile *file = pp_file(pp);
    if (pp->conditions.count > file->outer_conditions)
        unit_fail(pp->unit, VEC_LAST(pp->conditions).where, "this conditional has no #endif");
    file->header->guard = file->items == 1 ? file->guard : NULL;
}

Token pp_read_file(Preprocessor *pp)
{
    for (;;) {
        OpenFile *file = pp_file(pp);
        Token token = lexer_next(&file->lexer);
        if (file->lexer.in_directive)
            return token;
        if (token.kind == TOKEN_END) {
            finish_file(pp);
            if (pp->files.count == 1)
                return token;
            pp->files.count--;
            continue;
        }
        pp_spend(pp, 1, token.where);
        file->items += pp->conditions.count == file->outer_conditions;
        if (token.kind != '#' || !(token.flags & TOKEN_STARTS_LINE))
            return token;
        read_directive(pp);
    }
}

void pp_output(Preprocessor *pp, Token token)
{
    if (token.kind == TOKEN_NAME && token.name->keyword)
        token.kind = token.name->keyword;
    if (token.kind == TOKEN_STRAY)
        fail_on_stray(pp->unit, &token);
    if (token.kind == TOKEN_SHIFT_RIGHT) { /* it may close two template argument lists */
        token.kind = '>';
        token.flags = TOKEN_JOINED;
        VEC_PUSH(pp->arena, pp->result->tokens, token);
        token.flags = 0;
    }
    if (token.kind != TOKEN_EXTENSION)
        VEC_PUSH(pp->arena, pp->result->tokens, token);
}

/* What comes before the first line of the user's file. */
static const char *preamble(Preprocessor *pp, bool for_device)
{
    const Unit *unit = pp->unit;
    const FrontendInput *input = unit->input;
    Text text = {0};
    text_printf(&text, "#define __JITCU_LLVM__ %d\n", LLVM_VERSION_MAJOR);
    if (!unit->is_c)
        text_add(&text, "#define __cplusplus 201703L\n");
    if (unit->is_cuda)
        text_add(&text, "#define __CUDACC__ 1\n");
    if (for_device)
        text_printf(&text, "#define __CUDA_ARCH__ %u\n", input->arch);
    if (input->fast_math)
        text_add(&text, "#define __JITCU_FAST_MATH__ 1\n");
    if (input->relocatable)
        text_add(&text, "#define __CUDACC_RDC__ 1\n");
    text_add(&text, "#include <jitcu_prelude.h>\n");
    for (size_t i = 0; i < input->defines.count; i++) {
        const char *define = input->defines.items[i];
        int length = (int)strcspn(define, "=\n");
        const char *value = define[length] == '=' ? define + length + 1 : "1";
        text_printf(&text, "#define %.*s %.*s\n\n", length, define, (int)strcspn(value, "\n"),
                    value);
    }
    if (unit->is_cuda)
        text_add(&text, "#include <cuda_runtime.h>\n");
    const char *copy = arena_strdup(pp->arena, text.chars);
    text_free(&text);
    return copy;
}

void preprocess(Unit *unit, bool for_device, Preprocessed *result)
{
    Preprocessor pp = {.unit = unit,
                       .arena = &unit->arena,
                       .result = result,
                       .defined = intern(unit, "defined"),
                       .cplusplus = intern(unit, "__cplusplus"),
                       .cuda_arch = intern(unit, "__CUDA_ARCH__"),
                       .pragma_operator = intern(unit, "_Pragma")};
    result->tokens = (Tokens){ARENA_ARRAY(pp.arena, Token, USUAL_TOKENS), 0, USUAL_TOKENS};
    reserve_keywords(unit);
    pp_define_computed_macros(&pp);
    pp_set_folders(&pp);
    pp_enter_main_file(&pp);
    pp_enter_text(&pp, "<command line>", preamble(&pp, for_device), ORIGIN_NATIVE);

    Token token;
    do {
        token = pp_next(&pp);
        if (token.name == pp.pragma_operator)
            pp_pragma_operator(&pp, &token);
        else
            pp_output(&pp, token);
    } while (token.kind != TOKEN_END);
}
