/* waits.h: finds loops that spin on memory, and whether a lane of the same warp must end them. */
#ifndef JIT_SCALAR_WAITS_H
#define JIT_SCALAR_WAITS_H

#include "jit/scalar/lanes.h"

/* A loop that goes round until someone else changes what `poll` reads. */
typedef struct Wait {
    const Loop *loop;
    LLVMValueRef poll;
} Wait;

typedef VEC(Wait) Waits;

Waits waits_find(Arena *arena, const Cfg *cfg);

bool wait_is_for_lock(Wait wait);

/* Whether the write that ends the wait may belong to a lane that lockstep holds back meanwhile. */
bool wait_needs_own_warp(Arena *arena, const Cfg *cfg, const Lanes *lanes, Wait wait,
                         bool is_kernel);

#endif
