/* references.c: binding a reference makes an ordinary object and puts it in the reference's device
 * variable, where the fetch functions look. So both forms sample with the same code. */
#include "cudart/textures/references.h"

#include "cudart/kernels/registry.h"
#include "cudart/memory/arrays.h"
#include "cudart/streams/stream.h"
#include "cudart/textures/samplers.h"

typedef struct cudaChannelFormatDesc Format;
typedef struct cudaResourceDesc Resource;

typedef struct Binding {
    const Symbol *symbol;
    bool is_surface;
    Resource resource;
    struct cudaTextureDesc sampling; /* as the reference was when the object was made */
    unsigned long long object;
} Binding;

static struct cudaTextureDesc sampling_of(const Symbol *symbol)
{
    const struct textureReference *reference = symbol->host;
    struct cudaTextureDesc sampling = {.filterMode = reference->filterMode,
                                       .readMode = symbol->read_mode,
                                       .sRGB = reference->sRGB,
                                       .normalizedCoords = reference->normalized,
                                       .mipmapFilterMode = reference->mipmapFilterMode,
                                       .mipmapLevelBias = reference->mipmapLevelBias,
                                       .minMipmapLevelClamp = reference->minMipmapLevelClamp,
                                       .maxMipmapLevelClamp = reference->maxMipmapLevelClamp};
    memcpy(sampling.addressMode, reference->addressMode, sizeof sampling.addressMode);
    return sampling;
}

/* Puts `object` in the place of the binding's. */
static cudaError_t install(Binding *binding, unsigned long long object)
{
    unsigned long long old = binding->object;
    void *variable = binding->symbol->address;
    bool is_surface = binding->is_surface;
    binding->object = object;
    TRY(is_surface ? cudaDestroySurfaceObject(old) : cudaDestroyTextureObject(old));
    if (variable)
        TRY_JITCU(jitcu_copy(cudart.context, variable, &object, sizeof object));
    return cudaSuccess;
}

static cudaError_t make_object(Binding *binding, const Resource *resource)
{
    unsigned long long object;
    if (binding->is_surface) {
        TRY(cudaCreateSurfaceObject(&object, resource));
    } else {
        binding->sampling = sampling_of(binding->symbol);
        TRY(texture_create(resource, &binding->sampling, &object));
    }
    binding->resource = *resource;
    return install(binding, object);
}

static cudaError_t find_binding(const void *reference, Binding **binding)
{
    Symbol *symbol;
    TRY(find_reference(reference, &symbol));
    VEC_EACH (known, cudart.bindings) {
        if ((*known)->symbol == symbol) {
            *binding = *known;
            return cudaSuccess;
        }
    }
    *binding = must_calloc(1, sizeof **binding);
    (*binding)->symbol = symbol;
    VEC_PUSH(NULL, cudart.bindings, *binding);
    return cudaSuccess;
}

static cudaError_t bind(const void *reference, bool is_surface, Resource resource)
{
    ENTER_AS("binding a reference");
    Binding *binding;
    TRY(find_binding(reference, &binding));
    binding->is_surface = is_surface;
    return make_object(binding, &resource);
}

cudaError_t references_refresh(void)
{
    for (size_t i = 0; i < cudart.bindings.count; i++) {
        Binding *binding = cudart.bindings.items[i];
        if (!binding->object || binding->is_surface)
            continue;
        struct cudaTextureDesc now = sampling_of(binding->symbol);
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference is harmless */
        if (memcmp(&now, &binding->sampling, sizeof now) != 0)
            TRY(make_object(binding, &binding->resource));
    }
    return cudaSuccess;
}

void references_forget_all(void)
{
    VEC_EACH (binding, cudart.bindings)
        free(*binding);
    VEC_FREE(cudart.bindings);
}

/* A texture may start at any texel here, so there never is an offset to add to fetches. */
cudaError_t cudaBindTexture(size_t *offset, const struct textureReference *reference,
                            const void *start, const Format *format, size_t size)
{
    REQUIRE(format, cudaErrorInvalidChannelDescriptor);
    GIVE(offset, 0);
    return bind(reference, false,
                (Resource){cudaResourceTypeLinear, .res.linear = {(void *)start, *format, size}});
}

cudaError_t cudaBindTexture2D(size_t *offset, const struct textureReference *reference,
                              const void *start, const Format *format, size_t width, size_t height,
                              size_t pitch)
{
    REQUIRE(format, cudaErrorInvalidChannelDescriptor);
    GIVE(offset, 0);
    return bind(reference, false,
                (Resource){cudaResourceTypePitch2D,
                           .res.pitch2D = {(void *)start, *format, width, height, pitch}});
}

static cudaError_t check_format(const Array *array, const Format *format)
{
    REQUIRE_HANDLE(array);
    REQUIRE(!format || memcmp(format, &array->format, sizeof *format) == 0,
            cudaErrorInvalidChannelDescriptor);
    return cudaSuccess;
}

static cudaError_t bind_array(const void *reference, bool is_surface, cudaArray_const_t array,
                              const Format *format)
{
    ENTER_AS("binding a reference");
    TRY(check_format(array_find(array), format));
    return bind(reference, is_surface,
                (Resource){cudaResourceTypeArray, .res.array.array = (cudaArray_t)array});
}

cudaError_t cudaBindTextureToArray(const struct textureReference *reference,
                                   cudaArray_const_t array, const Format *format)
{
    return bind_array(reference, false, array, format);
}

cudaError_t cudaBindSurfaceToArray(const struct surfaceReference *reference,
                                   cudaArray_const_t array, const Format *format)
{
    return bind_array(reference, true, array, format);
}

cudaError_t cudaBindTextureToMipmappedArray(const struct textureReference *reference,
                                            cudaMipmappedArray_const_t mipmap, const Format *format)
{
    ENTER();
    TRY(check_format(mipmap_find(mipmap), format));
    return bind(reference, false,
                (Resource){cudaResourceTypeMipmappedArray,
                           .res.mipmap.mipmap = (cudaMipmappedArray_t)mipmap});
}

cudaError_t cudaUnbindTexture(const struct textureReference *reference)
{
    ENTER();
    Binding *binding;
    TRY(find_binding(reference, &binding));
    return install(binding, 0);
}

cudaError_t cudaGetTextureAlignmentOffset(size_t *offset, const struct textureReference *reference)
{
    ENTER();
    Binding *binding;
    TRY(find_binding(reference, &binding));
    REQUIRE_VALUE(offset);
    REQUIRE(binding->object, cudaErrorInvalidTextureBinding);
    *offset = 0;
    return cudaSuccess;
}

cudaError_t cudaGetTextureReference(const struct textureReference **reference, const void *symbol)
{
    ENTER();
    REQUIRE_VALUE(reference);
    TRY(find_reference(symbol, &(Symbol *){0}));
    *reference = symbol;
    return cudaSuccess;
}
