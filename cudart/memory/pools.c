/* pools.c: cudaMallocAsync and its pools, and the memory of graphs.
 * The context's allocator already reuses freed memory, so a pool holds none and only keeps count.
 * Allocating early is always in order; only freeing has to wait for its turn. */
#include "cudart/memory/pools.h"

#include "cudart/graphs/capture.h"
#include "cudart/memory/allocate.h"
#include "cudart/memory/notes.h"
#include "cudart/streams/stream.h"

typedef struct Pool {
    cudaMemPool_t handle;
    size_t max_size;
    int reuse[cudaMemPoolReuseAllowInternalDependencies + 1];
    uint64_t release_threshold;
    Usage usage;
} Pool;

static void destroy_pool(void *object)
{
    Pool *pool = object;
    handle_drop(pool->handle);
    free(pool);
}

static const HandleKind pool_kind = {destroy_pool};

static cudaMemPool_t pool_new(size_t max_size)
{
    Pool *pool = must_calloc(1, sizeof *pool);
    *pool = (Pool){handle_new(&pool_kind, pool), max_size ? max_size : SIZE_MAX,
                   .reuse = {0, true, true, true}};
    return pool->handle;
}

static cudaError_t find_pool(cudaMemPool_t handle, Pool **pool)
{
    *pool = handle_object(&pool_kind, handle);
    REQUIRE_VALUE(*pool);
    return cudaSuccess;
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *handle, const struct cudaMemPoolProps *properties)
{
    ENTER();
    REQUIRE_VALUE(handle && properties && properties->allocType == cudaMemAllocationTypePinned);
    if (properties->handleTypes != cudaMemHandleTypeNone)
        return refuse("cudaMemPoolCreate with handleTypes (sharing between processes)");
    if (properties->location.type == cudaMemLocationTypeHost)
        return refuse("cudaMemPoolCreate of host memory");
    REQUIRE_VALUE(properties->location.type == cudaMemLocationTypeDevice);
    REQUIRE_DEVICE(properties->location.id);
    *handle = pool_new(properties->maxSize);
    return cudaSuccess;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t handle)
{
    ENTER();
    Pool *pool;
    TRY(find_pool(handle, &pool));
    REQUIRE_VALUE(handle != cudart.default_pool);
    if (handle == cudart.current_pool)
        cudart.current_pool = NULL;
    destroy_pool(pool);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *handle, int device)
{
    ENTER();
    REQUIRE_VALUE(handle);
    REQUIRE_DEVICE(device);
    if (!cudart.default_pool)
        cudart.default_pool = pool_new(0);
    *handle = cudart.default_pool;
    return cudaSuccess;
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *handle, int device)
{
    ENTER();
    TRY(cudaDeviceGetDefaultMemPool(handle, device));
    if (cudart.current_pool)
        *handle = cudart.current_pool;
    return cudaSuccess;
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t handle)
{
    ENTER();
    REQUIRE_DEVICE(device);
    TRY(find_pool(handle, &(Pool *){0}));
    cudart.current_pool = handle;
    return cudaSuccess;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t handle, size_t keep)
{
    (void)keep;
    ENTER();
    return find_pool(handle, &(Pool *){0});
}

/* The one device owns every pool, and cannot give up its access. */
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t handle, const struct cudaMemAccessDesc *grants,
                                 size_t count)
{
    ENTER();
    REQUIRE_VALUE(grants || !count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE_VALUE(grants[i].location.type == cudaMemLocationTypeDevice);
        REQUIRE(!grants[i].location.id && grants[i].flags == cudaMemAccessFlagsProtReadWrite,
                cudaErrorInvalidDevice);
    }
    return find_pool(handle, &(Pool *){0});
}

static bool is_reuse_policy(enum cudaMemPoolAttr attribute)
{
    return attribute >= cudaMemPoolReuseFollowEventDependencies &&
           attribute <= cudaMemPoolReuseAllowInternalDependencies;
}

static bool is_peak(enum cudaMemPoolAttr attribute)
{
    return attribute == cudaMemPoolAttrReservedMemHigh || attribute == cudaMemPoolAttrUsedMemHigh;
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t handle, enum cudaMemPoolAttr attribute,
                                    void *value)
{
    ENTER();
    Pool *pool;
    TRY(find_pool(handle, &pool));
    REQUIRE_VALUE(value);
    if (is_reuse_policy(attribute))
        pool->reuse[attribute] = *(int *)value;
    else if (attribute == cudaMemPoolAttrReleaseThreshold)
        pool->release_threshold = *(uint64_t *)value;
    else if (is_peak(attribute) && *(uint64_t *)value == 0)
        pool->usage.peak = pool->usage.now;
    else
        return fail(cudaErrorInvalidValue);
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t handle, enum cudaMemPoolAttr attribute,
                                    void *value)
{
    ENTER();
    Pool *pool;
    TRY(find_pool(handle, &pool));
    REQUIRE_VALUE(value && attribute && (unsigned)attribute <= cudaMemPoolAttrUsedMemHigh);
    if (is_reuse_policy(attribute))
        *(int *)value = pool->reuse[attribute];
    else if (attribute == cudaMemPoolAttrReleaseThreshold)
        *(uint64_t *)value = pool->release_threshold;
    else
        *(uint64_t *)value = is_peak(attribute) ? pool->usage.peak : pool->usage.now;
    return cudaSuccess;
}

static cudaError_t capture_allocation(void **pointer, size_t size, Stream *stream)
{
    Work work;
    TRY(capture_check(stream));
    TRY(plan_graph_allocation(size, &work));
    *pointer = work.memory.pointer;
    return capture_add(stream, &work);
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t size, cudaMemPool_t handle,
                                    cudaStream_t in)
{
    ENTER();
    Pool *pool;
    Stream *stream;
    TRY(find_pool(handle, &pool));
    TRY(stream_find(in, &stream));
    REQUIRE_VALUE(pointer);
    *pointer = NULL;
    if (!size)
        return cudaSuccess;
    if (stream->capture)
        return capture_allocation(pointer, size, stream);
    REQUIRE(size <= pool->max_size - pool->usage.now, cudaErrorMemoryAllocation);
    TRY_JITCU(jitcu_alloc(cudart.context, JITCU_MEMORY_DEVICE, size, pointer));
    note_on(*pointer)->pool = handle;
    usage_add(&pool->usage, size);
    return cudaSuccess;
}

cudaError_t cudaMallocAsync(void **pointer, size_t size, cudaStream_t in)
{
    cudaMemPool_t pool;
    TRY(cudaDeviceGetMemPool(&pool, 0));
    return cudaMallocFromPoolAsync(pointer, size, pool, in);
}

/* Memory may outlive its pool. */
void pool_take_back(cudaMemPool_t handle, void *pointer)
{
    Pool *pool = handle_object(&pool_kind, handle);
    jitcu_allocation found;
    if (pool && allocation_at(pointer, &found))
        pool->usage.now -= found.bytes;
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t in)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(in, &stream));
    if (!pointer)
        return cudaSuccess;
    REQUIRE_VALUE(is_freeable(pointer));
    Work work = {cudaGraphNodeTypeMemFree, .memory.pointer = pointer};
    if (stream->capture)
        TRY(plan_graph_free(pointer, &work));
    return submit(in, &work);
}

/* ---- The memory of graphs ---- */

cudaError_t plan_graph_allocation(size_t size, Work *work)
{
    REQUIRE_VALUE(size);
    void *start;
    TRY_JITCU(jitcu_alloc(cudart.context, JITCU_MEMORY_DEVICE, size, &start));
    GraphMemory *memory = note_on(start)->graph = must_calloc(1, sizeof *memory);
    *memory = (GraphMemory){.start = start, .size = size};
    *work = (Work){cudaGraphNodeTypeMemAlloc, .memory = {memory, start}};
    return cudaSuccess;
}

cudaError_t plan_graph_free(void *pointer, Work *work)
{
    const Note *note = note_find(pointer);
    REQUIRE_VALUE(note && note->graph);
    *work = (Work){cudaGraphNodeTypeMemFree, .memory = {note->graph, pointer}};
    return cudaSuccess;
}

static void drop_if_unused(GraphMemory *memory)
{
    if (memory->holders || memory->live)
        return;
    note_forget(memory->start);
    translate(jitcu_free(cudart.context, memory->start));
    free(memory);
}

cudaError_t graph_memory_free(GraphMemory *memory)
{
    REQUIRE_VALUE(memory->live);
    memory->live = false;
    cudart.graph_memory.now -= memory->size;
    drop_if_unused(memory);
    return cudaSuccess;
}

static cudaError_t run_allocate(const Work *work)
{
    GraphMemory *memory = work->memory.owned;
    if (!memory->live)
        usage_add(&cudart.graph_memory, memory->size);
    memory->live = true;
    return cudaSuccess;
}

static cudaError_t run_free(const Work *work)
{
    return deallocate(work->memory.pointer);
}

static void hold(Work *work)
{
    if (work->memory.owned)
        work->memory.owned->holders++;
}

static void let_go(Work *work)
{
    if (!work->memory.owned)
        return;
    work->memory.owned->holders--;
    drop_if_unused(work->memory.owned);
}

const WorkType allocate_work = {"allocate", run_allocate, hold, let_go};
const WorkType free_work = {"free", run_free, hold, let_go};

cudaError_t cudaDeviceGetGraphMemAttribute(int device, enum cudaGraphMemAttributeType attribute,
                                           void *value)
{
    ENTER();
    REQUIRE_DEVICE(device);
    REQUIRE_VALUE(value && (unsigned)attribute <= cudaGraphMemAttrReservedMemHigh);
    bool peak =
        attribute == cudaGraphMemAttrUsedMemHigh || attribute == cudaGraphMemAttrReservedMemHigh;
    *(uint64_t *)value = peak ? cudart.graph_memory.peak : cudart.graph_memory.now;
    return cudaSuccess;
}

/* Nothing is ever reserved beyond what is in use. */
cudaError_t cudaDeviceGraphMemTrim(int device)
{
    ENTER();
    REQUIRE_DEVICE(device);
    return cudaSuccess;
}
