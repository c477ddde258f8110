/* copy.c: checks and runs copies and fills. */
#include "cudart/memory/copy.h"

#include "cudart/memory/arrays.h"
#include "cudart/memory/notes.h"

/* One end of a copy, before it is checked. Along x, `position` counts bytes. */
typedef struct End {
    struct cudaPitchedPtr memory;
    struct cudaPos position;
    bool on_device;
} End;

static bool is_empty(struct cudaExtent bytes)
{
    return !bytes.width || !bytes.height || !bytes.depth;
}

static bool lies_within(size_t position, size_t size, size_t limit)
{
    return position <= limit && size <= limit - position;
}

/* Wide enough for any product of two sizes. */
typedef unsigned __int128 Offset;

static cudaError_t locate(End end, struct cudaExtent bytes, Rows *rows, bool *pageable)
{
    struct cudaPitchedPtr memory = end.memory;
    struct cudaPos at = end.position;
    REQUIRE_VALUE(memory.ptr);
    REQUIRE(bytes.width <= memory.pitch || bytes.height == 1, cudaErrorInvalidPitchValue);
    REQUIRE_VALUE(bytes.depth == 1 || lies_within(at.y, bytes.height, memory.ysize));
    Offset pitch = memory.pitch, slice = at.z || bytes.depth > 1 ? pitch * memory.ysize : 0;
    REQUIRE_VALUE(slice <= PTRDIFF_MAX && pitch <= PTRDIFF_MAX);
    Offset first = at.z * slice + at.y * pitch + at.x;
    Offset span = (bytes.depth - 1) * slice + (bytes.height - 1) * pitch + bytes.width;
    REQUIRE_VALUE(first <= PTRDIFF_MAX && span <= PTRDIFF_MAX);
    *rows = (Rows){(char *)memory.ptr + (size_t)first, memory.pitch, slice};

    jitcu_allocation found;
    if (allocation_at(memory.ptr, &found)) {
        REQUIRE_VALUE(lies_within(rows->start - (char *)found.start, span, found.bytes));
    } else {
        REQUIRE_VALUE(!end.on_device);
        *pageable = true;
    }
    return cudaSuccess;
}

/* Along x, what is copied to or from an array is counted in its texels. */
static cudaError_t array_end(cudaArray_t handle, struct cudaExtent texels, End *end, size_t *unit)
{
    if (!handle)
        return cudaSuccess;
    const Array *array = array_find(handle);
    REQUIRE_HANDLE(array);
    REQUIRE_VALUE(!end->memory.ptr);
    struct cudaPos at = end->position;
    end->memory = array_rows(array);
    REQUIRE_VALUE(lies_within(at.x, texels.width, array->extent.width) &&
                  lies_within(at.y, texels.height, end->memory.ysize) &&
                  lies_within(at.z, texels.depth, array_slices(array)));
    size_t texel = texel_bytes(&array->format);
    REQUIRE_VALUE(*unit == 0 || *unit == texel);
    *unit = texel;
    end->position.x *= texel;
    return cudaSuccess;
}

cudaError_t plan_copy(const struct cudaMemcpy3DParms *copy, Work *work)
{
    REQUIRE_VALUE(copy);
    enum cudaMemcpyKind kind = copy->kind;
    REQUIRE((unsigned)kind <= cudaMemcpyDefault, cudaErrorInvalidMemcpyDirection);
    *work = (Work){cudaGraphNodeTypeMemcpy, .copy.asked = *copy};
    if (is_empty(copy->extent))
        return cudaSuccess;

    bool both = kind == cudaMemcpyDeviceToDevice, either = kind == cudaMemcpyDefault;
    End to = {copy->dstPtr, copy->dstPos, both || kind == cudaMemcpyHostToDevice};
    End from = {copy->srcPtr, copy->srcPos, both || kind == cudaMemcpyDeviceToHost};
    REQUIRE(either || ((to.on_device || !copy->dstArray) && (from.on_device || !copy->srcArray)),
            cudaErrorInvalidMemcpyDirection);
    size_t unit = 0;
    TRY(array_end(copy->dstArray, copy->extent, &to, &unit));
    TRY(array_end(copy->srcArray, copy->extent, &from, &unit));
    CopyWork *plan = &work->copy;
    plan->bytes = copy->extent;
    plan->bytes.width *= MAX(unit, 1);
    TRY(locate(to, plan->bytes, &plan->to, &plan->pageable));
    return locate(from, plan->bytes, &plan->from, &plan->pageable);
}

struct cudaMemcpy3DParms linear_copy(void *to, const void *from, size_t size,
                                     enum cudaMemcpyKind kind)
{
    return (struct cudaMemcpy3DParms){.dstPtr = {.ptr = to},
                                      .srcPtr = {.ptr = (void *)from},
                                      .extent = {size, 1, 1},
                                      .kind = kind};
}

cudaError_t plan_fill(struct cudaPitchedPtr to, struct cudaExtent bytes, uint32_t value,
                      uint32_t value_size, Work *work)
{
    *work = (Work){cudaGraphNodeTypeMemset, .fill = {.value = value, .value_size = value_size}};
    if (is_empty(bytes))
        return cudaSuccess;
    REQUIRE_VALUE(bytes.width <= to.pitch || bytes.height == 1);
    work->fill.bytes = bytes;
    return locate((End){.memory = to, .on_device = true}, bytes, &work->fill.to, &(bool){0});
}

static char *row_at(Rows rows, size_t y, size_t z)
{
    return rows.start + z * rows.slice + y * rows.pitch;
}

/* Rows with no gap between them move faster as one. */
static struct cudaExtent join_rows(struct cudaExtent bytes, size_t pitch, size_t other_pitch)
{
    if (pitch != bytes.width || other_pitch != bytes.width)
        return bytes;
    return make_cudaExtent(bytes.width * bytes.height, 1, bytes.depth);
}

static cudaError_t run_copy(const Work *work)
{
    const CopyWork *copy = &work->copy;
    struct cudaExtent bytes = join_rows(copy->bytes, copy->to.pitch, copy->from.pitch);
    jitcu_error *error = NULL;
    unsigned depth = cudart_unlock();
    for (size_t z = 0; z < bytes.depth; z++)
        for (size_t y = 0; y < bytes.height && !error; y++)
            error = jitcu_copy(cudart.context, row_at(copy->to, y, z), row_at(copy->from, y, z),
                               bytes.width);
    cudart_relock(depth);
    return translate(error);
}

static jitcu_error *fill_row(const FillWork *fill, char *row, size_t size)
{
    if (fill->value_size == 1)
        return jitcu_fill(cudart.context, row, (int)fill->value, size);
    jitcu_error *error = jitcu_copy(cudart.context, row, &fill->value, fill->value_size);
    for (size_t done = fill->value_size; done < size && !error; done *= 2)
        error = jitcu_copy(cudart.context, row + done, row, MIN(done, size - done));
    return error;
}

static cudaError_t run_fill(const Work *work)
{
    const FillWork *fill = &work->fill;
    struct cudaExtent bytes = join_rows(fill->bytes, fill->to.pitch, fill->to.pitch);
    jitcu_error *error = NULL;
    unsigned depth = cudart_unlock();
    for (size_t z = 0; z < bytes.depth; z++)
        for (size_t y = 0; y < bytes.height && !error; y++)
            error = fill_row(fill, row_at(fill->to, y, z), bytes.width);
    cudart_relock(depth);
    return translate(error);
}

const WorkType copy_work = {.name = "copy", .run = run_copy};
const WorkType fill_work = {.name = "fill", .run = run_fill};
