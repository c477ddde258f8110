/* conditions.c: the values by which kernels steer a graph's conditional nodes. */
#include "cudart/graphs/graph.h"

static const HandleKind condition_kind;

Condition *condition_find(cudaGraphConditionalHandle handle)
{
    return handle_object(&condition_kind, (void *)handle);
}

void condition_release(Condition *condition)
{
    if (--condition->holders)
        return;
    handle_drop(condition->handle);
    free(condition);
}

void condition_set(cudaGraphConditionalHandle handle, unsigned value)
{
    ENTER_EVEN_IF_FAULTED();
    Condition *condition = condition_find(handle);
    if (condition)
        condition->value = value;
    else if (!cudart.fault)
        cudart.fault = cudaErrorIllegalAddress;
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t in,
                                             unsigned initial, unsigned flags)
{
    ENTER();
    Graph *graph;
    TRY(graph_find(in, &graph));
    REQUIRE_VALUE(handle && flags <= cudaGraphCondAssignDefault);
    Condition *condition = must_calloc(1, sizeof *condition);
    *condition = (Condition){handle_new(&condition_kind, condition), .holders = 1,
                             .initial = initial, .resets = flags};
    VEC_PUSH(NULL, graph->conditions, condition);
    *handle = (uintptr_t)condition->handle;
    return cudaSuccess;
}
