/* nodes.c: adding nodes to a graph by hand, and reading and changing what they do. */
#include "cudart/graphs/graph.h"
#include "cudart/kernels/launch.h"
#include "cudart/kernels/registry.h"
#include "cudart/memory/copy.h"
#include "cudart/memory/pools.h"
#include "cudart/streams/stream.h"

typedef struct cudaGraphNodeParams Params;

enum { MAX_BODIES = 1 << 16 };

static cudaError_t plan_kernel_node(const struct cudaKernelNodeParams *params, Work *work)
{
    if (params->extra)
        return refuse("kernel arguments in cudaKernelNodeParams.extra");
    jitcu_launch_options shape =
        launch_shape(params->gridDim, params->blockDim, params->sharedMemBytes);
    return plan_launch(params->func, shape, params->kernelParams, work);
}

static cudaError_t plan_memset_node(const struct cudaMemsetParams *params, Work *work)
{
    REQUIRE_VALUE(is_power_of_two(params->elementSize) && params->elementSize <= 4);
    REQUIRE_VALUE(params->width && params->height && params->width <= SIZE_MAX / 4);
    struct cudaExtent bytes = {params->width * params->elementSize, params->height, 1};
    struct cudaPitchedPtr to = {params->dst, params->pitch, bytes.width, bytes.height};
    return plan_fill(to, bytes, params->value, params->elementSize, work);
}

static cudaError_t plan_host_node(const struct cudaHostNodeParams *params, Work *work)
{
    REQUIRE_VALUE(params->fn);
    *work = (Work){cudaGraphNodeTypeHost, true,
                   .host = {.function = params->fn, .user = params->userData}};
    return cudaSuccess;
}

static cudaError_t plan_conditional(const struct cudaConditionalNodeParams *params, Work *work)
{
    static const unsigned most_bodies[] = {[cudaGraphCondTypeIf] = 2,
                                           [cudaGraphCondTypeWhile] = 1,
                                           [cudaGraphCondTypeSwitch] = MAX_BODIES};
    REQUIRE_VALUE(condition_find(params->handle) && (unsigned)params->type < COUNT_OF(most_bodies));
    REQUIRE_VALUE(params->size && params->size <= most_bodies[params->type]);
    work->graph =
        (GraphWork){.count = params->size, .choice = params->type, .condition = params->handle};
    return cudaSuccess;
}

/* A child graph is borrowed through *child. */
static cudaError_t plan_node(const Params *params, Graph **child, Work *work)
{
    *work = (Work){.type = params->type};
    switch (params->type) {
    case cudaGraphNodeTypeKernel:
        return plan_kernel_node(&params->kernel, work);
    case cudaGraphNodeTypeMemcpy:
        return plan_copy(&params->memcpy.copyParams, work);
    case cudaGraphNodeTypeMemset:
        return plan_memset_node(&params->memset, work);
    case cudaGraphNodeTypeHost:
        return plan_host_node(&params->host, work);
    case cudaGraphNodeTypeGraph:
        work->graph = (GraphWork){.graphs = child, .count = 1};
        return graph_find(params->graph.graph, child);
    case cudaGraphNodeTypeEmpty:
        return cudaSuccess;
    case cudaGraphNodeTypeWaitEvent:
    case cudaGraphNodeTypeEventRecord:
        work->event.event = params->eventRecord.event;
        REQUIRE_VALUE(event_find(work->event.event));
        return cudaSuccess;
    case cudaGraphNodeTypeMemAlloc:
        return plan_graph_allocation(params->alloc.bytesize, work);
    case cudaGraphNodeTypeMemFree:
        return plan_graph_free(params->free.dptr, work);
    case cudaGraphNodeTypeConditional:
        return plan_conditional(&params->conditional, work);
    default:
        return fail(cudaErrorInvalidValue);
    }
}

/* The program fills the bodies in through handles, whose array must last as long as the node. */
static cudaGraph_t *lend_bodies(Node *node)
{
    GraphWork bodies = node_bodies(node);
    node->body_handles = must_calloc(bodies.count, sizeof(cudaGraph_t));
    for (unsigned i = 0; i < bodies.count; i++)
        node->body_handles[i] = graph_lend(bodies.graphs[i]);
    return node->body_handles;
}

/* How each call that adds a node starts. */
#define NEW_NODE cudaGraphNode_t *made, cudaGraph_t in, const cudaGraphNode_t *after, size_t count
#define ADD_NODE(...) cudaGraphAddNode(made, in, after, count, &(Params){__VA_ARGS__})

cudaError_t cudaGraphAddNode(NEW_NODE, Params *params)
{
    ENTER();
    Graph *graph, *child;
    TRY(graph_find(in, &graph));
    TRY(check_nodes(graph, after, count));
    REQUIRE_VALUE(made && params);
    Work work;
    TRY(plan_node(params, &child, &work));
    Node *node = graph_add_after(graph, &work, after, count);
    if (work.type == cudaGraphNodeTypeMemAlloc)
        params->alloc.dptr = work.memory.pointer;
    if (work.type == cudaGraphNodeTypeConditional)
        params->conditional.phGraph_out = lend_bodies(node);
    *made = node_handle(node);
    return cudaSuccess;
}

cudaError_t cudaGraphAddEmptyNode(NEW_NODE)
{
    return ADD_NODE(.type = cudaGraphNodeTypeEmpty);
}

cudaError_t cudaGraphAddKernelNode(NEW_NODE, const struct cudaKernelNodeParams *params)
{
    REQUIRE_VALUE(params);
    return ADD_NODE(cudaGraphNodeTypeKernel, .kernel = *params);
}

cudaError_t cudaGraphAddMemcpyNode(NEW_NODE, const struct cudaMemcpy3DParms *params)
{
    REQUIRE_VALUE(params);
    return ADD_NODE(cudaGraphNodeTypeMemcpy, .memcpy.copyParams = *params);
}

cudaError_t cudaGraphAddMemcpyNode1D(NEW_NODE, void *to, const void *from, size_t size,
                                     enum cudaMemcpyKind kind)
{
    return ADD_NODE(cudaGraphNodeTypeMemcpy,
                    .memcpy.copyParams = linear_copy(to, from, size, kind));
}

cudaError_t cudaGraphAddMemcpyNodeToSymbol(NEW_NODE, const void *shadow, const void *from,
                                           size_t size, size_t offset, enum cudaMemcpyKind kind)
{
    struct cudaMemcpy3DParms copy;
    TRY(symbol_copy(cudaMemcpyHostToDevice, shadow, from, size, offset, kind, &copy));
    return cudaGraphAddMemcpyNode(made, in, after, count, &copy);
}

cudaError_t cudaGraphAddMemcpyNodeFromSymbol(NEW_NODE, void *to, const void *shadow, size_t size,
                                             size_t offset, enum cudaMemcpyKind kind)
{
    struct cudaMemcpy3DParms copy;
    TRY(symbol_copy(cudaMemcpyDeviceToHost, shadow, to, size, offset, kind, &copy));
    return cudaGraphAddMemcpyNode(made, in, after, count, &copy);
}

cudaError_t cudaGraphAddMemsetNode(NEW_NODE, const struct cudaMemsetParams *params)
{
    REQUIRE_VALUE(params);
    return ADD_NODE(cudaGraphNodeTypeMemset, .memset = *params);
}

cudaError_t cudaGraphAddHostNode(NEW_NODE, const struct cudaHostNodeParams *params)
{
    REQUIRE_VALUE(params);
    return ADD_NODE(cudaGraphNodeTypeHost, .host = *params);
}

cudaError_t cudaGraphAddChildGraphNode(NEW_NODE, cudaGraph_t child)
{
    return ADD_NODE(cudaGraphNodeTypeGraph, .graph.graph = child);
}

cudaError_t cudaGraphAddEventRecordNode(NEW_NODE, cudaEvent_t event)
{
    return ADD_NODE(cudaGraphNodeTypeEventRecord, .eventRecord.event = event);
}

cudaError_t cudaGraphAddEventWaitNode(NEW_NODE, cudaEvent_t event)
{
    return ADD_NODE(cudaGraphNodeTypeWaitEvent, .eventWait.event = event);
}

cudaError_t cudaGraphAddMemAllocNode(NEW_NODE, struct cudaMemAllocNodeParams *params)
{
    REQUIRE_VALUE(params);
    Params general = {cudaGraphNodeTypeMemAlloc, .alloc = *params};
    TRY(cudaGraphAddNode(made, in, after, count, &general));
    params->dptr = general.alloc.dptr;
    return cudaSuccess;
}

cudaError_t cudaGraphAddMemFreeNode(NEW_NODE, void *pointer)
{
    return ADD_NODE(cudaGraphNodeTypeMemFree, .free.dptr = pointer);
}

/* ---- Reading ---- */

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t handle, enum cudaGraphNodeType *type)
{
    ENTER();
    Node *node;
    TRY(node_find(handle, &node));
    REQUIRE_VALUE(type);
    *type = node->work.type;
    return cudaSuccess;
}

static cudaError_t read_work(cudaGraphNode_t handle, enum cudaGraphNodeType type,
                             const void *result, const Work **work)
{
    Node *node;
    TRY(node_find(handle, &node));
    REQUIRE_VALUE(result && node->work.type == type);
    *work = &node->work;
    return cudaSuccess;
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t handle,
                                         struct cudaKernelNodeParams *params)
{
    ENTER();
    const Work *work;
    TRY(read_work(handle, cudaGraphNodeTypeKernel, params, &work));
    const unsigned *grid = work->kernel.shape.grid, *block = work->kernel.shape.block;
    *params = (struct cudaKernelNodeParams){.func = work->kernel.function->host,
                                            .gridDim = {grid[0], grid[1], grid[2]},
                                            .blockDim = {block[0], block[1], block[2]},
                                            .sharedMemBytes = work->kernel.shape.shared_bytes,
                                            .kernelParams = work->kernel.arguments};
    return cudaSuccess;
}

cudaError_t cudaGraphMemcpyNodeGetParams(cudaGraphNode_t handle, struct cudaMemcpy3DParms *params)
{
    ENTER();
    const Work *work;
    TRY(read_work(handle, cudaGraphNodeTypeMemcpy, params, &work));
    *params = work->copy.asked;
    return cudaSuccess;
}

cudaError_t cudaGraphMemsetNodeGetParams(cudaGraphNode_t handle, struct cudaMemsetParams *params)
{
    ENTER();
    const Work *work;
    TRY(read_work(handle, cudaGraphNodeTypeMemset, params, &work));
    const FillWork *fill = &work->fill;
    *params = (struct cudaMemsetParams){.dst = fill->to.start,
                                        .pitch = fill->to.pitch,
                                        .value = fill->value,
                                        .elementSize = fill->value_size,
                                        .width = fill->bytes.width / fill->value_size,
                                        .height = fill->bytes.height};
    return cudaSuccess;
}

cudaError_t cudaGraphHostNodeGetParams(cudaGraphNode_t handle, struct cudaHostNodeParams *params)
{
    ENTER();
    const Work *work;
    TRY(read_work(handle, cudaGraphNodeTypeHost, params, &work));
    *params = (struct cudaHostNodeParams){work->host.function, work->host.user};
    return cudaSuccess;
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t handle, cudaGraph_t *child)
{
    ENTER();
    const Work *work;
    TRY(read_work(handle, cudaGraphNodeTypeGraph, child, &work));
    *child = graph_lend(work->graph.graphs[0]);
    return cudaSuccess;
}

/* ---- Changing, in a graph or in an executable one ---- */

static cudaError_t change(Node *node, const Params *params)
{
    REQUIRE_VALUE(node->work.type == params->type);
    Work work;
    Graph *child;
    TRY(plan_node(params, &child, &work));
    if (work.type == cudaGraphNodeTypeKernel)
        work.kernel.shape.cooperative = node->work.kernel.shape.cooperative;
    node_replace_work(node, &work);
    return cudaSuccess;
}

static cudaError_t change_node(cudaGraphNode_t handle, const Params *params)
{
    ENTER_AS("a call on a graph");
    Node *node;
    TRY(node_find(handle, &node));
    return change(node, params);
}

static cudaError_t change_executable(cudaGraphExec_t in, cudaGraphNode_t original,
                                     const Params *params)
{
    ENTER_AS("a call on a graph");
    Node *node;
    TRY(executable_node(in, original, &node));
    return change(node, params);
}

#define SETTERS(Name, Type, field)                                                                \
    cudaError_t cudaGraph##Name##NodeSetParams(cudaGraphNode_t node, const Type *params)          \
    {                                                                                             \
        REQUIRE_VALUE(params);                                                                    \
        return change_node(node, &(Params){cudaGraphNodeType##Name, .field = *params});           \
    }                                                                                             \
    cudaError_t cudaGraphExec##Name##NodeSetParams(cudaGraphExec_t in, cudaGraphNode_t node,      \
                                                   const Type *params)                            \
    {                                                                                             \
        REQUIRE_VALUE(params);                                                                    \
        return change_executable(in, node, &(Params){cudaGraphNodeType##Name, .field = *params}); \
    }

SETTERS(Kernel, struct cudaKernelNodeParams, kernel)
SETTERS(Memcpy, struct cudaMemcpy3DParms, memcpy.copyParams)
SETTERS(Memset, struct cudaMemsetParams, memset)
SETTERS(Host, struct cudaHostNodeParams, host)

cudaError_t cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t node, void *to, const void *from,
                                           size_t size, enum cudaMemcpyKind kind)
{
    struct cudaMemcpy3DParms copy = linear_copy(to, from, size, kind);
    return cudaGraphMemcpyNodeSetParams(node, &copy);
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t in, cudaGraphNode_t node, void *to,
                                               const void *from, size_t size,
                                               enum cudaMemcpyKind kind)
{
    struct cudaMemcpy3DParms copy = linear_copy(to, from, size, kind);
    return cudaGraphExecMemcpyNodeSetParams(in, node, &copy);
}
