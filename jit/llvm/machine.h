/* machine.h: the CPU that code is made for, and LLVM's code generator for it. */
#ifndef JIT_LLVM_MACHINE_H
#define JIT_LLVM_MACHINE_H

#include "jit/engine.h"
#include "support/common.h"

#include <llvm-c/TargetMachine.h>

typedef struct Machine {
    Target target;
    const char *triple;
    const char *tune;    /* NULL, or the model to schedule for, where target.cpu is only a level */
    const char *missing; /* NULL, or a feature of the target that this computer lacks */
} Machine;

/* `cpu` is NULL for the host's. */
bool machine_describe(Machine *machine, const char *cpu, Arena *arena, Diagnostics *diag);
/* Whether this computer can run the code. */
bool machine_check_runnable(const Machine *machine, Diagnostics *diag);

/* A generator serves one thread at a time. */
LLVMTargetMachineRef machine_open_generator(const Machine *machine, LLVMCodeGenOptLevel level);
/* Gives a module the generator's triple and layout. */
void machine_retarget(LLVMTargetMachineRef generator, LLVMModuleRef module);
/* Tells the optimizer and the generator how to treat the functions of a kernel. `target` is the
 * machine's, or its narrow one. */
void machine_tune_kernel(const Machine *machine, const Target *target, LLVMModuleRef module);

/* An object file or assembly text. Empty after an error. */
Bytes machine_emit(LLVMTargetMachineRef generator, LLVMModuleRef module, LLVMCodeGenFileType type,
                   Arena *arena, Diagnostics *diag);

#endif
