/* preprocessor.h: the state that the parts of the preprocessor share.
 *
 * Tokens come from a stack of expansions or, when that is empty, from a stack of files. A macro is
 * switched off for as long as its expansion is on the stack, which is what ends recursion. */
#ifndef FRONTEND_NATIVE_PREPROCESS_PREPROCESSOR_H
#define FRONTEND_NATIVE_PREPROCESS_PREPROCESSOR_H

#include "frontend/native/preprocess/preprocess.h"

typedef struct Preprocessor Preprocessor;

typedef struct Macro {
    const Token *body; /* up to TOKEN_END */
    size_t parameter_count;
    bool takes_arguments, is_variadic;
    bool is_expanding;
    Token (*compute)(Preprocessor *pp, const Token *name); /* for __LINE__ and its kin */
} Macro;

typedef struct Expansion {
    Tokens tokens;
    size_t next;
    Macro *macro; /* NULL if the tokens were only put back */
} Expansion;

typedef struct Header {
    Source *source; /* NULL if there is no such file */
    Name *guard;    /* the file is empty while this macro is defined */
    bool once;
} Header;

typedef struct OpenFile {
    Lexer lexer;
    Header *header;
    size_t next_folder;      /* where #include_next goes on */
    size_t outer_conditions; /* how many were open when the file was entered */
    size_t items;            /* tokens and conditionals met at the file's top level */
    Name *guard;             /* the macro that the first of them tests */
} OpenFile;

typedef struct Condition {
    Location where;
    bool taken, had_else;
} Condition;

typedef struct Folder {
    const char *path;
    Origin origin;
} Folder;

typedef struct SavedMacro {
    Name *name;
    Macro *macro;
} SavedMacro;

struct Preprocessor {
    Unit *unit;
    Arena *arena;
    Preprocessed *result;
    VEC(Expansion) expansions;
    VEC(OpenFile) files;
    VEC(Condition) conditions;
    VEC(Folder) folders;
    VEC(SavedMacro) saved_macros;
    VEC(Tokens) spare_buffers;
    StringMap headers;       /* by path */
    StringMap headers_by_id; /* by device and inode, for a file with several paths */
    Name *defined, *cplusplus, *cuda_arch, *pragma_operator;
    size_t tokens_made;
    unsigned counter;
};

/* preprocess.c: the files' next token, with directives obeyed and macros not expanded. */
Token pp_read_file(Preprocessor *pp);
void pp_output(Preprocessor *pp, Token token);

static inline OpenFile *pp_file(Preprocessor *pp)
{
    return &VEC_LAST(pp->files);
}

/* Counts work against the limit. */
static inline void pp_spend(Preprocessor *pp, size_t tokens, Location where)
{
    pp->tokens_made += tokens;
    if (pp->tokens_made > LIMIT_TOKENS)
        unit_past_limit(pp->unit, where, "tokens after expanding macros", LIMIT_TOKENS);
}

/* expand.c */
Token pp_next(Preprocessor *pp);
Token pp_next_unexpanded(Preprocessor *pp);
/* The macro that a name stands for in the current file, or NULL. */
Macro *pp_find_macro(Preprocessor *pp, const Name *name);
Tokens pp_take_buffer(Preprocessor *pp);
void pp_return_buffer(Preprocessor *pp, Tokens buffer);
/* Makes `tokens` the next to be read, and takes the buffer. */
void pp_push(Preprocessor *pp, Tokens tokens, Macro *macro);
Tokens pp_expand_all(Preprocessor *pp, const Token *tokens, size_t count);

/* macro.c */
void pp_define(Preprocessor *pp, Lexer *line);
void pp_define_computed_macros(Preprocessor *pp);
Token pp_make_token(Preprocessor *pp, TokenKind kind, const char *spelling, const Token *at);
Token pp_stringize(Preprocessor *pp, const Token *tokens, size_t count, const Token *at);
Token pp_paste(Preprocessor *pp, const Token *left, const Token *right);

/* condition.c: evaluates the rest of an #if or #elif line. */
bool pp_condition(Preprocessor *pp, const Token *directive);

/* include.c */
void pp_set_folders(Preprocessor *pp);
void pp_enter_main_file(Preprocessor *pp);
void pp_enter_text(Preprocessor *pp, const char *name, const char *text, Origin origin);
void pp_include(Preprocessor *pp, const Token *directive, bool next);
/* Reads a header's name, and says whether there is such a header. */
bool pp_has_include(Preprocessor *pp, const Token *at);

/* pragma.c */
void pp_pragma(Preprocessor *pp, Lexer *line, const Token *at);
void pp_pragma_operator(Preprocessor *pp, const Token *at);

#endif
