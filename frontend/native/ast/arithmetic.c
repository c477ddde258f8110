/* arithmetic.c: operators and conversions on constants, each rounded once, to its own type. */
#include "frontend/native/ast/constant.h"

static long double round_to(const Type *type, long double value)
{
    return type->kind == TYPE_FLOAT    ? (float)value
           : type->kind == TYPE_DOUBLE ? (double)value
                                       : value;
}

static bool is_based(const Constant *value)
{
    return value->base || value->slot;
}

static bool real_to_integer(Constant *value, const Type *to)
{
    if (!(value->real > -0x1p100L && value->real < 0x1p100L))
        return false;
    value->integer = (__int128)value->real;
    return type_wrap(to, value->integer) == value->integer;
}

bool constant_convert(Constant *value, const Type *from, const Type *to)
{
    if (to->kind == TYPE_VOID)
        return true;
    if (to->kind == TYPE_BOOL) {
        bool truth = type_is_real(from) ? value->real != 0 : is_based(value) || value->integer;
        *value = (Constant){.integer = truth};
        return true;
    }
    if (is_based(value))
        return type_is_address(to);
    if (type_is_real(to)) {
        long double exact = type_is_real(from)     ? value->real
                            : type_is_signed(from) ? (long double)(__int128)value->integer
                                                   : (long double)value->integer;
        *value = (Constant){.real = round_to(to, exact)};
        return true;
    }
    if (type_is_real(from))
        return real_to_integer(value, to);
    value->integer = type_wrap(to, value->integer);
    return true;
}

bool constant_unary(TokenKind op, const Type *type, Constant *value)
{
    if (type_is_real(type))
        value->real = -value->real;
    else if (op == '!')
        value->integer = !value->integer;
    else
        value->integer = type_wrap(type, op == '-' ? -value->integer : ~value->integer);
    return true;
}

static bool compare_reals(TokenKind op, long double a, long double b)
{
    if (op == TOKEN_EQUAL || op == TOKEN_NOT_EQUAL)
        return (a == b) == (op == TOKEN_EQUAL);
    return op == '<' ? a < b : op == '>' ? a > b : op == TOKEN_LESS_EQUAL ? a <= b : a >= b;
}

#define APPLY(op, a, b) \
    ((op) == '+' ? (a) + (b) : (op) == '-' ? (a) - (b) : (op) == '*' ? (a) * (b) : (a) / (b))

/* A float result that is rounded through double comes out the same. A double one, rounded through
 * long double, may not. */
static Constant apply_to_reals(TokenKind op, const Type *type, long double a, long double b)
{
    if (is_comparison(op))
        return (Constant){.integer = compare_reals(op, a, b)};
    if (type->kind == TYPE_LDOUBLE)
        return (Constant){.real = APPLY(op, a, b)};
    return (Constant){.real = round_to(type, APPLY(op, (double)a, (double)b))};
}

static bool same_base(const Constant *a, const Constant *b)
{
    if (a->base && b->base && a->base->kind == EXPR_VARIABLE && b->base->kind == EXPR_VARIABLE)
        return a->base->variable == b->base->variable;
    return a->base == b->base && a->slot == b->slot;
}

static bool apply_to_pointers(TokenKind op, const Type *type, const Type *right_type,
                              Constant *left, const Constant *right)
{
    int64_t size = type->base ? (int64_t)type_size(type->base) : 1;
    if (size == 0)
        return false;
    if (!type_is_address(right_type)) {
        left->integer = (uint64_t)(left->integer + (op == '-' ? -size : size) * right->integer);
        return true;
    }
    if (!same_base(left, right))
        return false;
    Wide result = (int64_t)(left->integer - right->integer) / size;
    if (op != '-')
        operator_apply(op, left->integer, right->integer, false, 64, &result);
    *left = (Constant){.integer = result};
    return true;
}

bool constant_binary(TokenKind op, const Type *left_type, const Type *right_type, Constant *left,
                     const Constant *right)
{
    if (type_is_address(left_type))
        return apply_to_pointers(op, left_type, right_type, left, right);
    if (type_is_real(left_type)) {
        *left = apply_to_reals(op, left_type, left->real, right->real);
        return true;
    }
    if (!operator_apply(op, left->integer, right->integer, type_is_signed(left_type),
                        8 * type_size(left_type), &left->integer))
        return false;
    left->integer = type_wrap(left_type, left->integer);
    return true;
}
