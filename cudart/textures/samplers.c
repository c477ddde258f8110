/* samplers.c: puts CUDA's descriptions of a texture or a surface in the library's terms. */
#include "cudart/textures/samplers.h"

#include "cudart/device/device.h"
#include "cudart/memory/arrays.h"
#include "cudart/memory/notes.h"
#include "cudart/streams/stream.h"
#include "jitcu_texture.h"

/* An object that the program made, with what it may ask about it. */
typedef struct Sampler {
    jitcu_texture object;
    bool is_surface;
    struct cudaResourceDesc resource;
    struct cudaTextureDesc sampling;
} Sampler;

typedef jitcu_texture_options Options;

static cudaError_t describe_format(const struct cudaChannelFormatDesc *format, Options *options)
{
    static const jitcu_type_kind kinds[] = {[cudaChannelFormatKindSigned] = JITCU_TYPE_SIGNED,
                                            [cudaChannelFormatKindUnsigned] = JITCU_TYPE_UNSIGNED,
                                            [cudaChannelFormatKindFloat] = JITCU_TYPE_FLOAT};
    REQUIRE(texel_bytes(format), cudaErrorInvalidChannelDescriptor);
    options->kind = kinds[format->f];
    options->channel_bytes = format->x / 8;
    options->channels = texel_bytes(format) / options->channel_bytes;
    return cudaSuccess;
}

static cudaError_t describe_array(const Array *array, Options *options)
{
    REQUIRE_HANDLE(array);
    options->texels = array->texels;
    options->width = array->extent.width;
    options->height = array->extent.height;
    options->depth = array->extent.depth;
    options->layered = array->flags & (cudaArrayLayered | cudaArrayCubemap);
    options->levels = array->level_count;
    options->normalized_coordinates = array->level_count || array->flags & cudaArrayCubemap;
    return describe_format(&array->format, options);
}

/* The bytes from `start` to the end of its allocation. */
static cudaError_t describe_start(void *start, Options *options, size_t *room)
{
    jitcu_allocation found;
    REQUIRE_VALUE(allocation_at(start, &found));
    options->texels = start;
    *room = found.bytes - ((char *)start - (char *)found.start);
    return cudaSuccess;
}

static cudaError_t describe_linear(const struct cudaResourceDesc *resource, Options *options)
{
    size_t room;
    TRY(describe_format(&resource->res.linear.desc, options));
    TRY(describe_start(resource->res.linear.devPtr, options, &room));
    size_t bytes = MIN(resource->res.linear.sizeInBytes, room);
    options->width = bytes / texel_bytes(&resource->res.linear.desc);
    return cudaSuccess;
}

static cudaError_t describe_pitched(const struct cudaResourceDesc *resource, Options *options)
{
    size_t room;
    TRY(describe_format(&resource->res.pitch2D.desc, options));
    TRY(describe_start(resource->res.pitch2D.devPtr, options, &room));
    options->width = resource->res.pitch2D.width;
    options->height = resource->res.pitch2D.height;
    options->pitch = resource->res.pitch2D.pitchInBytes;
    REQUIRE_VALUE(options->pitch && options->pitch % TEXTURE_PITCH_ALIGNMENT == 0);
    REQUIRE_VALUE(options->height && options->height - 1 <= room / options->pitch);
    return cudaSuccess;
}

static cudaError_t describe_resource(const struct cudaResourceDesc *resource, Options *options)
{
    switch (resource->resType) {
    case cudaResourceTypeArray:
        return describe_array(array_find(resource->res.array.array), options);
    case cudaResourceTypeMipmappedArray:
        return describe_array(mipmap_find(resource->res.mipmap.mipmap), options);
    case cudaResourceTypeLinear:
        return describe_linear(resource, options);
    case cudaResourceTypePitch2D:
        return describe_pitched(resource, options);
    default:
        return fail(cudaErrorInvalidValue);
    }
}

static cudaError_t describe_sampling(const struct cudaTextureDesc *sampling,
                                     enum cudaResourceType type, Options *options)
{
    if (sampling->sRGB)
        return refuse("sRGB textures (cudaTextureDesc.sRGB)");
    if (sampling->seamlessCubemap)
        return refuse("filtering across the faces of a cubemap (cudaTextureDesc.seamlessCubemap)");
    bool is_integer = options->kind != JITCU_TYPE_FLOAT;
    bool normalizes = sampling->readMode == cudaReadModeNormalizedFloat;
    options->normalized_values = is_integer && normalizes;
    REQUIRE(!normalizes || options->channel_bytes < 4, cudaErrorInvalidNormSetting);
    /* Linear memory is only ever fetched by index. */
    if (type == cudaResourceTypeLinear)
        return cudaSuccess;
    bool filterable = !is_integer || options->normalized_values;
    options->linear = sampling->filterMode == cudaFilterModeLinear;
    REQUIRE(filterable || !options->linear, cudaErrorInvalidFilterSetting);
    options->normalized_coordinates |= sampling->normalizedCoords != 0;
    for (int axis = 0; axis < 3; axis++)
        options->address[axis] = (jitcu_address_mode)sampling->addressMode[axis];
    memcpy(options->border, sampling->borderColor, sizeof options->border);
    options->linear_levels = filterable && sampling->mipmapFilterMode == cudaFilterModeLinear;
    options->level_bias = sampling->mipmapLevelBias;
    options->min_level = sampling->minMipmapLevelClamp;
    options->max_level = sampling->maxMipmapLevelClamp;
    return cudaSuccess;
}

static cudaError_t create(Sampler sampler, unsigned long long *object)
{
    Options options = {.size = sizeof options};
    TRY(describe_resource(&sampler.resource, &options));
    TRY(describe_sampling(&sampler.sampling, sampler.resource.resType, &options));
    TRY_JITCU(jitcu_texture_create(cudart.context, &options, &sampler.object));
    Sampler *kept = must_calloc(1, sizeof *kept);
    *kept = sampler;
    VEC_PUSH(NULL, cudart.samplers, kept);
    *object = sampler.object;
    return cudaSuccess;
}

cudaError_t texture_create(const struct cudaResourceDesc *resource,
                           const struct cudaTextureDesc *sampling, cudaTextureObject_t *object)
{
    return create((Sampler){.resource = *resource, .sampling = *sampling}, object);
}

/* There, every allocation would start at a multiple of the alignment. */
static bool is_aligned_on_gpu(const char *start)
{
    jitcu_allocation found;
    return allocation_at(start, &found) && (start - (char *)found.start) % TEXTURE_ALIGNMENT == 0;
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *object,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view)
{
    ENTER();
    REQUIRE_VALUE(object && resource && sampling);
    if (view)
        return refuse("resource views (the last argument of cudaCreateTextureObject)");
    /* Both kinds of plain memory begin with their pointer. */
    REQUIRE_VALUE(resource->resType < cudaResourceTypeLinear ||
                  is_aligned_on_gpu(resource->res.linear.devPtr));
    return texture_create(resource, sampling, object);
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *object,
                                    const struct cudaResourceDesc *resource)
{
    ENTER();
    REQUIRE_VALUE(object && resource && resource->resType == cudaResourceTypeArray);
    return create((Sampler){.is_surface = true, .resource = *resource}, object);
}

static cudaError_t find(unsigned long long object, bool is_surface, Sampler **found)
{
    VEC_EACH (sampler, cudart.samplers) {
        if ((*sampler)->object == object && (*sampler)->is_surface == is_surface) {
            *found = *sampler;
            return cudaSuccess;
        }
    }
    return fail(cudaErrorInvalidValue);
}

static cudaError_t destroy(unsigned long long object, bool is_surface)
{
    ENTER_AS("destroying an object");
    if (!object)
        return cudaSuccess;
    /* A kernel that is still queued may use it. */
    if (cudart.scheduler.busy.count)
        TRY(wait_for_device());
    Sampler *sampler;
    TRY(find(object, is_surface, &sampler));
    VEC_DROP(cudart.samplers, sampler);
    free(sampler);
    return fail(translate(jitcu_texture_free(cudart.context, object)));
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t object)
{
    return destroy(object, false);
}

cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t object)
{
    return destroy(object, true);
}

/* Their memory goes with the context's. */
void samplers_forget_all(void)
{
    VEC_EACH (sampler, cudart.samplers)
        free(*sampler);
    VEC_FREE(cudart.samplers);
}

static cudaError_t get_resource(struct cudaResourceDesc *resource, unsigned long long object,
                                bool is_surface)
{
    ENTER_AS("a query of an object");
    REQUIRE_VALUE(resource);
    Sampler *sampler;
    TRY(find(object, is_surface, &sampler));
    *resource = sampler->resource;
    return cudaSuccess;
}

cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t object)
{
    return get_resource(resource, object, false);
}

cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaSurfaceObject_t object)
{
    return get_resource(resource, object, true);
}

cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                            cudaTextureObject_t object)
{
    ENTER();
    REQUIRE_VALUE(sampling);
    Sampler *sampler;
    TRY(find(object, false, &sampler));
    *sampling = sampler->sampling;
    return cudaSuccess;
}
