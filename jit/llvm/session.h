/* session.h: starts LLVM, and reads and writes modules in a way that never prints or exits. */
#ifndef JIT_LLVM_SESSION_H
#define JIT_LLVM_SESSION_H

#include "support/common.h"
#include "support/diag.h"

#include <llvm-c/Core.h>
#include <llvm-c/Error.h>

/* Registers the host's back end, and makes LLVM's fatal errors panics. May be called again. */
void llvm_initialize(void);

/* A context whose errors go to `diag`, which must outlive it. It owns its modules. */
LLVMContextRef llvm_open_context(Diagnostics *diag);

bool llvm_is_bitcode(Bytes bytes);
/* These report through the context and return NULL. A lazy module keeps pointing at `bitcode`, and
 * reads a function's body only if it is linked into another module. */
LLVMModuleRef llvm_read_bitcode(LLVMContextRef context, Bytes bitcode);
LLVMModuleRef llvm_read_lazily(LLVMContextRef context, Bytes bitcode);
LLVMModuleRef llvm_read_text(LLVMContextRef context, Bytes text, Diagnostics *diag);
Bytes llvm_write_bitcode(LLVMModuleRef module, Arena *arena);

/* If the module is malformed, says so after `what`. */
bool llvm_verify(LLVMModuleRef module, const char *what, Diagnostics *diag);

/* These free what LLVM gave them, and return a copy in the arena. */
char *llvm_take_message(char *message, Arena *arena);
char *llvm_take_error(LLVMErrorRef error, Arena *arena);
Bytes llvm_take_buffer(LLVMMemoryBufferRef buffer, Arena *arena);

#endif
