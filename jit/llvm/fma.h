/* fma.h: fused multiply-adds of vectors, for a CPU that has no such instruction. */
#ifndef JIT_LLVM_FMA_H
#define JIT_LLVM_FMA_H

#include <llvm-c/Core.h>

/* Turns each llvm.fma of vectors into a call of one function per type, with the same result. */
void fma_emulate(LLVMModuleRef module);

#endif
