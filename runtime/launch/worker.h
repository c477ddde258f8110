/* worker.h: what a thread needs in order to run device code. Any thread becomes a worker when it
 * first does so, for all contexts, and stays one until it ends.
 *
 * Device code runs on a stack of the worker's own, so that neither the size of the host's stacks
 * nor `ulimit -s` matters, and running out of it is always recognized. */
#ifndef RUNTIME_LAUNCH_WORKER_H
#define RUNTIME_LAUNCH_WORKER_H

#include "runtime/launch/launch.h"
#include "support/text.h"

/* Zeroed if absent. */
typedef struct Mapping {
    char *start;
    size_t size;
} Mapping;

typedef struct Worker {
    Mapping stacks;
    Mapping spare_frames;
    struct Guard *guard; /* the innermost, while device code runs */
    Text printed;        /* for printf, which a fault may leave in mid-line */
} Worker;

/* Makes the calling thread a worker if need be. NULL without memory. */
Worker *worker_join(void);
/* NULL if the calling thread is no worker. Safe in a signal handler. */
Worker *worker_current(void);

/* Calls body(argument) on the worker's stack, with floating point as a GPU's code expects it. */
void worker_call(Worker *worker, void (*body)(void *), void *argument);
bool worker_stack_overflowed_at(const Worker *worker, const void *address);

/* Clears the marks that AddressSanitizer left in the frames that a fault abandoned. */
void worker_forget_frames(Worker *worker);

/* Where the variables of a block that runs on this thread may be: its frame, and this stack. */
enum { LOCAL_AREAS = 2 };
void worker_local_areas(const JitBlock *block, Bytes areas[LOCAL_AREAS]);

/* Page-aligned and not cleared; absent without memory. Launches may nest, so each takes its own. */
Mapping worker_take_frames(Worker *worker, size_t size);
void worker_give_back_frames(Worker *worker, Mapping frames);

#endif
