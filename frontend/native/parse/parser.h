/* parser.h: a recursive-descent parser that never backtracks. It knows the grammar and leaves the
 * meaning to sema. A Parser is only a position, so deferred tokens get a new one. */
#ifndef FRONTEND_NATIVE_PARSE_PARSER_H
#define FRONTEND_NATIVE_PARSE_PARSER_H

#include "frontend/native/sema/sema.h"

/* Which '>' ends an expression instead of comparing. */
typedef enum Angles { ANGLES_NONE, ANGLES_TEMPLATE, ANGLES_LAUNCH } Angles;

typedef struct Switch {
    Stmt *stmt;
    StringMap seen; /* its cases, by value */
} Switch;

typedef struct Parser {
    Sema *sema;
    const Token *at;
    Angles angles;
    bool in_pattern; /* of a template, whose parameters stand for nothing yet */
    bool in_extern_c;
    bool can_break, can_continue;
    Switch *inner_switch;
    Map labels_by_name;
    VEC(Label *) labels;
} Parser;

typedef struct Attributes {
    unsigned function_flags, sides;
    Space space;
    uint32_t align, launch_bounds[2];
    bool is_packed, is_managed, is_word;
    Name *symbol;
} Attributes;

typedef struct Specifiers {
    Type *type;
    TokenKind storage; /* typedef, extern, static, or 0 */
    Attributes attributes;
} Specifiers;

typedef enum Naming { NAMED, UNNAMED, PARAMETER } Naming;

typedef struct Declarator {
    Naming naming;
    const Token *at; /* the name, or where it would be */
    Name *name;
    TokenKind op;
    Type *type;
    Parameter *parameters; /* if the type is a function's */
    Attributes attributes;
    bool is_restrict, is_unprototyped;
    Overloads written; /* the template arguments after the name */
} Declarator;

/* A name with whatever qualifies it. */
typedef struct Path {
    Symbol *symbol; /* NULL if it means nothing */
    const Token *last;
} Path;

static inline const Token *advance(Parser *p)
{
    return p->at->kind == TOKEN_END ? p->at : p->at++;
}

static inline const Token *accept(Parser *p, TokenKind kind)
{
    return p->at->kind == kind ? p->at++ : NULL;
}

static inline bool is_word(const Token *token, const char *word)
{
    return token->kind == TOKEN_NAME && text_equal(token->name->text, word);
}

/* parser.c */
const Token *expect(Parser *p, TokenKind kind);
/* Expects the bracket that closes `open`. */
const Token *expect_closer(Parser *p, const Token *open);
_Noreturn void fail_expecting(Parser *p, const char *what);
/* The token after the bracket that closes the one at `open`. */
const Token *past_brackets(Parser *p, const Token *open);
Path resolve_path(Parser *p, const Token *start);
/* The type that the name at `start` stands for, or NULL. Sets *end past it. */
Type *named_type(Parser *p, const Token *start, const Token **end);
bool starts_type(Parser *p, const Token *token);
bool starts_declaration(Parser *p, const Token *token);
/* As starts_type, but false for an expression such as float(i). */
bool is_type_name(Parser *p, const Token *token);
/* Returns what a loop's `unroll` should be. */
int parse_pragma(Parser *p);

/* attribute.c */
bool starts_attribute(const Token *token);
void parse_attributes(Parser *p, Attributes *attributes);

/* specifier.c */
Specifiers parse_specifiers(Parser *p);
Type *parse_type_name(Parser *p);

/* record.c */
Type *parse_record(Parser *p);
Type *parse_enum(Parser *p);

/* declarator.c */
Declarator parse_declarator(Parser *p, const Specifiers *specifiers, Naming naming);
Type *parse_pointers(Parser *p, Type *type, Declarator *d);

/* declaration.c */
void parse_declaration(Parser *p);
/* Parses a static_assert or a using, if one is next. */
bool parse_directive_declaration(Parser *p);
Function function_model(Parser *p, const Specifiers *specifiers, const Declarator *d);
void define_function(Parser *p, Function *function);
/* The declaration in `if (int x = ...)`. */
Variable *parse_condition_variable(Parser *p);

/* template.c */
void parse_template(Parser *p);
Types parse_template_arguments(Parser *p);
void bind_template_arguments(Sema *sema, const Template *template, Types arguments);
Function *instantiate(Sema *sema, Function *pattern, Type **arguments, const Token *at);

/* statement.c */
void parse_body(Sema *sema, Function *function, Side side);
Expr *parse_statement_expression(Parser *p);

/* expression.c */
Expr *parse_expression(Parser *p);
Expr *parse_assignment(Parser *p);
Expr *parse_conditional(Parser *p);
Expr *parse_unary(Parser *p);
/* Parses within brackets, where '>' is an operator again. */
Expr *parse_enclosed(Parser *p, const Token *open);
Expr *parse_unevaluated(Parser *p, Expr *(*parse)(Parser *));

/* primary.c */
Expr *parse_postfix(Parser *p);
Expr *parse_suffixes(Parser *p, Expr *expr);
Exprs parse_arguments(Parser *p);
/* An expression or a braced list. */
Expr *parse_initializer(Parser *p);
Bytes parse_strings(Parser *p);
/* The operator after the keyword `operator`. */
TokenKind parse_operator_symbol(Parser *p);

#endif
