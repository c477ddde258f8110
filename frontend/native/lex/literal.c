/* literal.c: the values of number, character and string literals. */
#include "frontend/native/decode.h"
#include "frontend/native/lex/token.h"
#include "support/panic.h"

#include <locale.h>

static unsigned digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : 16;
}

static const char *without_separators(Unit *unit, const char *text)
{
    if (!strchr(text, '\''))
        return text;
    char *copy = arena_strdup(&unit->arena, text), *out = copy;
    for (; *text; text++)
        if (*text != '\'')
            *out++ = *text;
    *out = '\0';
    return copy;
}

static _Noreturn void fail_on_number(Unit *unit, const Token *token)
{
    unit_fail(unit, token->where, "'%s' is not a valid number", token->name->text);
}

static Number read_real(Unit *unit, const Token *token, const char *text)
{
    char last = text[strlen(text) - 1] | 0x20, *end;
    Number number = {.is_real = true, .is_float = last == 'f', .longs = last == 'l'};
    /* The host's locale may well use a decimal comma. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    if (!plain)
        panic("out of memory");
    number.real = number.is_float ? strtof_l(text, &end, plain)
                  : number.longs  ? strtold_l(text, &end, plain)
                                  : strtod_l(text, &end, plain);
    freelocale(plain);
    if (strlen(end) != (number.is_float || number.longs))
        fail_on_number(unit, token);
    return number;
}

Number literal_number(Unit *unit, const Token *token)
{
    const char *text = without_separators(unit, token->name->text);
    char mark = text[0] == '0' ? text[1] | 0x20 : 0;
    if (strpbrk(text, mark == 'x' ? ".pP" : ".eE"))
        return read_real(unit, token, text);

    unsigned base = mark == 'x' ? 16 : mark == 'b' ? 2 : text[0] == '0' ? 8 : 10;
    const char *digits = text + (base == 16 || base == 2 ? 2 : 0), *at = digits;
    Number number = {.is_decimal = base == 10};
    for (; digit_value(*at) < base; at++)
        if (__builtin_mul_overflow(number.integer, base, &number.integer) ||
            __builtin_add_overflow(number.integer, digit_value(*at), &number.integer))
            unit_fail(unit, token->where, "this integer does not fit in 64 bits");
    if (at == digits)
        fail_on_number(unit, token);
    for (; *at; at++) {
        if ((*at | 0x20) == 'u' && !number.is_unsigned)
            number.is_unsigned = true;
        else if ((*at | 0x20) == 'l' && number.longs < 2)
            number.longs++;
        else
            fail_on_number(unit, token);
    }
    return number;
}

static uint32_t read_digits(const char **at, unsigned base, unsigned most)
{
    uint32_t value = 0;
    for (; most > 0 && digit_value(**at) < base; most--)
        value = value * base + digit_value(*(*at)++);
    return value;
}

/* Decodes the escape whose backslash has been read. Returns the number of bytes written. */
static size_t read_escape(const char **at, char *out)
{
    static const char letters[] = "abefnrtv", values[] = "\a\b\033\f\n\r\t\v";
    if (digit_value(**at) < 8) {
        *out = (char)read_digits(at, 8, 3);
        return 1;
    }
    char c = *(*at)++;
    if (c == 'u' || c == 'U')
        return utf8_encode(out, read_digits(at, 16, c == 'u' ? 4 : 8));
    const char *letter = strchr(letters, c);
    *out = c == 'x' ? (char)read_digits(at, 16, UINT32_MAX) : letter ? values[letter - letters] : c;
    return 1;
}

static size_t read_quoted(Unit *unit, const Token *token, char *out)
{
    const char *at = token->name->text, *end = at + token->name->length - 1;
    if (starts_with(at, "u8"))
        at += 2;
    if (*at != '"' && *at != '\'')
        unit_unsupported(unit, token->where, "wide characters and strings");
    size_t length = 0;
    for (at++; at < end;) {
        char c = *at++;
        if (c == '\\')
            length += read_escape(&at, out + length);
        else
            out[length++] = c;
    }
    return length;
}

Bytes literal_string(Unit *unit, const Token *tokens, size_t count)
{
    size_t room = 1, length = 0;
    for (size_t i = 0; i < count; i++)
        room += tokens[i].name->length;
    if (room > LIMIT_SOURCE_BYTES)
        unit_past_limit(unit, tokens->where, "bytes in a string", LIMIT_SOURCE_BYTES);
    char *text = arena_alloc(&unit->arena, room);
    for (size_t i = 0; i < count; i++)
        length += read_quoted(unit, &tokens[i], text + length);
    return (Bytes){text, length};
}

int literal_character(Unit *unit, const Token *token, bool *is_multiple)
{
    Bytes bytes = literal_string(unit, token, 1);
    const unsigned char *text = bytes.data;
    if (!bytes.size)
        unit_fail(unit, token->where, "this character literal is empty");
    *is_multiple = bytes.size > 1;
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.size; i++)
        value = value << 8 | text[i];
    return *is_multiple ? (int)value : (signed char)value;
}
