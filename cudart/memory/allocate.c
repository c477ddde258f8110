/* allocate.c: device, pinned, registered and managed memory, and what a pointer points to. */
#include "cudart/memory/allocate.h"

#include "cudart/device/device.h"
#include "cudart/graphs/capture.h"
#include "cudart/memory/notes.h"
#include "cudart/memory/pools.h"
#include "cudart/streams/stream.h"

#include <unistd.h>

cudaError_t allocate(jitcu_memory_kind kind, size_t size, void **pointer)
{
    ENTER_AS("an allocation");
    REQUIRE_VALUE(pointer);
    TRY(capture_forbid_unsafe());
    cudart.can_signal_kernels |= kind != JITCU_MEMORY_DEVICE;
    return fail(translate(jitcu_alloc(cudart.context, kind, size, pointer)));
}

static bool starts_allocation(const void *pointer, jitcu_memory_kind kind)
{
    jitcu_allocation found;
    return allocation_at(pointer, &found) && found.start == pointer && found.kind == kind;
}

bool is_freeable(const void *pointer)
{
    return starts_allocation(pointer, JITCU_MEMORY_DEVICE) ||
           starts_allocation(pointer, JITCU_MEMORY_MANAGED);
}

cudaError_t deallocate(void *pointer)
{
    const Note *note = note_find(pointer);
    if (note && note->graph)
        return graph_memory_free(note->graph);
    if (note && note->pool)
        pool_take_back(note->pool, pointer);
    note_forget(pointer);
    return fail(translate(jitcu_free(cudart.context, pointer)));
}

cudaError_t wait_before_freeing(void)
{
    TRY(capture_forbid_unsafe());
    return wait_for_device();
}

cudaError_t cudaMalloc(void **pointer, size_t size)
{
    return allocate(JITCU_MEMORY_DEVICE, size, pointer);
}

cudaError_t cudaFree(void *pointer)
{
    ENTER();
    if (!pointer)
        return cudaSuccess;
    TRY(wait_before_freeing());
    REQUIRE_VALUE(is_freeable(pointer));
    return deallocate(pointer);
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height)
{
    REQUIRE_VALUE(pitch);
    size_t row = round_up(width, TEXTURE_ALIGNMENT), size;
    REQUIRE(row >= width && !__builtin_mul_overflow(row, height, &size), cudaErrorMemoryAllocation);
    TRY(cudaMalloc(pointer, size));
    *pitch = size ? row : 0;
    return cudaSuccess;
}

cudaError_t cudaMalloc3D(struct cudaPitchedPtr *volume, struct cudaExtent extent)
{
    REQUIRE_VALUE(volume);
    size_t rows;
    REQUIRE(!__builtin_mul_overflow(extent.height, extent.depth, &rows), cudaErrorMemoryAllocation);
    TRY(cudaMallocPitch(&volume->ptr, &volume->pitch, extent.width, rows));
    volume->xsize = extent.width;
    volume->ysize = extent.height;
    return cudaSuccess;
}

/* Programs size their work by what is free, so that is never more than this machine has. */
cudaError_t cudaMemGetInfo(size_t *available, size_t *total)
{
    ENTER();
    size_t machine = (size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    size_t usable = MIN(cudart.gpu->memory, machine), used = jitcu_memory_used(cudart.context);
    GIVE(available, usable - MIN(used, usable));
    GIVE(total, cudart.gpu->memory);
    return cudaSuccess;
}

/* ---- Host memory ---- */

cudaError_t cudaHostAlloc(void **pointer, size_t size, unsigned flags)
{
    ENTER();
    REQUIRE_VALUE(flags < 2 * cudaHostAllocWriteCombined);
    TRY(allocate(JITCU_MEMORY_PINNED, size, pointer));
    if (flags && *pointer)
        note_on(*pointer)->host_flags = flags;
    return cudaSuccess;
}

cudaError_t cudaMallocHost(void **pointer, size_t size)
{
    return cudaHostAlloc(pointer, size, cudaHostAllocDefault);
}

cudaError_t cudaFreeHost(void *pointer)
{
    ENTER();
    if (!pointer)
        return cudaSuccess;
    TRY(wait_before_freeing());
    REQUIRE_VALUE(starts_allocation(pointer, JITCU_MEMORY_PINNED));
    return deallocate(pointer);
}

cudaError_t cudaHostRegister(void *pointer, size_t size, unsigned flags)
{
    ENTER();
    REQUIRE_VALUE(pointer && size && flags < 2 * cudaHostRegisterReadOnly);
    jitcu_allocation known;
    REQUIRE_VALUE(!allocation_at(pointer, &known) || known.kind == JITCU_MEMORY_REGISTERED);
    REQUIRE(!translate(jitcu_register(cudart.context, pointer, size)),
            cudaErrorHostMemoryAlreadyRegistered);
    note_on(pointer)->host_flags = flags & cudaHostRegisterPortable;
    cudart.can_signal_kernels = true;
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer)
{
    ENTER();
    REQUIRE_VALUE(pointer);
    TRY(wait_before_freeing());
    jitcu_allocation known;
    REQUIRE(allocation_at(pointer, &known), cudaErrorHostMemoryNotRegistered);
    TRY_JITCU(jitcu_unregister(cudart.context, pointer));
    note_forget(pointer);
    return cudaSuccess;
}

static enum cudaMemoryType memory_type(const void *pointer)
{
    jitcu_allocation found;
    if (!allocation_at(pointer, &found))
        return cudaMemoryTypeUnregistered;
    if (found.kind == JITCU_MEMORY_PINNED || found.kind == JITCU_MEMORY_REGISTERED)
        return cudaMemoryTypeHost;
    /* A variable whose storage is the host's own was declared __managed__. */
    if (found.kind == JITCU_MEMORY_MANAGED || map_get(&cudart.registry.by_address, found.start))
        return cudaMemoryTypeManaged;
    return cudaMemoryTypeDevice;
}

cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags)
{
    ENTER();
    REQUIRE_VALUE(device && !flags);
    enum cudaMemoryType type = memory_type(host);
    REQUIRE_VALUE(type == cudaMemoryTypeHost || type == cudaMemoryTypeManaged);
    *device = host;
    return cudaSuccess;
}

/* Where host and device share their addresses, all pinned memory is mapped. */
cudaError_t cudaHostGetFlags(unsigned *flags, void *host)
{
    ENTER();
    jitcu_allocation found;
    REQUIRE_VALUE(flags && allocation_at(host, &found) && memory_type(host) == cudaMemoryTypeHost);
    const Note *note = note_find(found.start);
    *flags = (note ? note->host_flags : 0) | cudaHostAllocMapped;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer)
{
    ENTER();
    REQUIRE_VALUE(attributes);
    enum cudaMemoryType type = memory_type(pointer);
    bool known = type != cudaMemoryTypeUnregistered, managed = type == cudaMemoryTypeManaged;
    *attributes = (struct cudaPointerAttributes){
        .type = type,
        .device = known ? 0 : cudaInvalidDeviceId,
        .devicePointer = known ? (void *)pointer : NULL,
        .hostPointer = type != cudaMemoryTypeDevice ? (void *)pointer : NULL,
        .memoryType = managed ? cudaMemoryTypeDevice : type,
        .isManaged = managed,
    };
    return cudaSuccess;
}

/* ---- Managed memory. Host and device are one here, so nothing ever has to move. ---- */

cudaError_t cudaMallocManaged(void **pointer, size_t size, unsigned flags)
{
    REQUIRE_VALUE(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
    return allocate(JITCU_MEMORY_MANAGED, size, pointer);
}

static cudaError_t find_advice(const void *pointer, size_t size, Advice **advice)
{
    jitcu_allocation found;
    REQUIRE_VALUE(allocation_at(pointer, &found) && memory_type(pointer) == cudaMemoryTypeManaged);
    REQUIRE_VALUE(size && size <= found.bytes - ((const char *)pointer - (char *)found.start));
    *advice = &note_on(found.start)->advice;
    return cudaSuccess;
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device, cudaStream_t stream)
{
    ENTER();
    Advice *advice;
    TRY(find_advice(pointer, size, &advice));
    REQUIRE(device == 0 || device == cudaCpuDeviceId, cudaErrorInvalidDevice);
    TRY(stream_find(stream, &(Stream *){0}));
    advice->prefetched_to = device;
    return cudaSuccess;
}

cudaError_t cudaMemAdvise(const void *pointer, size_t size, enum cudaMemoryAdvise hint, int device)
{
    ENTER();
    Advice *advice;
    TRY(find_advice(pointer, size, &advice));
    REQUIRE_VALUE(hint >= cudaMemAdviseSetReadMostly && hint <= cudaMemAdviseUnsetAccessedBy);
    if (hint <= cudaMemAdviseUnsetReadMostly) {
        advice->read_mostly = hint == cudaMemAdviseSetReadMostly;
        return cudaSuccess;
    }
    if (hint == cudaMemAdviseUnsetPreferredLocation) {
        advice->preferred = cudaInvalidDeviceId;
        return cudaSuccess;
    }
    REQUIRE(device == 0 || device == cudaCpuDeviceId, cudaErrorInvalidDevice);
    if (hint == cudaMemAdviseSetPreferredLocation)
        advice->preferred = device;
    else if (device == cudaCpuDeviceId)
        advice->accessed_by_host = hint == cudaMemAdviseSetAccessedBy;
    else
        advice->accessed_by_device = hint == cudaMemAdviseSetAccessedBy;
    return cudaSuccess;
}

static void list_accessors(const Advice *advice, int *devices, size_t room)
{
    size_t count = 0;
    if (advice->accessed_by_host)
        devices[count++] = cudaCpuDeviceId;
    if (advice->accessed_by_device && count < room)
        devices[count++] = 0;
    while (count < room)
        devices[count++] = cudaInvalidDeviceId;
}

cudaError_t cudaMemRangeGetAttribute(void *data, size_t data_size,
                                     enum cudaMemRangeAttribute attribute, const void *pointer,
                                     size_t size)
{
    ENTER();
    Advice *advice;
    TRY(find_advice(pointer, size, &advice));
    REQUIRE_VALUE(data && data_size && data_size % sizeof(int) == 0);
    int *result = data;
    if (attribute == cudaMemRangeAttributeAccessedBy)
        list_accessors(advice, result, data_size / sizeof(int));
    else if (attribute == cudaMemRangeAttributeReadMostly)
        *result = advice->read_mostly;
    else if (attribute == cudaMemRangeAttributePreferredLocation)
        *result = advice->preferred;
    else if (attribute == cudaMemRangeAttributeLastPrefetchLocation)
        *result = advice->prefetched_to;
    else
        return fail(cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t size,
                                     unsigned flags)
{
    ENTER();
    TRY(find_advice(pointer, MAX(size, 1), &(Advice *){0}));
    REQUIRE_VALUE(is_power_of_two(flags) && flags <= cudaMemAttachSingle);
    return stream_find(stream, &(Stream *){0});
}
