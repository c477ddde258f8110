/* cudart.h: the CUDA runtime API, as a layer over one jitcu_context.
 *
 *   streams/   the order of work, and who runs it      kernels/   registration and launches
 *   memory/    allocations, copies, arrays             graphs/    work that is kept and replayed
 *   device/    properties, limits, errors, reset       textures/  objects and references
 *
 * One lock guards all of this layer. A public function takes it with ENTER, and every other
 * function expects it. It is let go only while work runs or is waited for. A function that fails
 * returns through `fail`, which is how cudaGetLastError comes to know. */
#ifndef CUDART_CUDART_H
#define CUDART_CUDART_H

#include "cudart/handles.h"
#include "jitcu_gpu.h"
#include "jitcu_program.h"
#include "support/common.h"
#include "support/map.h"
#include "support/panic.h"
#include "support/vec.h"

#include <pthread.h>
#include <stdlib.h>

#pragma GCC visibility push(default)
#include "cuda/cuda_runtime_api.h"
#pragma GCC visibility pop

/* For the entry points that only compilers call, and no header of ours declares. */
#define EXPORT __attribute__((visibility("default")))

/* The launches, copies and callbacks that were asked for and have not finished. */
typedef struct Scheduler {
    VEC(struct Stream *) busy;
    uint64_t tickets; /* handed out so far, one for each piece of work */
    size_t workers, waiters;
    pthread_cond_t progress;
} Scheduler;

/* What the program's constructors announced. It outlives a reset. */
typedef struct Registry {
    Arena arena;
    VEC(struct CodeImage *) images;
    VEC(struct Symbol *) symbols;
    Map by_address; /* from the host's stub or shadow to its Symbol */
} Registry;

/* What the program can set, and a reset takes back. */
typedef struct Settings {
    unsigned flags;
    size_t limits[cudaLimitPersistingL2CacheSize + 1];
    enum cudaFuncCache cache;
    enum cudaSharedMemConfig banks;
} Settings;

/* Bytes that are allocated now, and the most that ever were. */
typedef struct Usage {
    uint64_t now, peak;
} Usage;

typedef struct Failure {
    const char *call;
    cudaError_t error;
} Failure;

typedef struct Cudart {
    pthread_mutex_t lock;
    jitcu_context *context;
    const jitcu_gpu *gpu;
    Settings settings;
    Registry registry;
    Scheduler scheduler;
    Handles handles;

    /* As on a GPU, a kernel's fault shows only once the host waits for the device.
     * From then on it is sticky: every call returns it. */
    cudaError_t fault, sticky;
    bool warns;            /* of calls that fail, as `jitcu check` asks */
    VEC(Failure) failures; /* that it has warned of */
    /* Whether anything could tell a running kernel something: a second stream, or host memory. */
    bool can_signal_kernels;

    struct Stream *legacy_stream;
    bool null_stream_is_per_thread;
    uint64_t last_id; /* of a stream or a capture */
    VEC(struct Capture *) captures;
    void *notes; /* a tree of Note: see memory/notes.h */
    cudaMemPool_t default_pool, current_pool;
    Usage graph_memory;
    VEC(struct Binding *) bindings; /* of texture and surface references */
    VEC(struct Sampler *) samplers; /* texture and surface objects */
} Cudart;

extern Cudart cudart;

/* Takes the lock until the end of the block, and makes the context if there is none yet. */
#define LOCK_FOR(call) \
    __attribute__((cleanup(cudart_leave), unused)) bool entered_ = cudart_enter(call)
#define ENTER_EVEN_IF_FAULTED() LOCK_FOR(__func__)
/* The same, but after a sticky error it returns that at once. A function that serves several public
 * ones says what a warning should call them. */
#define ENTER_AS(call) \
    LOCK_FOR(call);    \
    REQUIRE(!cudart.sticky, cudart.sticky)
#define ENTER() ENTER_AS(__func__)

#define REQUIRE(condition, error) \
    do {                          \
        if (!(condition))         \
            return fail(error);   \
    } while (0)
#define REQUIRE_VALUE(condition) REQUIRE(condition, cudaErrorInvalidValue)
#define REQUIRE_HANDLE(object) REQUIRE(object, cudaErrorInvalidResourceHandle)
#define REQUIRE_DEVICE(ordinal) REQUIRE((ordinal) == 0, cudaErrorInvalidDevice)

#define TRY(call)                     \
    do {                              \
        cudaError_t failed_ = (call); \
        if (failed_)                  \
            return failed_;           \
    } while (0)

/* Calls nest, so one public function may use another. */
bool cudart_enter(const char *call);
void cudart_leave(const bool *entered);
/* Lets go of the lock, however often it was taken. The result is for cudart_relock. */
unsigned cudart_unlock(void);
void cudart_relock(unsigned depth);

void set_last_error(cudaError_t error);
void note_failure(cudaError_t error);

/* Makes `error`, unless it is success, this thread's last error, and returns it. */
static inline cudaError_t fail(cudaError_t error)
{
    if (error)
        note_failure(error);
    return error;
}

/* Says on stderr that `feature` is not supported, and fails with cudaErrorNotSupported. */
cudaError_t refuse(const char *feature);
/* Frees an error of the library and gives CUDA's code for it. An error in the device code itself,
 * which nvcc would have reported when building, is printed and ends the process. */
cudaError_t translate(jitcu_error *error);
#define TRY_JITCU(call) TRY(fail(translate(call)))

static inline void usage_add(Usage *usage, size_t bytes)
{
    usage->now += bytes;
    usage->peak = MAX(usage->peak, usage->now);
}

/* Stores a result that the caller need not ask for. */
#define GIVE(pointer, value)      \
    do {                          \
        if (pointer)              \
            *(pointer) = (value); \
    } while (0)

/* Takes an item out of an array whose order does not matter. */
#define VEC_DROP(vec, item)               \
    do {                                  \
        VEC_EACH (dropped_, vec)          \
            if (*dropped_ == (item))      \
                *dropped_ = VEC_POP(vec); \
    } while (0)

#endif
