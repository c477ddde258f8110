/* capture.c: turns the work of streams into nodes, and the events between them into edges. */
#include "cudart/graphs/capture.h"

#include "cudart/graphs/graph.h"

typedef struct Capture {
    uint64_t id;
    Graph *graph; /* NULL if the program destroyed it meanwhile */
    bool made_graph;
    bool spoiled;
    enum cudaStreamCaptureMode mode;
    pthread_t thread;
    VEC(Stream *) streams; /* first, the one in which it began */
} Capture;

static _Thread_local enum cudaStreamCaptureMode thread_mode = cudaStreamCaptureModeGlobal;

static cudaError_t spoil(Capture *capture, cudaError_t why)
{
    capture->spoiled = true;
    return fail(why);
}

static Capture *capture_of(const Event *event)
{
    VEC_EACH (capture, cudart.captures)
        if ((*capture)->id == event->capture)
            return *capture;
    return NULL;
}

static bool contains(const NodeHandles *nodes, cudaGraphNode_t node)
{
    VEC_EACH (other, *nodes)
        if (*other == node)
            return true;
    return false;
}

static void merge(NodeHandles *into, const cudaGraphNode_t *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!contains(into, nodes[i]))
            VEC_PUSH(NULL, *into, nodes[i]);
}

static void join(Capture *capture, Stream *stream)
{
    stream->capture = capture;
    VEC_PUSH(NULL, capture->streams, stream);
}

static void leave(Stream *stream)
{
    stream->capture = NULL;
    VEC_FREE(stream->frontier);
}

cudaError_t capture_check(const Stream *stream)
{
    REQUIRE(!stream->capture->spoiled, cudaErrorStreamCaptureInvalidated);
    return cudaSuccess;
}

cudaError_t capture_add(Stream *stream, const Work *work)
{
    TRY(capture_check(stream));
    NodeHandles *frontier = &stream->frontier;
    Node *node = graph_add_after(stream->capture->graph, work, frontier->items, frontier->count);
    frontier->count = 0;
    VEC_PUSH(NULL, *frontier, node_handle(node));
    return cudaSuccess;
}

cudaError_t capture_record(Stream *stream, Event *event)
{
    TRY(capture_check(stream));
    event->capture = stream->capture->id;
    event->frontier.count = 0;
    merge(&event->frontier, stream->frontier.items, stream->frontier.count);
    return cudaSuccess;
}

cudaError_t capture_wait(Stream *stream, Event *event)
{
    Capture *capture = capture_of(event);
    if (!capture && event->capture)
        return fail(cudaErrorInvalidValue);
    if (!capture)
        return event->recorded ? spoil(stream->capture, cudaErrorStreamCaptureIsolation)
                               : capture_check(stream);
    if (stream == cudart.legacy_stream)
        return spoil(capture, cudaErrorStreamCaptureImplicit);
    if (stream->capture && stream->capture != capture) {
        capture->spoiled = true;
        return spoil(stream->capture, cudaErrorStreamCaptureMerge);
    }
    if (!stream->capture)
        join(capture, stream);
    merge(&stream->frontier, event->frontier.items, event->frontier.count);
    return capture_check(stream);
}

/* ---- What is forbidden ---- */

static Capture *capture_that_blocks_default_stream(void)
{
    VEC_EACH (capture, cudart.captures)
        VEC_EACH (stream, (*capture)->streams)
            if (!((*stream)->flags & cudaStreamNonBlocking))
                return *capture;
    return NULL;
}

cudaError_t capture_forbid_implicit(const Stream *stream)
{
    Capture *capture = stream == cudart.legacy_stream ? capture_that_blocks_default_stream() : NULL;
    return capture ? spoil(capture, cudaErrorStreamCaptureImplicit) : cudaSuccess;
}

cudaError_t capture_forbid_waiting(const Stream *stream)
{
    cudaError_t status = cudaSuccess;
    VEC_EACH (capture, cudart.captures)
        if (!stream || stream->capture == *capture)
            status = spoil(*capture, cudaErrorStreamCaptureUnsupported);
    return status || !stream ? status : capture_forbid_implicit(stream);
}

cudaError_t capture_forbid_event(const Event *event)
{
    REQUIRE_VALUE(!event->capture || capture_of(event));
    return event->capture ? spoil(capture_of(event), cudaErrorCapturedEvent) : cudaSuccess;
}

static bool restricts_this_thread(const Capture *capture)
{
    if (thread_mode == cudaStreamCaptureModeRelaxed)
        return false;
    if (pthread_equal(capture->thread, pthread_self()))
        return capture->mode != cudaStreamCaptureModeRelaxed;
    return capture->mode == cudaStreamCaptureModeGlobal && thread_mode == capture->mode;
}

cudaError_t capture_forbid_unsafe(void)
{
    VEC_EACH (capture, cudart.captures)
        if (restricts_this_thread(*capture))
            return spoil(*capture, cudaErrorStreamCaptureUnsupported);
    return cudaSuccess;
}

cudaError_t cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *mode)
{
    REQUIRE_VALUE(mode && (unsigned)*mode <= cudaStreamCaptureModeRelaxed);
    enum cudaStreamCaptureMode old = thread_mode;
    thread_mode = *mode;
    *mode = old;
    return cudaSuccess;
}

/* ---- Beginning and ending ---- */

static cudaError_t begin(cudaStream_t handle, enum cudaStreamCaptureMode mode, Stream **stream)
{
    TRY(stream_find(handle, stream));
    REQUIRE_VALUE((unsigned)mode <= cudaStreamCaptureModeRelaxed);
    REQUIRE(*stream != cudart.legacy_stream, cudaErrorStreamCaptureUnsupported);
    REQUIRE(!(*stream)->capture, cudaErrorIllegalState);
    Capture *capture = must_calloc(1, sizeof *capture);
    *capture = (Capture){.id = ++cudart.last_id, .mode = mode, .thread = pthread_self()};
    VEC_PUSH(NULL, cudart.captures, capture);
    join(capture, *stream);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t handle, enum cudaStreamCaptureMode mode)
{
    ENTER();
    Stream *stream;
    TRY(begin(handle, mode, &stream));
    stream->capture->graph = graph_new();
    stream->capture->made_graph = true;
    graph_hand_over(stream->capture->graph);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t handle, cudaGraph_t into,
                                          const cudaGraphNode_t *after,
                                          const cudaGraphEdgeData *kinds, size_t count,
                                          enum cudaStreamCaptureMode mode)
{
    (void)kinds;
    ENTER();
    Graph *graph;
    Stream *stream;
    TRY(graph_find(into, &graph));
    TRY(check_nodes(graph, after, count));
    TRY(begin(handle, mode, &stream));
    stream->capture->graph = graph;
    merge(&stream->frontier, after, count);
    return cudaSuccess;
}

/* Marks, by index, the nodes that the stream's next work would come after. */
static bool *nodes_behind(const Stream *stream)
{
    const Graph *graph = stream->capture->graph;
    bool *behind = must_calloc(graph->nodes.count + 1, sizeof *behind);
    for (size_t i = graph->nodes.count; i--;) {
        const Node *node = graph->nodes.items[i];
        behind[i] |= contains(&stream->frontier, node->handle);
        VEC_EACH (before, node->after)
            behind[(*before)->index] |= behind[i];
    }
    return behind;
}

static bool all_streams_came_back(const Capture *capture)
{
    bool *behind = nodes_behind(capture->streams.items[0]), joined = true;
    VEC_EACH (node, capture->graph->nodes)
        VEC_EACH (stream, capture->streams)
            joined &= behind[(*node)->index] || !contains(&(*stream)->frontier, (*node)->handle);
    free(behind);
    return joined;
}

static void end(Capture *capture, bool succeeded)
{
    VEC_DROP(cudart.captures, capture);
    VEC_EACH (stream, capture->streams)
        leave(*stream);
    if (!succeeded && capture->made_graph && capture->graph)
        graph_free(capture->graph);
    VEC_FREE(capture->streams);
    free(capture);
}

static cudaError_t verdict(const Capture *capture)
{
    bool same_thread = pthread_equal(capture->thread, pthread_self());
    if (!same_thread && capture->mode != cudaStreamCaptureModeRelaxed)
        return cudaErrorStreamCaptureWrongThread;
    if (capture->spoiled)
        return cudaErrorStreamCaptureInvalidated;
    return all_streams_came_back(capture) ? cudaSuccess : cudaErrorStreamCaptureUnjoined;
}

cudaError_t cudaStreamEndCapture(cudaStream_t handle, cudaGraph_t *graph)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    GIVE(graph, NULL);
    Capture *capture = stream->capture;
    REQUIRE(capture, cudaErrorIllegalState);
    if (stream != capture->streams.items[0])
        return spoil(capture, cudaErrorStreamCaptureUnmatched);
    cudaError_t status = verdict(capture);
    if (!status)
        GIVE(graph, capture->graph->handle);
    end(capture, !status);
    return fail(status);
}

void capture_forget(Stream *stream)
{
    Capture *capture = stream->capture;
    if (!capture)
        return;
    if (stream == capture->streams.items[0]) {
        end(capture, false);
    } else {
        VEC_DROP(capture->streams, stream);
        leave(stream);
    }
}

void capture_abandon(const Graph *graph)
{
    VEC_EACH (capture, cudart.captures) {
        if ((*capture)->graph == graph) {
            (*capture)->graph = NULL;
            (*capture)->spoiled = true;
        }
    }
}

/* ---- Asking and steering ---- */

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle, enum cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **after, size_t *count)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    REQUIRE_VALUE(status);
    REQUIRE(stream != cudart.legacy_stream || !capture_that_blocks_default_stream(),
            cudaErrorStreamCaptureImplicit);
    const Capture *capture = stream->capture;
    if (!capture || capture->spoiled) {
        *status = capture ? cudaStreamCaptureStatusInvalidated : cudaStreamCaptureStatusNone;
        return cudaSuccess;
    }
    *status = cudaStreamCaptureStatusActive;
    GIVE(id, capture->id);
    GIVE(graph, capture->graph->handle);
    GIVE(after, stream->frontier.items);
    GIVE(count, stream->frontier.count);
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t handle, enum cudaStreamCaptureStatus *status)
{
    return cudaStreamGetCaptureInfo(handle, status, NULL, NULL, NULL, NULL);
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t handle, cudaGraphNode_t *after,
                                                size_t count, unsigned flags)
{
    ENTER();
    Stream *stream;
    TRY(stream_find(handle, &stream));
    REQUIRE(stream->capture, cudaErrorIllegalState);
    TRY(capture_check(stream));
    TRY(check_nodes(stream->capture->graph, after, count));
    REQUIRE_VALUE(flags <= cudaStreamSetCaptureDependencies);
    if (flags == cudaStreamSetCaptureDependencies)
        stream->frontier.count = 0;
    merge(&stream->frontier, after, count);
    return cudaSuccess;
}
