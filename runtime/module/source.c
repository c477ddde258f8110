/* source.c: turns the API's options into a frontend's input, and names that input for the cache. */
#include "runtime/module/source.h"

#include "runtime/error.h"
#include "runtime/module/source_cache.h"
#include "runtime/sized.h"
#include "support/file.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FILE_SIZE = 1 << 30 };

jitcu_error *source_read(Arena *arena, const char *path, Source *source)
{
    struct stat status;
    *source = (Source){.path = path, .language = LANGUAGE_CUDA};
    source->on_disk = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    if (file_read(arena, path, MAX_FILE_SIZE, &source->text))
        return NULL;
    return error_new(errno == ENOENT ? JITCU_ERROR_NOT_FOUND : JITCU_ERROR_ARGUMENT,
                     "cannot read '%s': %s", path, strerror(errno));
}

Strings strings_from_list(const char *const *list)
{
    Strings strings = {list, 0};
    while (list && list[strings.count])
        strings.count++;
    return strings;
}

/* A kernel template is instantiated wherever host code takes its address. */
static void add_instances(Arena *arena, Source *source, Strings instances)
{
    if (!instances.count)
        return;
    Text text = {0};
    text_add_bytes(&text, source->text.data, source->text.size);
    text_add(&text, "\n\n#line 1 \"instances\"\n");
    for (size_t i = 0; i < instances.count; i++)
        text_printf(&text, "void *__jitcu_instance_%zu = (void *)&%s;\n", i, instances.items[i]);
    source->text = (Bytes){arena_copy(arena, text.chars, text.length + 1), text.length};
    source->on_disk = false;
    text_free(&text);
}

static void add_headers(Arena *arena, FrontendInput *input, const jitcu_header *headers)
{
    VEC(VirtualHeader) list = {0};
    for (; headers && headers->name; headers++)
        VEC_PUSH(arena, list, {headers->name, headers->text ? headers->text : ""});
    input->headers = list.items;
    input->header_count = list.count;
}

static FrontendInput make_input(const jitcu_context *context, const Source *source,
                                const jitcu_compile_options *options)
{
    static const FrontendKind kinds[] = {[JITCU_FRONTEND_AUTO] = FRONTEND_AUTO,
                                         [JITCU_FRONTEND_NATIVE] = FRONTEND_NATIVE,
                                         [JITCU_FRONTEND_CLANG] = FRONTEND_CLANG};
    return (FrontendInput){
        .path = source->path,
        .text = source->on_disk ? (Bytes){0} : source->text,
        .language = source->language,
        .kind = kinds[options->frontend],
        .device_only = source->device_only,
        .debug = context->options.debug,
        .host_lines =
            context->options.mode == JITCU_MODE_CHECK, /* for the line of each cudaMalloc */
        .fast_math = options->fast_math,
        .relocatable = options->relocatable,
        .arch = options->arch ? options->arch : context_arch(context),
        .cuda_headers = context->cuda_headers,
        .include_folders = strings_from_list(options->include_dirs),
        .defines = strings_from_list(options->defines),
        .clang_flags = strings_from_list(options->clang_flags),
    };
}

static void key_add_strings(CacheKey *key, Strings strings)
{
    cache_key_add_number(key, strings.count);
    for (size_t i = 0; i < strings.count; i++)
        cache_key_add_text(key, strings.items[i]);
}

/* Everything that shapes the output, but for the files that it includes. */
static CacheKey input_key(const FrontendInput *input, Bytes text)
{
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"};
    const uint64_t switches[] = {input->language,    input->kind,       input->device_only,
                                 input->debug,       input->host_lines, input->fast_math,
                                 input->relocatable, input->arch};
    char folder[PATH_MAX];
    CacheKey key = {0};
    cache_key_add_text(&key, "frontend");
    cache_key_add(&key, text.data, text.size);
    cache_key_add(&key, switches, sizeof switches);
    cache_key_add_text(&key, input->path);
    cache_key_add_text(&key, getcwd(folder, sizeof folder));
    cache_key_add_text(&key, input->cuda_headers);
    key_add_strings(&key, input->include_folders);
    key_add_strings(&key, input->defines);
    key_add_strings(&key, input->clang_flags);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        cache_key_add_text(&key, getenv(variables[i]));
    for (size_t i = 0; i < input->header_count; i++) {
        cache_key_add_text(&key, input->headers[i].name);
        cache_key_add_text(&key, input->headers[i].text);
    }
    return key;
}

static bool compile_cached(Cache *cache, const FrontendInput *input, Bytes text,
                           FrontendOutput *output, Diagnostics *diag)
{
    CacheKey key = input_key(input, text);
    if (source_cache_get(cache, key, output, diag))
        return true;
    struct timespec start;
    clock_gettime(CLOCK_REALTIME_COARSE, &start);
    if (!frontend_compile(input, output, diag))
        return false;
    if (!output->uncacheable)
        source_cache_put(cache, key, output, diag, start);
    return true;
}

jitcu_error *source_compile(jitcu_context *context, Source source,
                            const jitcu_compile_options *options, FrontendOutput *output,
                            Diagnostics *diag)
{
    jitcu_compile_options ours;
    TRY(SIZED_READ(&ours, options));
    if ((unsigned)ours.frontend > JITCU_FRONTEND_CLANG)
        return error_new(JITCU_ERROR_ARGUMENT, "unknown frontend");
    if (!context->cuda_headers)
        return error_new(JITCU_ERROR_NOT_FOUND,
                         "jitcu's CUDA headers are not at %s, seen from libjitcu",
                         JITCU_HEADERS_FROM_LIBRARY);
    Arena arena = {0};
    add_instances(&arena, &source, strings_from_list(ours.instances));
    FrontendInput input = make_input(context, &source, &ours);
    add_headers(&arena, &input, ours.headers);
    bool compiled = compile_cached(jit_cache(context->jit), &input, source.text, output, diag);
    arena_free(&arena);
    return compiled ? NULL : error_from_diagnostics(JITCU_ERROR_COMPILE, diag);
}
