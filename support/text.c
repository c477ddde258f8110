/* text.c: a growing string. */
#include "support/text.h"

#include "support/common.h"
#include "support/panic.h"

#include <stdio.h>
#include <stdlib.h>

/* Lengthens the text by `size` bytes and returns the first of them. */
static char *extend(Text *text, size_t size)
{
    size_t length = text->length + size;
    if (length >= text->capacity) {
        size_t capacity = MAX(2 * length, (size_t)64);
        text->chars = must_realloc(text->chars, capacity);
        text->capacity = capacity;
    }
    text->chars[length] = '\0';
    text->length = length;
    return text->chars + length - size;
}

void text_add_bytes(Text *text, const void *bytes, size_t size)
{
    char *place = extend(text, size);
    if (size)
        memcpy(place, bytes, size);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(Text *text, char c)
{
    *extend(text, 1) = c;
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length >= 0)
        vsnprintf(extend(text, length), (size_t)length + 1, format, arguments);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

char *text_take(Text *text)
{
    extend(text, 0);
    char *string = text->chars;
    *text = (Text){0};
    return string;
}

void text_free(Text *text)
{
    free(text->chars);
    *text = (Text){0};
}
