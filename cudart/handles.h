/* handles.h: what the program holds in place of pointers to streams, events, graphs and the like.
 * A handle is a slot and how often that slot has been reused, so one that is stale, of another kind
 * or made up is recognized without being followed. A zeroed table is empty. */
#ifndef CUDART_HANDLES_H
#define CUDART_HANDLES_H

#include "support/vec.h"

#include <stdint.h>

/* Tells one kind of object from another, by its address. */
typedef struct HandleKind {
    /* NULL if the object belongs to another. Otherwise it frees the object and drops its handle. */
    void (*destroy)(void *object);
} HandleKind;

typedef struct HandleSlot {
    const HandleKind *kind; /* NULL while the slot is free */
    void *object;
    uint32_t generation;
} HandleSlot;

typedef struct Handles {
    VEC(HandleSlot) slots;
    VEC(uint32_t) free;
} Handles;

void *handle_new(const HandleKind *kind, void *object);
/* NULL unless the handle is a live one of this kind. */
void *handle_object(const HandleKind *kind, const void *handle);
/* Accepts NULL. */
void handle_drop(const void *handle);
/* Destroys every object that has a handle. */
void handles_destroy_all(void);

#endif
