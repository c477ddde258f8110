/* context.h: what a jitcu_context holds. */
#ifndef RUNTIME_CONTEXT_H
#define RUNTIME_CONTEXT_H

#include "jit/jit.h"
#include "jitcu_gpu.h"
#include "jitcu_program.h"
#include "runtime/memory/memory.h"
#include "runtime/observer.h"
#include "support/map.h"

#include <pthread.h>
#include <stdatomic.h>

struct jitcu_context {
    /* Fixed at creation. */
    jitcu_context_options options; /* without its strings */
    const jitcu_gpu *gpu;
    const char *cuda_headers;
    Jit *jit;
    Observer *observer; /* NULL in a plain run */

    Memory memory;

    /* The first fault stays until a reset. `stopped` follows it, and tells running blocks. */
    _Atomic(jitcu_error *) fault;
    atomic_int stopped;

    pthread_mutex_t print_lock;
    pthread_mutex_t lock; /* guards the rest */
    Arena arena;
    VEC(jitcu_module *) modules;
    StringMap functions; /* from jitcu_context_define */
};

/* The value of __CUDA_ARCH__. */
static inline unsigned context_arch(const jitcu_context *context)
{
    return context->gpu->major * 100 + context->gpu->minor * 10;
}

/* Takes the fault over, and keeps it unless there already is one. */
void context_stop(jitcu_context *context, jitcu_error *fault);

/* Finds the functions that device code may call: the host's first, then the runtime's services. */
JitResolver context_resolver(jitcu_context *context);

#endif
