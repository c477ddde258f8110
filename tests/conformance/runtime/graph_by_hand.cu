// A graph built node by node: its structure, its clone, a child, and changes after instantiation.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

enum { N = 8 };

__global__ void scale(int *values, int gain, int bias) { values[threadIdx.x] = values[threadIdx.x] * gain + bias; }
static void CUDART_CB report(void *values) { printf("  values %d %d\n", ((int *)values)[0], ((int *)values)[N - 1]); }

static void run(const char *label, cudaGraphExec_t executable) {
    printf("%s\n", label);
    cudaGraphLaunch(executable, 0);
    cudaDeviceSynchronize();
}

int main(void) {
    int *device, *host, gain = 2, bias = 1;
    cudaMalloc(&device, N * sizeof(int));
    cudaMallocHost(&host, N * sizeof(int));
    void *arguments[] = {&device, &gain, &bias};
    cudaKernelNodeParams kernel = {(void *)scale, dim3(1), dim3(N), 0, arguments, NULL};
    cudaMemsetParams fill = {device, 0, 1000, sizeof(int), N, 1};
    cudaHostNodeParams print = {report, host};

    cudaGraph_t graph, inner, clone;
    cudaGraphNode_t filled, scaled, nested, copied, printed, node, nodes[8];
    cudaGraphCreate(&graph, 0);
    cudaGraphCreate(&inner, 0);
    cudaGraphAddKernelNode(&node, inner, NULL, 0, &kernel);
    gain = 3;
    cudaGraphAddMemcpyNode1D(&copied, graph, NULL, 0, host, device, N * sizeof(int), cudaMemcpyDeviceToHost);
    cudaGraphAddHostNode(&printed, graph, &copied, 1, &print);
    cudaGraphAddMemsetNode(&filled, graph, NULL, 0, &fill);
    cudaGraphAddKernelNode(&scaled, graph, &filled, 1, &kernel);
    cudaGraphAddChildGraphNode(&nested, graph, &scaled, 1, inner);
    SHOW(cudaGraphAddDependencies(graph, &nested, &copied, NULL, 1));
    SHOW(cudaGraphAddDependencies(graph, &nested, &copied, NULL, 1));
    SHOW(cudaGraphAddEmptyNode(&nodes[0], graph, &node, 1));
    cudaGraphDestroy(inner);
    size_t count = 8, edges = 0, roots = 0;
    cudaGraphGetNodes(graph, nodes, &count);
    cudaGraphGetEdges(graph, NULL, NULL, NULL, &edges);
    cudaGraphGetRootNodes(graph, NULL, &roots);
    printf("%zu nodes, %zu edges, %zu roots; types", count, edges, roots);
    for (size_t i = 0; i < count; i++) {
        cudaGraphNodeType type;
        cudaGraphNodeGetType(nodes[i], &type);
        printf(" %d", (int)type);
    }
    cudaKernelNodeParams kept;
    cudaGraphKernelNodeGetParams(scaled, &kept);
    printf("\nkept: block %u gain %d\n", kept.blockDim.x, *(int *)kept.kernelParams[1]);
    SHOW(cudaGraphKernelNodeGetParams(filled, &kept));

    cudaGraphExec_t executable, other;
    cudaGraphInstantiate(&executable, graph, 0);
    run("as built", executable);
    gain = 5;
    kernel.blockDim = dim3(1);
    SHOW(cudaGraphExecKernelNodeSetParams(executable, scaled, &kernel));
    run("one thread, new gain", executable);
    SHOW(cudaGraphNodeSetEnabled(executable, scaled, 0));
    run("disabled", executable);
    cudaGraphNodeSetEnabled(executable, scaled, 1);

    cudaGraphExecUpdateResultInfo outcome;
    cudaGraphClone(&clone, graph);
    cudaGraphNodeFindInClone(&node, filled, clone);
    fill.value = 7;
    SHOW(cudaGraphMemsetNodeSetParams(node, &fill));
    SHOW(cudaGraphExecUpdate(executable, clone, &outcome));
    run("updated from the clone", executable);
    SHOW(cudaGraphDestroyNode(node));
    SHOW(cudaGraphExecUpdate(executable, clone, &outcome));
    printf("why: %d\n", (int)outcome.result);
    kernel.blockDim = dim3(2000);
    SHOW(cudaGraphAddKernelNode(&node, graph, NULL, 0, &kernel));
    SHOW(cudaGraphAddDependencies(graph, &printed, &filled, NULL, 1));
    SHOW(cudaGraphInstantiate(&other, graph, 0));
    return 0;
}
