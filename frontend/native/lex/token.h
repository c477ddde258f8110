/* token.h: tokens, the lexer that finds them, and the values of literals. */
#ifndef FRONTEND_NATIVE_LEX_TOKEN_H
#define FRONTEND_NATIVE_LEX_TOKEN_H

#include "frontend/native/unit.h"

/* A punctuator of one character is its own kind: '(' or ';'. */
typedef int TokenKind;
enum {
    TOKEN_END, /* of the file, of a directive or of a macro's argument */
    TOKEN_NAME,
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_STRAY,     /* a character that begins no token; an error unless it is dropped */
    TOKEN_PARAMETER, /* in a macro's body */
    TOKEN_PRAGMA,    /* its words follow, up to TOKEN_PRAGMA_END */
    TOKEN_PRAGMA_END,
    TOKEN_FOREIGN,
    TOKEN_LAST_CHARACTER = 127,
#define PUNCTUATOR(id, spelling) TOKEN_##id,
#define KEYWORD(id, spelling, languages) TOKEN_##id,
#include "frontend/native/lex/tokens.def"
};

enum {
    TOKEN_SPACED = 1,      /* white space comes before it */
    TOKEN_STARTS_LINE = 2, /* so a '#' begins a directive */
    TOKEN_PAINTED = 4,     /* a macro's name met within that macro, never to be expanded */
    TOKEN_JOINED = 8,      /* the first half of '>>', which the parser gets as two tokens */
};

typedef struct Token {
    union {
        Name *name;       /* the spelling; NULL for a punctuator */
        size_t parameter; /* the index of a TOKEN_PARAMETER */
    };
    Location where; /* for a token from a macro's body, where the macro was used */
    uint16_t kind;
    uint8_t flags;
    uint8_t origin; /* of the file that `where` is in */
} Token;

typedef VEC(Token) Tokens;

/* lexer.c */
typedef struct Lexer {
    Unit *unit;
    const Source *source;
    const char *at;
    bool line_start;
    bool in_directive; /* the line's end reads as TOKEN_END, and is not passed */
} Lexer;

Lexer lexer_open(Unit *unit, const Source *source);
Token lexer_next(Lexer *lexer);
/* Reads <name>, if that is next, and returns the name. */
const char *lexer_header_name(Lexer *lexer);
void lexer_skip_line(Lexer *lexer);
/* Moves past the '#' of the next directive, making no tokens. False at the end of the file. */
bool lexer_skip_to_directive(Lexer *lexer);

/* token.c */
void reserve_keywords(Unit *unit);
const char *kind_spelling(TokenKind kind);
const char *token_spelling(const Token *token);
/* The construct outside the dialect that this token belongs to, or NULL. */
const char *token_foreign_construct(const Token *token);
_Noreturn void fail_on_stray(Unit *unit, const Token *token);

/* literal.c */
typedef struct Number {
    bool is_real, is_unsigned, is_float, is_decimal;
    unsigned longs; /* how many times the suffix says L */
    uint64_t integer;
    long double real; /* already rounded to the literal's type */
} Number;

Number literal_number(Unit *unit, const Token *token);
/* The value; *is_multiple says whether there were several characters, as in 'ab'. */
int literal_character(Unit *unit, const Token *token, bool *is_multiple);
/* The bytes of `count` adjacent string literals. A zero follows them. */
Bytes literal_string(Unit *unit, const Token *tokens, size_t count);

#endif
