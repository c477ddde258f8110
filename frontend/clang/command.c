/* command.c: finds clang and chooses its flags. */
#include "frontend/clang/clang.h"
#include "frontend/clang/job.h"
#include "support/file.h"

#include <llvm/Config/llvm-config.h>

#define QUOTE(word) #word
#define QUOTE_VALUE(macro) QUOTE(macro)
#define MAJOR QUOTE_VALUE(LLVM_VERSION_MAJOR)

const char clang_install_hint[] = "install the package clang-" MAJOR;
const char clang_openmp_package[] = "libomp-" MAJOR "-dev";

const char *clang_find(Arena *arena)
{
    const char *chosen = getenv("JITCU_CLANG");
    if (chosen && *chosen)
        return program_find(arena, chosen);
    const char *on_path = program_find(arena, "clang-" MAJOR);
    return on_path ? on_path : program_find(arena, JITCU_LLVM_BINDIR "/clang");
}

/* An error that nvcc would not give, and the flag that makes clang as lenient. Each also changes
 * the meaning of some valid programs, or costs time, so it is given only after its error. */
static const struct {
    const char *symptom, *flag;
} remedies[] = {
    {"requires relocatable device code", "-fgpu-rdc"},
    {"cannot be 'extern'", "-fgpu-rdc"},
    {"neither visible in the template definition nor found by", "-fdelayed-template-parsing"},
    {"explicit qualification required to use member", "-fdelayed-template-parsing"},
    {"extra qualification on member", "-fms-extensions"},
    {"redefinition of 'texture' as different", "-D__JITCU_OWN_TEXTURE__"},
    {"reference to 'texture' is ambiguous", "-D__JITCU_OWN_TEXTURE__"},
    {"redefinition of 'surface' as different", "-D__JITCU_OWN_SURFACE__"},
    {"reference to 'surface' is ambiguous", "-D__JITCU_OWN_SURFACE__"},
};

static bool has_remedy(const Job *job, const char *flag)
{
    VEC_EACH (given, job->remedies)
        if (text_equal(*given, flag))
            return true;
    return false;
}

bool choose_remedies(Job *job, const Diagnostics *errors)
{
    size_t before = job->remedies.count;
    VEC_EACH (error, errors->list)
        for (size_t i = 0; i < COUNT_OF(remedies); i++)
            if (strstr(error->message, remedies[i].symptom) && !has_remedy(job, remedies[i].flag))
                VEC_PUSH(&job->arena, job->remedies, remedies[i].flag);
    job->relocatable |= has_remedy(job, "-fgpu-rdc");
    return job->remedies.count > before;
}

/* IR that is fit for optimizing, but not yet optimized. */
static void add_output_flags(Command *command, const Pass *pass)
{
    COMMAND_ADD(command, "-c", "-emit-llvm", "-O2", "-Xclang", "-disable-llvm-passes");
    COMMAND_ADD(command, "-o", pass->bitcode, "-MD", "-MF", pass->depfile, "-MT", "unit");
    COMMAND_ADD(command, "-fdebug-compilation-dir=.");
}

/* Turning every warning off also turns off the many that clang makes errors and nvcc does not, such
 * as for narrowing in braces. The warning for __DATE__ tells us not to cache the result. */
static void add_message_flags(Command *command)
{
    COMMAND_ADD(command, "-Wno-everything", "-Wreturn-type", "-Wdate-time", "-W#warnings");
    COMMAND_ADD(command, "-fno-caret-diagnostics", "-fno-color-diagnostics",
                "-fno-diagnostics-show-option", "-fno-diagnostics-fixit-info",
                "-fno-crash-diagnostics", "-fmacro-backtrace-limit=2", "-Qunused-arguments");
}

/* nvcc leaves host code unoptimized by default, and programs rely on that without knowing. */
static void add_forgiving_flags(Command *command)
{
    COMMAND_ADD(command, "-fno-strict-aliasing", "-fno-strict-return", "-fno-finite-loops");
}

/* A name for the unit that both passes agree on, for its static kernels and variables. */
static const char *unit_id(Job *job)
{
    char *path = realpath(job->input->path, NULL);
    const char *id = arena_printf(&job->arena, "-cuid=%s", path ? path : job->input->path);
    free(path);
    for (size_t i = 0; i < job->input->defines.count; i++)
        id = arena_printf(&job->arena, "%s %s", id, job->input->defines.items[i]);
    return id;
}

static void add_cuda_flags(Command *command, Job *job)
{
    COMMAND_ADD(command, "-x", "cuda", "-nocudainc", "-nocudalib", "--no-offload-new-driver");
    COMMAND_ADD(command, arena_printf(&job->arena, "--cuda-path=%s", job->scratch));
    COMMAND_ADD(command, "--cuda-gpu-arch=sm_80", "--cuda-feature=+ptx80");
    COMMAND_ADD(command, "-Xclang", "-target-sdk-version=12.0", "-fgpu-defer-diag");
    COMMAND_ADD(command, "-D__CUDACC__", "-D__CUDACC_VER_MAJOR__=12", "-D__CUDACC_VER_MINOR__=4");
    COMMAND_ADD(command, "-D__CUDACC_VER_BUILD__=0", "-D__NVCC__", "-include", "cuda_runtime.h");
    if (job->input->fast_math)
        COMMAND_ADD(command, "-D__JITCU_FAST_MATH__");
    if (job->relocatable)
        COMMAND_ADD(command, "-fgpu-rdc", "-D__CUDACC_RDC__", unit_id(job));
}

static void add_device_flags(Command *command, Job *job)
{
    COMMAND_ADD(command, "--cuda-device-only", "-fno-discard-value-names");
    COMMAND_ADD(command, job->input->debug ? "-g" : "-gline-tables-only",
                "--cuda-noopt-device-debug");
    COMMAND_ADD(command, "-U__CUDA_ARCH__",
                arena_printf(&job->arena, "-D__CUDA_ARCH__=%u", job->input->arch));
}

static void add_host_flags(Command *command, Job *job)
{
    COMMAND_ADD(command, "-fPIC", "-fno-semantic-interposition", "-ffp-contract=off", "-fwrapv");
    if (job->input->debug || job->input->host_lines)
        COMMAND_ADD(command, job->input->debug ? "-g" : "-gline-tables-only");
    if (job->input->language == LANGUAGE_CUDA)
        COMMAND_ADD(command, "--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang",
                    job->placeholder);
    else
        COMMAND_ADD(command, "-x", job->input->language == LANGUAGE_C ? "c" : "c++");
}

static void add_preprocessor_flags(Command *command, Job *job)
{
    const FrontendInput *input = job->input;
    COMMAND_ADD(command, "-D__JITCU__", "-D__JITCU_LLVM__=" MAJOR);
    for (size_t i = 0; i < input->defines.count; i++)
        COMMAND_ADD(command, "-D", input->defines.items[i]);
    if (job->overlay)
        COMMAND_ADD(command, "-ivfsoverlay", job->overlay, "-I", VIRTUAL_HEADER_FOLDER);
    if (job->sources.items[0]->copy)
        COMMAND_ADD(command, "-iquote", path_folder(&job->arena, input->path));
    for (size_t i = 0; i < input->include_folders.count; i++)
        COMMAND_ADD(command, "-I", input->include_folders.items[i]);
    if (input->cuda_headers)
        COMMAND_ADD(command, "-isystem", input->cuda_headers);
}

/* One set of flags may serve a program's C files and its C++ files. */
static bool suits_language(const char *flag, Language language)
{
    return !starts_with(flag, "-std=") || (language == LANGUAGE_C) == !strstr(flag, "++");
}

Command pass_command(Job *job, const Pass *pass)
{
    const FrontendInput *input = job->input;
    Command command = {.arena = &job->arena, .hidden = "CPATH"}; /* frontend.c has read it */
    COMMAND_ADD(&command, job->clang);
    add_output_flags(&command, pass);
    add_message_flags(&command);
    add_forgiving_flags(&command);
    if (input->language == LANGUAGE_CUDA)
        add_cuda_flags(&command, job);
    if (pass->side == SIDE_DEVICE)
        add_device_flags(&command, job);
    else
        add_host_flags(&command, job);
    add_preprocessor_flags(&command, job);
    command_add_all(&command, job->remedies.items, job->remedies.count);
    for (size_t i = 0; i < input->clang_flags.count; i++)
        if (suits_language(input->clang_flags.items[i], input->language))
            COMMAND_ADD(&command, input->clang_flags.items[i]);
    const Source *main_file = job->sources.items[0];
    COMMAND_ADD(&command, main_file->copy ? main_file->copy : main_file->path);
    return command;
}
