/* diag.c: collects diagnostics and renders them as compilers do. */
#include "support/diag.h"

#include "support/common.h"

/* Of a very long line, only this many bytes on each side of the caret are shown. */
enum { CONTEXT = 120 };

static const char *const severity_names[] = {"error", "warning", "note", "remark"};

void diag_vadd(Diagnostics *diag, Severity severity, Place place, const char *format,
               va_list arguments)
{
    Arena *arena = &diag->arena;
    if (place.file)
        place.file = arena_strdup(arena, place.file);
    if (place.source_line)
        place.source_line =
            arena_strndup(arena, place.source_line, strcspn(place.source_line, "\r\n"));
    VEC_PUSH(arena, diag->list, {severity, place, arena_vprintf(arena, format, arguments)});
    diag->errors += severity == SEVERITY_ERROR;
}

void diag_add(Diagnostics *diag, Severity severity, Place place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vadd(diag, severity, place, format, arguments);
    va_end(arguments);
}

void diag_append(Diagnostics *diag, const Diagnostics *more)
{
    VEC_EACH (item, more->list)
        diag_add(diag, item->severity, item->place, "%s", item->message);
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static void render_caret(Place place, Text *out)
{
    const char *line = place.source_line;
    size_t length = strlen(line), caret = MIN(place.column - 1, length);
    size_t start = caret > CONTEXT ? caret - CONTEXT : 0, end = MIN(length, caret + CONTEXT);
    /* Control characters from a file must not reach the terminal. */
    for (size_t i = start; i < end; i++)
        text_add_char(out, (unsigned char)line[i] < ' ' && line[i] != '\t' ? '?' : line[i]);
    text_add_char(out, '\n');
    for (size_t i = start; i < caret; i++)
        if (!continues_character(line[i]))
            text_add_char(out, line[i] == '\t' ? '\t' : ' ');
    text_add(out, "^\n");
}

void diag_render(const Diagnostics *diag, Text *out)
{
    VEC_EACH (item, diag->list) {
        Place place = item->place;
        text_add(out, place.file ? place.file : "jitcu");
        if (place.line)
            text_printf(out, ":%u", place.line);
        if (place.line && place.column)
            text_printf(out, ":%u", place.column);
        text_printf(out, ": %s: %s\n", severity_names[item->severity], item->message);
        if (place.source_line && place.column)
            render_caret(place, out);
    }
}

void diag_free(Diagnostics *diag)
{
    arena_free(&diag->arena);
    *diag = (Diagnostics){0};
}
