/* memory.c: a tree of allocations that never overlap. Observers hear of each change outside the
 * lock, so that they may look things up. */
#include "runtime/memory/memory.h"

#include "runtime/error.h"
#include "runtime/observer.h"

#include <search.h>

enum {
    DEFAULT_HEAP_LIMIT = 8 << 20,
    HEAP_UNIT = 64, /* a GPU's malloc takes about this much at least */
    OUR_KINDS = KIND_BIT(JITCU_MEMORY_DEVICE) | KIND_BIT(JITCU_MEMORY_PINNED) |
                KIND_BIT(JITCU_MEMORY_MANAGED) | KIND_BIT(JITCU_MEMORY_HEAP) |
                KIND_BIT(JITCU_MEMORY_TEXTURE),
};

static const size_t huge_size = (size_t)2 << 30;

/* Ranges that overlap are equal, so a search finds whatever holds any part of its key. */
static int compare(const void *left, const void *right)
{
    const Allocation *a = left, *b = right;
    if ((uintptr_t)a->start < (uintptr_t)b->start)
        return (uintptr_t)b->start - (uintptr_t)a->start < a->size ? 0 : -1;
    return (uintptr_t)a->start - (uintptr_t)b->start < b->size ? 0 : 1;
}

static Allocation *holder(Memory *memory, const void *address)
{
    Allocation key = {.start = (char *)address, .size = 1};
    Allocation **node = tfind(&key, &memory->tree, compare);
    return node ? *node : NULL;
}

static size_t charge(jitcu_memory_kind kind, size_t size)
{
    return kind == JITCU_MEMORY_HEAP ? round_up(size, HEAP_UNIT) : size;
}

static bool insert(Memory *memory, Allocation allocation)
{
    Allocation *entry = malloc(sizeof *entry);
    if (!entry)
        return false;
    *entry = allocation;
    Allocation **node = tsearch(entry, &memory->tree, compare);
    if (!node || *node != entry) {
        free(entry);
        return false;
    }
    memory->used[entry->kind] += charge(entry->kind, entry->size);
    memory->huge_count += entry->size >= huge_size;
    return true;
}

static void erase(Memory *memory, Allocation *entry)
{
    tdelete(entry, &memory->tree, compare);
    memory->used[entry->kind] -= charge(entry->kind, entry->size);
    memory->huge_count -= entry->size >= huge_size;
    free(entry);
}

static bool has_room(const Memory *memory, jitcu_memory_kind kind, size_t size)
{
    if (kind != JITCU_MEMORY_DEVICE && kind != JITCU_MEMORY_HEAP)
        return true;
    size_t limit = kind == JITCU_MEMORY_HEAP ? memory->heap_limit : memory->capacity;
    return size <= limit && memory->used[kind] <= limit - size;
}

void *memory_allocate(Memory *memory, jitcu_memory_kind kind, size_t size)
{
    Allocation allocation = {.size = size, .kind = kind};
    pthread_mutex_lock(&memory->lock);
    if (has_room(memory, kind, size))
        allocation.start = pages_take(&memory->pages, size);
    if (allocation.start && !insert(memory, allocation)) {
        pages_give_back(&memory->pages, allocation.start, size);
        allocation.start = NULL;
    }
    pthread_mutex_unlock(&memory->lock);
    if (allocation.start)
        OBSERVE(memory->observer, allocated, &allocation);
    return allocation.start;
}

bool memory_add(Memory *memory, Allocation allocation)
{
    pthread_mutex_lock(&memory->lock);
    bool added = insert(memory, allocation);
    pthread_mutex_unlock(&memory->lock);
    if (added)
        OBSERVE(memory->observer, allocated, &allocation);
    return added;
}

void memory_recycle(Memory *memory, const Allocation *allocation)
{
    if (!(KIND_BIT(allocation->kind) & OUR_KINDS))
        return;
    pthread_mutex_lock(&memory->lock);
    pages_give_back(&memory->pages, allocation->start, allocation->size);
    pthread_mutex_unlock(&memory->lock);
}

bool memory_remove(Memory *memory, const void *start, unsigned kinds)
{
    Allocation removed = {0};
    pthread_mutex_lock(&memory->lock);
    Allocation *entry = holder(memory, start);
    if (entry && entry->start == start && KIND_BIT(entry->kind) & kinds) {
        removed = *entry;
        erase(memory, entry);
    }
    pthread_mutex_unlock(&memory->lock);
    if (!removed.size)
        return false;
    Observer *observer = memory->observer;
    if (!observer || !observer->freed || !observer->freed(observer, &removed))
        memory_recycle(memory, &removed);
    return true;
}

bool memory_find(Memory *memory, const void *address, Allocation *found)
{
    pthread_mutex_lock(&memory->lock);
    const Allocation *entry = holder(memory, address);
    if (entry)
        *found = *entry;
    pthread_mutex_unlock(&memory->lock);
    return entry;
}

jitcu_error *memory_check_range(Memory *memory, const void *start, size_t size)
{
    jitcu_error *error = NULL;
    pthread_mutex_lock(&memory->lock);
    const Allocation *entry = holder(memory, start);
    size_t offset = entry ? (const char *)start - entry->start : 0;
    if (entry && size > entry->size - offset)
        error = error_new(JITCU_ERROR_ARGUMENT,
                          "%zu bytes from offset %zu do not fit an allocation of %zu bytes", size,
                          offset, entry->size);
    else if (!entry && (!start || pages_in_slab(&memory->pages, start)))
        error = error_new(JITCU_ERROR_ARGUMENT, "%p does not point into an allocation", start);
    pthread_mutex_unlock(&memory->lock);
    return error;
}

void memory_init(Memory *memory)
{
    *memory = (Memory){.heap_limit = DEFAULT_HEAP_LIMIT};
    pthread_mutex_init(&memory->lock, NULL);
}

void memory_reset(Memory *memory)
{
    const unsigned doomed = OUR_KINDS | KIND_BIT(JITCU_MEMORY_REGISTERED);
    /* The tree cannot be walked while it changes: take it apart from its root, setting variables
     * aside in a second tree. */
    void *variables = NULL;
    while (memory->tree) {
        Allocation *entry = *(Allocation **)memory->tree;
        if (memory_remove(memory, entry->start, doomed))
            continue;
        tdelete(entry, &memory->tree, compare);
        if (!tsearch(entry, &variables, compare))
            free(entry);
    }
    memory->tree = variables;
    memory->heap_limit = DEFAULT_HEAP_LIMIT;
    /* An observer may still hold small pieces. */
    if (!memory->observer)
        pages_free(&memory->pages);
}

void memory_destroy(Memory *memory)
{
    memory->observer = NULL;
    memory_reset(memory);
    pthread_mutex_destroy(&memory->lock);
}
