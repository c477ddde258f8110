/* work.h: one thing that a stream or a graph does, already checked.
 * As a public function builds it, it borrows the caller's memory. To outlive the call, in a queue
 * or in a graph, it is copied with work_keep. */
#ifndef CUDART_STREAMS_WORK_H
#define CUDART_STREAMS_WORK_H

#include "cudart/cudart.h"

/* A place in a stream's queue. It is reached once all work up to there has finished. */
typedef struct Mark {
    uint64_t stream, ticket;
} Mark;

typedef struct KernelWork {
    struct Symbol *function;
    jitcu_launch_options shape;
    void **arguments;
} KernelWork;

/* Rows of bytes, `pitch` apart, in slices that are `slice` apart. */
typedef struct Rows {
    char *start;
    size_t pitch, slice;
} Rows;

typedef struct CopyWork {
    Rows to, from;
    struct cudaExtent bytes;
    struct cudaMemcpy3DParms asked; /* for cudaGraphMemcpyNodeGetParams */
    bool pageable;                  /* some of it is memory that the host may reuse at once */
} CopyWork;

typedef struct FillWork {
    Rows to;
    struct cudaExtent bytes;
    uint32_t value, value_size;
} FillWork;

/* Either a function, or a callback with its stream. */
typedef struct HostWork {
    cudaHostFn_t function;
    cudaStreamCallback_t callback;
    cudaStream_t stream;
    void *user;
} HostWork;

typedef struct EventWork {
    cudaEvent_t event;
    Mark awaited;
} EventWork;

/* One graph, or the bodies among which a condition chooses. */
typedef struct GraphWork {
    struct Graph **graphs;
    unsigned count;
    enum cudaGraphConditionalNodeType choice;
    cudaGraphConditionalHandle condition;
    bool is_launch; /* of an executable graph, and not a node inside one */
} GraphWork;

/* Memory of a graph's own, or with no `owned`, a pointer to free in stream order. */
typedef struct MemoryWork {
    struct GraphMemory *owned;
    void *pointer;
} MemoryWork;

typedef struct Work {
    enum cudaGraphNodeType type;
    /* It may wait for something that the host does later, so the host must not be the one to run
     * it: a callback, or a kernel that polls memory. */
    bool may_wait;
    union {
        KernelWork kernel;
        CopyWork copy;
        FillWork fill;
        HostWork host;
        EventWork event;
        GraphWork graph;
        MemoryWork memory;
    };
} Work;

/* What each type of work does. Only `run` is a must. */
typedef struct WorkType {
    const char *name;
    cudaError_t (*run)(const Work *work);
    void (*keep)(Work *work); /* replaces what it borrows with copies */
    void (*release)(Work *work);
} WorkType;

const WorkType *work_type(const Work *work);
/* After a fault, does nothing but call callbacks. May let go of the lock meanwhile. */
cudaError_t work_run(const Work *work);
Work work_keep(const Work *work);
/* Only for what work_keep returned. */
void work_release(Work *work);

#endif
