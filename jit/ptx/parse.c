/* parse.c: a recursive-descent parser for inline PTX. After an error the text seems to end. */
#include "jit/ptx/parse.h"

#include <ctype.h>

enum { MAX_NESTING = 64, MAX_REGISTER_RANGE = 4096, QUOTED_LENGTH = 24 };

typedef struct Parser {
    Arena *arena;
    const char *at;
    const char *error;
    unsigned nesting;
} Parser;

static void fail(Parser *p, const char *expected)
{
    if (!p->error && *p->at)
        p->error = arena_printf(p->arena, "expected %s before '%.*s'", expected,
                                (int)MIN(strcspn(p->at, "\n"), QUOTED_LENGTH), p->at);
    else if (!p->error)
        p->error = arena_printf(p->arena, "expected %s at the end", expected);
    p->at = "";
}

static char peek(Parser *p)
{
    for (;;) {
        if (isspace((unsigned char)*p->at)) {
            p->at++;
        } else if (starts_with(p->at, "//")) {
            p->at += strcspn(p->at, "\n");
        } else if (starts_with(p->at, "/*")) {
            const char *end = strstr(p->at + 2, "*/");
            p->at = end ? end + 2 : "";
        } else {
            return *p->at;
        }
    }
}

static bool accept(Parser *p, char c)
{
    bool found = peek(p) == c;
    p->at += found;
    return found;
}

static void expect(Parser *p, char c)
{
    if (!accept(p, c))
        fail(p, (char[]){'\'', c, '\'', '\0'});
}

static bool starts_name(char c)
{
    return isalpha((unsigned char)c) || c == '_' || c == '$' || c == '%';
}

/* A word may hold "::", as in shared::cta, and if `dotted` also dots, as in %tid.x. */
static const char *word(Parser *p, bool dotted)
{
    peek(p);
    const char *start = p->at;
    while (starts_name(*p->at) || isdigit((unsigned char)*p->at) || (dotted && *p->at == '.') ||
           starts_with(p->at, "::"))
        p->at += *p->at == ':' ? 2 : 1;
    const char *text = arena_strndup(p->arena, start, p->at - start);
    if (!*text)
        fail(p, "a name");
    return text;
}

static uint64_t sum(Parser *p);

/* factor: NUMBER | "-" factor | "~" factor | "(" sum ")" */
static uint64_t factor(Parser *p)
{
    uint64_t value = 0;
    if (++p->nesting > MAX_NESTING) {
        fail(p, "less nesting");
    } else if (accept(p, '-')) {
        value = -factor(p);
    } else if (accept(p, '~')) {
        value = ~factor(p);
    } else if (accept(p, '(')) {
        value = sum(p);
        expect(p, ')');
    } else if (isdigit((unsigned char)peek(p))) {
        char *end;
        bool binary = starts_with(p->at, "0b");
        value = binary ? strtoull(p->at + 2, &end, 2) : strtoull(p->at, &end, 0);
        p->at = end + (*end == 'U');
    } else {
        fail(p, "an operand");
    }
    p->nesting--;
    return value;
}

/* product: factor {"*" factor} */
static uint64_t product(Parser *p)
{
    uint64_t value = factor(p);
    while (accept(p, '*'))
        value *= factor(p);
    return value;
}

/* sum: product {("+" | "-") product} */
static uint64_t sum(Parser *p)
{
    uint64_t value = product(p);
    while (accept(p, '+') || peek(p) == '-')
        value += product(p);
    return value;
}

/* real: "0f" HEX | "0d" HEX | a decimal number with a point or an exponent */
static bool real(Parser *p, double *value)
{
    char *end;
    int letter = peek(p) == '0' ? tolower((unsigned char)p->at[1]) : 0;
    if (letter == 'f' || letter == 'd') {
        union {
            uint64_t bits;
            float single;
            double wide;
        } number = {strtoull(p->at + 2, &end, 16)};
        *value = letter == 'f' ? number.single : number.wide;
    } else {
        char after_digits = p->at[strspn(p->at, "-0123456789")];
        if (after_digits != '.' && after_digits != 'e')
            return false;
        *value = strtod(p->at, &end);
    }
    p->at = end;
    return true;
}

/* scalar: ["!"] NAME | real | sum */
static Operand scalar(Parser *p)
{
    Operand operand = {.negated = accept(p, '!')};
    if (starts_name(peek(p))) {
        operand.name = word(p, true);
    } else if (real(p, &operand.real)) {
        operand.kind = OPERAND_REAL;
    } else {
        operand.kind = OPERAND_INTEGER;
        operand.integer = (int64_t)sum(p);
    }
    return operand;
}

/* operand: scalar ["|" NAME] | "{" scalar {"," scalar} "}" | "[" NAME ["+" sum] "]" */
static Operand operand(Parser *p)
{
    Operand result = {0};
    if (accept(p, '{')) {
        result.kind = OPERAND_LIST;
        do
            VEC_PUSH(p->arena, result.items, scalar(p));
        while (accept(p, ','));
        expect(p, '}');
    } else if (accept(p, '[')) {
        result.kind = OPERAND_ADDRESS;
        result.name = word(p, true);
        if (accept(p, '+') || peek(p) == '-')
            result.integer = (int64_t)sum(p);
        expect(p, ']');
    } else {
        result = scalar(p);
        if (accept(p, '|'))
            result.paired = word(p, false);
    }
    return result;
}

/* modifiers: {"." WORD} */
static void modifiers(Parser *p, Statement *statement)
{
    while (accept(p, '.')) {
        const char *modifier = word(p, false);
        VEC_PUSH(p->arena, statement->modifiers, modifier);
        statement->spelling = arena_printf(p->arena, "%s.%s", statement->spelling, modifier);
    }
}

/* register: NAME ["<" COUNT ">"], where r<2> stands for r0 and r1 */
static void declared_register(Parser *p, Statement *statement)
{
    const char *name = word(p, false);
    if (!accept(p, '<')) {
        VEC_PUSH(p->arena, statement->operands, {.name = name});
        return;
    }
    uint64_t count = sum(p);
    if (count > MAX_REGISTER_RANGE)
        fail(p, "fewer registers");
    for (unsigned i = 0; i < count && !p->error; i++)
        VEC_PUSH(p->arena, statement->operands, {.name = arena_printf(p->arena, "%s%u", name, i)});
    expect(p, '>');
}

/* declaration: ".reg" modifiers register {"," register} ";" */
static Statement declaration(Parser *p)
{
    Statement statement = {.kind = STATEMENT_REGISTERS, .spelling = ".reg"};
    const char *directive = word(p, false);
    if (!text_equal(directive, "reg") && !p->error) {
        p->error = arena_printf(p->arena, "the directive '.%s' is not supported", directive);
        p->at = "";
    }
    modifiers(p, &statement);
    do
        declared_register(p, &statement);
    while (accept(p, ','));
    expect(p, ';');
    return statement;
}

/* statement: "{" | "}" | declaration | LABEL ":"
 *          | ["@" scalar] NAME modifiers [operand {"," operand}] ";" */
static Statement statement(Parser *p)
{
    if (accept(p, '{'))
        return (Statement){.kind = STATEMENT_OPEN};
    if (accept(p, '}'))
        return (Statement){.kind = STATEMENT_CLOSE};
    if (accept(p, '.'))
        return declaration(p);
    Statement result = {.kind = STATEMENT_INSTRUCTION};
    if (accept(p, '@')) {
        result.guard.negated = accept(p, '!');
        result.guard.name = word(p, false);
    }
    result.spelling = result.name = word(p, false);
    if (accept(p, ':')) {
        result.kind = STATEMENT_LABEL;
        return result;
    }
    modifiers(p, &result);
    if (peek(p) != ';') {
        do
            VEC_PUSH(p->arena, result.operands, operand(p));
        while (accept(p, ','));
    }
    if (!accept(p, ';'))
        fail(p, "';'");
    if (p->error)
        p->error = arena_printf(p->arena, "%s, in '%s'", p->error, result.spelling);
    return result;
}

const char *ptx_parse(Arena *arena, const char *text, Statements *statements)
{
    Parser parser = {.arena = arena, .at = text};
    while (peek(&parser))
        if (!accept(&parser, ';'))
            VEC_PUSH(arena, *statements, statement(&parser));
    return parser.error;
}
