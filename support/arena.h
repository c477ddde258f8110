/* arena.h: memory that is handed out in pieces and freed all at once.
 * A zeroed Arena is empty and ready. Not thread-safe. Running out of memory panics. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <stdarg.h>
#include <stddef.h>

typedef struct Arena {
    struct ArenaChunk *chunks;
    char *next;
    size_t left;
    size_t total; /* bytes taken from the system, for callers that enforce a limit */
} Arena;

/* Zeroed and aligned for any type. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_array(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_strdup(Arena *arena, const char *text);
char *arena_strndup(Arena *arena, const char *text, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_vprintf(Arena *arena, const char *format, va_list arguments);
/* For a job that will soon use about `size` bytes: takes them at once, in huge pages if it can. */
void arena_expect(Arena *arena, size_t size);
/* Frees everything and leaves the arena empty. */
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_array(arena, count, sizeof(Type)))

#endif
