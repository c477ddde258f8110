/* object.c: compiles one file's host code ahead of time, for the system's linker. */
#include "jit/context.h"
#include "jit/ir/ir.h"
#include "jit/llvm/session.h"

typedef struct Emission {
    Jit *jit;
    Bytes bitcode, *object;
    unsigned level;
    Arena *arena;
    Diagnostics *diag;
} Emission;

static void emit(void *argument)
{
    static const char *const pipelines[] = {"default<O0>", "default<O1>", "default<O2>",
                                            "default<O3>"};
    const Emission *emission = argument;
    unsigned level = MIN(emission->level, LLVMCodeGenLevelAggressive);
    Machine baseline = {.triple = emission->jit->machine.triple,
                        .target = {.cpu = "", .features = ""}};
    LLVMContextRef context = llvm_open_context(emission->diag);
    LLVMTargetMachineRef generator = machine_open_generator(&baseline, level);
    LLVMModuleRef module = llvm_read_bitcode(context, emission->bitcode);
    if (module) {
        machine_retarget(generator, module);
        ir_run_passes(module, pipelines[level], generator);
        *emission->object =
            machine_emit(generator, module, LLVMObjectFile, emission->arena, emission->diag);
    }
    LLVMContextDispose(context);
    LLVMDisposeTargetMachine(generator);
}

bool jit_emit_object(Jit *jit, Bytes host_bitcode, unsigned level, Arena *arena, Bytes *object,
                     Diagnostics *diag)
{
    Emission emission = {jit, host_bitcode, object, level, arena, diag};
    return jit_protect(emit, &emission, diag);
}
