/* foresee.h: compiles a program's kernels on spare cores while its host code is being compiled.
 * The code goes into the cache, where a launch finds it. A wrong guess only wastes the effort. */
#ifndef JIT_HOST_FORESEE_H
#define JIT_HOST_FORESEE_H

#include "jit/ir/ir.h"
#include "jit/jit.h"

typedef struct Foresight Foresight;

/* Before optimizing: keeps each kernel's stub a function, so that its launches can be seen. */
Foresight *foresee_prepare(Jit *jit, const JitForecast *forecast, LLVMModuleRef host, Arena *arena);
/* After optimizing: starts on the launches whose blocks have a constant shape. */
void foresee_start(Foresight *foresight, LLVMModuleRef host);
/* Waits for the kernels that are under way, and forgets the rest. Accepts NULL. */
void foresee_finish(Foresight *foresight);

#endif
