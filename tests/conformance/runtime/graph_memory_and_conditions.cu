// Graphs that allocate, and graphs that branch and loop on what their kernels decide.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void put(int *to, int value) { *to = value; }
__global__ void decide(cudaGraphConditionalHandle handle, const int *value) { cudaGraphSetConditional(handle, *value); }
__global__ void collatz(cudaGraphConditionalHandle handle, int *state) {
    state[0] = state[0] % 2 ? 3 * state[0] + 1 : state[0] / 2;
    state[1]++;
    cudaGraphSetConditional(handle, state[0] != 1);
}

static cudaStream_t stream;

static cudaGraph_t *add_conditional(cudaGraph_t graph, cudaGraphNode_t *after, cudaGraphConditionalHandle handle,
                                    cudaGraphConditionalNodeType type, unsigned bodies) {
    cudaGraphNodeParams params = {cudaGraphNodeTypeConditional};
    params.conditional.handle = handle;
    params.conditional.type = type;
    params.conditional.size = bodies;
    cudaGraphNode_t node;
    cudaGraphAddNode(&node, graph, after, NULL, after ? 1 : 0, &params);
    return params.conditional.phGraph_out;
}

static void capture_into(cudaGraph_t graph) { cudaStreamBeginCaptureToGraph(stream, graph, NULL, NULL, 0, cudaStreamCaptureModeGlobal); }

static void choose(const char *label, cudaGraphConditionalNodeType type, unsigned count, int *state) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaGraphConditionalHandle handle;
    cudaGraphNode_t decision;
    cudaGraphCreate(&graph, 0);
    cudaGraphConditionalHandleCreate(&handle, graph);
    void *arguments[] = {&handle, &state};
    cudaKernelNodeParams kernel = {(void *)decide, dim3(1), dim3(1), 0, arguments, NULL};
    cudaGraphAddKernelNode(&decision, graph, NULL, 0, &kernel);
    cudaGraph_t *bodies = add_conditional(graph, &decision, handle, type, count), same;
    for (unsigned i = 0; i < count; i++) {
        capture_into(bodies[i]);
        put<<<1, 1, 0, stream>>>(state + 1, i);
        cudaStreamEndCapture(stream, &same);
    }
    cudaGraphInstantiate(&executable, graph, 0);
    printf("%s:", label);
    for (int value = 0; value < 4; value++) {
        state[0] = value, state[1] = -1;
        cudaGraphLaunch(executable, stream);
        cudaStreamSynchronize(stream);
        printf(" %d", state[1]);
    }
    printf("\n");
}

int main(void) {
    int *state, *scratch, host = 0;
    cudaMallocHost(&state, 2 * sizeof(int));
    cudaStreamCreate(&stream);
    choose("if", cudaGraphCondTypeIf, 1, state);
    choose("if, else", cudaGraphCondTypeIf, 2, state);
    choose("switch", cudaGraphCondTypeSwitch, 3, state);

    cudaGraph_t graph, same;
    cudaGraphExec_t executable;
    cudaGraphConditionalHandle handle;
    cudaGraphCreate(&graph, 0);
    cudaGraphConditionalHandleCreate(&handle, graph, 1, cudaGraphCondAssignDefault);
    capture_into(add_conditional(graph, NULL, handle, cudaGraphCondTypeWhile, 1)[0]);
    collatz<<<1, 1, 0, stream>>>(handle, state);
    cudaStreamEndCapture(stream, &same);
    cudaGraphInstantiate(&executable, graph, 0);
    for (int start = 6; start < 30; start += 21) {
        state[0] = start, state[1] = 0;
        cudaGraphLaunch(executable, stream);
        cudaStreamSynchronize(stream);
        printf("from %d: %d turns\n", start, state[1]);
    }

    for (int frees = 0; frees < 2; frees++) {
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
        cudaMallocAsync(&scratch, sizeof(int), stream);
        put<<<1, 1, 0, stream>>>(scratch, 70 + frees);
        cudaMemcpyAsync(state, scratch, sizeof(int), cudaMemcpyDeviceToHost, stream);
        if (frees) cudaFreeAsync(scratch, stream);
        cudaStreamEndCapture(stream, &graph);
        cudaGraphInstantiate(&executable, graph, 0);
        for (int launch = 0; launch < 2; launch++) {
            SHOW(cudaGraphLaunch(executable, stream));
            cudaStreamSynchronize(stream);
        }
        cudaGraphExecDestroy(executable);
        cudaGraphDestroy(graph);
        if (!frees) cudaMemcpy(&host, scratch, sizeof host, cudaMemcpyDeviceToHost);
        printf("inside %d, afterwards %d\n", state[0], host);
        SHOW(cudaFree(scratch));
    }
    return 0;
}
