/* format.c: hands each conversion, rebuilt from its parts, to the C library. What a GPU does not
 * know, such as %n, is printed as it stands. A wild pointer faults only here, never in the C
 * library or inside panic_protect, where a jump would leave state behind. */
#include "runtime/services/format.h"

#include "support/common.h"
#include "support/panic.h"

#include <ctype.h>
#include <stdio.h>

/* A GPU's whole buffer for printf holds about this much. */
enum { MAX_WIDTH = 1 << 20 };

typedef struct Arguments {
    const char *bytes;
    size_t offset;
    int count;
} Arguments;

typedef union Value {
    int narrow;
    long long wide;
    double real;
    const char *pointer;
} Value;

/* %[flags][width][.precision][length]letter */
typedef struct Conversion {
    char flags[8];
    int width, precision; /* the latter is negative if absent */
    char length[3];       /* "hh", "h", "" or "ll" */
    char letter;
    Value value;
} Conversion;

/* Some literal text, then a conversion unless its letter is 0. */
typedef struct Piece {
    Text *out;
    Bytes literal;
    Conversion conversion;
} Piece;

static Value take(Arguments *arguments, size_t size)
{
    Value value = {.wide = 0};
    arguments->offset = round_up(arguments->offset, size);
    if (arguments->bytes)
        memcpy(&value, arguments->bytes + arguments->offset, size);
    arguments->offset += size;
    arguments->count++;
    return value;
}

static int parse_number(const char **at, Arguments *arguments)
{
    long number = 0;
    if (**at == '*') {
        number = take(arguments, sizeof(int)).narrow;
        ++*at;
    } else {
        for (; isdigit((unsigned char)**at); ++*at)
            number = MIN(10 * number + (**at - '0'), MAX_WIDTH);
    }
    return (int)MAX(-MAX_WIDTH, MIN(number, MAX_WIDTH));
}

static bool is_among(char c, const char *set)
{
    return c && strchr(set, c);
}

/* From after the percent sign. Returns where it ends, or NULL if it is no conversion. */
static const char *parse_conversion(const char *at, Arguments *arguments, Conversion *conversion)
{
    for (size_t count = 0; is_among(*at, "#0- +"); at++)
        if (!strchr(conversion->flags, *at))
            conversion->flags[count++] = *at;
    conversion->width = parse_number(&at, arguments);
    conversion->precision = -1;
    if (*at == '.') {
        at++;
        conversion->precision = parse_number(&at, arguments);
    }
    size_t modifiers = strspn(at, "hlLzjt");
    char letter = at[modifiers];
    bool integer = is_among(letter, "diouxX"), wide = integer && modifiers && *at != 'h';
    if (!integer && !is_among(letter, "cspfFeEgGaA"))
        return NULL;
    if (integer)
        memcpy(conversion->length, wide ? "ll" : "hh", wide ? 2 : MIN(modifiers, 2));
    conversion->letter = letter;
    conversion->value = take(arguments, (integer && !wide) || letter == 'c' ? 4 : 8);
    return at + modifiers + 1;
}

/* Fixes how much of a string is printed, which reads all of that. */
static void measure_string(Conversion *conversion)
{
    if (!conversion->value.pointer)
        conversion->value.pointer = "(null)";
    size_t limit = conversion->precision < 0 ? MAX_WIDTH : conversion->precision;
    conversion->precision = (int)strnlen(conversion->value.pointer, limit);
}

/* Returns where the next piece starts. */
static const char *parse_piece(const char *at, Arguments *arguments, Piece *piece)
{
    const char *percent = strchrnul(at, '%');
    piece->literal = (Bytes){at, percent - at};
    if (!*percent)
        return percent;
    const char *end = parse_conversion(percent + 1, arguments, &piece->conversion);
    if (!end) {
        piece->literal.size++;
        return percent + (percent[1] == '%' ? 2 : 1);
    }
    if (piece->conversion.letter == 's')
        measure_string(&piece->conversion);
    return end;
}

static void write_piece(void *argument)
{
    const Piece *piece = argument;
    const Conversion *c = &piece->conversion;
    text_add_bytes(piece->out, piece->literal.data, piece->literal.size);
    if (!c->letter)
        return;
    char format[24];
    snprintf(format, sizeof format, "%%%s*.*%s%c", c->flags, c->length, c->letter);
    if (is_among(c->letter, "sp"))
        text_printf(piece->out, format, c->width, c->precision, c->value.pointer);
    else if (is_among(c->letter, "fFeEgGaA"))
        text_printf(piece->out, format, c->width, c->precision, c->value.real);
    else if (c->length[0] == 'l')
        text_printf(piece->out, format, c->width, c->precision, c->value.wide);
    else
        text_printf(piece->out, format, c->width, c->precision, c->value.narrow);
}

int format_packed(Text *out, const char *format, const void *arguments)
{
    Arguments packed = {.bytes = arguments};
    out->length = 0;
    while (*format) {
        Piece piece = {.out = out};
        format = parse_piece(format, &packed, &piece);
        Panic caught;
        if (!panic_protect(write_piece, &piece, &caught))
            return -2;
    }
    return packed.count;
}
