/* executable.c: instantiating, updating and launching graphs. */
#include "cudart/graphs/capture.h"
#include "cudart/graphs/graph.h"
#include "cudart/memory/pools.h"
#include "cudart/streams/stream.h"

typedef struct Executable {
    cudaGraphExec_t handle;
    Graph *graph;
    bool frees_on_launch;
    Mark last_launch;
} Executable;

static void destroy_executable(void *object)
{
    Executable *executable = object;
    handle_drop(executable->handle);
    graph_free(executable->graph);
    free(executable);
}

static const HandleKind executable_kind = {destroy_executable};

static cudaError_t find_executable(cudaGraphExec_t handle, Executable **executable)
{
    *executable = handle_object(&executable_kind, handle);
    REQUIRE_VALUE(*executable);
    return cudaSuccess;
}

static bool has_cycle(const Graph *graph)
{
    VEC_EACH (node, graph->nodes) {
        GraphWork bodies = node_bodies(*node);
        for (unsigned i = 0; i < bodies.count; i++)
            if (has_cycle(bodies.graphs[i]))
                return true;
    }
    return graph->order.count < graph->nodes.count;
}

/* Nodes get their handles first, so that their copies can be found by them. */
static Graph *private_copy(Graph *graph)
{
    VEC_EACH (node, graph->nodes)
        node_handle(*node);
    return graph_copy(graph);
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *handle, cudaGraph_t from,
                                          unsigned long long flags)
{
    ENTER();
    Graph *graph;
    TRY(graph_find(from, &graph));
    REQUIRE_VALUE(handle && flags < 2 * cudaGraphInstantiateFlagUseNodePriority);
    if (flags & cudaGraphInstantiateFlagDeviceLaunch)
        return refuse("graphs that kernels launch (cudaGraphInstantiateFlagDeviceLaunch)");
    Graph *copy = private_copy(graph);
    if (has_cycle(copy)) {
        graph_free(copy);
        return fail(cudaErrorInvalidValue);
    }
    Executable *executable = must_calloc(1, sizeof *executable);
    executable->graph = copy;
    executable->frees_on_launch = flags & cudaGraphInstantiateFlagAutoFreeOnLaunch;
    *handle = executable->handle = handle_new(&executable_kind, executable);
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *handle, cudaGraph_t from,
                                 unsigned long long flags)
{
    return cudaGraphInstantiateWithFlags(handle, from, flags);
}

/* A launch that is still queued has a copy of its own. */
cudaError_t cudaGraphExecDestroy(cudaGraphExec_t handle)
{
    ENTER();
    Executable *executable;
    TRY(find_executable(handle, &executable));
    destroy_executable(executable);
    return cudaSuccess;
}

/* The graph already is where it runs. */
cudaError_t cudaGraphUpload(cudaGraphExec_t handle, cudaStream_t stream)
{
    ENTER();
    TRY(find_executable(handle, &(Executable *){0}));
    return stream_find(stream, &(Stream *){0});
}

/* ---- Launching ---- */

/* What the nodes of a graph need of the stream that it is launched in. */
typedef struct Needs {
    bool may_wait, still_allocated;
    VEC(cudaEvent_t) awaited, recorded;
} Needs;

static void survey(const Graph *graph, Needs *needs)
{
    VEC_EACH (node, graph->nodes) {
        const Work *work = &(*node)->work;
        needs->may_wait |= work->may_wait;
        if (work->type == cudaGraphNodeTypeMemAlloc)
            needs->still_allocated |= work->memory.owned->live;
        if (work->type == cudaGraphNodeTypeWaitEvent)
            VEC_PUSH(NULL, needs->awaited, work->event.event);
        if (work->type == cudaGraphNodeTypeEventRecord)
            VEC_PUSH(NULL, needs->recorded, work->event.event);
        GraphWork bodies = node_bodies(*node);
        for (unsigned i = 0; i < bodies.count; i++)
            survey(bodies.graphs[i], needs);
    }
}

static cudaError_t await(cudaStream_t in, Mark mark)
{
    Work wait = {cudaGraphNodeTypeWaitEvent, .event.awaited = mark};
    return mark_reached(mark) ? cudaSuccess : submit(in, &wait);
}

/* The whole graph waits for its events at the start, and counts as recording its own at the end.
 * It also never overlaps with its own last launch. */
static cudaError_t launch(Executable *executable, cudaStream_t in, const Needs *needs)
{
    Stream *stream;
    TRY(stream_find(in, &stream));
    if (stream->capture)
        return capture_forbid_waiting(stream);
    bool pending = !mark_reached(executable->last_launch) || !stream_idle(stream);
    REQUIRE_VALUE(!needs->still_allocated || executable->frees_on_launch || pending);
    TRY(await(in, executable->last_launch));
    VEC_EACH (handle, needs->awaited)
        if (event_find(*handle))
            TRY(await(in, event_find(*handle)->mark));
    Work work = {cudaGraphNodeTypeGraph, needs->may_wait,
                 .graph = {.graphs = &executable->graph, .count = 1, .is_launch = true}};
    TRY(submit(in, &work));
    executable->last_launch = stream_end(stream);
    VEC_EACH (handle, needs->recorded)
        event_mark(*handle, executable->last_launch);
    return cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t handle, cudaStream_t in)
{
    ENTER();
    Executable *executable;
    TRY(find_executable(handle, &executable));
    Needs needs = {0};
    survey(executable->graph, &needs);
    cudaError_t status = launch(executable, in, &needs);
    VEC_FREE(needs.awaited);
    VEC_FREE(needs.recorded);
    return status;
}

/* ---- Updating ---- */

static bool same_edges(const Node *a, const Node *b)
{
    if (a->after.count != b->after.count)
        return false;
    for (size_t i = 0; i < a->after.count; i++)
        if (a->after.items[i]->index != b->after.items[i]->index)
            return false;
    return true;
}

static cudaGraphExecUpdateResultInfo compare(const Graph *old, const Graph *new)
{
    cudaGraphExecUpdateResultInfo outcome = {0};
    if (old->nodes.count != new->nodes.count)
        outcome.result = cudaGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < new->nodes.count && !outcome.result; i++) {
        Node *was = old->nodes.items[i], *node = new->nodes.items[i];
        if (!same_edges(was, node))
            outcome.result = cudaGraphExecUpdateErrorTopologyChanged;
        else if (was->work.type != node->work.type)
            outcome.result = cudaGraphExecUpdateErrorNodeTypeChanged;
        if (outcome.result)
            outcome.errorNode = node_handle(node);
    }
    return outcome;
}

/* The nodes go on answering to those of the graph that was instantiated. */
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t handle, cudaGraph_t from,
                                cudaGraphExecUpdateResultInfo *outcome)
{
    ENTER();
    REQUIRE_VALUE(outcome);
    *outcome = (cudaGraphExecUpdateResultInfo){.result = cudaGraphExecUpdateError};
    Executable *executable;
    Graph *graph;
    TRY(find_executable(handle, &executable));
    TRY(graph_find(from, &graph));
    *outcome = compare(executable->graph, graph);
    REQUIRE(!outcome->result, cudaErrorGraphExecUpdateFailure);
    Graph *copy = graph_copy(graph);
    VEC_EACH (was, executable->graph->nodes) {
        copy->nodes.items[(*was)->index]->original = (*was)->original;
        copy->nodes.items[(*was)->index]->disabled = (*was)->disabled;
    }
    graph_free(executable->graph);
    executable->graph = copy;
    return cudaSuccess;
}

cudaError_t executable_node(cudaGraphExec_t handle, cudaGraphNode_t original, Node **node)
{
    Executable *executable;
    TRY(find_executable(handle, &executable));
    *node = node_in_copy(executable->graph, original);
    REQUIRE_VALUE(*node);
    return cudaSuccess;
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t handle, cudaGraphNode_t original,
                                    unsigned enabled)
{
    ENTER();
    Node *node;
    TRY(executable_node(handle, original, &node));
    REQUIRE_VALUE(node->work.type <= cudaGraphNodeTypeMemset);
    node->disabled = !enabled;
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t handle, cudaGraphNode_t original,
                                    unsigned *enabled)
{
    ENTER();
    Node *node;
    TRY(executable_node(handle, original, &node));
    REQUIRE_VALUE(enabled && node->work.type <= cudaGraphNodeTypeMemset);
    *enabled = !node->disabled;
    return cudaSuccess;
}
