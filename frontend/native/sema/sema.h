/* sema.h: the rules of the language. The parser calls these for each construct that it recognizes,
 * and gets back checked syntax or does not get back at all.
 *
 * Bodies, default arguments and templates are kept as tokens and parsed on demand, perhaps long
 * after their place in the file. So each symbol knows the token that declared it, and a lookup
 * ignores those that come after the token that asks. */
#ifndef FRONTEND_NATIVE_SEMA_SEMA_H
#define FRONTEND_NATIVE_SEMA_SEMA_H

#include "frontend/native/ast/constant.h"

typedef struct Sema Sema;
typedef struct Context Context;

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_FUNCTION,
    SYMBOL_CONSTANT, /* an enumerator, or a template's value parameter */
    SYMBOL_TYPEDEF,
    SYMBOL_TAG,
    SYMBOL_UNBOUND, /* a value parameter while its template's pattern is parsed */
} SymbolKind;

typedef struct Symbol {
    SymbolKind kind;
    Name *name;
    const Token *at;
    struct Scope *scope;
    struct Symbol *shadowed; /* the next of this name, in this scope or further out */
    struct Symbol *sibling;  /* the next in this scope */
    Type *type;              /* of all kinds but variables and functions */
    union {
        Variable *variable;
        Function *function;
        int64_t value;
    };
} Symbol;

typedef struct Scope {
    struct Scope *parent; /* NULL for the file's */
    Context *context;
    Symbol *symbols;
    Tag *tag; /* the record or enum whose braces these are */
} Scope;

/* One stretch of parsing: the file, or a piece parsed on demand. It sees the file's names and its
 * own, but not the locals of whatever it interrupted. */
struct Context {
    Context *outer;
    Scope *scope;
    Function *function;
    Side side;
    unsigned unevaluated; /* inside sizeof and the like */
    bool no_contraction;
    Stmts *block;              /* where statements go; NULL outside a function */
    const Token *newest_sized; /* the latest variable-length array in scope */
    VEC(Variable *) statics;
};

/* What sema asks of the parser. */
typedef struct Deferred {
    void (*parse_body)(Sema *sema, Function *function, Side side);
    Expr *(*parse_default_argument)(Sema *sema, Function *function, size_t index);
    /* Arguments that are NULL take their defaults. Returns NULL if one has none. */
    Function *(*instantiate)(Sema *sema, Function *pattern, Type **arguments, const Token *at);
} Deferred;

typedef struct Use {
    Function *function;
    Side side;
} Use;

struct Sema {
    Unit *unit;
    Arena *arena;
    Program *program;
    TypeTable *types;
    const Deferred *deferred;
    unsigned sides; /* those that code is wanted for */
    Scope file_scope;
    Context *context;
    VEC(Use) uses; /* bodies that are needed, in the order that they became so */
    StringMap textures;
    uint32_t pack; /* what #pragma pack says, or 0 */
    VEC(uint32_t) saved_packs;
    unsigned local_tags, instances;
    uint32_t deepest; /* of the expressions in the innermost statement expression */
};

/* The functions that a name stands for. */
typedef struct Overloads {
    Name *name;
    Types arguments;    /* those written in angle brackets */
    bool has_arguments; /* even if only <> */
} Overloads;

#define sema_fail(sema, token, ...) unit_fail((sema)->unit, (token)->where, __VA_ARGS__)
#define sema_refuse(sema, token, construct) \
    unit_unsupported((sema)->unit, (token)->where, construct)

/* A short list that lives as long as the enclosing block. */
#define EXPRS(...) ((Exprs){(Expr *[]){__VA_ARGS__}, COUNT_OF(((Expr *[]){__VA_ARGS__})), 0})

static inline Type *basic(Sema *sema, TypeKind kind)
{
    return &sema->types->basic[kind];
}

static inline const char *spelled(Sema *sema, const Type *type)
{
    return type_text(sema->arena, type);
}

/* scope.c */
void context_enter(Sema *sema, Context *context, Function *function, Side side);
void context_leave(Sema *sema);
Scope *scope_enter(Sema *sema);
void scope_leave(Sema *sema);
Symbol *scope_add(Sema *sema, Scope *scope, SymbolKind kind, Name *name, const Token *at);
/* What an open scope itself declares by that name: a tag, or else anything but. */
Symbol *scope_find(const Scope *scope, const Name *name, bool tag);
bool symbol_is_visible(const Symbol *symbol, const Token *from);
Symbol *lookup(Sema *sema, const Name *name, const Token *from);
Symbol *lookup_global(Sema *sema, const Name *name, const Token *from);
Symbol *lookup_tag(Sema *sema, const Name *name, const Token *from);
/* A struct that our headers declare. */
Type *library_type(Sema *sema, const char *name, const Token *at);
_Noreturn void fail_undeclared(Sema *sema, const Token *name);
_Noreturn void fail_redeclared(Sema *sema, const char *problem, const Name *name, const Token *at,
                               const Token *before);

/* declare.c: each takes a model and returns the entity, which an earlier declaration may be. */
Function *declare_function(Sema *sema, const Function *model);
void declare_typedef(Sema *sema, const Token *name, Type *type);
Variable *declare_variable(Sema *sema, const Variable *model);
/* Gives a declared variable its initializer, which may be NULL, and its place in the program. */
void define_variable(Sema *sema, Variable *variable, Expr *initial, bool is_constexpr);
void use_function(Sema *sema, Function *function, Side side);

/* types.c */
void require_complete(Sema *sema, const Type *type, const Token *at);
/* `length` is NULL for empty brackets. */
Type *build_array_type(Sema *sema, Type *element, Expr *length, const Token *at);
Type *build_texture_type(Sema *sema, Types given, const Token *at);
void add_member(Sema *sema, Tag *record, Member member);
void add_enumerator(Sema *sema, Type *type, const Token *name, Wide value, Type *value_type);
void finish_enum(Sema *sema, Type *type);

/* node.c */
Expr *new_expr(Sema *sema, ExprKind kind, Type *type, const Token *at, Expr *left, Expr *right);
void expr_add_argument(Sema *sema, Expr *expr, Expr *argument);
Stmt *new_statement(Sema *sema, StmtKind kind, const Token *at);
/* A new statement at the end of the current block. */
Stmt *add_statement(Sema *sema, StmtKind kind, const Token *at);
Expr *build_integer(Sema *sema, Type *type, Wide value, const Token *at);
Expr *build_real(Sema *sema, Type *type, long double value, const Token *at);
Expr *build_number(Sema *sema, const Token *token);
Expr *build_character(Sema *sema, const Token *token);
Expr *build_string(Sema *sema, Bytes text, const Token *at);
Expr *build_nothing(Sema *sema, const Token *at);
/* A hidden local that holds `value`, declared before the current statement. */
Variable *hold_in_variable(Sema *sema, Expr *value);
/* Fails unless the value is an integer known at compile time. */
Wide integer_constant(Sema *sema, Expr *expr, const char *purpose);

/* access.c */
Expr *build_variable(Sema *sema, Variable *variable, const Token *at);
Expr *build_symbol(Sema *sema, Symbol *symbol, const Token *at);
Expr *build_member(Sema *sema, Expr *object, const Token *name, bool arrow);
Expr *select_member(Sema *sema, Expr *object, const Member *member, const Token *at);
/* The member with that name, or the anonymous one that contains it. */
const Member *find_member(const Tag *record, const Name *name);
Expr *build_subscript(Sema *sema, Expr *array, Expr *index, const Token *at);
Expr *build_dereference(Sema *sema, Expr *pointer, const Token *at);
Expr *build_address(Sema *sema, Expr *object, const Token *at);
Expr *build_sizeof(Sema *sema, Type *type, const Token *at);
const Member *bit_field_of(const Expr *expr);

/* convert.c */
typedef enum Rank {
    RANK_EXACT,
    RANK_PROMOTION,
    RANK_CONVERSION,
    RANK_USER,
    RANK_ELLIPSIS,
    RANK_NONE
} Rank;

typedef struct Match {
    Rank rank;
    unsigned detour; /* within a rank: added qualifiers, or a pointer made bool */
    Type *bound;     /* what a reference refers to */
} Match;

Match match_conversion(Sema *sema, Expr *from, Type *to);
/* Converts implicitly. For a reference, the result is the address to bind. */
Expr *convert(Sema *sema, Expr *from, Type *to);
/* From one scalar type to another, without asking. */
Expr *coerce(Sema *sema, Expr *value, Type *to);
Expr *rvalue(Sema *sema, Expr *expr);
Expr *to_condition(Sema *sema, Expr *expr);
Expr *discard(Sema *sema, Expr *expr);
Expr *promote(Sema *sema, Expr *expr);
Expr *promote_variadic(Sema *sema, Expr *expr);
Type *promoted_type(Sema *sema, const Expr *expr);
bool is_null_constant(const Expr *expr);
/* `at` is the keyword of a named cast, or any other token for a C-style one. */
Expr *build_cast(Sema *sema, Type *to, Expr *from, const Token *at);

/* operator.c */
Expr *build_unary(Sema *sema, const Token *op, Expr *operand);
Expr *build_increment(Sema *sema, const Token *op, Expr *operand, bool postfix);
Expr *build_binary(Sema *sema, TokenKind op, Expr *left, Expr *right, const Token *at);
Expr *build_assignment(Sema *sema, const Token *op, Expr *left, Expr *right);
Expr *build_conditional(Sema *sema, Expr *test, Expr *yes, Expr *no, const Token *at);
Expr *build_comma(Sema *sema, Expr *left, Expr *right, const Token *at);

/* overload.c */
/* With `required` false, returns NULL if none fits. */
Function *choose_overload(Sema *sema, const Expr *name, Exprs arguments, bool required);
/* The one function that a name means as a `wanted`, which may be NULL. NULL if there is not one. */
Function *choose_by_type(Sema *sema, const Expr *name, Type *wanted);
Name *operator_name(Sema *sema, TokenKind op);

/* deduce.c: the first two return the instance, or NULL. */
Function *deduce_from_call(Sema *sema, Function *pattern, const Expr *name, Exprs arguments);
Function *deduce_from_type(Sema *sema, Function *pattern, const Expr *name, Type *wanted);
bool is_more_specialized(Sema *sema, const Function *a, const Function *b, size_t count);
/* Replaces the `auto` in a declared type. */
Type *deduce_auto(Sema *sema, Type *declared, Expr *initial);

/* call.c */
Expr *build_overloads(Sema *sema, Name *name, const Token *at);
Expr *build_function(Sema *sema, Function *function, const Token *at);
Expr *build_call(Sema *sema, Expr *callee, Exprs arguments, const Token *at);
/* Calls a function that our headers declare. */
Expr *build_library_call(Sema *sema, const char *name, Exprs arguments, const Token *at);
/* NULL unless a user's operator applies. `right` may be NULL. */
Expr *build_operator_call(Sema *sema, TokenKind op, Expr *left, Expr *right, const Token *at);
Expr *build_launch(Sema *sema, Expr *kernel, Exprs configuration, Exprs arguments, const Token *at);
Expr *build_return_value(Sema *sema, Expr *value, const Token *at);

/* initializer.c */
/* `initial` may be NULL, for the default. Completes the type of an array without a length. */
Initializer *build_initializer(Sema *sema, Type **type, Expr *initial, const Token *at);
Expr *build_temporary(Sema *sema, Type *type, Expr *initial, const Token *at);
/* What Type(arguments) means. */
Expr *build_construction(Sema *sema, Type *type, Exprs arguments, const Token *at);
Expr *build_braces(Sema *sema, Exprs items, const Token *at);

/* builtin.c */
/* NULL unless `name` is threadIdx or one of its kin. `axis` is the name after a dot, or NULL. */
Expr *build_position(Sema *sema, const Token *name, const Token *axis);
bool is_builtin_function(const Name *name);
Expr *build_builtin_call(Sema *sema, const Token *name, Exprs arguments);
Expr *build_va_arg(Sema *sema, Expr *list, Type *type, const Token *at);
/* `count` is NULL unless it is an array. `initial` may be NULL. */
Expr *build_new(Sema *sema, Type *type, Expr *count, Expr *initial, const Token *at);
Expr *build_delete(Sema *sema, Expr *pointer, bool is_array, const Token *at);

#endif
