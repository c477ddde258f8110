/* main.c: jitcu-nvcc, which takes nvcc's command line and builds programs that run on the CPU.
 * An object holds its device code as an image, which is compiled when the program launches it. */
#include "support/file.h"
#include "tools/nvcc/nvcc.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>

/* JITCU_LANGUAGE_BY_NAME for what is no source, and goes to the linker as it is. */
static jitcu_language language_of(const Options *options, const char *path)
{
    static const struct {
        const char *extension;
        jitcu_language language;
    } languages[] = {
        {".cu", JITCU_LANGUAGE_CUDA}, {".c", JITCU_LANGUAGE_C},     {".cpp", JITCU_LANGUAGE_CXX},
        {".cc", JITCU_LANGUAGE_CXX},  {".cxx", JITCU_LANGUAGE_CXX}, {".C", JITCU_LANGUAGE_CXX},
    };
    const char *extension = path_extension(path);
    if (path[0] == '-' || text_equal(extension, ".o") || text_equal(extension, ".a") ||
        text_equal(extension, ".so"))
        return JITCU_LANGUAGE_BY_NAME;
    for (size_t i = 0; !options->language && i < COUNT_OF(languages); i++)
        if (text_equal(extension, languages[i].extension))
            return languages[i].language;
    return options->language;
}

const char *default_output(Driver *driver, const char *source, const char *extension)
{
    const char *name = with_extension(driver->arena, path_name(source), extension);
    const char *folder = driver->options.output_folder;
    return folder ? arena_printf(driver->arena, "%s/%s", folder, name) : name;
}

static const char *output_for(Driver *driver, const char *source, const char *extension)
{
    return driver->options.output ? driver->options.output
                                  : default_output(driver, source, extension);
}

static bool compile(Driver *driver, const char *source, const char *object)
{
    jitcu_language language = language_of(&driver->options, source);
    return language == JITCU_LANGUAGE_CUDA ? compile_cuda(driver, source, object)
                                           : compile_host(driver, source, language, object);
}

static bool translate_one(Driver *driver, const char *source)
{
    if (driver->options.rules.only)
        return compile(driver, source, NULL);
    if (driver->options.action == ACTION_PTX)
        return write_ptx(driver, source, output_for(driver, source, ".ptx"));
    return compile(driver, source, output_for(driver, source, ".o"));
}

/* For the actions that make one output of each source. */
static bool translate_each(Driver *driver)
{
    const Options *options = &driver->options;
    Words sources = {0};
    VEC_EACH (input, options->inputs)
        if (language_of(options, *input))
            VEC_PUSH(driver->arena, sources, *input);
    if (!sources.count)
        return fail("'%s' is not a source file; -x can name its language",
                    options->inputs.items[0]);
    if (sources.count > 1 && options->output)
        return fail("-o names one file, but there are %zu sources", sources.count);
    VEC_EACH (source, sources)
        if (!translate_one(driver, *source))
            return false;
    return true;
}

/* Gives the inputs again, with a temporary object in place of each source. */
static bool compile_all(Driver *driver, Words *objects)
{
    VEC_EACH (input, driver->options.inputs) {
        const char *object = *input;
        if (language_of(&driver->options, *input)) {
            object = arena_printf(driver->arena, "%s/%zu-%s.o", driver->scratch, objects->count,
                                  path_name(*input));
            if (!compile(driver, *input, object))
                return false;
        }
        VEC_PUSH(driver->arena, *objects, object);
    }
    return true;
}

/* Device code is linked when a program loads it, but build systems expect an object. */
static bool write_empty_object(Driver *driver)
{
    const char *source = arena_printf(driver->arena, "%s/empty.c", driver->scratch);
    static const char text[] = "typedef int nothing;\n";
    return write_output(source, (Bytes){text, strlen(text)}) &&
           compile_host(driver, source, JITCU_LANGUAGE_C, output_for(driver, "a_dlink", ".o"));
}

static bool run_program(Driver *driver, const char *path)
{
    Command command = {.arena = driver->arena};
    COMMAND_ADD(&command, strchr(path, '/') ? path : arena_printf(driver->arena, "./%s", path));
    command_add_all(&command, driver->options.run_arguments.items,
                    driver->options.run_arguments.count);
    return run_command(driver, &command);
}

static bool build(Driver *driver)
{
    Action action = driver->options.action;
    if (action == ACTION_COMPILE || action == ACTION_PTX || driver->options.rules.only)
        return translate_each(driver);
    if (action == ACTION_DEVICE_LINK)
        return write_empty_object(driver);
    Words objects = {0};
    if (!compile_all(driver, &objects))
        return false;
    if (action == ACTION_ARCHIVE)
        return make_archive(driver, &objects, output_for(driver, "a", ".a"));
    const char *program = output_for(driver, "a", ".out");
    return link_program(driver, &objects, program) &&
           (action != ACTION_RUN || run_program(driver, program));
}

static bool check_inputs(const Options *options)
{
    if (!options->inputs.count)
        return fail("no input files; --help lists the options");
    VEC_EACH (input, options->inputs) {
        if ((*input)[0] != '-' && !file_exists(*input))
            return fail("cannot read '%s': %s", *input, strerror(errno));
        if (options->output && text_equal(*input, options->output))
            return fail("the output '%s' is also an input", *input);
    }
    return true;
}

static const char *find_library_folder(Arena *arena)
{
    Dl_info library;
    dladdr(jitcu_version(), &library);
    char *path = realpath(library.dli_fname, NULL);
    const char *folder = path_folder(arena, path ? path : library.dli_fname);
    free(path);
    return folder;
}

static bool prepare_and_build(Driver *driver)
{
    driver->library_folder = find_library_folder(driver->arena);
    if (driver->options.verbose)
        describe_toolkit(driver);
    if (!check_inputs(&driver->options) || !open_context(driver))
        return false;
    driver->scratch = folder_create_temporary(driver->arena);
    if (!driver->scratch)
        return fail("cannot create a temporary folder: %s", strerror(errno));
    bool built = build(driver);
    folder_remove(driver->scratch);
    return built;
}

static bool act(Driver *driver)
{
    if (driver->options.action == ACTION_HELP)
        options_print_help();
    else if (driver->options.action == ACTION_VERSION)
        print_version();
    else if (driver->options.action == ACTION_LIST_ARCHS)
        print_archs();
    else
        return prepare_and_build(driver);
    return true;
}

int main(int argc, char **argv)
{
    Arena arena = {0};
    Driver driver = {.arena = &arena, .options = {.arena = &arena}};
    bool succeeded = options_parse(&driver.options, argc, argv) && act(&driver);
    jitcu_context_destroy(driver.context);
    arena_free(&arena);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
