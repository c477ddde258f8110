/* versions.h: everything in which the supported releases of LLVM differ. */
#ifndef JIT_LLVM_VERSIONS_H
#define JIT_LLVM_VERSIONS_H

#include "jit/ir/ir.h"
#include "support/common.h"

#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>

/* NULL, with a message for LLVMDisposeMessage, if the text is not IR. */
LLVMModuleRef version_parse_text(LLVMContextRef context, Bytes text, char **message);

/* Rewrites the `nvvm.annotations` of LLVM 19 as later releases have them: a kernel has the calling
 * convention ptx_kernel, and its bounds are the attributes "nvvm.maxntid" and "nvvm.minctasm". */
void version_upgrade_kernels(LLVMModuleRef module);

/* Runs passes that are named as LLVM 22 names them. */
LLVMErrorRef version_run_passes(LLVMModuleRef module, const char *passes,
                                LLVMTargetMachineRef machine, LLVMPassBuilderOptionsRef options);

/* A masked load of `type`, or a masked store if there is a `value`; a gather or a scatter if the
 * address is a vector. Returns what it loads, with zeros in the idle lanes, or NULL. */
LLVMValueRef version_masked_access(Ir *ir, LLVMValueRef address, LLVMTypeRef type,
                                   LLVMValueRef value, LLVMValueRef mask, unsigned alignment);

#endif
