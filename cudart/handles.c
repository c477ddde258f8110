/* handles.c: the generation is a handle's upper half and the slot its lower. Generations start at
 * 1, so no handle looks like NULL or like one of the streams that CUDA names by a small number. */
#include "cudart/cudart.h"

void *handle_new(const HandleKind *kind, void *object)
{
    Handles *handles = &cudart.handles;
    if (!handles->free.count) {
        VEC_PUSH(NULL, handles->free, handles->slots.count);
        VEC_PUSH(NULL, handles->slots, (HandleSlot){0});
    }
    uint32_t index = VEC_POP(handles->free);
    HandleSlot *slot = &handles->slots.items[index];
    *slot = (HandleSlot){kind, object, slot->generation % UINT32_MAX + 1};
    return (void *)((uintptr_t)slot->generation << 32 | index);
}

static HandleSlot *slot_of(const void *handle)
{
    uint32_t index = (uintptr_t)handle, generation = (uintptr_t)handle >> 32;
    if (index >= cudart.handles.slots.count)
        return NULL;
    HandleSlot *slot = &cudart.handles.slots.items[index];
    return slot->kind && slot->generation == generation ? slot : NULL;
}

void *handle_object(const HandleKind *kind, const void *handle)
{
    const HandleSlot *slot = slot_of(handle);
    return slot && slot->kind == kind ? slot->object : NULL;
}

void handle_drop(const void *handle)
{
    HandleSlot *slot = slot_of(handle);
    if (!slot)
        return;
    slot->kind = NULL;
    slot->object = NULL;
    VEC_PUSH(NULL, cudart.handles.free, (uint32_t)(uintptr_t)handle);
}

void handles_destroy_all(void)
{
    VEC_EACH (slot, cudart.handles.slots)
        if (slot->kind && slot->kind->destroy)
            slot->kind->destroy(slot->object);
}
