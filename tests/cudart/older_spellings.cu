// Calls and fields that CUDA 13 dropped or changed still do their jobs, and so do the rarer graph
// calls on symbols. Work that is still queued when main returns gets to finish.
#include <cuda.h>
#include <stdio.h>
#include <unistd.h>

__device__ int total[2];

__global__ void add(const int *value) { total[1] += *value; }

static void CUDART_CB farewell(void *) {
    usleep(20000);
    printf("finished after main\n");
}

int main(void) {
    int *managed, first = 10, second = 200, result = 0, major, minor;
    size_t stack;
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    cuInit(0);
    cuDeviceComputeCapability(&major, &minor, 0);
    cudaThreadSetLimit(cudaLimitStackSize, 2048);
    cudaThreadGetLimit(&stack, cudaLimitStackSize);
    printf("%d.%d at %d kHz, overlap %d, stack %zu\n", major, minor, properties.clockRate, properties.deviceOverlap, stack);
    cudaMallocManaged(&managed, sizeof(int));
    cudaMemAdvise(managed, sizeof(int), cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
    cudaMemPrefetchAsync(managed, sizeof(int), 0);

    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaGraphNode_t nodes[4], culprit;
    cudaGraphExecUpdateResult outcome;
    void *arguments[] = {&managed};
    cudaKernelNodeParams kernel = {(void *)add, dim3(1), dim3(1), 0, arguments};
    cudaGraphCreate(&graph, 0);
    cudaGraphAddMemcpyNodeToSymbol(&nodes[0], graph, NULL, 0, total, &first, 4, 4, cudaMemcpyHostToDevice);
    cudaGraphAddMemcpyNode1D(&nodes[1], graph, &nodes[0], 1, managed, &first, 4, cudaMemcpyHostToDevice);
    cudaGraphAddKernelNode(&nodes[2], graph, &nodes[1], 1, &kernel);
    cudaGraphAddMemcpyNodeFromSymbol(&nodes[3], graph, &nodes[2], 1, &result, total, 4, 4, cudaMemcpyDeviceToHost);
    cudaGraphInstantiate(&executable, graph, NULL, NULL, 0);
    for (int round = 0; round < 3; round++) {
        if (round == 1) cudaGraphExecMemcpyNodeSetParams1D(executable, nodes[1], managed, &second, 4, cudaMemcpyHostToDevice);
        if (round == 2) cudaGraphExecUpdate(executable, graph, &culprit, &outcome);
        cudaGraphLaunch(executable, 0);
        cudaThreadSynchronize();
        printf("round %d: %d\n", round, result);
    }
    printf("%s\n", cudaGetErrorName(cudaGetLastError()));
    cudaThreadExit();
    cudaLaunchHostFunc(0, farewell, NULL);
    return 0;
}
