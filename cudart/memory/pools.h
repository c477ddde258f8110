/* pools.h: memory that is allocated and freed in the order of a stream or a graph. */
#ifndef CUDART_MEMORY_POOLS_H
#define CUDART_MEMORY_POOLS_H

#include "cudart/streams/work.h"

/* What a graph's node allocates. It has its address from the start, and the same at each launch. */
typedef struct GraphMemory {
    void *start;
    size_t size;
    size_t holders; /* the pieces of kept work that allocate or free it */
    bool live;      /* allocated by a launch and not freed since */
} GraphMemory;

extern const WorkType allocate_work, free_work;

/* The work must be kept at once, since only then does anything hold the memory. */
cudaError_t plan_graph_allocation(size_t size, Work *work);
cudaError_t plan_graph_free(void *pointer, Work *work);
cudaError_t graph_memory_free(GraphMemory *memory);

void pool_take_back(cudaMemPool_t handle, void *pointer);

#endif
