/* notes.c: the notes, in a tree by address. */
#include "cudart/memory/notes.h"

#include <search.h>

bool allocation_at(const void *address, jitcu_allocation *found)
{
    found->size = sizeof *found;
    return jitcu_memory_find(cudart.context, address, found);
}

static int by_start(const void *a, const void *b)
{
    uintptr_t left = (uintptr_t)*(void *const *)a, right = (uintptr_t)*(void *const *)b;
    return (left > right) - (left < right);
}

Note *note_find(const void *start)
{
    Note **found = tfind(&start, &cudart.notes, by_start);
    return found ? *found : NULL;
}

Note *note_on(void *start)
{
    Note *note = note_find(start);
    if (note)
        return note;
    note = must_calloc(1, sizeof *note);
    note->start = start;
    note->advice.preferred = note->advice.prefetched_to = cudaInvalidDeviceId;
    if (!tsearch(note, &cudart.notes, by_start))
        panic("out of memory");
    return note;
}

void note_forget(const void *start)
{
    Note *note = note_find(start);
    if (note)
        tdelete(note, &cudart.notes, by_start);
    free(note);
}

static void free_note(void *object)
{
    Note *note = object;
    free(note->graph);
    free(note);
}

void notes_forget_all(void)
{
    tdestroy(cudart.notes, free_note);
    cudart.notes = NULL;
}
