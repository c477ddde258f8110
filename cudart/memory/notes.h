/* notes.h: what the CUDA API knows of an allocation beyond its bounds and kind, which the context
 * keeps. Plain cudaMalloc memory has no note. */
#ifndef CUDART_MEMORY_NOTES_H
#define CUDART_MEMORY_NOTES_H

#include "cudart/cudart.h"

/* Hints about managed memory. They hold for a whole allocation. */
typedef struct Advice {
    bool read_mostly, accessed_by_device, accessed_by_host;
    int preferred, prefetched_to; /* a device, the CPU, or cudaInvalidDeviceId */
} Advice;

typedef struct Note {
    void *start; /* first, since it is the key */
    unsigned host_flags;
    Advice advice;
    cudaMemPool_t pool;
    struct GraphMemory *graph;
} Note;

/* Whether the context knows `address`, and if so the allocation that it lies in. */
bool allocation_at(const void *address, jitcu_allocation *found);

/* These take the start of an allocation. The first makes the note if there is none. */
Note *note_on(void *start);
Note *note_find(const void *start);
void note_forget(const void *start);
void notes_forget_all(void);

#endif
