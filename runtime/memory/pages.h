/* pages.h: the addresses behind device memory. Real programs stray a little outside their arrays
 * and GPUs let them, so every piece has mapped memory around it and no bookkeeping lies nearby.
 * A zeroed Pages is empty. Not thread-safe. */
#ifndef RUNTIME_MEMORY_PAGES_H
#define RUNTIME_MEMORY_PAGES_H

#include <stdbool.h>
#include <stddef.h>

enum { PAGES_ALIGNMENT = 256, PAGES_SIZE_CLASSES = 48 };

typedef struct AddressStack {
    char **items;
    size_t count, capacity;
} AddressStack;

typedef struct Pages {
    AddressStack slabs;                     /* that small pieces are cut from */
    size_t cut;                             /* bytes of the newest slab that are taken */
    AddressStack spare[PAGES_SIZE_CLASSES]; /* small pieces that came back */
    unsigned large_count;
} Pages;

/* NULL if the system has no more. At least PAGES_ALIGNMENT unused bytes follow the piece. */
void *pages_take(Pages *pages, size_t size);
void pages_give_back(Pages *pages, void *piece, size_t size);
/* Whether the address lies among the small pieces, taken or not. */
bool pages_in_slab(const Pages *pages, const void *address);
/* Ends all small pieces, and leaves it empty. Large ones must have been given back. */
void pages_free(Pages *pages);

#endif
