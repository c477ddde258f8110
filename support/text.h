/* text.h: a growing string on the heap. A zeroed one is empty. It may hold any bytes. */
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stdarg.h>
#include <stddef.h>

typedef struct Text {
    char *chars; /* NULL, or terminated by a zero that `length` does not count */
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const void *bytes, size_t size);
void text_add_char(Text *text, char c);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void text_vprintf(Text *text, const char *format, va_list arguments);
/* Hands the string, never NULL, to the caller to free, and leaves the text empty. */
char *text_take(Text *text);
void text_free(Text *text);

#endif
