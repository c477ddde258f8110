/* ptx.c: what LLVM's NVPTX back end makes of the frontend's IR. jitcu never runs it. */
#include "jit/listing/listing.h"

#include "jit/llvm/machine.h"
#include "jit/llvm/session.h"

#include <llvm/Config/llvm-config.h>
#include <pthread.h>

#define TRIPLE "nvptx64-nvidia-cuda"

/* The `_sync` operations need sm_70, and the oldest that CUDA 13's ptxas takes is sm_75. */
enum { OLDEST_ARCH = 750, DEFAULT_ARCH = 900 };

static void initialize_once(void)
{
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
}

static void remove_attribute(LLVMValueRef function, const char *key)
{
    LLVMRemoveStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, key, strlen(key));
}

Bytes listing_make_ptx(LLVMModuleRef module, unsigned arch, Arena *arena, Diagnostics *diag)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialize_once);
    LLVMTargetRef target;
    if (LLVMGetTargetFromTriple(TRIPLE, &target, NULL)) {
        diag_error(diag, NOWHERE, "this build of LLVM has no NVPTX back end");
        return (Bytes){0};
    }
    const char *gpu =
        arena_printf(arena, "sm_%u", (arch ? MAX(arch, OLDEST_ARCH) : DEFAULT_ARCH) / 10);
    LLVMTargetMachineRef generator =
        LLVMCreateTargetMachine(target, TRIPLE, gpu, "+ptx80", LLVMCodeGenLevelDefault,
                                LLVMRelocDefault, LLVMCodeModelDefault);
    LLVMSetTargetMachineAsmVerbosity(generator, false);
    machine_retarget(generator, module);
    EACH_FUNCTION (function, module) {
        remove_attribute(function, "target-cpu");
        remove_attribute(function, "target-features");
    }
    ir_run_passes(module, "default<O3>", generator);
    Bytes text = machine_emit(generator, module, LLVMAssemblyFile, arena, diag);
    LLVMDisposeTargetMachine(generator);
    return text;
}
