/* constant.h: evaluates checked expressions at compile time, constexpr functions included. */
#ifndef FRONTEND_NATIVE_AST_CONSTANT_H
#define FRONTEND_NATIVE_AST_CONSTANT_H

#include "frontend/native/ast/ast.h"

/* A scalar. An address is `integer` bytes past its base, or plain `integer` if it has none. */
typedef struct Constant {
    Wide integer;
    long double real;
    const Expr *base;      /* a variable, a function, a string or a temporary */
    struct Constant *slot; /* instead of a base, a local of a constexpr call under way */
} Constant;

/* False if the value is not known at compile time. */
bool constant_evaluate(Unit *unit, const Expr *expr, Constant *value);

typedef struct ConstantStore {
    uint64_t offset;
    const Member *bit_field;
    const Type *type; /* a scalar's; or an array's, and then `value.base` is a string */
    Constant value;
} ConstantStore;

typedef VEC(ConstantStore) ConstantStores;

/* Breaks an initializer down to scalars and strings. `stores` may be NULL, only to ask. */
bool constant_initializer(Unit *unit, const Initializer *initializer, ConstantStores *stores);

/* arithmetic.c: single operations, as the machine would do them. False if one is undefined. */
bool constant_convert(Constant *value, const Type *from, const Type *to);
bool constant_unary(TokenKind op, const Type *type, Constant *value);
bool constant_binary(TokenKind op, const Type *left_type, const Type *right_type, Constant *left,
                     const Constant *right);

#endif
