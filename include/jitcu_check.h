/* jitcu_check.h: the bugs that a context in JITCU_MODE_CHECK has found.
 * The rules at the top of jitcu.h hold here too. Such a context lets kernels touch only memory
 * that it knows, so a host's own buffers need jitcu_register. */
#ifndef JITCU_CHECK_H
#define JITCU_CHECK_H

#include "jitcu.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct jitcu_place {
    const char *file; /* NULL if unknown */
    unsigned line, column;
} jitcu_place;

/* One thread at one place in the code. */
typedef struct jitcu_step {
    jitcu_place place;
    const char *action; /* "read", "write", "atomic update", "barrier", ...; NULL if no step */
    unsigned block[3], thread[3];
} jitcu_step;

/* A bug at one site, as it first showed itself. */
typedef struct jitcu_finding {
    /* "out-of-bounds", "misaligned", "use-after-free", "host-pointer", "uninitialized", "race",
     * "barrier-divergence", "warp-mask" or "leak" */
    const char *kind;
    const char *message;
    const char *kernel; /* NULL for a leak, whose step is the allocation */
    jitcu_step step;
    jitcu_step other;   /* the earlier access of a race, or what a thread did past a barrier */
    const char *memory; /* the variable or allocation concerned, in words; NULL if none */
    jitcu_place allocated, freed;
    uint64_t count; /* how often a thread met it */
} jitcu_finding;

/* In the order found; NULL past the last. It lives as long as the context. */
const jitcu_finding *jitcu_check_finding(jitcu_context *context, size_t index);

/* Says which source line this thread's next allocation or free is for. Keeps `file`. */
void jitcu_check_caller(const char *file, unsigned line);

/* Adds a finding for the memory from jitcu_alloc that has not been freed by now. */
void jitcu_check_leaks(jitcu_context *context);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
