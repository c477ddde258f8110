/* graph.h: graphs of kept work. An executable graph is a private copy of one, and runs its nodes
 * one at a time, in an order that respects the edges. */
#ifndef CUDART_GRAPHS_GRAPH_H
#define CUDART_GRAPHS_GRAPH_H

#include "cudart/streams/work.h"

typedef struct Node {
    struct Graph *graph;
    size_t index; /* among the graph's nodes */
    Work work;
    VEC(struct Node *) after;
    bool disabled;
    cudaGraphNode_t handle;    /* NULL until the program is given one */
    cudaGraphNode_t original;  /* the node that this one was copied from */
    cudaGraph_t *body_handles; /* of a conditional node, for the program */
} Node;

/* A value that kernels set and a conditional node reads. Copies of its graph share it. */
typedef struct Condition {
    void *handle;
    size_t holders;
    unsigned value, initial;
    bool resets; /* to `initial`, at each launch */
} Condition;

typedef struct Graph {
    cudaGraph_t handle; /* NULL until the program is given one */
    VEC(Node *) nodes;  /* oldest first */
    VEC(Node *) order;  /* only in a copy: the nodes that no cycle holds up, as they can run */
    VEC(Condition *) conditions;
} Graph;

extern const WorkType graph_work, conditional_work;

/* ---- graph.c ---- */

Graph *graph_new(void);
Graph *graph_copy(const Graph *graph);
void graph_free(Graph *graph);
/* Keeps a copy of the work. Stale handles among `after` are passed over. */
Node *graph_add_after(Graph *graph, const Work *work, const cudaGraphNode_t *after, size_t count);
void node_replace_work(Node *node, const Work *work);
/* The graphs inside a node, of which most types have none. */
GraphWork node_bodies(const Node *node);

/* A handle through which the program owns the graph, and one for a graph that a node owns. */
cudaGraph_t graph_hand_over(Graph *graph);
cudaGraph_t graph_lend(Graph *graph);
cudaGraphNode_t node_handle(Node *node);
cudaError_t graph_find(cudaGraph_t handle, Graph **graph);
cudaError_t node_find(cudaGraphNode_t handle, Node **node);
/* Fails unless all are nodes of this graph, each named once. */
cudaError_t check_nodes(const Graph *graph, const cudaGraphNode_t *handles, size_t count);
/* NULL if `copy` has no node that was copied from this one. */
Node *node_in_copy(const Graph *copy, cudaGraphNode_t original);

/* ---- executable.c ---- */

/* The executable graph's own copy of a node. */
cudaError_t executable_node(cudaGraphExec_t handle, cudaGraphNode_t original, Node **node);

/* ---- conditions.c ---- */

/* cudaGraphSetConditional, which kernels call. */
void condition_set(cudaGraphConditionalHandle handle, unsigned value);
/* NULL if the handle is stale. */
Condition *condition_find(cudaGraphConditionalHandle handle);
void condition_release(Condition *condition);

#endif
