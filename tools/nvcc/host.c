/* host.c: runs the host's own tools: its compiler for .c and .cpp files and for the link, and ar.
 */
#include "support/file.h"
#include "tools/nvcc/nvcc.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

/* libjitcu-cudart or our headers stand in for these. */
static const char *const replaced_libraries[] = {"cudart",  "cudart_static", "cudadevrt", "cuda",
                                                 "culibos", "nvToolsExt",    "curand"};
/* Nothing stands in for these, but Makefiles often name them without need. */
static const char *const closed_libraries[] = {"cublas", "cufft", "cusolver", "cusparse", "cudnn",
                                               "nccl",   "npp",   "nvjpeg",   "nvrtc"};

bool run_command(Driver *driver, const Command *command)
{
    const char *program = command->words.items[0];
    if (driver->options.verbose) {
        fputs("#$", stderr);
        VEC_EACH (word, command->words)
            fprintf(stderr, strchr(*word, ' ') ? " \"%s\"" : " %s", *word);
        fputc('\n', stderr);
    }
    fflush(stdout);
    pid_t process = process_start(command, NULL);
    if (process < 0)
        return fail("cannot start '%s': %s", program, strerror(errno));
    int status = process_wait(process);
    if (status > PROCESS_SIGNALED)
        fail("'%s' ended with status %d", program, status);
    return status == 0;
}

/* -ccbin names a compiler, or the folder that holds one. */
static const char *host_compiler(Driver *driver)
{
    static const char *const usual[] = {"g++", "c++", "clang++"};
    const char *given = driver->options.host_compiler;
    if (given && program_find(driver->arena, given))
        return given;
    for (size_t i = 0; i < COUNT_OF(usual); i++) {
        const char *name = given ? arena_printf(driver->arena, "%s/%s", given, usual[i]) : usual[i];
        if (program_find(driver->arena, name))
            return name;
    }
    return given ? given : usual[0];
}

Words wrapper_flags(Driver *driver)
{
    enum { MAX_ANSWER_BYTES = 1 << 20 };
    const char *compiler = host_compiler(driver);
    if (!starts_with(path_name(compiler), "mpi"))
        return (Words){0};
    Command command = {.arena = driver->arena};
    COMMAND_ADD(&command, compiler, "-show");
    const char *log = arena_printf(driver->arena, "%s/wrapper", driver->scratch);
    pid_t process = process_start(&command, log);
    Bytes answer;
    if (process < 0 || process_wait(process) != 0 ||
        !file_read(driver->arena, log, MAX_ANSWER_BYTES, &answer))
        return (Words){0};
    return split_words(driver->arena, answer.data, " \n", true);
}

static void add_each(Command *command, const char *flag, const Words *values)
{
    VEC_EACH (value, *values)
        COMMAND_ADD(command, flag, *value);
}

/* NVIDIA's own headers would not match our runtime. */
static void add_folders(Command *command, const char *flag, const Words *folders)
{
    VEC_EACH (folder, *folders)
        if (!file_exists(arena_printf(command->arena, "%s/crt/host_defines.h", *folder)))
            COMMAND_ADD(command, flag, *folder);
}

static void add_rule_flags(Command *command, const Rules *rules)
{
    if (!rules->only && !rules->also)
        return;
    COMMAND_ADD(command, arena_printf(command->arena, "-M%s%s", rules->user_only ? "M" : "",
                                      rules->only ? "" : "D"));
    if (rules->file)
        COMMAND_ADD(command, "-MF", rules->file);
    if (rules->target)
        COMMAND_ADD(command, "-MT", rules->target);
    if (rules->phony_headers)
        COMMAND_ADD(command, "-MP");
}

bool compile_host(Driver *driver, const char *source, jitcu_language language, const char *object)
{
    const Options *options = &driver->options;
    Arena *arena = driver->arena;
    Command command = {.arena = arena, .hidden = "CPATH"};
    Words inherited = split_words(arena, getenv("CPATH") ? getenv("CPATH") : "", ":", false);
    COMMAND_ADD(&command, host_compiler(driver), "-c", arena_printf(arena, "-O%u", options->level));
    COMMAND_ADD(&command, "-D__NVCC__", "-D__JITCU__");
    if (options->standard && language == JITCU_LANGUAGE_CXX)
        COMMAND_ADD(&command, arena_printf(arena, "-std=%s", options->standard));
    if (options->debug)
        COMMAND_ADD(&command, "-g");
    if (options->quiet)
        COMMAND_ADD(&command, "-w");
    if (options->shared)
        COMMAND_ADD(&command, "-fPIC");
    add_each(&command, "-D", &options->defines);
    add_each(&command, "-U", &options->undefines);
    add_each(&command, "-include", &options->forced_includes);
    add_folders(&command, "-I", &options->include_folders);
    add_folders(&command, "-I", &inherited);
    COMMAND_ADD(&command, "-isystem", jitcu_cuda_include_dir(driver->context));
    add_folders(&command, "-isystem", &options->system_folders);
    add_rule_flags(&command, &options->rules);
    command_add_all(&command, options->host_flags.items, options->host_flags.count);
    if (object || options->output)
        COMMAND_ADD(&command, "-o", object ? object : options->output);
    COMMAND_ADD(&command, "-x", language == JITCU_LANGUAGE_C ? "c" : "c++", source);
    return run_command(driver, &command);
}

static void add_library(Driver *driver, Command *command, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(replaced_libraries); i++)
        if (text_equal(name, replaced_libraries[i]))
            return;
    for (size_t i = 0; i < COUNT_OF(closed_libraries); i++) {
        if (!starts_with(name, closed_libraries[i]))
            continue;
        if (!driver->options.quiet)
            fprintf(stderr, "jitcu-nvcc: warning: -l%s is left out: jitcu has no such library\n",
                    name);
        return;
    }
    COMMAND_ADD(command, "-l", name);
}

static bool any_contains(const Words *words, const char *part)
{
    VEC_EACH (word, *words)
        if (strstr(*word, part))
            return true;
    return false;
}

/* OpenMP in a .cu file needs LLVM's runtime. Linked first, that one serves gcc's objects too. */
static void add_openmp(Driver *driver, Command *command)
{
    const Options *options = &driver->options;
    bool wanted = any_contains(&options->host_flags, "-fopenmp") ||
                  any_contains(&options->libraries, "gomp") ||
                  any_contains(&options->inputs, "/libgomp.");
    if (wanted && file_exists(JITCU_OPENMP_LIBRARY))
        COMMAND_ADD(command, JITCU_OPENMP_LIBRARY);
}

/* As with nvcc, libraries come after all objects, and their own order does not matter. */
bool link_program(Driver *driver, const Words *inputs, const char *output)
{
    const Options *options = &driver->options;
    Command command = {.arena = driver->arena};
    COMMAND_ADD(&command, host_compiler(driver), "-o", output);
    if (options->shared)
        COMMAND_ADD(&command, "-shared");
    command_add_all(&command, options->host_flags.items, options->host_flags.count);
    command_add_all(&command, options->linker_flags.items, options->linker_flags.count);
    add_each(&command, "-L", &options->library_folders);
    COMMAND_ADD(&command, "-Wl,--push-state,--no-as-needed");
    add_openmp(driver, &command);
    COMMAND_ADD(&command, runtime_library(driver), "-Wl,--pop-state", "-Wl,--start-group");
    command_add_all(&command, inputs->items, inputs->count);
    VEC_EACH (library, options->libraries)
        add_library(driver, &command, *library);
    COMMAND_ADD(&command, "-Wl,--end-group", "-lstdc++", "-lm", "-pthread");
    COMMAND_ADD(&command, "-Xlinker", "-rpath", "-Xlinker", driver->library_folder);
    return run_command(driver, &command);
}

bool make_archive(Driver *driver, const Words *objects, const char *output)
{
    Command command = {.arena = driver->arena};
    COMMAND_ADD(&command, "ar", "qcs", output);
    command_add_all(&command, objects->items, objects->count);
    unlink(output);
    return run_command(driver, &command);
}
