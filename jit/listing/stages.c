/* stages.c: runs the pipeline as far as a stage, for one kernel or all, and prints the result. */
#include "jit/context.h"
#include "jit/listing/listing.h"
#include "jit/llvm/session.h"
#include "jit/llvm/versions.h"
#include "jit/passes.h"
#include "jit/pipeline.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/Linker.h>

typedef struct Job {
    JitModule *module;
    const JitStageRequest *request;
    Diagnostics *diag;
    Arena arena;
    LLVMContextRef context;
    LLVMTargetMachineRef generator;
    Text text;
} Job;

static bool is_wanted(const Job *job, const Kernel *kernel)
{
    return !job->request->kernel || kernel_of(job->request->kernel) == kernel;
}

static void make_internal(LLVMValueRef global)
{
    LLVMSetComdat(global, NULL);
    LLVMSetLinkage(global, LLVMInternalLinkage);
}

/* The frontend's IR without what the wanted kernels cannot reach. */
static LLVMModuleRef read_frontend_ir(Job *job)
{
    LLVMModuleRef module = llvm_read_bitcode(job->context, job->module->bitcode);
    if (!module)
        return NULL;
    version_upgrade_kernels(module);
    if (!job->request->kernel && job->request->stage == JIT_STAGE_FRONTEND)
        return module;
    EACH_GLOBAL (variable, module) {
        if (LLVMGetLinkage(variable) == LLVMAppendingLinkage)
            LLVMDeleteGlobal(variable);
        else if (!LLVMIsDeclaration(variable) && is_shared(variable))
            make_internal(variable);
    }
    EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function))
            make_internal(function);
    VEC_EACH (kernel, job->module->kernels)
        if (is_wanted(job, *kernel))
            LLVMSetLinkage(LLVMGetNamedFunction(module, (*kernel)->symbol), LLVMExternalLinkage);
    ir_run_passes(module, "globaldce", NULL);
    return module;
}

static LLVMModuleRef compile_kernel(Job *job, const Kernel *kernel, JitStage stage,
                                    Diagnostics *remarks)
{
    Compilation compilation = {.kernel = kernel,
                               .variant = &job->request->variant,
                               .context = job->context,
                               .generator = job->generator,
                               .for_reading = true,
                               .arena = &job->arena,
                               .remarks = remarks,
                               .diag = job->diag};
    if (!pipeline_run(&compilation, stage))
        return NULL;
    /* All entries have the same name, and this one says whose it is. */
    LLVMValueRef entry = LLVMGetNamedFunction(compilation.module, ENGINE_ENTRY);
    bool is_taken = LLVMGetNamedFunction(compilation.module, kernel->symbol);
    if (entry)
        ir_set_name(entry,
                    arena_printf(&job->arena, "%s%s", kernel->symbol, is_taken ? ".entry" : ""));
    return compilation.module;
}

static LLVMModuleRef compile_kernels(Job *job, JitStage stage, Diagnostics *remarks)
{
    LLVMModuleRef all = LLVMModuleCreateWithNameInContext("", job->context);
    machine_retarget(job->generator, all);
    VEC_EACH (kernel, job->module->kernels) {
        if (!is_wanted(job, *kernel))
            continue;
        LLVMModuleRef module = compile_kernel(job, *kernel, stage, remarks);
        if (!module || LLVMLinkModules2(all, module))
            return NULL;
    }
    return all;
}

static void write_stage(Job *job)
{
    const JitStageRequest *request = job->request;
    JitStage stage = request->stage;
    bool is_lowered = stage >= JIT_STAGE_VECTOR && stage <= JIT_STAGE_ASM;
    if (request->remarks && !is_lowered &&
        !compile_kernels(job, JIT_STAGE_VECTOR, request->remarks))
        return;
    LLVMModuleRef module = stage == JIT_STAGE_FRONTEND || stage == JIT_STAGE_PTX
                               ? read_frontend_ir(job)
                               : compile_kernels(job, stage, request->remarks);
    if (!module)
        return;
    Sources sources = {.request = request, .arena = &job->arena};
    if (stage == JIT_STAGE_PTX) {
        unsigned arch = request->arch ? request->arch : job->module->arch;
        listing_write_assembly(listing_make_ptx(module, arch, &job->arena, job->diag), "\t//",
                               &sources, &job->text);
    } else if (stage == JIT_STAGE_ASM) {
        listing_write_assembly(
            machine_emit(job->generator, module, LLVMAssemblyFile, &job->arena, job->diag), "\t#",
            &sources, &job->text);
    } else {
        listing_write_ir(module, &sources, &job->text);
    }
}

static void run(void *argument)
{
    Job *job = argument;
    job->context = llvm_open_context(job->diag);
    job->generator = machine_open_generator(&job->module->jit->machine,
                                            kernel_effort(&job->request->variant)->code_generation);
    write_stage(job);
    LLVMContextDispose(job->context);
    LLVMDisposeTargetMachine(job->generator);
}

char *jit_stage_text(JitModule *module, const JitStageRequest *request, Diagnostics *diag)
{
    Job job = {.module = module, .request = request, .diag = diag};
    char *text = jit_protect(run, &job, diag) ? text_take(&job.text) : NULL;
    text_free(&job.text);
    arena_free(&job.arena);
    return text;
}
