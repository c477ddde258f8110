/* operator.c: the table of operators, and their meaning on integers. */
#include "frontend/native/lex/operator.h"

static const Operator operators[] = {
    [TOKEN_OR] = {1, 0, "oo", NULL},
    [TOKEN_AND] = {2, 0, "aa", NULL},
    ['|'] = {3, 0, "or", NULL},
    ['^'] = {4, 0, "eo", NULL},
    ['&'] = {5, 0, "an", NULL},
    [TOKEN_EQUAL] = {6, 0, "eq", NULL},
    [TOKEN_NOT_EQUAL] = {6, 0, "ne", NULL},
    ['<'] = {7, 0, "lt", NULL},
    ['>'] = {7, 0, "gt", NULL},
    [TOKEN_LESS_EQUAL] = {7, 0, "le", NULL},
    [TOKEN_GREATER_EQUAL] = {7, 0, "ge", NULL},
    [TOKEN_SHIFT_LEFT] = {8, 0, "ls", NULL},
    [TOKEN_SHIFT_RIGHT] = {8, 0, "rs", NULL},
    ['+'] = {9, 0, "pl", "ps"},
    ['-'] = {9, 0, "mi", "ng"},
    ['*'] = {10, 0, "ml", "de"},
    ['/'] = {10, 0, "dv", NULL},
    ['%'] = {10, 0, "rm", NULL},
    ['!'] = {0, 0, NULL, "nt"},
    ['~'] = {0, 0, NULL, "co"},
    [TOKEN_INCREMENT] = {0, 0, "pp", "pp"},
    [TOKEN_DECREMENT] = {0, 0, "mm", "mm"},
    [TOKEN_ADD_ASSIGN] = {0, '+', "pL", NULL},
    [TOKEN_SUBTRACT_ASSIGN] = {0, '-', "mI", NULL},
    [TOKEN_MULTIPLY_ASSIGN] = {0, '*', "mL", NULL},
    [TOKEN_DIVIDE_ASSIGN] = {0, '/', "dV", NULL},
    [TOKEN_REMAINDER_ASSIGN] = {0, '%', "rM", NULL},
    [TOKEN_AND_ASSIGN] = {0, '&', "aN", NULL},
    [TOKEN_OR_ASSIGN] = {0, '|', "oR", NULL},
    [TOKEN_XOR_ASSIGN] = {0, '^', "eO", NULL},
    [TOKEN_SHIFT_LEFT_ASSIGN] = {0, TOKEN_SHIFT_LEFT, "lS", NULL},
    [TOKEN_SHIFT_RIGHT_ASSIGN] = {0, TOKEN_SHIFT_RIGHT, "rS", NULL},
};

const Operator *operator_of(TokenKind kind)
{
    return &operators[(size_t)kind < COUNT_OF(operators) ? kind : TOKEN_END];
}

static Wide divide(TokenKind kind, Wide left, Wide right, bool is_signed)
{
    Wide quotient = !is_signed          ? left / right
                    : right == ~(Wide)0 ? -left
                                        : (Wide)((__int128)left / (__int128)right);
    return kind == '/' ? quotient : left - quotient * right;
}

static Wide apply(TokenKind kind, Wide left, Wide right, bool is_signed)
{
    bool less = is_signed ? (__int128)left < (__int128)right : left < right;
    /* clang-format off */
    switch (kind) {
    case '+':                 return left + right;
    case '-':                 return left - right;
    case '*':                 return left * right;
    case '&':                 return left & right;
    case '|':                 return left | right;
    case '^':                 return left ^ right;
    case '<':                 return less;
    case '>':                 return !less && left != right;
    case TOKEN_LESS_EQUAL:    return less || left == right;
    case TOKEN_GREATER_EQUAL: return !less;
    case TOKEN_EQUAL:         return left == right;
    case TOKEN_NOT_EQUAL:     return left != right;
    case TOKEN_SHIFT_LEFT:    return left << right;
    case TOKEN_SHIFT_RIGHT:   return is_signed ? (Wide)((__int128)left >> right) : left >> right;
    default:                  return divide(kind, left, right, is_signed);
    }
    /* clang-format on */
}

bool operator_apply(TokenKind kind, Wide left, Wide right, bool is_signed, unsigned bits,
                    Wide *result)
{
    if (((kind == '/' || kind == '%') && right == 0) || (is_shift(kind) && right >= bits))
        return false;
    *result = apply(kind, left, right, is_signed);
    return true;
}
