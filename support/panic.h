/* panic.h: turns a failure that no caller can mend (no memory, a fatal error inside LLVM, a broken
 * invariant) into a message at one boundary, so that the library never has to exit or abort.
 * Mistakes in a user's program are not panics: they are diagnostics. */
#ifndef SUPPORT_PANIC_H
#define SUPPORT_PANIC_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Panic {
    char message[512];
} Panic;

/* Runs body(argument). Returns false, with the reason in *caught, if it panicked. Calls nest. */
bool panic_protect(void (*body)(void *), void *argument, Panic *caught);

/* Leaves through this thread's innermost panic_protect. With none, prints and aborts. */
_Noreturn void panic(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* calloc, realloc and strdup that panic instead of returning NULL. */
void *must_calloc(size_t count, size_t size);
void *must_realloc(void *memory, size_t size);
char *must_strdup(const char *text);

#endif
