/* graph.c: the structure of graphs: making, copying and running them, their edges, and handles. */
#include "cudart/graphs/graph.h"

#include "cudart/graphs/capture.h"

static void destroy_graph(void *graph)
{
    graph_free(graph);
}

static const HandleKind owned_kind = {destroy_graph}, lent_kind, node_kind;

Graph *graph_new(void)
{
    return must_calloc(1, sizeof(Graph));
}

static void node_free(Node *node)
{
    handle_drop(node->handle);
    work_release(&node->work);
    VEC_FREE(node->after);
    free(node->body_handles);
    free(node);
}

void graph_free(Graph *graph)
{
    capture_abandon(graph);
    handle_drop(graph->handle);
    VEC_EACH (node, graph->nodes)
        node_free(*node);
    VEC_EACH (condition, graph->conditions)
        condition_release(*condition);
    VEC_FREE(graph->nodes);
    VEC_FREE(graph->order);
    VEC_FREE(graph->conditions);
    free(graph);
}

static Node *graph_add(Graph *graph, const Work *work)
{
    Node *node = must_calloc(1, sizeof *node);
    *node = (Node){.graph = graph, .index = graph->nodes.count, .work = work_keep(work)};
    VEC_PUSH(NULL, graph->nodes, node);
    return node;
}

static void node_depend(Node *node, Node *before)
{
    VEC_PUSH(NULL, node->after, before);
}

Node *graph_add_after(Graph *graph, const Work *work, const cudaGraphNode_t *after, size_t count)
{
    Node *node = graph_add(graph, work);
    for (size_t i = 0; i < count; i++) {
        Node *before = handle_object(&node_kind, after[i]);
        if (before)
            node_depend(node, before);
    }
    return node;
}

void node_replace_work(Node *node, const Work *work)
{
    Work kept = work_keep(work);
    work_release(&node->work);
    node->work = kept;
}

GraphWork node_bodies(const Node *node)
{
    bool nests = node->work.type == cudaGraphNodeTypeGraph ||
                 node->work.type == cudaGraphNodeTypeConditional;
    return nests ? node->work.graph : (GraphWork){0};
}

static bool can_follow(const Node *node, const bool *placed)
{
    VEC_EACH (before, node->after)
        if (!placed[(*before)->index])
            return false;
    return true;
}

/* Nodes mostly depend on older ones, so the first sweep nearly always places them all. */
static void put_in_order(Graph *graph)
{
    bool *placed = must_calloc(graph->nodes.count + 1, sizeof *placed);
    for (size_t before = SIZE_MAX; graph->order.count != before;) {
        before = graph->order.count;
        VEC_EACH (node, graph->nodes) {
            if (!placed[(*node)->index] && can_follow(*node, placed)) {
                placed[(*node)->index] = true;
                VEC_PUSH(NULL, graph->order, *node);
            }
        }
    }
    free(placed);
}

Graph *graph_copy(const Graph *graph)
{
    Graph *copy = graph_new();
    VEC_EACH (node, graph->nodes) {
        Node *twin = graph_add(copy, &(*node)->work);
        twin->original = (*node)->handle;
        twin->disabled = (*node)->disabled;
    }
    VEC_EACH (node, graph->nodes)
        VEC_EACH (before, (*node)->after)
            node_depend(copy->nodes.items[(*node)->index], copy->nodes.items[(*before)->index]);
    VEC_EACH (condition, graph->conditions) {
        (*condition)->holders++;
        VEC_PUSH(NULL, copy->conditions, *condition);
    }
    put_in_order(copy);
    return copy;
}

/* ---- Graphs as work ---- */

static cudaError_t run_nodes(const Graph *graph)
{
    VEC_EACH (node, graph->order)
        if (!(*node)->disabled)
            TRY(work_run(&(*node)->work));
    return cudaSuccess;
}

static void reset_conditions(const Graph *graph)
{
    VEC_EACH (condition, graph->conditions)
        if ((*condition)->resets)
            (*condition)->value = (*condition)->initial;
    VEC_EACH (node, graph->nodes) {
        GraphWork bodies = node_bodies(*node);
        for (unsigned i = 0; i < bodies.count; i++)
            reset_conditions(bodies.graphs[i]);
    }
}

static cudaError_t run_graph(const Work *work)
{
    if (work->graph.is_launch)
        reset_conditions(work->graph.graphs[0]);
    return run_nodes(work->graph.graphs[0]);
}

static unsigned condition_value(const GraphWork *work)
{
    const Condition *condition = condition_find(work->condition);
    return condition && !cudart.fault ? condition->value : 0;
}

static cudaError_t run_conditional(const Work *work)
{
    const GraphWork *bodies = &work->graph;
    if (bodies->choice == cudaGraphCondTypeWhile) {
        while (condition_value(bodies))
            TRY(run_nodes(bodies->graphs[0]));
        return cudaSuccess;
    }
    unsigned value = condition_value(bodies);
    unsigned chosen = bodies->choice == cudaGraphCondTypeIf ? !value : value;
    return chosen < bodies->count ? run_nodes(bodies->graphs[chosen]) : cudaSuccess;
}

/* Work that names no graphs yet gets empty ones. */
static void copy_bodies(Work *work)
{
    Graph **originals = work->graph.graphs;
    work->graph.graphs = must_calloc(work->graph.count, sizeof(Graph *));
    for (unsigned i = 0; i < work->graph.count; i++)
        work->graph.graphs[i] = originals ? graph_copy(originals[i]) : graph_new();
}

static void free_bodies(Work *work)
{
    for (unsigned i = 0; i < work->graph.count; i++)
        graph_free(work->graph.graphs[i]);
    free(work->graph.graphs);
}

const WorkType graph_work = {"graph", run_graph, copy_bodies, free_bodies};
const WorkType conditional_work = {"conditional", run_conditional, copy_bodies, free_bodies};

/* ---- Handles ---- */

cudaGraph_t graph_hand_over(Graph *graph)
{
    return graph->handle = handle_new(&owned_kind, graph);
}

cudaGraph_t graph_lend(Graph *graph)
{
    if (!graph->handle)
        graph->handle = handle_new(&lent_kind, graph);
    return graph->handle;
}

cudaGraphNode_t node_handle(Node *node)
{
    if (!node->handle)
        node->handle = handle_new(&node_kind, node);
    return node->handle;
}

cudaError_t graph_find(cudaGraph_t handle, Graph **graph)
{
    *graph = handle_object(&owned_kind, handle);
    if (!*graph)
        *graph = handle_object(&lent_kind, handle);
    REQUIRE_VALUE(*graph);
    return cudaSuccess;
}

cudaError_t node_find(cudaGraphNode_t handle, Node **node)
{
    *node = handle_object(&node_kind, handle);
    REQUIRE_VALUE(*node);
    return cudaSuccess;
}

cudaError_t check_nodes(const Graph *graph, const cudaGraphNode_t *handles, size_t count)
{
    REQUIRE_VALUE(handles || !count);
    for (size_t i = 0; i < count; i++) {
        Node *node;
        TRY(node_find(handles[i], &node));
        REQUIRE_VALUE(node->graph == graph);
        for (size_t earlier = 0; earlier < i; earlier++)
            REQUIRE_VALUE(handles[earlier] != handles[i]);
    }
    return cudaSuccess;
}

Node *node_in_copy(const Graph *copy, cudaGraphNode_t original)
{
    VEC_EACH (node, copy->nodes)
        if (original && (*node)->original == original)
            return *node;
    return NULL;
}

/* ---- The public calls ---- */

cudaError_t cudaGraphCreate(cudaGraph_t *handle, unsigned flags)
{
    ENTER();
    REQUIRE_VALUE(handle && !flags);
    *handle = graph_hand_over(graph_new());
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t handle)
{
    ENTER();
    Graph *graph;
    TRY(graph_find(handle, &graph));
    REQUIRE_VALUE(clone);
    *clone = graph_hand_over(graph_copy(graph));
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t handle)
{
    ENTER();
    Graph *graph = handle_object(&owned_kind, handle);
    REQUIRE_VALUE(graph);
    graph_free(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t handle)
{
    ENTER();
    Node *node;
    TRY(node_find(handle, &node));
    Graph *graph = node->graph;
    size_t kept = 0;
    VEC_EACH (other, graph->nodes) {
        VEC_DROP((*other)->after, node);
        if (*other != node) {
            (*other)->index = kept;
            graph->nodes.items[kept++] = *other;
        }
    }
    graph->nodes.count = kept;
    node_free(node);
    return cudaSuccess;
}

static bool depends_on(const Node *node, const Node *before)
{
    VEC_EACH (other, node->after)
        if (*other == before)
            return true;
    return false;
}

static cudaError_t set_edges(cudaGraph_t handle, const cudaGraphNode_t *from,
                             const cudaGraphNode_t *to, size_t count, bool present)
{
    ENTER_AS("a call on a graph");
    Graph *graph;
    TRY(graph_find(handle, &graph));
    REQUIRE_VALUE((from && to) || !count);
    for (size_t i = 0; i < count; i++) {
        Node *before, *node;
        TRY(node_find(from[i], &before));
        TRY(node_find(to[i], &node));
        REQUIRE_VALUE(before->graph == graph && node->graph == graph && before != node);
        REQUIRE_VALUE(depends_on(node, before) != present);
        if (present)
            node_depend(node, before);
        else
            VEC_DROP(node->after, before);
    }
    return cudaSuccess;
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t handle, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, size_t count)
{
    return set_edges(handle, from, to, count, true);
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t handle, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, size_t count)
{
    return set_edges(handle, from, to, count, false);
}

/* ---- Questions. A list is counted if it is given no room, and otherwise fills what it has. ----
 */

typedef struct Listing {
    cudaGraphNode_t *handles;
    size_t room, count;
} Listing;

static void list(Listing *listing, Node *node)
{
    if (listing->handles && listing->count < listing->room)
        listing->handles[listing->count] = node_handle(node);
    listing->count++;
}

static size_t finish(Listing *listing)
{
    if (!listing->handles)
        return listing->count;
    for (size_t i = listing->count; i < listing->room; i++)
        listing->handles[i] = NULL;
    return MIN(listing->count, listing->room);
}

static cudaError_t list_nodes(cudaGraph_t handle, cudaGraphNode_t *nodes, size_t *count,
                              bool only_roots)
{
    ENTER_AS("a call on a graph");
    Graph *graph;
    TRY(graph_find(handle, &graph));
    REQUIRE_VALUE(count);
    Listing listing = {nodes, *count, 0};
    VEC_EACH (node, graph->nodes)
        if (!only_roots || !(*node)->after.count)
            list(&listing, *node);
    *count = finish(&listing);
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t handle, cudaGraphNode_t *nodes, size_t *count)
{
    return list_nodes(handle, nodes, count, false);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t handle, cudaGraphNode_t *nodes, size_t *count)
{
    return list_nodes(handle, nodes, count, true);
}

cudaError_t cudaGraphGetEdges(cudaGraph_t handle, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              size_t *count)
{
    ENTER();
    Graph *graph;
    TRY(graph_find(handle, &graph));
    REQUIRE_VALUE(count && !from == !to);
    Listing starts = {from, *count, 0}, ends = {to, *count, 0};
    VEC_EACH (node, graph->nodes) {
        VEC_EACH (before, (*node)->after) {
            list(&starts, *before);
            list(&ends, *node);
        }
    }
    finish(&starts);
    *count = finish(&ends);
    return cudaSuccess;
}

static cudaError_t list_neighbors(cudaGraphNode_t handle, cudaGraphNode_t *nodes, size_t *count,
                                  bool later)
{
    ENTER_AS("a call on a graph");
    Node *node;
    TRY(node_find(handle, &node));
    REQUIRE_VALUE(count);
    Listing listing = {nodes, *count, 0};
    VEC_EACH (other, node->graph->nodes)
        if (later ? depends_on(*other, node) : depends_on(node, *other))
            list(&listing, *other);
    *count = finish(&listing);
    return cudaSuccess;
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t handle, cudaGraphNode_t *nodes,
                                         size_t *count)
{
    return list_neighbors(handle, nodes, count, false);
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t handle, cudaGraphNode_t *nodes,
                                           size_t *count)
{
    return list_neighbors(handle, nodes, count, true);
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *found, cudaGraphNode_t original,
                                     cudaGraph_t handle)
{
    ENTER();
    Graph *clone;
    TRY(graph_find(handle, &clone));
    Node *twin = node_in_copy(clone, original);
    REQUIRE_VALUE(found && twin);
    *found = node_handle(twin);
    return cudaSuccess;
}
