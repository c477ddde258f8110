/* clang.c: compiles one translation unit with clang.
 * CUDA takes two passes, which run side by side: the host pass embeds a placeholder, and the device
 * image replaces it afterwards. If clang refuses something that nvcc accepts, and a repair or a
 * flag can cure that, both passes run again. */
#include "frontend/clang/clang.h"

#include "frontend/clang/job.h"
#include "support/file.h"
#include "support/image.h"

#include <errno.h>

typedef struct Passes {
    Pass items[SIDE_COUNT];
    size_t count;
} Passes;

static Pass make_pass(Job *job, Side side)
{
    const char *stem = side == SIDE_DEVICE ? "device" : "host";
    return (Pass){
        .side = side,
        .bitcode = arena_printf(&job->arena, "%s/%s.bc", job->scratch, stem),
        .depfile = arena_printf(&job->arena, "%s/%s.d", job->scratch, stem),
        .log = arena_printf(&job->arena, "%s/%s.log", job->scratch, stem),
    };
}

static Passes plan_passes(Job *job)
{
    Passes passes = {0};
    bool cuda = job->input->language == LANGUAGE_CUDA;
    if (cuda)
        passes.items[passes.count++] = make_pass(job, SIDE_DEVICE);
    if (!cuda || !job->input->device_only)
        passes.items[passes.count++] = make_pass(job, SIDE_HOST);
    return passes;
}

static pid_t start_pass(Job *job, const Pass *pass, Diagnostics *said)
{
    Command command = pass_command(job, pass);
    pid_t process = process_start(&command, pass->log);
    if (process < 0 && !said->errors)
        diag_error(said, NOWHERE, "cannot start '%s': %s", job->clang, strerror(errno));
    return process;
}

static void finish_pass(Job *job, const Pass *pass, pid_t process, Diagnostics *said)
{
    int status = process_wait(process);
    read_log(job, pass, said);
    if (!said->errors && (status > 0 || !file_exists(pass->bitcode)))
        diag_error(said, (Place){.file = job->input->path},
                   "'%s' ended with status %d and gave no reason", job->clang, status);
}

static bool run_passes(Job *job, const Passes *passes, Diagnostics *said)
{
    pid_t processes[SIDE_COUNT];
    for (size_t i = 0; i < passes->count; i++)
        processes[i] = start_pass(job, &passes->items[i], said);
    for (size_t i = 0; i < passes->count; i++)
        if (processes[i] >= 0)
            finish_pass(job, &passes->items[i], processes[i], said);
    return !said->errors;
}

static bool prepare_retry(Job *job, const Diagnostics *errors)
{
    mend_sources(job, errors);
    bool remedied = choose_remedies(job, errors);
    return save_sources(job) || remedied;
}

static bool run_until_settled(Job *job, const Passes *passes)
{
    enum { MAX_ATTEMPTS = 12 };
    Diagnostics said = {0};
    for (int attempt = 1;
         !run_passes(job, passes, &said) && attempt < MAX_ATTEMPTS && prepare_retry(job, &said);
         attempt++)
        diag_free(&said);
    bool compiled = !said.errors;
    diag_append(job->diag, &said);
    diag_free(&said);
    return compiled;
}

static bool collect(Job *job, const Pass *pass)
{
    FrontendOutput *output = job->output;
    Bytes bitcode;
    if (!file_read(&job->arena, pass->bitcode, SIZE_MAX - 1, &bitcode)) {
        diag_error(job->diag, NOWHERE, "cannot read '%s': %s", pass->bitcode, strerror(errno));
        return false;
    }
    read_depfile(job, pass);
    if (pass->side == SIDE_DEVICE) {
        if (!patch_device_code(job, &bitcode))
            return false;
        output->device_image = image_wrap(&output->arena, bitcode, job->input->arch);
        return true;
    }
    if (job->input->language == LANGUAGE_CUDA &&
        !patch_host_code(job, output->device_image, &bitcode))
        return false;
    output->host_bitcode =
        (Bytes){arena_copy(&output->arena, bitcode.data, bitcode.size), bitcode.size};
    return true;
}

static bool compile_in_scratch(Job *job)
{
    Passes passes = plan_passes(job);
    job->placeholder = write_scratch(job, "placeholder", (Bytes){"image", sizeof "image"});
    if (!job->placeholder || !prepare_sources(job) || !run_until_settled(job, &passes))
        return false;
    for (size_t i = 0; i < passes.count; i++)
        if (!collect(job, &passes.items[i]))
            return false;
    return true;
}

static bool compile(Job *job)
{
    job->clang = clang_find(&job->arena);
    if (!job->clang) {
        diag_error(job->diag, (Place){.file = job->input->path},
                   "clang is needed, but was not found: %s", clang_install_hint);
        return false;
    }
    job->scratch = folder_create_temporary(&job->arena);
    if (!job->scratch) {
        diag_error(job->diag, NOWHERE, "cannot create a temporary folder: %s", strerror(errno));
        return false;
    }
    bool compiled = compile_in_scratch(job);
    folder_remove(job->scratch);
    return compiled;
}

bool clang_compile(const FrontendInput *input, FrontendOutput *output, Diagnostics *diag)
{
    output->used = FRONTEND_CLANG;
    Job job = {.input = input, .output = output, .diag = diag, .relocatable = input->relocatable};
    bool compiled = compile(&job);
    arena_free(&job.arena);
    return compiled;
}
