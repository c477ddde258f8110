/* ptx.h: replaces the inline PTX of device code with the IR that it stands for. */
#ifndef JIT_PTX_PTX_H
#define JIT_PTX_PTX_H

#include "jit/ir/ir.h"

/* Comes before pinning, which then guards this code as any other. An instruction that is not
 * supported is an error at the line of its asm statement; the module is then unfit for use. */
bool ptx_translate(LLVMModuleRef module, Diagnostics *diag);

#endif
