/* panic.c: a per-thread chain of recovery points. */
#include "support/panic.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Recovery {
    jmp_buf jump;
    Panic *caught;
    struct Recovery *outer;
} Recovery;

static _Thread_local Recovery *innermost;

bool panic_protect(void (*body)(void *), void *argument, Panic *caught)
{
    Recovery recovery = {.caught = caught, .outer = innermost};
    if (setjmp(recovery.jump)) {
        innermost = recovery.outer;
        return false;
    }
    innermost = &recovery;
    body(argument);
    innermost = recovery.outer;
    return true;
}

void panic(const char *format, ...)
{
    Panic unprotected;
    Panic *caught = innermost ? innermost->caught : &unprotected;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(caught->message, sizeof caught->message, format, arguments);
    va_end(arguments);
    if (innermost)
        longjmp(innermost->jump, 1);
    fprintf(stderr, "jitcu: fatal error: %s\n", caught->message);
    abort();
}

static void *checked(void *memory)
{
    if (!memory)
        panic("out of memory");
    return memory;
}

void *must_calloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *must_realloc(void *memory, size_t size)
{
    return checked(realloc(memory, size ? size : 1));
}

char *must_strdup(const char *text)
{
    return checked(strdup(text));
}
