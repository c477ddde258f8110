/* giants.h: several of LLVM's passes take more than linear time, which for a generated kernel of
 * tens of thousands of statements means minutes. Such a module gets slower code, made sooner. */
#ifndef JIT_LLVM_GIANTS_H
#define JIT_LLVM_GIANTS_H

#include "jit/ir/ir.h"

bool has_giant_function(LLVMModuleRef module);

/* Cuts each giant function into short blocks, and has the code generator leave it unoptimized. */
void tame_giant_functions(LLVMModuleRef module);

#endif
