/* program.c: translation units with their host code, and whole programs made of them. */
#include "runtime/error.h"
#include "runtime/launch/variants.h"
#include "runtime/module/module.h"
#include "runtime/module/source.h"
#include "runtime/sized.h"

#include <omp.h>

struct jitcu_unit {
    jitcu_context *context;
    FrontendOutput output;
    Diagnostics diag;
    Text warnings;
    Arena arena;
    VEC(const char *) files_read;
};

/* ---- Units ---- */

static Language language_of(const char *path, jitcu_language language)
{
    static const char *const cxx_extensions[] = {".cc", ".cpp", ".cxx", ".c++", ".C"};
    if (language != JITCU_LANGUAGE_BY_NAME)
        return language == JITCU_LANGUAGE_C     ? LANGUAGE_C
               : language == JITCU_LANGUAGE_CXX ? LANGUAGE_CXX
                                                : LANGUAGE_CUDA;
    for (size_t i = 0; i < COUNT_OF(cxx_extensions); i++)
        if (ends_with(path, cxx_extensions[i]))
            return LANGUAGE_CXX;
    return ends_with(path, ".c") ? LANGUAGE_C : LANGUAGE_CUDA;
}

typedef struct Compilation {
    jitcu_unit *unit;
    const char *path;
    jitcu_language language;
    const jitcu_compile_options *options;
} Compilation;

static jitcu_error *compile(void *argument)
{
    const Compilation *job = argument;
    jitcu_unit *unit = job->unit;
    Source source;
    TRY(source_read(&unit->arena, job->path, &source));
    source.language = language_of(job->path, job->language);
    TRY(source_compile(unit->context, source, job->options, &unit->output, &unit->diag));
    diag_render(&unit->diag, &unit->warnings);
    VEC_EACH (dependency, unit->output.dependencies)
        if (!dependency->absent)
            VEC_PUSH(&unit->arena, unit->files_read, dependency->path);
    return NULL;
}

jitcu_error *jitcu_unit_compile(jitcu_context *context, const char *path, jitcu_language language,
                                const jitcu_compile_options *options, jitcu_unit **unit)
{
    *unit = calloc(1, sizeof **unit);
    if (!*unit)
        return error_out_of_memory();
    (*unit)->context = context;
    jitcu_error *error = error_protect(compile, &(Compilation){*unit, path, language, options});
    if (error) {
        jitcu_unit_free(*unit);
        *unit = NULL;
    }
    return error;
}

void jitcu_unit_free(jitcu_unit *unit)
{
    if (!unit)
        return;
    arena_free(&unit->output.arena);
    arena_free(&unit->arena);
    diag_free(&unit->diag);
    text_free(&unit->warnings);
    free(unit);
}

const char *jitcu_unit_warnings(const jitcu_unit *unit)
{
    return unit->warnings.chars ? unit->warnings.chars : "";
}

const char *jitcu_unit_dependency(const jitcu_unit *unit, size_t index)
{
    return index < unit->files_read.count ? unit->files_read.items[index] : NULL;
}

const void *jitcu_unit_image(const jitcu_unit *unit)
{
    return unit->output.device_image.size ? unit->output.device_image.data : NULL;
}

jitcu_error *jitcu_unit_object(jitcu_unit *unit, unsigned level, size_t *size, const void **object)
{
    Diagnostics diag = {0};
    Bytes made = {0};
    bool emitted = jit_emit_object(unit->context->jit, unit->output.host_bitcode,
                                   unit->output.device_image, level, &unit->arena, &made, &diag);
    *size = made.size;
    *object = made.data;
    if (!emitted)
        return error_from_diagnostics(JITCU_ERROR_COMPILE, &diag);
    diag_free(&diag);
    return NULL;
}

/* ---- Programs: a jitcu_program is a JitProgram ---- */

typedef struct Linking {
    jitcu_context *context;
    jitcu_link_options options;
    VEC(Bytes) bitcode;
    Diagnostics diag;
    JitProgram *program;
} Linking;

/* The variant that a first launch will ask for. A hot one depends on more than can be foreseen. */
static JitForecast forecast_for(jitcu_context *context)
{
    bool starts_hot = context->options.optimize == JITCU_OPTIMIZE_HOT;
    JitForecast forecast = {.spare_threads = starts_hot ? 0 : omp_get_max_threads() - 1,
                            .services = context_resolver(context),
                            .variant = variant_for_context(context)};
    forecast.variant.assume.small_allocations = context->options.small_buffers;
    return forecast;
}

/* A debugger moves a breakpoint on a line without code to the next line that has some, which would
 * be in host code, since kernels compile when they are launched. So it is first shown a copy of
 * them that never runs. Any error here comes again when the program loads its own copy. */
static void introduce_kernels_to_debugger(const Linking *job)
{
    VEC(const void *) images = {0};
    for (jitcu_unit *const *unit = job->options.units; unit && *unit; unit++)
        if (jitcu_unit_image(*unit))
            VEC_PUSH(NULL, images, jitcu_unit_image(*unit));
    jitcu_module *module;
    jitcu_error_free(jitcu_module_from_images(job->context, images.items, images.count, &module));
    VEC_FREE(images);
    for (size_t i = 0; module && i < module->kernel_count; i++)
        jitcu_error_free(variants_precompile(&module->kernels[i]));
}

static jitcu_error *link_program(void *argument)
{
    Linking *job = argument;
    if (job->context->options.debug && !job->context->observer)
        introduce_kernels_to_debugger(job);
    for (jitcu_unit *const *unit = job->options.units; unit && *unit; unit++)
        VEC_PUSH(NULL, job->bitcode, (*unit)->output.host_bitcode);
    Strings libraries = strings_from_list(job->options.libraries);
    Strings folders = strings_from_list(job->options.library_dirs);
    JitProgramInput input = {
        .bitcode = job->bitcode.items,
        .bitcode_count = job->bitcode.count,
        .libraries = libraries.items,
        .library_count = libraries.count,
        .library_folders = folders.items,
        .library_folder_count = folders.count,
        .debug = job->context->options.debug,
        .announce_callers = job->context->options.mode == JITCU_MODE_CHECK,
        .forecast = forecast_for(job->context),
    };
    job->program = jit_program_load(job->context->jit, &input, &job->diag);
    return job->program ? NULL : error_from_diagnostics(JITCU_ERROR_COMPILE, &job->diag);
}

jitcu_error *jitcu_program_link(jitcu_context *context, const jitcu_link_options *options,
                                jitcu_program **program)
{
    Linking job = {.context = context};
    jitcu_error *error = SIZED_READ(&job.options, options);
    if (!error)
        error = error_protect(link_program, &job);
    VEC_FREE(job.bitcode);
    diag_free(&job.diag);
    *program = (jitcu_program *)job.program;
    return error;
}

int jitcu_program_run(jitcu_program *program, int argc, char **argv)
{
    return jit_program_run((JitProgram *)program, argc, argv);
}
