/* abi.h: what compiled kernels and the runtime agree on while a kernel runs. */
#ifndef JIT_ABI_H
#define JIT_ABI_H

#include <stdatomic.h>
#include <stdint.h>

enum { WARP_SIZE = 32, MAX_BLOCK_THREADS = 1024, MAX_BLOCK_WARPS = MAX_BLOCK_THREADS / WARP_SIZE };

/* In bytes. A vector may reach so far past either end of private memory, and leaves it unchanged.
 * Shared memory has a wider margin, which a column of it may reach into. */
enum { PRIVATE_MARGIN = 512, SHARED_MARGIN = 16384 };

enum { CACHE_LINE = 64 };

typedef struct JitBlock JitBlock;

/* One execution of `jit.event` by the lanes in `mask` of one warp, in instrumented code.
 * What the hook leaves in `first` is each lane's result. Other lanes' entries mean nothing. */
typedef struct JitEvent {
    uint64_t first[WARP_SIZE], second[WARP_SIZE];
    uint32_t site, warp, mask;
} JitEvent;

/* The same for every block of a launch. */
typedef struct JitLaunch {
    const void *params; /* the arguments, laid out as JitKernel.params says */
    uint32_t grid[3], block[3];
    uint32_t dynamic_shared;
    const atomic_int *abort; /* once this is not 0, blocks that wait or poll give up and return */
    void (*on_event)(JitBlock *block, JitEvent *event);
    void (*on_error)(const char *reason); /* for what the engine cannot do; never returns */
    void (*on_stack_overflow)(void);      /* for an engine with stacks of its own; never returns */
} JitLaunch;

/* The head of a block's frame. The engine's own state follows it. */
struct JitBlock {
    const JitLaunch *launch;
    uint32_t index[3];
    char *shared; /* static shared memory, then dynamic; padded on both sides */
    void *user;   /* the runtime's, for its hooks */
};

#endif
