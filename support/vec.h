/* vec.h: growing arrays of any type. A zeroed one is empty.
 * An array lives in the arena that it is pushed with, or, with NULL, on the heap until VEC_FREE.
 * A push may move the items. The macros evaluate `vec` more than once. */
#ifndef SUPPORT_VEC_H
#define SUPPORT_VEC_H

#include "support/arena.h"

#include <stdlib.h>

#define VEC(Type)               \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

/* Returns `items`, moved if need be so that there is room for one more than `count`. */
void *vec_grow(Arena *arena, void *items, size_t count, size_t *capacity, size_t item_size);

/* The item is evaluated first, so it may itself read or push to the array. */
#define VEC_PUSH(arena, vec, ...)                                                            \
    do {                                                                                     \
        __typeof__(*(vec).items) pushed_ = __VA_ARGS__;                                      \
        if ((vec).count == (vec).capacity)                                                   \
            (vec).items =                                                                    \
                vec_grow(arena, (vec).items, (vec).count, &(vec).capacity, sizeof(pushed_)); \
        (vec).items[(vec).count++] = pushed_;                                                \
    } while (0)

#define VEC_POP(vec) ((vec).items[--(vec).count])
#define VEC_LAST(vec) ((vec).items[(vec).count - 1])
#define VEC_FREE(vec) (free((vec).items), (vec).items = NULL, (vec).count = (vec).capacity = 0)

/* Points `item` at each item in turn. The body must not push. */
#define VEC_EACH(item, vec)                                                                      \
    for (__typeof__(&*(vec).items) item = (vec).items; item && item < (vec).items + (vec).count; \
         item++)

#endif
