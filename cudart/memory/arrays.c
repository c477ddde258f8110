/* arrays.c: making, describing and freeing arrays, mipmapped ones too. */
#include "cudart/memory/arrays.h"

#include "cudart/memory/allocate.h"

enum { CUBE_FACES = 6 };

static void destroy_array(void *object)
{
    Array *array = object;
    for (unsigned i = 0; i < array->level_count; i++)
        handle_drop(array->levels[i].handle);
    handle_drop(array->handle);
    translate(jitcu_free(cudart.context, array->texels));
    free(array->levels);
    free(array);
}

static const HandleKind array_kind = {destroy_array}, mipmap_kind = {destroy_array}, level_kind;

const Array *array_find(cudaArray_const_t handle)
{
    const Array *array = handle_object(&array_kind, handle);
    return array ? array : handle_object(&level_kind, handle);
}

const Array *mipmap_find(cudaMipmappedArray_const_t handle)
{
    return handle_object(&mipmap_kind, handle);
}

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind)
{
    return (struct cudaChannelFormatDesc){x, y, z, w, kind};
}

size_t texel_bytes(const struct cudaChannelFormatDesc *format)
{
    int bits = format->x;
    bool known =
        (unsigned)format->f <= cudaChannelFormatKindFloat &&
        (bits == 32 || bits == 16 || (bits == 8 && format->f != cudaChannelFormatKindFloat));
    bool one_or_two = (!format->y || format->y == bits) && !format->z && !format->w;
    bool four = format->y == bits && format->z == bits && format->w == bits;
    return known && (one_or_two || four) ? (bits + format->y + format->z + format->w) / 8 : 0;
}

struct cudaPitchedPtr array_rows(const Array *array)
{
    size_t pitch = array->extent.width * texel_bytes(&array->format);
    return make_cudaPitchedPtr(array->texels, pitch, pitch, MAX(array->extent.height, 1));
}

size_t array_slices(const Array *array)
{
    return MAX(array->extent.depth, 1);
}

size_t array_bytes(const Array *array)
{
    struct cudaPitchedPtr rows = array_rows(array);
    return rows.pitch * rows.ysize * array_slices(array);
}

static bool is_stack_of_images(unsigned flags)
{
    return flags & (cudaArrayLayered | cudaArrayCubemap);
}

static bool fits(struct cudaExtent extent, size_t width, size_t height, size_t depth)
{
    return extent.width <= width && extent.height <= height && extent.depth <= depth;
}

static bool is_possible_shape(struct cudaExtent extent, unsigned flags)
{
    struct cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    const int *flat = device.maxTexture2D, *layered = device.maxTexture2DLayered;
    const int *volume = device.maxTexture3D, *deep = device.maxTexture3DAlt;
    if (!extent.width || flags >= 2 * cudaArrayTextureGather)
        return false;
    if (flags & cudaArrayCubemap && (extent.width != extent.height || extent.depth % CUBE_FACES ||
                                     (!(flags & cudaArrayLayered) && extent.depth != CUBE_FACES)))
        return false;
    if (is_stack_of_images(flags))
        return extent.depth && fits(extent, layered[0], layered[1], layered[2]);
    if (!extent.depth)
        return fits(extent, flat[0], flat[1], 0);
    return extent.height && (fits(extent, volume[0], volume[1], volume[2]) ||
                             fits(extent, deep[0], deep[1], deep[2]));
}

static size_t halve(size_t size, unsigned times)
{
    return size ? MAX(size >> times, 1) : 0;
}

static Array level_of(const Array *array, unsigned level)
{
    struct cudaExtent whole = array->extent;
    size_t depth = is_stack_of_images(array->flags) ? whole.depth : halve(whole.depth, level);
    return (Array){.format = array->format,
                   .extent = {halve(whole.width, level), halve(whole.height, level), depth},
                   .flags = array->flags};
}

static size_t bytes_before_level(const Array *array, unsigned end)
{
    size_t bytes = 0;
    for (unsigned i = 0; i < end; i++) {
        Array level = level_of(array, i);
        bytes += array_bytes(&level);
    }
    return bytes;
}

static cudaError_t check_request(const struct cudaChannelFormatDesc *format,
                                 struct cudaExtent extent, unsigned flags)
{
    REQUIRE_VALUE(format);
    REQUIRE(texel_bytes(format), cudaErrorInvalidChannelDescriptor);
    REQUIRE_VALUE(is_possible_shape(extent, flags));
    return cudaSuccess;
}

static cudaError_t array_new(Array shape, const HandleKind *kind, Array **made)
{
    size_t bytes = bytes_before_level(&shape, MAX(shape.level_count, 1));
    TRY(allocate(JITCU_MEMORY_DEVICE, bytes, (void **)&shape.texels));
    Array *array = *made = must_calloc(1, sizeof *array);
    *array = shape;
    array->handle = handle_new(kind, array);
    return cudaSuccess;
}

cudaError_t cudaMalloc3DArray(cudaArray_t *handle, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags)
{
    ENTER();
    REQUIRE_VALUE(handle);
    TRY(check_request(format, extent, flags));
    Array *array;
    TRY(array_new((Array){.format = *format, .extent = extent, .flags = flags}, &array_kind,
                  &array));
    *handle = array->handle;
    return cudaSuccess;
}

cudaError_t cudaMallocArray(cudaArray_t *handle, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height, unsigned flags)
{
    return cudaMalloc3DArray(handle, format, make_cudaExtent(width, height, 0), flags);
}

static unsigned levels_down_to_one_texel(struct cudaExtent extent, unsigned flags)
{
    size_t longest = extent.width | extent.height | (is_stack_of_images(flags) ? 0 : extent.depth);
    return 64 - __builtin_clzll(longest);
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *handle,
                                     const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned levels, unsigned flags)
{
    ENTER();
    REQUIRE_VALUE(handle);
    TRY(check_request(format, extent, flags));
    levels = MAX(1, MIN(levels, levels_down_to_one_texel(extent, flags)));
    Array shape = {.format = *format, .extent = extent, .flags = flags, .level_count = levels};
    Array *array;
    TRY(array_new(shape, &mipmap_kind, &array));
    array->levels = must_calloc(levels, sizeof *array->levels);
    for (unsigned i = 0; i < levels; i++) {
        Array *level = &array->levels[i];
        *level = level_of(array, i);
        level->texels = array->texels + bytes_before_level(array, i);
        level->handle = handle_new(&level_kind, level);
    }
    *handle = array->handle;
    return cudaSuccess;
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *level, cudaMipmappedArray_const_t handle,
                                       unsigned index)
{
    ENTER();
    const Array *array = mipmap_find(handle);
    REQUIRE_HANDLE(array);
    REQUIRE_VALUE(level && index < array->level_count);
    *level = array->levels[index].handle;
    return cudaSuccess;
}

static cudaError_t free_array(const HandleKind *kind, const void *handle)
{
    ENTER_AS("freeing an array");
    if (!handle)
        return cudaSuccess;
    TRY(wait_before_freeing());
    Array *array = handle_object(kind, handle);
    REQUIRE_HANDLE(array);
    destroy_array(array);
    return cudaSuccess;
}

cudaError_t cudaFreeArray(cudaArray_t handle)
{
    ENTER();
    /* A level goes with its mipmapped array, and CUDA lets a program try to free it sooner. */
    return handle_object(&level_kind, handle) ? cudaSuccess : free_array(&array_kind, handle);
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t handle)
{
    return free_array(&mipmap_kind, handle);
}

cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t handle)
{
    ENTER();
    const Array *array = array_find(handle);
    REQUIRE_HANDLE(array);
    GIVE(format, array->format);
    GIVE(extent, array->extent);
    GIVE(flags, array->flags);
    return cudaSuccess;
}

cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t handle)
{
    REQUIRE_VALUE(format);
    return cudaArrayGetInfo(format, NULL, NULL, (cudaArray_t)handle);
}
