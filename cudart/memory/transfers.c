/* transfers.c: the many spellings of cudaMemcpy and cudaMemset, each put as a copy or a fill. */
#include "cudart/kernels/registry.h"
#include "cudart/memory/arrays.h"
#include "cudart/memory/copy.h"
#include "cudart/streams/stream.h"

typedef struct cudaMemcpy3DParms Copy;
typedef enum cudaMemcpyKind Kind;

/* Whether a call returns when its work is done, or leaves it in a stream. */
typedef struct When {
    cudaError_t (*submit)(cudaStream_t stream, const Work *work);
    cudaStream_t stream;
} When;

#define NOW ((When){submit_and_wait, NULL})
#define IN(stream) ((When){submit, stream})

static cudaError_t copy_box(const Copy *copy, When when)
{
    ENTER_AS("a copy");
    Work work;
    TRY(plan_copy(copy, &work));
    return when.submit(when.stream, &work);
}

cudaError_t cudaMemcpy3D(const Copy *copy)
{
    return copy_box(copy, NOW);
}

cudaError_t cudaMemcpy3DAsync(const Copy *copy, cudaStream_t stream)
{
    return copy_box(copy, IN(stream));
}

static cudaError_t copy_bytes(void *to, const void *from, size_t size, Kind kind, When when)
{
    Copy copy = linear_copy(to, from, size, kind);
    return copy_box(&copy, when);
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t size, Kind kind)
{
    return copy_bytes(to, from, size, kind, NOW);
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t size, Kind kind, cudaStream_t stream)
{
    return copy_bytes(to, from, size, kind, IN(stream));
}

cudaError_t cudaMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size)
{
    REQUIRE_DEVICE(to_device | from_device);
    return cudaMemcpy(to, from, size, cudaMemcpyDeviceToDevice);
}

cudaError_t cudaMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device,
                                size_t size, cudaStream_t stream)
{
    REQUIRE_DEVICE(to_device | from_device);
    return cudaMemcpyAsync(to, from, size, cudaMemcpyDeviceToDevice, stream);
}

/* ---- Rectangles and arrays. These calls count bytes along x, in arrays too. ---- */

/* One end of a copy: pitched memory, or a place in an array. */
typedef struct Plane {
    const void *start;
    size_t pitch;
    bool in_array;
    cudaArray_const_t array;
    size_t x, y;
} Plane;

#define PITCHED(pointer, bytes) ((Plane){.start = (pointer), .pitch = (bytes)})
#define ARRAY(handle, x, y) ((Plane){NULL, 0, true, handle, x, y})

/* Turns a place in an array into the pitched memory from there on, and says how much that is. */
static cudaError_t open_array(Plane *plane, bool is_source, Kind kind, size_t *left)
{
    const Array *array = array_find(plane->array);
    REQUIRE_HANDLE(array);
    Kind from_array = is_source ? cudaMemcpyDeviceToHost : cudaMemcpyHostToDevice;
    REQUIRE(kind == from_array || kind >= cudaMemcpyDeviceToDevice,
            cudaErrorInvalidMemcpyDirection);
    struct cudaPitchedPtr rows = array_rows(array);
    REQUIRE_VALUE(plane->x <= rows.pitch && plane->y < rows.ysize);
    size_t offset = plane->y * rows.pitch + plane->x;
    plane->start = array->texels + offset;
    plane->pitch = rows.pitch;
    *left = rows.pitch * rows.ysize - offset;
    return cudaSuccess;
}

static cudaError_t open_rectangle(Plane *plane, bool is_source, size_t width, size_t height,
                                  Kind kind)
{
    if (!plane->in_array) {
        REQUIRE(width <= plane->pitch || height <= 1, cudaErrorInvalidPitchValue);
        REQUIRE_VALUE(width <= plane->pitch || !plane->pitch || !height);
        return cudaSuccess;
    }
    size_t left;
    TRY(open_array(plane, is_source, kind, &left));
    REQUIRE_VALUE(width <= plane->pitch - plane->x && height <= (left + plane->x) / plane->pitch);
    return cudaSuccess;
}

static cudaError_t copy_rectangle(Plane to, Plane from, size_t width, size_t height, Kind kind,
                                  When when)
{
    ENTER_AS("a copy");
    TRY(open_rectangle(&to, false, width, height, kind));
    TRY(open_rectangle(&from, true, width, height, kind));
    Copy copy = {.dstPtr = {(void *)to.start, to.pitch, width, height},
                 .srcPtr = {(void *)from.start, from.pitch, width, height},
                 .extent = {width, height, 1},
                 .kind = kind};
    return copy_box(&copy, when);
}

/* The oldest calls run on from the end of one row of an array into the next. */
static cudaError_t copy_run(Plane to, Plane from, size_t size, Kind kind, When when)
{
    ENTER_AS("a copy");
    size_t room = SIZE_MAX, supply = SIZE_MAX;
    if (to.in_array)
        TRY(open_array(&to, false, kind, &room));
    if (from.in_array)
        TRY(open_array(&from, true, kind, &supply));
    REQUIRE_VALUE(size <= room && size <= supply);
    return copy_bytes((void *)to.start, from.start, size, kind, when);
}

cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                         size_t width, size_t height, Kind kind)
{
    return copy_rectangle(PITCHED(to, to_pitch), PITCHED(from, from_pitch), width, height, kind,
                          NOW);
}

cudaError_t cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                              size_t width, size_t height, Kind kind, cudaStream_t stream)
{
    return copy_rectangle(PITCHED(to, to_pitch), PITCHED(from, from_pitch), width, height, kind,
                          IN(stream));
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t pitch,
                                size_t width, size_t height, Kind kind)
{
    return copy_rectangle(ARRAY(to, x, y), PITCHED(from, pitch), width, height, kind, NOW);
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                     size_t pitch, size_t width, size_t height, Kind kind,
                                     cudaStream_t stream)
{
    return copy_rectangle(ARRAY(to, x, y), PITCHED(from, pitch), width, height, kind, IN(stream));
}

cudaError_t cudaMemcpy2DFromArray(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, Kind kind)
{
    return copy_rectangle(PITCHED(to, pitch), ARRAY(from, x, y), width, height, kind, NOW);
}

cudaError_t cudaMemcpy2DFromArrayAsync(void *to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, Kind kind,
                                       cudaStream_t stream)
{
    return copy_rectangle(PITCHED(to, pitch), ARRAY(from, x, y), width, height, kind, IN(stream));
}

cudaError_t cudaMemcpy2DArrayToArray(cudaArray_t to, size_t to_x, size_t to_y,
                                     cudaArray_const_t from, size_t from_x, size_t from_y,
                                     size_t width, size_t height, Kind kind)
{
    return copy_rectangle(ARRAY(to, to_x, to_y), ARRAY(from, from_x, from_y), width, height, kind,
                          NOW);
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void *from, size_t size,
                              Kind kind)
{
    return copy_run(ARRAY(to, x, y), PITCHED(from, size), size, kind, NOW);
}

cudaError_t cudaMemcpyToArrayAsync(cudaArray_t to, size_t x, size_t y, const void *from,
                                   size_t size, Kind kind, cudaStream_t stream)
{
    return copy_run(ARRAY(to, x, y), PITCHED(from, size), size, kind, IN(stream));
}

cudaError_t cudaMemcpyFromArray(void *to, cudaArray_const_t from, size_t x, size_t y, size_t size,
                                Kind kind)
{
    return copy_run(PITCHED(to, size), ARRAY(from, x, y), size, kind, NOW);
}

cudaError_t cudaMemcpyFromArrayAsync(void *to, cudaArray_const_t from, size_t x, size_t y,
                                     size_t size, Kind kind, cudaStream_t stream)
{
    return copy_run(PITCHED(to, size), ARRAY(from, x, y), size, kind, IN(stream));
}

cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t to_x, size_t to_y, cudaArray_const_t from,
                                   size_t from_x, size_t from_y, size_t size, Kind kind)
{
    return copy_run(ARRAY(to, to_x, to_y), ARRAY(from, from_x, from_y), size, kind, NOW);
}

/* ---- Symbols ---- */

cudaError_t cudaGetSymbolAddress(void **address, const void *shadow)
{
    ENTER();
    Symbol *variable;
    TRY(find_variable(shadow, &variable));
    REQUIRE_VALUE(address);
    *address = variable->address;
    return cudaSuccess;
}

cudaError_t cudaGetSymbolSize(size_t *size, const void *shadow)
{
    ENTER();
    Symbol *variable;
    TRY(find_variable(shadow, &variable));
    REQUIRE_VALUE(size);
    *size = variable->size;
    return cudaSuccess;
}

cudaError_t symbol_copy(Kind direction, const void *shadow, const void *other, size_t size,
                        size_t offset, Kind kind, Copy *copy)
{
    ENTER_AS("a copy");
    Symbol *variable;
    TRY(find_variable(shadow, &variable));
    REQUIRE_VALUE(offset <= variable->size && size <= variable->size - offset);
    REQUIRE(kind == direction || kind >= cudaMemcpyDeviceToDevice, cudaErrorInvalidMemcpyDirection);
    char *bytes = (char *)variable->address + offset;
    *copy = direction == cudaMemcpyHostToDevice ? linear_copy(bytes, other, size, kind)
                                                : linear_copy((void *)other, bytes, size, kind);
    return cudaSuccess;
}

static cudaError_t copy_symbol(Kind direction, const void *shadow, const void *other, size_t size,
                               size_t offset, Kind kind, When when)
{
    Copy copy;
    TRY(symbol_copy(direction, shadow, other, size, offset, kind, &copy));
    return copy_box(&copy, when);
}

cudaError_t cudaMemcpyToSymbol(const void *shadow, const void *from, size_t size, size_t offset,
                               Kind kind)
{
    return copy_symbol(cudaMemcpyHostToDevice, shadow, from, size, offset, kind, NOW);
}

cudaError_t cudaMemcpyToSymbolAsync(const void *shadow, const void *from, size_t size,
                                    size_t offset, Kind kind, cudaStream_t stream)
{
    return copy_symbol(cudaMemcpyHostToDevice, shadow, from, size, offset, kind, IN(stream));
}

cudaError_t cudaMemcpyFromSymbol(void *to, const void *shadow, size_t size, size_t offset,
                                 Kind kind)
{
    return copy_symbol(cudaMemcpyDeviceToHost, shadow, to, size, offset, kind, NOW);
}

cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *shadow, size_t size, size_t offset,
                                      Kind kind, cudaStream_t stream)
{
    return copy_symbol(cudaMemcpyDeviceToHost, shadow, to, size, offset, kind, IN(stream));
}

/* ---- Fills ---- */

static cudaError_t fill_box(struct cudaPitchedPtr to, int byte, struct cudaExtent bytes, When when)
{
    ENTER_AS("a fill");
    Work work;
    TRY(plan_fill(to, bytes, (unsigned char)byte, 1, &work));
    return when.submit(when.stream, &work);
}

static cudaError_t fill_rectangle(void *to, size_t pitch, int byte, size_t width, size_t height,
                                  When when)
{
    return fill_box(make_cudaPitchedPtr(to, pitch, width, height), byte,
                    make_cudaExtent(width, height, 1), when);
}

cudaError_t cudaMemset(void *to, int byte, size_t size)
{
    return fill_rectangle(to, 0, byte, size, 1, NOW);
}

cudaError_t cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream)
{
    return fill_rectangle(to, 0, byte, size, 1, IN(stream));
}

cudaError_t cudaMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height)
{
    return fill_rectangle(to, pitch, byte, width, height, NOW);
}

cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                              cudaStream_t stream)
{
    return fill_rectangle(to, pitch, byte, width, height, IN(stream));
}

cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int byte, struct cudaExtent bytes)
{
    return fill_box(to, byte, bytes, NOW);
}

cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int byte, struct cudaExtent bytes,
                              cudaStream_t stream)
{
    return fill_box(to, byte, bytes, IN(stream));
}
