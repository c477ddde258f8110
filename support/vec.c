/* vec.c: the one step of a push that need not be a macro. */
#include "support/vec.h"

#include "support/panic.h"

#include <string.h>

void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    size_t larger = count ? 2 * count : 4;
    void *moved =
        arena ? arena_array(arena, larger, item_size) : must_realloc(items, larger * item_size);
    if (arena && count)
        memcpy(moved, items, count * item_size);
    *capacity = larger;
    return moved;
}
