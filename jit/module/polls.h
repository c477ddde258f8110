/* polls.h: finds the functions that may spin until someone else writes to memory. */
#ifndef JIT_MODULE_POLLS_H
#define JIT_MODULE_POLLS_H

#include "jit/ir/ir.h"
#include "support/map.h"

/* The set of functions with a loop that ends on a volatile or atomic read, or on the clock. */
Map polls_find(Arena *arena, LLVMModuleRef module);

#endif
