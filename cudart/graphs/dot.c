/* dot.c: draws a graph for Graphviz. */
#include "cudart/graphs/graph.h"
#include "cudart/kernels/registry.h"

#include <stdio.h>

static void draw_label(FILE *file, const Work *work, bool verbose)
{
    fputs(work_type(work)->name, file);
    if (work->type != cudaGraphNodeTypeKernel)
        return;
    fputs("\\n", file);
    for (const char *c = jitcu_kernel_describe(work->kernel.function->kernel)->name; *c; c++)
        fprintf(file, *c == '"' || *c == '\\' ? "\\%c" : "%c", *c);
    const unsigned *grid = work->kernel.shape.grid, *block = work->kernel.shape.block;
    if (verbose)
        fprintf(file, "\\ngrid %ux%ux%u, block %ux%ux%u", grid[0], grid[1], grid[2], block[0],
                block[1], block[2]);
}

/* Nodes are numbered on from *count, through nested graphs too. */
static void draw(FILE *file, const Graph *graph, bool verbose, size_t *count)
{
    size_t first = *count;
    *count += graph->nodes.count;
    VEC_EACH (node, graph->nodes) {
        size_t id = first + (*node)->index;
        fprintf(file, "n%zu [label=\"", id);
        draw_label(file, &(*node)->work, verbose);
        fputs("\"];\n", file);
        VEC_EACH (before, (*node)->after)
            fprintf(file, "n%zu -> n%zu;\n", first + (*before)->index, id);
        GraphWork bodies = node_bodies(*node);
        for (unsigned i = 0; i < bodies.count; i++) {
            fprintf(file, "subgraph cluster_%zu_%u {\nlabel=\"body %u of n%zu\";\n", id, i, i, id);
            draw(file, bodies.graphs[i], verbose, count);
            fputs("}\n", file);
        }
    }
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t handle, const char *path, unsigned flags)
{
    ENTER();
    Graph *graph;
    TRY(graph_find(handle, &graph));
    REQUIRE_VALUE(path);
    FILE *file = fopen(path, "w");
    REQUIRE(file, cudaErrorOperatingSystem);
    fputs("digraph {\n", file);
    draw(file, graph, flags, &(size_t){0});
    fputs("}\n", file);
    REQUIRE(fclose(file) == 0, cudaErrorOperatingSystem);
    return cudaSuccess;
}
