/* memory.h: all the memory that a context knows, by address. Any thread may call these. */
#ifndef RUNTIME_MEMORY_MEMORY_H
#define RUNTIME_MEMORY_MEMORY_H

#include "jitcu.h"
#include "runtime/memory/pages.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct Allocation {
    char *start;
    size_t size;
    jitcu_memory_kind kind;
    const char *name; /* of a variable, as long as its module lives; else NULL */
} Allocation;

typedef struct Memory {
    struct Observer *observer;
    size_t capacity;          /* of the modeled GPU */
    atomic_size_t heap_limit; /* for malloc in kernels */
    atomic_size_t huge_count; /* of allocations too large for Assumptions.small_allocations */
    pthread_mutex_t lock;     /* guards the rest */
    void *tree;               /* of Allocation, for tsearch */
    Pages pages;
    size_t used[JITCU_MEMORY_TEXTURE + 1]; /* bytes, by kind */
} Memory;

/* A set of jitcu_memory_kind. */
#define KIND_BIT(kind) (1u << (kind))

void memory_init(Memory *memory);
/* Frees or forgets all but variables, and restores the heap's limit. */
void memory_reset(Memory *memory);
/* Variables must have been removed. */
void memory_destroy(Memory *memory);

/* NULL if the GPU, the heap or the system has no room. The size is not 0. */
void *memory_allocate(Memory *memory, jitcu_memory_kind kind, size_t size);
/* Makes known what someone else owns. Fails if it overlaps what is known. */
bool memory_add(Memory *memory, Allocation allocation);
/* Undoes either of those. Fails unless an allocation of one of the kinds begins at `start`. */
bool memory_remove(Memory *memory, const void *start, unsigned kinds);
/* Gives back what an observer kept when it was freed. */
void memory_recycle(Memory *memory, const Allocation *allocation);

bool memory_find(Memory *memory, const void *address, Allocation *found);
/* Refuses a range that leaves its allocation, or that lies between allocations. */
jitcu_error *memory_check_range(Memory *memory, const void *start, size_t size);

#endif
