/* events.c: events, which mark a place in a stream and the time at which it was reached. */
#include "cudart/graphs/capture.h"
#include "cudart/streams/stream.h"

#include <time.h>

static void destroy_event(void *object)
{
    Event *event = object;
    handle_drop(event->handle);
    VEC_FREE(event->frontier);
    free(event);
}

static const HandleKind event_kind = {destroy_event};

Event *event_find(cudaEvent_t handle)
{
    return handle_object(&event_kind, handle);
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *handle, unsigned flags)
{
    ENTER();
    REQUIRE_VALUE(handle && flags < 2 * cudaEventInterprocess);
    REQUIRE_VALUE(!(flags & cudaEventInterprocess) || flags & cudaEventDisableTiming);
    Event *event = must_calloc(1, sizeof *event);
    event->flags = flags;
    *handle = event->handle = handle_new(&event_kind, event);
    return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t *handle)
{
    return cudaEventCreateWithFlags(handle, cudaEventDefault);
}

cudaError_t cudaEventDestroy(cudaEvent_t handle)
{
    ENTER();
    Event *event = event_find(handle);
    REQUIRE_HANDLE(event);
    destroy_event(event);
    return cudaSuccess;
}

static cudaError_t run_record(const Work *work)
{
    /* An event may be destroyed while its record is still pending. */
    Event *event = event_find(work->event.event);
    if (event && !(event->flags & cudaEventDisableTiming)) {
        struct timespec now;
        clock_gettime(CLOCK_MONOTONIC, &now);
        event->nanoseconds = now.tv_sec * 1000000000ULL + now.tv_nsec;
    }
    return cudaSuccess;
}

const WorkType record_work = {.name = "record event", .run = run_record};

void event_mark(cudaEvent_t handle, Mark mark)
{
    Event *event = event_find(handle);
    if (event) {
        event->recorded = true;
        event->capture = 0;
        event->mark = mark;
    }
}

cudaError_t cudaEventRecordWithFlags(cudaEvent_t handle, cudaStream_t in, unsigned flags)
{
    ENTER();
    Event *event = event_find(handle);
    REQUIRE_HANDLE(event);
    Stream *stream;
    TRY(stream_find(in, &stream));
    REQUIRE_VALUE(flags <= cudaEventRecordExternal);
    if (stream->capture && flags != cudaEventRecordExternal)
        return capture_record(stream, event);
    TRY(submit(in, &(Work){cudaGraphNodeTypeEventRecord, .event.event = handle}));
    if (!stream->capture)
        event_mark(handle, stream_end(stream));
    return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t handle, cudaStream_t in)
{
    return cudaEventRecordWithFlags(handle, in, cudaEventRecordDefault);
}

cudaError_t cudaStreamWaitEvent(cudaStream_t in, cudaEvent_t handle, unsigned flags)
{
    ENTER();
    Event *event = event_find(handle);
    REQUIRE_HANDLE(event);
    Stream *stream;
    TRY(stream_find(in, &stream));
    REQUIRE_VALUE(flags <= cudaEventWaitExternal);
    if ((stream->capture || event->capture) && flags != cudaEventWaitExternal)
        return capture_wait(stream, event);
    return submit(in, &(Work){cudaGraphNodeTypeWaitEvent, .event = {handle, event->mark}});
}

/* An event that stands for an edge of a graph has no state to ask about. */
static cudaError_t find_uncaptured(cudaEvent_t handle, Event **event)
{
    *event = event_find(handle);
    REQUIRE_HANDLE(*event);
    return capture_forbid_event(*event);
}

cudaError_t cudaEventSynchronize(cudaEvent_t handle)
{
    ENTER();
    Event *event;
    TRY(find_uncaptured(handle, &event));
    TRY(capture_forbid_unsafe());
    return wait_for_mark(event->mark);
}

cudaError_t cudaEventQuery(cudaEvent_t handle)
{
    ENTER();
    Event *event;
    TRY(find_uncaptured(handle, &event));
    TRY(capture_forbid_unsafe());
    TRY(report_fault());
    return mark_reached(event->mark) ? cudaSuccess : cudaErrorNotReady;
}

static bool has_time(const Event *event)
{
    return event->recorded && !(event->flags & cudaEventDisableTiming);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t from, cudaEvent_t to)
{
    ENTER();
    REQUIRE_VALUE(milliseconds);
    Event *start, *end;
    TRY(find_uncaptured(from, &start));
    TRY(find_uncaptured(to, &end));
    REQUIRE_HANDLE(has_time(start) && has_time(end));
    TRY(report_fault());
    if (!mark_reached(start->mark) || !mark_reached(end->mark))
        return cudaErrorNotReady;
    *milliseconds = (double)(int64_t)(end->nanoseconds - start->nanoseconds) / 1e6;
    return cudaSuccess;
}
