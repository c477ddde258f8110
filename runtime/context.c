/* context.c: makes, resets and destroys contexts. */
#include "runtime/context.h"

#include "runtime/check/check.h"
#include "runtime/error.h"
#include "runtime/module/module.h"
#include "runtime/profile/profile.h"
#include "runtime/services/services.h"
#include "runtime/sized.h"
#include "support/file.h"

#include <dlfcn.h>
#include <limits.h>

const char *jitcu_version(void)
{
    return JITCU_VERSION_TEXT;
}

static const char *option_or_environment(const char *option, const char *variable)
{
    const char *value = option ? option : getenv(variable);
    return value && *value ? value : NULL;
}

/* An installation can be moved, so the headers are found from where this code was loaded. */
static const char *find_cuda_headers(Arena *arena)
{
    Dl_info self;
    char library[PATH_MAX], headers[PATH_MAX];
    if (!dladdr(JITCU_VERSION_TEXT, &self) || !realpath(self.dli_fname, library))
        return NULL;
    const char *folder = path_folder(arena, library);
    const char *const routes[] = {JITCU_HEADERS_FROM_LIBRARY, "../include/jitcu/cuda"};
    for (size_t i = 0; i < COUNT_OF(routes); i++)
        if (realpath(arena_printf(arena, "%s/%s", folder, routes[i]), headers))
            return arena_strdup(arena, headers);
    return NULL;
}

static jitcu_error *unknown_gpu(const char *name)
{
    Text known = {0};
    const jitcu_gpu *gpu;
    for (size_t i = 0; (gpu = jitcu_gpu_at(i)); i++)
        text_printf(&known, "%s%s (%s)", i ? ", " : "", gpu->arch, gpu->name);
    jitcu_error *error =
        error_new(JITCU_ERROR_ARGUMENT, "unknown GPU '%s'; the models are %s", name, known.chars);
    text_free(&known);
    return error;
}

static jitcu_error *start_jit(jitcu_context *context)
{
    const char *cache = context->options.cache_dir;
    JitOptions options = {
        .cpu = option_or_environment(context->options.cpu, "JITCU_CPU"),
        .cache_folder = !cache   ? cache_default_folder(&context->arena)
                        : *cache ? cache
                                 : NULL,
    };
    Diagnostics diag = {0};
    context->jit = jit_create(&options, &diag);
    if (!context->jit)
        return error_from_diagnostics(JITCU_ERROR_ARGUMENT, &diag);
    diag_free(&diag);
    return NULL;
}

static jitcu_error *start_observer(jitcu_context *context)
{
    if (context->options.mode == JITCU_MODE_PROFILE)
        context->observer = profiler_create();
    if (context->options.mode == JITCU_MODE_CHECK)
        context->observer = checker_create(context);
    context->memory.observer = context->observer;
    return NULL;
}

static jitcu_error *start(void *argument)
{
    jitcu_context *context = argument;
    jitcu_context_options *options = &context->options;
    if ((unsigned)options->engine > JITCU_ENGINE_SCALAR ||
        (unsigned)options->optimize > JITCU_OPTIMIZE_HOT ||
        (unsigned)options->mode > JITCU_MODE_CHECK)
        return error_new(JITCU_ERROR_ARGUMENT, "unknown engine, optimization or mode");
    const char *gpu = option_or_environment(options->gpu, "JITCU_GPU");
    context->gpu = jitcu_gpu_find(gpu);
    if (!context->gpu)
        return unknown_gpu(gpu);
    context->memory.capacity = context->gpu->memory;
    context->cuda_headers = find_cuda_headers(&context->arena);
    jitcu_error *error = start_jit(context);
    options->gpu = options->cpu = options->cache_dir = NULL;
    return error ? error : start_observer(context);
}

jitcu_error *jitcu_context_create(const jitcu_context_options *options, jitcu_context **context)
{
    *context = NULL;
    jitcu_context *made = calloc(1, sizeof *made);
    if (!made)
        return error_out_of_memory();
    pthread_mutex_init(&made->lock, NULL);
    pthread_mutex_init(&made->print_lock, NULL);
    memory_init(&made->memory);
    jitcu_error *error = SIZED_READ(&made->options, options);
    if (!error)
        error = error_protect(start, made);
    if (error)
        jitcu_context_destroy(made);
    else
        *context = made;
    return error;
}

void jitcu_context_destroy(jitcu_context *context)
{
    if (!context)
        return;
    while (context->modules.count)
        jitcu_module_free(VEC_LAST(context->modules));
    VEC_FREE(context->modules);
    OBSERVE(context->observer, destroy);
    memory_destroy(&context->memory);
    jit_free(context->jit);
    jitcu_error_free(context->fault);
    arena_free(&context->arena);
    pthread_mutex_destroy(&context->print_lock);
    pthread_mutex_destroy(&context->lock);
    free(context);
}

const jitcu_gpu *jitcu_context_gpu(const jitcu_context *context)
{
    return context->gpu;
}

const char *jitcu_cuda_include_dir(const jitcu_context *context)
{
    return context->cuda_headers;
}

/* ---- Faults ---- */

void context_stop(jitcu_context *context, jitcu_error *fault)
{
    jitcu_error *none = NULL;
    if (!atomic_compare_exchange_strong(&context->fault, &none, fault))
        jitcu_error_free(fault);
    context->stopped = 1;
}

const jitcu_error *jitcu_context_fault(const jitcu_context *context)
{
    return context->fault;
}

void jitcu_context_reset(jitcu_context *context)
{
    OBSERVE(context->observer, reset);
    memory_reset(&context->memory);
    context->stopped = 0;
    jitcu_error_free(atomic_exchange(&context->fault, NULL));
    VEC_EACH (module, context->modules)
        module_reset_variables(*module);
}

/* ---- Functions that device code may call ---- */

typedef struct Definition {
    jitcu_context *context;
    const char *name;
    jitcu_function function;
} Definition;

static jitcu_error *define(void *argument)
{
    const Definition *definition = argument;
    jitcu_context *context = definition->context;
    size_t length = strlen(definition->name);
    if (string_map_get(&context->functions, definition->name, length))
        return error_new(JITCU_ERROR_ARGUMENT, "'%s' is defined already", definition->name);
    string_map_put(&context->arena, &context->functions,
                   arena_strdup(&context->arena, definition->name), length,
                   (void *)definition->function);
    return NULL;
}

jitcu_error *jitcu_context_define(jitcu_context *context, const char *name, jitcu_function function)
{
    if (!name || !function)
        return error_new(JITCU_ERROR_ARGUMENT, "a definition needs a name and a function");
    pthread_mutex_lock(&context->lock);
    jitcu_error *error = error_protect(define, &(Definition){context, name, function});
    pthread_mutex_unlock(&context->lock);
    return error;
}

static void *find_function(void *user, const char *name)
{
    jitcu_context *context = user;
    pthread_mutex_lock(&context->lock);
    void *function = string_map_get(&context->functions, name, strlen(name));
    pthread_mutex_unlock(&context->lock);
    return function ? function : service_find(name);
}

JitResolver context_resolver(jitcu_context *context)
{
    return (JitResolver){find_function, context};
}

/* ---- Modules ---- */

jitcu_module *jitcu_context_module_at(jitcu_context *context, size_t index)
{
    pthread_mutex_lock(&context->lock);
    jitcu_module *module = index < context->modules.count ? context->modules.items[index] : NULL;
    pthread_mutex_unlock(&context->lock);
    return module;
}

jitcu_kernel *jitcu_context_kernel_at(jitcu_context *context, const void *address)
{
    jitcu_kernel *found = NULL;
    pthread_mutex_lock(&context->lock);
    VEC_EACH (module, context->modules)
        for (size_t i = 0; i < (*module)->kernel_count; i++)
            if ((*module)->kernels[i].jit == address)
                found = &(*module)->kernels[i];
    pthread_mutex_unlock(&context->lock);
    return found;
}
