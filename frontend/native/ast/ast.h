/* ast.h: the checked program. Every conversion is explicit here, names are resolved, templates are
 * instantiated and references are pointers, so the emitter has no rule of the language to apply. */
#ifndef FRONTEND_NATIVE_AST_AST_H
#define FRONTEND_NATIVE_AST_AST_H

#include "frontend/native/ast/type.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Variable Variable;
typedef struct Function Function;

typedef enum Side { HOST, DEVICE, SIDE_COUNT } Side;
enum { ON_HOST = 1 << HOST, ON_DEVICE = 1 << DEVICE, ON_BOTH = ON_HOST | ON_DEVICE };

typedef VEC(Expr *) Exprs;
typedef VEC(Stmt *) Stmts;

/* A scalar, a whole record or a string to store somewhere within an object. */
typedef struct Store {
    uint64_t offset;
    const Member *bit_field;
    Expr *value;
} Store;

typedef struct Initializer {
    bool clears; /* the object is zeroed first */
    VEC(Store) stores;
} Initializer;

typedef enum ExprKind {
    EXPR_INTEGER,
    EXPR_REAL,
    EXPR_STRING,
    EXPR_VARIABLE,
    EXPR_FUNCTION,
    EXPR_TEMPORARY,   /* a nameless object with an `initializer` */
    EXPR_MEMBER,      /* left.member */
    EXPR_DEREFERENCE, /* *left */
    EXPR_ADDRESS,     /* &left, also when an array or function decays */
    EXPR_LOAD,        /* the value of the object `left` */
    EXPR_CONVERT,
    EXPR_UNARY,       /* - ~ ! */
    EXPR_BINARY,      /* on operands of one type, but for shifts and pointer plus long */
    EXPR_LOGICAL,     /* && || */
    EXPR_CONDITIONAL, /* test ? left : right */
    EXPR_COMMA,
    EXPR_ASSIGN,
    EXPR_UPDATE,  /* left op= right, worked out in the type `computed`; also ++ and -- */
    EXPR_CALL,    /* left(arguments) */
    EXPR_BUILTIN, /* `op` is a Builtin */
    EXPR_BLOCK,   /* GNU's ({ block; left; }) */
    /* These never reach the emitter: their use turns them into one of the above. */
    EXPR_OVERLOADS,
    EXPR_BRACES,     /* { arguments } */
    EXPR_DESIGNATED, /* in braces, .at = left or [right] = left */
} ExprKind;

/* An atomic's first argument is the address, and its last the memory order. */
typedef enum Builtin {
    BUILTIN_ALLOCA,
    BUILTIN_VA_ARG,
    BUILTIN_DEVICE_PRINTF,
    BUILTIN_ATOMIC_FENCE,
    BUILTIN_ATOMIC_LOAD,
    BUILTIN_ATOMIC_STORE,
    BUILTIN_ATOMIC_COMPARE_EXCHANGE,
    BUILTIN_ATOMIC_EXCHANGE,
    BUILTIN_ATOMIC_ADD,
    BUILTIN_ATOMIC_SUBTRACT,
    BUILTIN_ATOMIC_AND,
    BUILTIN_ATOMIC_OR,
    BUILTIN_ATOMIC_XOR,
    BUILTIN_ATOMIC_MIN,
    BUILTIN_ATOMIC_MAX,
} Builtin;

struct Expr {
    ExprKind kind;
    int op;
    uint32_t depth;
    bool is_lvalue;
    bool yields_old; /* a postfix ++ or -- */
    bool contracts;  /* it may fuse into a multiply-add */
    Type *type;
    const Token *at;
    Expr *left, *right;
    union {
        Wide integer; /* extended as the type's sign asks; also a null pointer */
        long double real;
        Bytes string;
        Variable *variable;
        Function *function;
        const Member *member;
        Initializer initializer;
        Expr *test;
        Type *computed;
        Exprs arguments;
        Stmt *block;
        struct Overloads *overloads;
    };
};

typedef struct Label {
    Name *name; /* NULL for a case */
    const Token *at;
    const Token *newest_sized; /* the latest variable-length array in scope here */
    bool is_placed, is_default;
    Wide value;
} Label;

typedef enum StmtKind {
    STMT_BLOCK,
    STMT_DECLARE,
    STMT_EXPRESSION,
    STMT_IF,
    STMT_FOR,
    STMT_WHILE,
    STMT_DO,
    STMT_SWITCH,
    STMT_LABEL,
    STMT_GOTO,
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,
} StmtKind;

enum { UNROLL_FULLY = -1 };

struct Stmt {
    StmtKind kind;
    int unroll; /* a loop's #pragma unroll, or 0 */
    const Token *at, *end;
    Expr *value; /* tested, returned or just evaluated; may be NULL */
    Expr *step;
    Stmt *body, *otherwise;
    union {
        Stmts statements;
        VEC(Label *) cases;
        Variable *variable;
        Label *label;
    };
};

typedef enum Space {
    SPACE_AUTOMATIC,
    SPACE_HOST,
    SPACE_DEVICE,
    SPACE_SHARED,
    SPACE_CONSTANT
} Space;

struct Variable {
    Name *name; /* NULL if the source gives none */
    const Token *at;
    Type *type;
    Space space;
    uint32_t align;
    bool is_defined, is_internal, is_managed;
    bool is_inline;   /* other files may define it too */
    bool is_constant; /* const, with an initializer known at compile time */
    bool starts_late; /* not automatic, and its initializer needs running */
    Initializer *initializer;
    Name *symbol;        /* from an asm label */
    Function *owner;     /* of a static local */
    unsigned occurrence; /* how many earlier static locals of the owner have its name */
};

typedef struct Parameter {
    const Token *name; /* or NULL */
    Type *type;        /* with its qualifiers, which the function's type drops */
    const Token *default_argument;
    bool is_restrict;
} Parameter;

typedef struct Body {
    Variable **parameters;
    Stmt *block; /* NULL while it is being parsed */
} Body;

typedef struct TemplateParameter {
    const Token *name;
    Type *value_type; /* NULL for a type */
    const Token *default_argument;
} TemplateParameter;

typedef struct Template {
    VEC(TemplateParameter) parameters;
    const Token *declaration; /* parsed again for each instance */
    StringMap instances;
} Template;

enum {
    FUNCTION_KERNEL = 1 << 0,
    FUNCTION_INTERNAL = 1 << 1,
    FUNCTION_INLINE = 1 << 2,
    FUNCTION_CONSTEXPR = 1 << 3,
    FUNCTION_EXTERN_C = 1 << 4,
    FUNCTION_ALWAYS_INLINE = 1 << 5,
    FUNCTION_NO_INLINE = 1 << 6,
    FUNCTION_NO_DEBUG = 1 << 7,
    FUNCTION_NO_RETURN = 1 << 8,
    FUNCTION_PURE = 1 << 9, /* it neither reads nor writes memory */
    FUNCTION_RETURNS_TWICE = 1 << 10,
    FUNCTION_SPECIALIZED = 1 << 11,
    FUNCTION_INSTANTIATED = 1 << 12, /* explicitly, so other files may rely on it */
    FUNCTION_UNPROTOTYPED = 1 << 13, /* C's f() */
};

struct Function {
    Name *name;
    const Token *at;
    Type *type;
    Parameter *parameters;
    unsigned flags, sides;
    bool has_qualifiers; /* the source says which sides */
    TokenKind op;        /* which operator it overloads, if any */
    Name *symbol;        /* from an asm label */
    uint32_t launch_bounds[2];

    /* A body is parsed once for each side that needs it, since overloads differ between them. */
    const Token *definition;
    Body *bodies[SIDE_COUNT];
    unsigned used_on;

    Template *template; /* of a pattern, from which instances are made */
    Function *pattern;  /* of an instance */
    Types arguments;
    unsigned instance_depth;
};

/* Whether each file that uses it has a definition of its own. */
static inline bool function_is_emitted_on_use(const Function *function)
{
    if (function->flags & FUNCTION_INSTANTIATED)
        return false;
    return function->flags & (FUNCTION_INTERNAL | FUNCTION_INLINE) ||
           (function->pattern && !(function->flags & FUNCTION_SPECIALIZED));
}

typedef struct Program {
    TypeTable types;
    VEC(Function *) functions; /* those in use, on any side */
    VEC(Variable *) variables; /* those defined at file scope, in order */
} Program;

/* mangle.c: symbols, by the Itanium C++ ABI. `prefix` goes before the function's own name. */
const char *mangle_function(Unit *unit, const Function *function, const char *prefix);
const char *mangle_variable(Unit *unit, const Variable *variable);

#endif
