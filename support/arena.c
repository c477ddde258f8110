/* arena.c: a bump allocator over a list of chunks that grow with the arena. */
#include "support/arena.h"

#include "support/common.h"
#include "support/panic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { SMALLEST_CHUNK = 4 << 10, LARGEST_CHUNK = 1 << 20, HUGE_PAGE = 2 << 20 };

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    max_align_t bytes[];
} ArenaChunk;

static char *add_chunk(Arena *arena, size_t size)
{
    ArenaChunk *chunk = must_calloc(1, sizeof *chunk + size);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->total += size;
    return (char *)chunk->bytes;
}

void arena_expect(Arena *arena, size_t size)
{
    arena->next = (char *)round_up((uintptr_t)add_chunk(arena, size + HUGE_PAGE), HUGE_PAGE);
    arena->left = size;
    madvise(arena->next, size, MADV_HUGEPAGE);
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        panic("out of memory");
    size = round_up(size ? size : 1, _Alignof(max_align_t));
    if (size > arena->left) {
        size_t chunk_size = MIN(MAX(arena->total, (size_t)SMALLEST_CHUNK), (size_t)LARGEST_CHUNK);
        if (size > chunk_size / 4)
            return add_chunk(arena, size);
        arena->next = add_chunk(arena, chunk_size);
        arena->left = chunk_size;
    }
    void *memory = arena->next;
    arena->next += size;
    arena->left -= size;
    return memory;
}

void *arena_array(Arena *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        panic("out of memory");
    return arena_alloc(arena, bytes);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_strdup(Arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text) + 1);
}

char *arena_strndup(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, text, length) : copy;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = (size_t)MAX(length, 0) + 1;
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena)
{
    while (arena->chunks) {
        ArenaChunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    *arena = (Arena){0};
}
