/* condition.c: the arithmetic of #if, in 64 bits. */
#include "frontend/native/lex/operator.h"
#include "frontend/native/preprocess/preprocessor.h"

typedef struct Reader {
    Preprocessor *pp;
    Token token;
    unsigned unevaluated; /* inside an operand whose value does not matter */
} Reader;

typedef struct Operand {
    uint64_t bits;
    bool is_unsigned;
} Operand;

static Operand read_conditional(Reader *reader);

static Token advance(Reader *reader)
{
    Token passed = reader->token;
    reader->token = pp_next(reader->pp);
    if (reader->token.kind == TOKEN_NAME) {
        TokenKind keyword = reader->token.name->keyword;
        if (operator_of(keyword)->precedence || keyword == '!' || keyword == '~')
            reader->token.kind = keyword;
    }
    return passed;
}

static void expect(Reader *reader, TokenKind kind)
{
    if (reader->token.kind != kind)
        unit_fail(reader->pp->unit, reader->token.where, "expected '%c' in this condition", kind);
    advance(reader);
}

/* defined: "defined" NAME | "defined" "(" NAME ")" */
static Operand read_defined(Reader *reader)
{
    Preprocessor *pp = reader->pp;
    Token name = pp_next_unexpanded(pp);
    bool parenthesized = name.kind == '(';
    if (parenthesized)
        name = pp_next_unexpanded(pp);
    if (name.kind != TOKEN_NAME)
        unit_fail(pp->unit, name.where, "expected a macro's name after 'defined'");
    advance(reader);
    if (parenthesized)
        expect(reader, ')');
    return (Operand){.bits = pp_find_macro(pp, name.name) != NULL};
}

static Operand read_literal(Unit *unit, const Token *token)
{
    bool is_multiple;
    if (token->kind == TOKEN_NAME)
        return (Operand){.bits = token->name->keyword == TOKEN_TRUE};
    if (token->kind == TOKEN_CHARACTER)
        return (Operand){.bits = literal_character(unit, token, &is_multiple)};
    if (token->kind != TOKEN_NUMBER || literal_number(unit, token).is_real)
        unit_fail(unit, token->where, "expected an integer in this condition");
    Number number = literal_number(unit, token);
    return (Operand){number.integer, number.is_unsigned || number.integer > INT64_MAX};
}

static Operand read_unary(Reader *reader)
{
    if (reader->token.kind == TOKEN_NAME && reader->token.name == reader->pp->defined)
        return read_defined(reader);
    Unit *unit = reader->pp->unit;
    Token token = advance(reader);
    Operand value;
    unit_enter(unit, token.where);
    if (token.kind == '(') {
        value = read_conditional(reader);
        expect(reader, ')');
    } else if (token.kind == '!') {
        value = (Operand){.bits = !read_unary(reader).bits};
    } else if (token.kind == '+' || token.kind == '-' || token.kind == '~') {
        value = read_unary(reader);
        value.bits = token.kind == '-' ? -value.bits : token.kind == '~' ? ~value.bits : value.bits;
    } else {
        value = read_literal(unit, &token);
    }
    unit_leave(unit);
    return value;
}

static Wide widen(Operand value, bool is_unsigned)
{
    return is_unsigned ? (Wide)value.bits : (Wide)(int64_t)value.bits;
}

static Operand apply(Reader *reader, const Token *op, Operand left, Operand right)
{
    if (op->kind == TOKEN_AND)
        return (Operand){.bits = left.bits && right.bits};
    if (op->kind == TOKEN_OR)
        return (Operand){.bits = left.bits || right.bits};
    bool is_unsigned = left.is_unsigned || (right.is_unsigned && !is_shift(op->kind));
    Wide result = 0;
    if (!operator_apply(op->kind, widen(left, is_unsigned), widen(right, is_unsigned), !is_unsigned,
                        64, &result) &&
        !reader->unevaluated)
        unit_fail(reader->pp->unit, op->where, "%s in this condition",
                  is_shift(op->kind) ? "a shift out of range" : "division by zero");
    return (Operand){(uint64_t)result, is_unsigned && !is_comparison(op->kind)};
}

static Operand read_binary(Reader *reader, int lowest)
{
    Operand left = read_unary(reader);
    for (int precedence; (precedence = operator_of(reader->token.kind)->precedence) >= lowest;) {
        Token op = advance(reader);
        bool decided = op.kind == (left.bits ? TOKEN_OR : TOKEN_AND);
        reader->unevaluated += decided;
        Operand right = read_binary(reader, precedence + 1);
        reader->unevaluated -= decided;
        left = apply(reader, &op, left, right);
    }
    return left;
}

static Operand read_arm(Reader *reader, TokenKind opener, bool chosen)
{
    unit_enter(reader->pp->unit, reader->token.where);
    expect(reader, opener);
    reader->unevaluated += !chosen;
    Operand value = read_conditional(reader);
    reader->unevaluated -= !chosen;
    unit_leave(reader->pp->unit);
    return value;
}

static Operand read_conditional(Reader *reader)
{
    Operand test = read_binary(reader, 1);
    if (reader->token.kind != '?')
        return test;
    Operand yes = read_arm(reader, '?', test.bits), no = read_arm(reader, ':', !test.bits);
    return (Operand){test.bits ? yes.bits : no.bits, yes.is_unsigned || no.is_unsigned};
}

bool pp_condition(Preprocessor *pp, const Token *directive)
{
    Reader reader = {.pp = pp};
    advance(&reader);
    if (reader.token.kind == TOKEN_END)
        unit_fail(pp->unit, directive->where, "#%s needs a condition", directive->name->text);
    Operand value = read_conditional(&reader);
    if (reader.token.kind != TOKEN_END)
        unit_fail(pp->unit, reader.token.where, "unexpected '%s' in this condition",
                  token_spelling(&reader.token));
    return value.bits != 0;
}
