/* compile.c: from a variant of a kernel to code that can run: out of the cache, or else through the
 * pipeline and into the cache. Either way the same record is what gets linked. */
#include "jit/compile.h"

#include "jit/context.h"
#include "jit/host/libraries.h"
#include "jit/llvm/session.h"
#include "jit/passes.h"
#include "jit/pipeline.h"
#include "jit/vector_math.h"
#include "support/panic.h"

/* The head of a record. The sites, the object file and the fallback's reason follow. */
typedef struct Record {
    _Alignas(16) EnginePlan plan;
    uint64_t local_bytes;
    uint64_t sites_size, object_size, fallback_size;
    bool is_scalar;
} Record;

typedef struct Code {
    JitCode public;
    Linked *linked;
    char *kept; /* the sites and the reason */
} Code;

typedef struct Job {
    const Kernel *kernel;
    const JitVariant *variant;
    Diagnostics *diag;
    Arena arena;
    Bytes record;
    bool was_cached;
    Code *code;
} Job;

static CacheKey key_of(const Kernel *kernel, const JitVariant *variant)
{
    const Assumptions *assume = &variant->assume;
    CacheKey key = kernel_key(kernel, "kernel");
    cache_key_add(&key, assume->block, sizeof assume->block);
    cache_key_add(&key, assume->grid, sizeof assume->grid);
    cache_key_add(&key, &assume->streamed_params, sizeof assume->streamed_params);
    uint8_t choices[] = {assume->small_allocations, assume->hot, variant->engine,
                         variant->instrument, variant->debug};
    cache_key_add(&key, choices, sizeof choices);
    for (size_t i = 0; i < variant->folded_count; i++) {
        cache_key_add_number(&key, variant->folded[i].param);
        cache_key_add_number(&key, variant->folded[i].bits);
    }
    return key;
}

static Bytes write_record(const Compilation *compilation, Bytes object)
{
    Bytes parts[] = {
        compilation->sites,
        object,
        {compilation->fallback, compilation->fallback ? strlen(compilation->fallback) : 0}};
    size_t size = sizeof(Record) + parts[0].size + parts[1].size + parts[2].size;
    Record *record = arena_alloc(compilation->arena, size);
    *record = (Record){.plan = compilation->plan,
                       .local_bytes = compilation->local_bytes,
                       .sites_size = parts[0].size,
                       .object_size = parts[1].size,
                       .fallback_size = parts[2].size,
                       .is_scalar = compilation->engine == &scalar_engine};
    char *at = (char *)(record + 1);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i].size)
            at = mempcpy(at, parts[i].data, parts[i].size);
    return (Bytes){record, size};
}

/* Empty after an error. */
static Bytes make_record(Job *job)
{
    const JitVariant *variant = job->variant;
    Compilation compilation = {
        .kernel = job->kernel,
        .variant = variant,
        .context = llvm_open_context(job->diag),
        .generator = machine_open_generator(&job->kernel->public.module->jit->machine,
                                            kernel_effort(variant)->code_generation),
        .arena = &job->arena,
        .diag = job->diag,
    };
    LLVMContextSetDiscardValueNames(compilation.context, !variant->debug && !variant->instrument);
    Bytes object = {0};
    if (pipeline_run(&compilation, JIT_STAGE_ASM))
        object = machine_emit(compilation.generator, compilation.module, LLVMObjectFile,
                              &job->arena, job->diag);
    Bytes record = object.size ? write_record(&compilation, object) : object;
    LLVMContextDispose(compilation.context);
    LLVMDisposeTargetMachine(compilation.generator);
    return record;
}

/* Loading has checked the names that the program uses. The rest are the code generator's. */
static void *find_symbol(void *argument, const char *name)
{
    const Job *job = argument;
    const Engine *engine = job->code->public.engine;
    void *address = engine->symbol ? engine->symbol(name) : NULL;
    address = address ? address : vector_math_symbol(name);
    address = address ? address : module_resolve(job->kernel->public.module, name);
    return address ? address : libraries_find(name);
}

static void link_record(Job *job, const Record *record)
{
    Code *code = job->code = must_calloc(1, sizeof *code);
    const char *sites = (const char *)(record + 1);
    Bytes object = {sites + record->sites_size, record->object_size};
    code->kept = must_calloc(1, record->sites_size + record->fallback_size + 1);
    char *fallback = mempcpy(code->kept, sites, record->sites_size);
    memcpy(fallback, (const char *)object.data + object.size, record->fallback_size);

    code->public.engine = record->is_scalar ? &scalar_engine : &simd_engine;
    code->public.code.plan = record->plan;
    code->public.fallback = *fallback ? fallback : NULL;
    code->public.cached = job->was_cached;
    code->public.local_bytes = record->local_bytes;
    code->public.sites = (Bytes){code->kept, record->sites_size};
    LinkJob link = {.objects = &object,
                    .object_count = 1,
                    .resolver = {find_symbol, job},
                    .entry = ENGINE_ENTRY,
                    .title = job->kernel->public.readable,
                    .debug = job->variant->debug};
    code->linked = linker_load(job->kernel->public.module->jit->linker, &link,
                               &code->public.code.entry, job->diag);
}

static void find_record(void *argument)
{
    Job *job = argument;
    Cache *cache = job->kernel->public.module->jit->cache;
    CacheKey key = key_of(job->kernel, job->variant);
    job->was_cached = cache_get(cache, key, &job->arena, &job->record);
    if (job->was_cached)
        return;
    job->record = make_record(job);
    if (job->record.size)
        cache_put(cache, key, job->record);
}

static void compile(void *argument)
{
    Job *job = argument;
    if (!machine_check_runnable(&job->kernel->public.module->jit->machine, job->diag))
        return;
    find_record(job);
    if (job->record.size)
        link_record(job, job->record.data);
}

void compile_into_cache(const JitKernel *kernel, const JitVariant *variant, Diagnostics *diag)
{
    Job job = {.kernel = kernel_of(kernel), .variant = variant, .diag = diag};
    jit_protect(find_record, &job, diag);
    arena_free(&job.arena);
}

JitCode *jit_compile(const JitKernel *kernel, const JitVariant *variant, Diagnostics *diag)
{
    Job job = {.kernel = kernel_of(kernel), .variant = variant, .diag = diag};
    bool compiled = jit_protect(compile, &job, diag);
    arena_free(&job.arena);
    if (compiled)
        return &job.code->public;
    jit_code_free((JitCode *)job.code);
    return NULL;
}

void jit_code_free(JitCode *code)
{
    Code *whole = (Code *)code;
    if (!whole)
        return;
    linker_unload(whole->linked);
    free(whole->kept);
    free(whole);
}
