/* native.c: the native frontend's phases, in order:
 *
 *   preprocess/  files to tokens, which lex/ finds
 *   parse/       tokens to syntax, which sema/ checks as it is built, into the tree of ast/
 *   emit/        the tree to LLVM IR, once for the device and once for the host
 *
 * One pass over the source serves both sides, unless the source asks which side it is on. */
#include "frontend/native/native.h"

#include "frontend/native/emit/emit.h"
#include "frontend/native/parse/parse.h"
#include "frontend/native/preprocess/preprocess.h"
#include "support/image.h"
#include "support/panic.h"

#include <pthread.h>

/* Enough for input at every limit. Only the part that is touched costs memory. */
enum { STACK_BYTES = 256 << 20 };
/* What our headers take. Getting it page by page would cost a quarter of a small program's time. */
enum { USUAL_MEMORY = 6 << 20 };

typedef struct Pass {
    Unit unit;
    Preprocessed text;
    bool defines_arch;
    unsigned sides;
    Program *program;
} Pass;

typedef struct Job {
    const FrontendInput *input;
    FrontendOutput *output;
    Diagnostics *diag;
    Pass passes[SIDE_COUNT];
    bool compiled;
} Job;

static void run_preprocessor(Unit *unit, void *argument)
{
    Pass *pass = argument;
    arena_expect(&unit->arena, USUAL_MEMORY);
    preprocess(unit, pass->defines_arch, &pass->text);
}

static void run_parser(Unit *unit, void *argument)
{
    Pass *pass = argument;
    pass->program = parse_program(unit, pass->text.tokens.items, pass->sides);
}

static bool read_source(Job *job, Side side)
{
    Pass *pass = &job->passes[side];
    pass->defines_arch = side == DEVICE;
    pass->unit = (Unit){.input = job->input,
                        .output = job->output,
                        .diag = job->diag,
                        .is_c = job->input->language == LANGUAGE_C,
                        .is_cuda = job->input->language == LANGUAGE_CUDA};
    return unit_run(&pass->unit, run_preprocessor, pass);
}

static bool parse(Pass *pass, unsigned sides)
{
    pass->sides = sides;
    return unit_run(&pass->unit, run_parser, pass);
}

static bool emit_device(Job *job, Pass *pass)
{
    Bytes bitcode;
    if (!emit_program(&pass->unit, pass->program, DEVICE, &bitcode))
        return false;
    job->output->device_image = image_wrap(&job->output->arena, bitcode, job->input->arch);
    return true;
}

static bool compile(Job *job)
{
    Pass *host = &job->passes[HOST], *device = &job->passes[DEVICE];
    if (job->input->language == LANGUAGE_CUDA) {
        if (!read_source(job, DEVICE))
            return false;
        bool serves_both = !device->text.tests_arch && !job->input->device_only;
        if (!parse(device, serves_both ? ON_BOTH : ON_DEVICE) || !emit_device(job, device))
            return false;
        if (job->input->device_only)
            return true;
        host = serves_both ? device : host;
    }
    if (!host->program && !(read_source(job, HOST) && parse(host, ON_HOST)))
        return false;
    return emit_program(&host->unit, host->program, HOST, &job->output->host_bitcode);
}

static void run_job(void *argument)
{
    Job *job = argument;
    job->compiled = compile(job);
}

static void *run_protected(void *argument)
{
    Job *job = argument;
    Panic caught;
    if (!panic_protect(run_job, job, &caught))
        diag_error(job->diag, (Place){.file = job->input->path}, "%s", caught.message);
    return NULL;
}

/* The phases recurse as deep as the input nests, and the caller's stack may be a small one. */
static void run_on_large_stack(Job *job)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    int error = pthread_create(&thread, &attributes, run_protected, job);
    pthread_attr_destroy(&attributes);
    if (error)
        diag_error(job->diag, (Place){.file = job->input->path},
                   "cannot start a thread to compile on: %s", strerror(error));
    else
        pthread_join(thread, NULL);
}

bool native_compile(const FrontendInput *input, FrontendOutput *output, Diagnostics *diag)
{
    Job job = {.input = input, .output = output, .diag = diag};
    run_on_large_stack(&job);
    for (Side side = HOST; side < SIDE_COUNT; side++)
        arena_free(&job.passes[side].unit.arena);
    return job.compiled;
}
