/* module.c: makes modules from each kind of input, and frees them. */
#include "runtime/module/module.h"

#include "runtime/elf.h"
#include "runtime/error.h"
#include "runtime/module/source.h"
#include "runtime/sized.h"
#include "support/panic.h"

/* What to make a module of: source, a file of any kind, or device code. */
typedef struct Request {
    jitcu_context *context;
    const jitcu_compile_options *options;
    const char *text, *path;
    const void *const *images;
    size_t image_count;
    Bytes ir;

    /* These outlive a panic, so that they can be freed. */
    jitcu_module *module;
    FrontendOutput output;
    Arena scratch;
} Request;

static jitcu_error *load_failure(const JitModuleInput *input, Diagnostics *diag)
{
    bool undefined = false;
    for (size_t i = 0; i < input->image_count; i++)
        undefined |= jit_image_needs_others(input->images[i], input->services);
    return error_from_diagnostics(undefined ? JITCU_ERROR_UNDEFINED : JITCU_ERROR_COMPILE, diag);
}

static jitcu_error *load(jitcu_module *module, const Bytes *images, size_t count)
{
    jitcu_context *context = module->context;
    JitModuleInput input = {
        .images = images,
        .image_count = count,
        .services = context_resolver(context),
        .max_shared = context->gpu->shared_per_block,
        .max_constant = context->gpu->constant_memory,
        .max_params = context->gpu->parameter_bytes,
    };
    module->jit = jit_module_load(context->jit, &input, &module->warnings);
    if (!module->jit)
        return load_failure(&input, &module->warnings);
    module->published_warnings = diagnostics_publish(&module->warnings);
    size_t kernel_count = jit_kernel_count(module->jit);
    module->kernels = ARENA_ARRAY(&module->arena, jitcu_kernel, kernel_count);
    for (size_t i = 0; i < kernel_count; i++, module->kernel_count++)
        kernel_init(&module->kernels[i], module, jit_kernel_at(module->jit, i));
    return NULL;
}

static jitcu_error *load_source(Request *request, Source source)
{
    jitcu_module *module = request->module;
    source.device_only = true;
    jitcu_error *error = source_compile(request->context, source, request->options,
                                        &request->output, &module->warnings);
    return error ? error : load(module, &request->output.device_image, 1);
}

static jitcu_error *load_text(Request *request)
{
    jitcu_module *module = request->module;
    jitcu_compile_options options;
    TRY(SIZED_READ(&options, request->options));
    module->source_name = arena_strdup(&module->arena, options.name ? options.name : "source.cu");
    module->source = (Bytes){arena_strdup(&module->arena, request->text), strlen(request->text)};
    return load_source(request, (Source){.path = module->source_name, .text = module->source});
}

static jitcu_error *load_binary(Request *request, Bytes file)
{
    ImageList images = {0};
    const char *problem = elf_find_images(file, &request->scratch, &images);
    if (problem)
        return error_new(JITCU_ERROR_ARGUMENT, "cannot use '%s': %s", request->path, problem);
    return load(request->module, images.items, images.count);
}

static jitcu_error *load_file(Request *request)
{
    Source source;
    TRY(source_read(&request->scratch, request->path, &source));
    if (elf_is_binary(source.text))
        return load_binary(request, source.text);
    if (ends_with(source.path, ".ll") || ends_with(source.path, ".bc"))
        return load(request->module, &source.text, 1);
    return load_source(request, source);
}

static jitcu_error *load_images(Request *request)
{
    Bytes *images = ARENA_ARRAY(&request->scratch, Bytes, request->image_count);
    for (size_t i = 0; i < request->image_count; i++)
        images[i] = (Bytes){request->images[i], SIZE_MAX};
    return load(request->module, images, request->image_count);
}

static jitcu_error *fulfil(void *argument)
{
    Request *request = argument;
    request->module = must_calloc(1, sizeof(jitcu_module));
    request->module->context = request->context;
    pthread_mutex_init(&request->module->lock, NULL);
    if (request->text)
        return load_text(request);
    if (request->path)
        return load_file(request);
    if (request->images && request->image_count)
        return load_images(request);
    if (request->ir.data)
        return load(request->module, &request->ir, 1);
    return error_new(JITCU_ERROR_ARGUMENT, "nothing was given to make a module of");
}

static jitcu_error *enlist(void *argument)
{
    jitcu_module *module = argument;
    VEC_PUSH(NULL, module->context->modules, module);
    return NULL;
}

static void delist(jitcu_module *module)
{
    jitcu_context *context = module->context;
    pthread_mutex_lock(&context->lock);
    size_t kept = 0;
    VEC_EACH (other, context->modules)
        if (*other != module)
            context->modules.items[kept++] = *other;
    context->modules.count = kept;
    pthread_mutex_unlock(&context->lock);
}

static jitcu_error *make(Request request, jitcu_module **module)
{
    jitcu_error *error = error_protect(fulfil, &request);
    arena_free(&request.output.arena);
    arena_free(&request.scratch);
    if (!error) {
        pthread_mutex_lock(&request.context->lock);
        error = error_protect(enlist, request.module);
        pthread_mutex_unlock(&request.context->lock);
    }
    if (error)
        jitcu_module_free(request.module);
    *module = error ? NULL : request.module;
    return error;
}

jitcu_error *jitcu_module_from_text(jitcu_context *context, const char *source,
                                    const jitcu_compile_options *options, jitcu_module **module)
{
    return make((Request){.context = context, .options = options, .text = source}, module);
}

jitcu_error *jitcu_module_from_file(jitcu_context *context, const char *path,
                                    const jitcu_compile_options *options, jitcu_module **module)
{
    return make((Request){.context = context, .options = options, .path = path}, module);
}

jitcu_error *jitcu_module_from_ir(jitcu_context *context, const void *ir, size_t size,
                                  jitcu_module **module)
{
    return make((Request){.context = context, .ir = {ir, size}}, module);
}

jitcu_error *jitcu_module_from_images(jitcu_context *context, const void *const *images,
                                      size_t count, jitcu_module **module)
{
    return make((Request){.context = context, .images = images, .image_count = count}, module);
}

void jitcu_module_free(jitcu_module *module)
{
    if (!module)
        return;
    delist(module);
    module_forget_variables(module);
    for (size_t i = 0; i < module->kernel_count; i++)
        variants_destroy(&module->kernels[i].variants);
    jit_module_free(module->jit);
    diag_free(&module->warnings);
    arena_free(&module->arena);
    pthread_mutex_destroy(&module->lock);
    free(module);
}

const jitcu_diagnostic *jitcu_module_warning(const jitcu_module *module, size_t index)
{
    return index < module->warnings.list.count ? &module->published_warnings[index] : NULL;
}
