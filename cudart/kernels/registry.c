/* registry.c: the entry points that compiled host code calls before main, and the loading of device
 * code, which waits until something needs it. */
#include "cudart/kernels/registry.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

/* What the compiler wraps around an image. */
typedef struct FatBinary {
    int32_t magic, version;
    const void *image;
} FatBinary;

EXPORT CodeImage *__cudaRegisterFatBinary(const FatBinary *binary);
EXPORT void __cudaRegisterFatBinaryEnd(CodeImage *image);
EXPORT void __cudaUnregisterFatBinary(CodeImage *image);
/* Compilers pass more arguments than these, all of which the image itself tells. */
EXPORT int __cudaRegisterFunction(CodeImage *image, void *stub, const char *name);
EXPORT void __cudaRegisterVar(CodeImage *image, void *shadow, const char *name);
EXPORT void __cudaRegisterManagedVar(CodeImage *image, void *storage, const char *name);
EXPORT void __cudaRegisterSurface(CodeImage *image, struct surfaceReference *reference,
                                  const char *name);
EXPORT void __cudaRegisterTexture(CodeImage *image, struct textureReference *reference,
                                  const char *name, const char *same_name, int type, int read_mode);

static bool is_managed_by(const Symbol *symbol, const jitcu_module *module)
{
    return symbol->kind == SYMBOL_MANAGED && symbol->image->module == module;
}

/* Asking for one variable's address writes the initial values of all in its module. */
static void write_initial_values(jitcu_module *module)
{
    VEC_EACH (each, cudart.registry.symbols) {
        Symbol *symbol = *each;
        if (!is_managed_by(symbol, module))
            continue;
        translate(jitcu_module_variable(module, symbol->name, &symbol->size, &(void *){0}));
        symbol->initial_hash = XXH3_64bits(symbol->host, symbol->size);
    }
}

/* The host reads a managed variable without any call, so its value must be there at once. When an
 * image is linked anew, what the host has written since the first time stays. */
static void start_managed_variables(jitcu_module *module)
{
    Arena arena = {0};
    Map written = {0};
    VEC_EACH (each, cudart.registry.symbols) {
        Symbol *symbol = *each;
        if (!is_managed_by(symbol, module))
            continue;
        translate(jitcu_module_place_variable(module, symbol->name, symbol->host));
        if (symbol->size && XXH3_64bits(symbol->host, symbol->size) != symbol->initial_hash)
            map_put(&arena, &written, symbol, arena_copy(&arena, symbol->host, symbol->size));
    }
    write_initial_values(module);
    VEC_EACH (symbol, cudart.registry.symbols) {
        const void *value = map_get(&written, *symbol);
        if (value)
            memcpy((*symbol)->host, value, (*symbol)->size);
    }
    arena_free(&arena);
}

static jitcu_error *load_alone(CodeImage *image)
{
    jitcu_module *module;
    jitcu_error *error = jitcu_module_from_images(cudart.context, &image->bytes, 1, &module);
    if (error)
        return error;
    image->module = module;
    if (image->has_managed)
        start_managed_variables(module);
    return NULL;
}

static bool is_free_to_link(const CodeImage *image)
{
    VEC_EACH (other, cudart.registry.images)
        if ((*other)->in_use && (*other)->module == image->module)
            return false;
    return true;
}

static void unload(jitcu_module *module)
{
    VEC_EACH (image, cudart.registry.images)
        if ((*image)->module == module)
            (*image)->module = NULL;
    jitcu_module_free(module);
}

/* Separately compiled device code: makes one module of all the images that nothing uses yet. */
static jitcu_error *load_together(void)
{
    VEC_EACH (image, cudart.registry.images)
        if ((*image)->module && is_free_to_link(*image))
            unload((*image)->module);
    VEC(const void *) parts = {0};
    VEC_EACH (image, cudart.registry.images)
        if (!(*image)->module)
            VEC_PUSH(NULL, parts, (*image)->bytes);
    jitcu_module *module;
    jitcu_error *error =
        jitcu_module_from_images(cudart.context, parts.items, parts.count, &module);
    VEC_FREE(parts);
    if (error)
        return error;
    VEC_EACH (image, cudart.registry.images)
        if (!(*image)->module)
            (*image)->module = module;
    start_managed_variables(module);
    return NULL;
}

/* All are loaded at once, since only a later image can show that it needs an earlier one. */
static jitcu_error *load_images(void)
{
    VEC_EACH (image, cudart.registry.images) {
        jitcu_error *error = (*image)->module ? NULL : load_alone(*image);
        if (jitcu_error_code(error) == JITCU_ERROR_UNDEFINED && cudart.registry.images.count > 1) {
            jitcu_error_free(error);
            return load_together();
        }
        if (error)
            return error;
    }
    return NULL;
}

static jitcu_error *resolve(Symbol *symbol)
{
    jitcu_error *error = symbol->image->module && symbol->image->in_use ? NULL : load_images();
    if (error)
        return error;
    jitcu_module *module = symbol->image->module;
    symbol->image->in_use = true;
    if (symbol->kind == SYMBOL_KERNEL)
        return jitcu_module_kernel(module, symbol->name, &symbol->kernel);
    return jitcu_module_variable(module, symbol->name, &symbol->size, &symbol->address);
}

static cudaError_t find(const void *host, unsigned kinds, cudaError_t missing, Symbol **found)
{
    Symbol *symbol = *found = host ? map_get(&cudart.registry.by_address, host) : NULL;
    REQUIRE(symbol && kinds >> symbol->kind & 1, missing);
    if (symbol->kernel || symbol->address)
        return cudaSuccess;
    cudaError_t status = translate(resolve(symbol));
    /* No kernel reads a reference that the device code lacks, yet the host may bind it. */
    if (status == cudaErrorSymbolNotFound)
        status = symbol->kind == SYMBOL_REFERENCE ? cudaSuccess : missing;
    return fail(status);
}

cudaError_t find_kernel(const void *host, Symbol **symbol)
{
    REQUIRE(host, cudaErrorInvalidDeviceFunction);
    return find(host, 1 << SYMBOL_KERNEL, cudaErrorInvalidResourceHandle, symbol);
}

cudaError_t find_variable(const void *host, Symbol **symbol)
{
    return find(host, 1 << SYMBOL_VARIABLE | 1 << SYMBOL_MANAGED, cudaErrorInvalidSymbol, symbol);
}

cudaError_t find_reference(const void *host, Symbol **symbol)
{
    return find(host, 1 << SYMBOL_REFERENCE, cudaErrorInvalidTexture, symbol);
}

CodeImage *__cudaRegisterFatBinary(const FatBinary *binary)
{
    ENTER_EVEN_IF_FAULTED();
    CodeImage *image = ARENA_NEW(&cudart.registry.arena, CodeImage);
    image->bytes = binary->image;
    VEC_PUSH(NULL, cudart.registry.images, image);
    return image;
}

static bool managed_variables_are_waiting(void)
{
    VEC_EACH (image, cudart.registry.images)
        if ((*image)->has_managed && !(*image)->module)
            return true;
    return false;
}

/* Managed variables cannot wait for a launch. What is still undefined may come with the next image.
 */
void __cudaRegisterFatBinaryEnd(CodeImage *image)
{
    (void)image;
    ENTER_EVEN_IF_FAULTED();
    if (!managed_variables_are_waiting())
        return;
    jitcu_error *error = load_images();
    if (jitcu_error_code(error) == JITCU_ERROR_UNDEFINED)
        jitcu_error_free(error);
    else
        translate(error);
}

/* The module stays, for whoever reports on its kernels at exit. */
void __cudaUnregisterFatBinary(CodeImage *image)
{
    ENTER_EVEN_IF_FAULTED();
    Registry *registry = &cudart.registry;
    VEC_EACH (symbol, registry->symbols)
        if ((*symbol)->image == image && map_get(&registry->by_address, (*symbol)->host) == *symbol)
            map_put(&registry->arena, &registry->by_address, (*symbol)->host, NULL);
    VEC_DROP(registry->images, image);
}

static Symbol *announce(SymbolKind kind, CodeImage *image, void *host, const char *name)
{
    ENTER_EVEN_IF_FAULTED();
    Registry *registry = &cudart.registry;
    Symbol *symbol = ARENA_NEW(&registry->arena, Symbol);
    *symbol = (Symbol){kind, image, name, host, .carveout = cudaSharedmemCarveoutDefault};
    VEC_PUSH(NULL, registry->symbols, symbol);
    map_put(&registry->arena, &registry->by_address, host, symbol);
    return symbol;
}

int __cudaRegisterFunction(CodeImage *image, void *stub, const char *name)
{
    announce(SYMBOL_KERNEL, image, stub, name);
    return 0;
}

void __cudaRegisterVar(CodeImage *image, void *shadow, const char *name)
{
    announce(SYMBOL_VARIABLE, image, shadow, name);
}

void __cudaRegisterManagedVar(CodeImage *image, void *storage, const char *name)
{
    ENTER_EVEN_IF_FAULTED();
    announce(SYMBOL_MANAGED, image, storage, name);
    image->has_managed = cudart.can_signal_kernels = true;
}

void __cudaRegisterSurface(CodeImage *image, struct surfaceReference *reference, const char *name)
{
    announce(SYMBOL_REFERENCE, image, reference, name);
}

void __cudaRegisterTexture(CodeImage *image, struct textureReference *reference, const char *name,
                           const char *same_name, int type, int read_mode)
{
    (void)same_name;
    (void)type;
    announce(SYMBOL_REFERENCE, image, reference, name)->read_mode = read_mode;
}
