/* api.c: the public calls on memory. */
#include "runtime/context.h"
#include "runtime/error.h"
#include "runtime/sized.h"
#include "runtime/team.h"

/* One core cannot use all of the memory's bandwidth, and even less so where pages are new. */
enum { PARALLEL_FROM = 4 << 20, SLICE = 1 << 20 };

enum {
    ALLOCATED_KINDS = KIND_BIT(JITCU_MEMORY_DEVICE) | KIND_BIT(JITCU_MEMORY_PINNED) |
                      KIND_BIT(JITCU_MEMORY_MANAGED)
};

jitcu_error *jitcu_alloc(jitcu_context *context, jitcu_memory_kind kind, size_t size, void **memory)
{
    *memory = NULL;
    if ((unsigned)kind > JITCU_MEMORY_MANAGED)
        return error_new(JITCU_ERROR_ARGUMENT,
                         "only device, pinned and managed memory can be allocated");
    *memory = size ? memory_allocate(&context->memory, kind, size) : NULL;
    if (size && !*memory)
        return error_new(JITCU_ERROR_MEMORY, "out of memory: cannot allocate %zu bytes", size);
    return NULL;
}

jitcu_error *jitcu_free(jitcu_context *context, void *memory)
{
    if (!memory || memory_remove(&context->memory, memory, ALLOCATED_KINDS))
        return NULL;
    return error_new(JITCU_ERROR_ARGUMENT, "cannot free %p: no allocation starts there", memory);
}

jitcu_error *jitcu_register(jitcu_context *context, void *memory, size_t size)
{
    if (!memory || !size || size > UINTPTR_MAX - (uintptr_t)memory)
        return error_new(JITCU_ERROR_ARGUMENT, "cannot register %zu bytes at %p", size, memory);
    if (!memory_add(&context->memory, (Allocation){memory, size, JITCU_MEMORY_REGISTERED, NULL}))
        return error_new(JITCU_ERROR_ARGUMENT,
                         "cannot register %zu bytes at %p: some are known already", size, memory);
    return NULL;
}

jitcu_error *jitcu_unregister(jitcu_context *context, void *memory)
{
    if (memory_remove(&context->memory, memory, KIND_BIT(JITCU_MEMORY_REGISTERED)))
        return NULL;
    return error_new(JITCU_ERROR_ARGUMENT, "%p was not registered", memory);
}

static void copy(char *to, const char *from, size_t size)
{
    bool overlap = (uintptr_t)to - (uintptr_t)from < size || (uintptr_t)from - (uintptr_t)to < size;
    if (size < PARALLEL_FROM || overlap) {
        memmove(to, from, size);
        return;
    }
#pragma omp parallel for schedule(static) if (team_size() > 1)
    for (size_t done = 0; done < size; done += SLICE)
        memcpy(to + done, from + done, MIN(SLICE, size - done));
}

static void fill(char *to, int byte, size_t size)
{
    if (size < PARALLEL_FROM) {
        memset(to, byte, size);
        return;
    }
#pragma omp parallel for schedule(static) if (team_size() > 1)
    for (size_t done = 0; done < size; done += SLICE)
        memset(to + done, byte, MIN(SLICE, size - done));
}

jitcu_error *jitcu_copy(jitcu_context *context, void *to, const void *from, size_t size)
{
    if (!size)
        return NULL;
    TRY(memory_check_range(&context->memory, to, size));
    TRY(memory_check_range(&context->memory, from, size));
    copy(to, from, size);
    OBSERVE(context->observer, copied, to, from, size);
    return NULL;
}

jitcu_error *jitcu_fill(jitcu_context *context, void *to, int byte, size_t size)
{
    if (!size)
        return NULL;
    TRY(memory_check_range(&context->memory, to, size));
    fill(to, byte, size);
    OBSERVE(context->observer, filled, to, size);
    return NULL;
}

bool jitcu_memory_find(jitcu_context *context, const void *address, jitcu_allocation *found)
{
    Allocation allocation;
    if (!memory_find(&context->memory, address, &allocation))
        return false;
    jitcu_allocation ours = {sizeof ours, allocation.start, allocation.size, allocation.kind};
    SIZED_WRITE(found, &ours);
    return true;
}

size_t jitcu_memory_used(jitcu_context *context)
{
    Memory *memory = &context->memory;
    pthread_mutex_lock(&memory->lock);
    size_t used = memory->used[JITCU_MEMORY_DEVICE] + memory->used[JITCU_MEMORY_MANAGED];
    pthread_mutex_unlock(&memory->lock);
    return used;
}

size_t jitcu_heap_limit(const jitcu_context *context)
{
    return context->memory.heap_limit;
}

void jitcu_set_heap_limit(jitcu_context *context, size_t bytes)
{
    context->memory.heap_limit = bytes;
}
