/* program.c: compiles the host side of a program as one module, links it and runs it. */
#include "jit/context.h"
#include "jit/host/foresee.h"
#include "jit/host/libraries.h"
#include "jit/host/prepare.h"
#include "jit/llvm/session.h"
#include "jit/passes.h"
#include "support/panic.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Linker.h>
#include <pthread.h>
#include <unistd.h>

void __cxa_finalize(void *handle);

struct JitProgram {
    Linked *linked;
    VEC(void *) large_variables;
    int (*start)(int argc, char **argv, char **environment);
};

typedef struct Job {
    Jit *jit;
    const JitProgramInput *input;
    Diagnostics *diag;
    Arena arena;
    JitProgram *program;
    Foresight *foresight;
    bool has_parallel_regions;
} Job;

static LLVMModuleRef link_units(const JitProgramInput *input, LLVMContextRef context,
                                LLVMTargetMachineRef generator)
{
    LLVMModuleRef all = NULL;
    for (size_t i = 0; i < input->bitcode_count; i++) {
        LLVMModuleRef module = llvm_read_bitcode(context, input->bitcode[i]);
        if (!module)
            return NULL;
        machine_retarget(generator, module);
        if (!all)
            all = module;
        else if (LLVMLinkModules2(all, module))
            return NULL;
    }
    return all ? all : LLVMModuleCreateWithNameInContext("", context);
}

static bool prepare(Job *job, LLVMModuleRef module)
{
    Ir ir = ir_open(module);
    if (job->input->announce_callers)
        host_announce_callers(&ir);
    if (!job->input->debug)
        LLVMStripModuleDebugInfo(module);
    bool has_entry = host_add_entry(&ir, &job->arena, job->diag);
    host_clear_allocations(&ir);
    host_lower_thread_locals(&ir, &job->arena);
    if (!job->input->debug)
        host_declare_large_zeros(&ir, &job->arena);
    ir_close(&ir);
    return has_entry;
}

/* Empty after an error. */
static Bytes make_object(Job *job)
{
    const HostEffort *effort = host_effort(job->input->debug);
    LLVMContextRef context = llvm_open_context(job->diag);
    LLVMContextSetDiscardValueNames(context, true);
    LLVMTargetMachineRef generator =
        machine_open_generator(&job->jit->machine, effort->code_generation);
    LLVMModuleRef module = link_units(job->input, context, generator);
    Bytes object = {0};
    if (module && prepare(job, module)) {
        job->foresight = foresee_prepare(job->jit, &job->input->forecast, module, &job->arena);
        ir_run_passes(module, effort->passes, generator);
        foresee_start(job->foresight, module);
        object = machine_emit(generator, module, LLVMObjectFile, &job->arena, job->diag);
    }
    LLVMContextDispose(context);
    LLVMDisposeTargetMachine(generator);
    return object;
}

static void *allocate_zeros(JitProgram *program, uint64_t size)
{
    void *memory = calloc(1, size + HOST_ZEROS_ALIGNMENT);
    VEC_PUSH(NULL, program->large_variables, memory);
    return (void *)round_up((uintptr_t)memory, HOST_ZEROS_ALIGNMENT);
}

static void *find_symbol(void *argument, const char *name)
{
    const Job *job = argument;
    const struct {
        const char *name;
        void *address;
    } own[] = {
        {HOST_HANDLE, job->program},
        {HOST_FIND_THREAD_LOCAL, (void *)libraries_find},
        /* The C library has these only in its static part. */
        {"at_quick_exit", (void *)at_quick_exit},
        {"pthread_atfork", (void *)pthread_atfork},
    };
    for (size_t i = 0; i < COUNT_OF(own); i++)
        if (text_equal(name, own[i].name))
            return own[i].address;
    if (starts_with(name, HOST_ZEROS))
        return allocate_zeros(job->program, strtoull(name + strlen(HOST_ZEROS), NULL, 10));
    const JitResolver *first = &job->input->resolver;
    void *address = first->find ? first->find(first->user, name) : NULL;
    if (!address && job->has_parallel_regions)
        address = libraries_find_openmp(name);
    return address ? address : libraries_find(name);
}

static void load(void *argument)
{
    Job *job = argument;
    const JitProgramInput *input = job->input;
    if (!machine_check_runnable(&job->jit->machine, job->diag) ||
        !libraries_open(input, &job->arena, job->diag))
        return;
    CacheKey key = jit_code_key(job->jit, input->debug ? "host, for a debugger" : "host");
    cache_key_add_number(&key, input->announce_callers);
    for (size_t i = 0; i < input->bitcode_count; i++)
        cache_key_add(&key, input->bitcode[i].data, input->bitcode[i].size);
    Bytes object;
    if (!cache_get(job->jit->cache, key, &job->arena, &object)) {
        object = make_object(job);
        if (!object.size)
            return;
        cache_put(job->jit->cache, key, object);
    }
    job->has_parallel_regions = memmem(object.data, object.size, "__kmpc_", strlen("__kmpc_"));
    job->program = must_calloc(1, sizeof *job->program);
    LinkJob link = {.objects = &object,
                    .object_count = 1,
                    .resolver = {find_symbol, job},
                    .entry = HOST_ENTRY,
                    .title = "the program's start",
                    .debug = input->debug};
    void *start;
    job->program->linked = linker_load(job->jit->linker, &link, &start, job->diag);
    job->program->start = (int (*)(int, char **, char **))start;
}

JitProgram *jit_program_load(Jit *jit, const JitProgramInput *input, Diagnostics *diag)
{
    Job job = {.jit = jit, .input = input, .diag = diag};
    bool loaded = jit_protect(load, &job, diag);
    foresee_finish(job.foresight);
    arena_free(&job.arena);
    if (loaded)
        return job.program;
    jit_program_free(job.program);
    return NULL;
}

int jit_program_run(JitProgram *program, int argc, char **argv)
{
    return program->start(argc, argv, environ);
}

void jit_program_free(JitProgram *program)
{
    if (!program)
        return;
    __cxa_finalize(program);
    linker_unload(program->linked);
    VEC_EACH (memory, program->large_variables)
        free(*memory);
    VEC_FREE(program->large_variables);
    free(program);
}
