/* Breadth-first search of a random graph, one launch for each level and one thread for each node. */
#include "bench.h"

#define LEVELS 14

#ifndef OPENCL_TWIN
__global__ void bfs(int n, int level, const int *starts, const int *targets, int *levels) {
    int node = blockIdx.x * blockDim.x + threadIdx.x;
    if (node >= n || levels[node] != level) return;
    for (int edge = starts[node]; edge < starts[node + 1]; edge++)
        if (levels[targets[edge]] < 0) levels[targets[edge]] = level + 1;
}
#endif

int main(void) {
    int n = problem_size(500000, 300), *starts = random_ints(n + 1, 9), edges = 0;
    for (int i = 0; i <= n; i++) {
        int degree = starts[i] + 2;
        starts[i] = edges;
        edges += degree;
    }
    int *targets = random_ints(edges, n), *levels = (int *)malloc(n * sizeof(int));
    for (int i = 0; i < n; i++) levels[i] = i ? -1 : 0;
    int *d_starts = (int *)to_device(starts, (n + 1) * sizeof(int));
    int *d_targets = (int *)to_device(targets, edges * sizeof(int));
    int *d_levels = (int *)device_alloc(n * sizeof(int));

    while (another_run()) {
        cudaMemcpy(d_levels, levels, n * sizeof(int), cudaMemcpyHostToDevice);
        start_timer();
        for (int level = 0; level < LEVELS; level++)
            LAUNCH(bfs, div_up(n, 256), 256, n, level, d_starts, d_targets, d_levels);
        stop_timer();
    }

    for (int level = 0; level < LEVELS; level++)
        for (int node = 0; node < n; node++)
            for (int edge = starts[node]; levels[node] == level && edge < starts[node + 1]; edge++)
                if (levels[targets[edge]] < 0) levels[targets[edge]] = level + 1;
    expect(memcmp(to_host(d_levels, n * sizeof(int)), levels, n * sizeof(int)) == 0);
    return report("bfs");
}
