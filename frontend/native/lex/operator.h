/* operator.h: what the preprocessor, the parser and the mangler know about each operator. */
#ifndef FRONTEND_NATIVE_LEX_OPERATOR_H
#define FRONTEND_NATIVE_LEX_OPERATOR_H

#include "frontend/native/lex/token.h"

typedef struct Operator {
    int precedence;                       /* of a binary operator, from 1 for || upward; else 0 */
    TokenKind applies;                    /* the operator that a compound assignment applies */
    const char *binary_code, *unary_code; /* in a mangled name; NULL if it cannot be overloaded */
} Operator;

/* All zero for a token that is no operator. */
const Operator *operator_of(TokenKind kind);

static inline bool is_comparison(TokenKind kind)
{
    return kind == '<' || kind == '>' || (kind >= TOKEN_LESS_EQUAL && kind <= TOKEN_NOT_EQUAL);
}

static inline bool is_shift(TokenKind kind)
{
    return kind == TOKEN_SHIFT_LEFT || kind == TOKEN_SHIFT_RIGHT;
}

typedef unsigned __int128 Wide;

/* Applies a binary operator other than && and || to operands that are extended as their sign asks.
 * Returns false if the result is undefined at this width. The result is not truncated. */
bool operator_apply(TokenKind kind, Wide left, Wide right, bool is_signed, unsigned bits,
                    Wide *result);

#endif
