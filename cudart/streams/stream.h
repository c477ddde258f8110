/* stream.h: streams and events, and the scheduler that keeps their order. */
#ifndef CUDART_STREAMS_STREAM_H
#define CUDART_STREAMS_STREAM_H

#include "cudart/streams/work.h"

typedef VEC(cudaGraphNode_t) NodeHandles;

typedef struct Stream {
    cudaStream_t handle; /* NULL once destroyed; it then lasts until its work is done */
    uint64_t id;
    unsigned flags;
    int priority;
    struct cudaAccessPolicyWindow window;
    enum cudaSynchronizationPolicy policy;

    struct Job *first, *last;
    size_t queued;

    struct Capture *capture; /* while it records work in a graph instead of running it */
    NodeHandles frontier;    /* what the next captured work will depend on */
} Stream;

typedef struct Event {
    cudaEvent_t handle;
    unsigned flags;
    bool recorded;
    Mark mark;
    uint64_t nanoseconds;
    uint64_t capture; /* the id of the capture in which it was last recorded, or 0 */
    NodeHandles frontier;
} Event;

enum { GREATEST_PRIORITY = -5, LEAST_PRIORITY = 0 };

extern const WorkType host_work, record_work;

/* ---- streams.c and events.c ---- */

Stream *stream_new(unsigned flags);
/* Resolves the default streams too. */
cudaError_t stream_find(cudaStream_t handle, Stream **stream);
/* NULL if the handle is stale. */
Event *event_find(cudaEvent_t handle);
/* Makes the event, unless it is gone, stand for `mark`. */
void event_mark(cudaEvent_t handle, Mark mark);

/* Has the work done in stream order, or recorded if the stream is being captured. */
cudaError_t submit(cudaStream_t handle, const Work *work);
/* The same, but it returns only once the work is done, and reports a fault if there was one. */
cudaError_t submit_and_wait(cudaStream_t handle, const Work *work);

/* ---- scheduler.c ---- */

/* Runs the work at once if that is in order and safe, and otherwise queues a copy. */
cudaError_t schedule(Stream *stream, const Work *work);
/* Waits for the work's turn and runs it. */
cudaError_t schedule_here(Stream *stream, const Work *work);

/* Where the stream's queue ends now. */
Mark stream_end(const Stream *stream);
bool mark_reached(Mark mark);
/* Whether the stream has nothing to do, nor anything that new work would have to wait for. */
bool stream_idle(const Stream *stream);

/* These wait, and then report a fault if there was one. */
cudaError_t wait_for_mark(Mark mark);
cudaError_t wait_for_stream(const Stream *stream);
cudaError_t wait_for_device(void);
/* For a call that has waited: lets out what kernels printed, and makes their fault, if any, sticky
 * and fails with it. */
cudaError_t report_fault(void);

#endif
