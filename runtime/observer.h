/* observer.h: how the profiler and the checker watch a context. An observer starts its own struct
 * with this one. Any hook may be NULL, and any thread may call one. */
#ifndef RUNTIME_OBSERVER_H
#define RUNTIME_OBSERVER_H

#include "jit/jit.h"
#include "runtime/memory/memory.h"

typedef struct Observer Observer;
typedef struct Launch Launch;

struct Observer {
    JitInstrument instrument; /* what kernels are compiled with */
    bool serial;              /* run all blocks on the launching thread */

    /* Memory of every kind, variables too. `freed` returns true to keep the addresses from being
     * used again, and may give them back later with memory_recycle. */
    void (*allocated)(Observer *observer, const Allocation *allocation);
    bool (*freed)(Observer *observer, const Allocation *allocation);
    void (*copied)(Observer *observer, void *to, const void *from, size_t size);
    void (*filled)(Observer *observer, void *to, size_t size);
    /* Comes before a reset frees all memory. */
    void (*reset)(Observer *observer);

    /* A launch keeps one variant of its kernel throughout. It ends after a fault too. */
    void (*launch_begin)(Observer *observer, Launch *launch);
    void (*launch_end)(Observer *observer, Launch *launch);

    /* block->user is the observer's, and launch_of(block) gives the launch. A block that began
     * ends, after a fault too; in a cooperative launch, not always on the same thread. */
    void (*block_begin)(Observer *observer, JitBlock *block);
    void (*block_end)(Observer *observer, JitBlock *block);
    void (*on_event)(JitBlock *block, JitEvent *event);
    /* Every block of the launch has reached grid.sync(), and none has gone on yet. */
    void (*grid_synced)(Observer *observer, Launch *launch);

    void (*destroy)(Observer *observer);
};

/* Calls a hook, if there is an observer and it has that hook. */
#define OBSERVE(observer, hook, ...)                   \
    do {                                               \
        if ((observer) && (observer)->hook)            \
            (observer)->hook(observer, ##__VA_ARGS__); \
    } while (0)

#endif
