// A handle that was destroyed, is of another kind, or is from before a reset gives an error, also
// once its place has been taken by a new object, which it leaves alone.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void put(int *to, int value) { *to = value; }

int main(void) {
    int *value, *freed, host = 0;
    cudaStream_t stream, new_stream;
    cudaEvent_t event, new_event;
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaGraphExec_t executable;
    cudaTextureObject_t texture;
    cudaTextureDesc sampling = {};
    cudaResourceDesc resource = {cudaResourceTypeArray};
    cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
    cudaMalloc(&value, sizeof(int));
    cudaMalloc(&freed, sizeof(int));
    put<<<1, 1>>>(value, 1);

    cudaStreamCreate(&stream), cudaStreamDestroy(stream), cudaStreamCreate(&new_stream);
    cudaEventCreate(&event), cudaEventDestroy(event), cudaEventCreate(&new_event);
    cudaGraphCreate(&graph, 0), cudaGraphAddEmptyNode(&node, graph, NULL, 0);
    cudaGraphInstantiate(&executable, graph), cudaGraphExecDestroy(executable), cudaGraphDestroy(graph);
    cudaMallocArray(&resource.res.array.array, &format, 4);
    cudaCreateTextureObject(&texture, &resource, &sampling, NULL), cudaDestroyTextureObject(texture);
    cudaFreeArray(resource.res.array.array);
    SHOW(cudaFree(freed));

    SHOW(cudaFree(freed));
    put<<<1, 1, 0, stream>>>(value, 2);
    SHOW(cudaGetLastError());
    SHOW(cudaMemsetAsync(value, 0, sizeof(int), stream));
    SHOW(cudaStreamDestroy(stream));
    SHOW(cudaStreamSynchronize((cudaStream_t)new_event));
    SHOW(cudaStreamQuery((cudaStream_t)&host));
    SHOW(cudaEventRecord(event));
    SHOW(cudaEventDestroy(event));
    SHOW(cudaGraphLaunch(executable, 0));
    SHOW(cudaGraphDestroy(graph));
    SHOW(cudaGraphDestroyNode(node));
    SHOW(cudaDestroyTextureObject(texture));
    SHOW(cudaFreeArray(resource.res.array.array));
    SHOW(cudaCreateTextureObject(&texture, &resource, &sampling, NULL));

    SHOW(cudaEventRecord(new_event, new_stream));
    SHOW(cudaMemcpy(&host, value, sizeof host, cudaMemcpyDeviceToHost));
    printf("the value is still %d\n", host);
    SHOW(cudaDeviceReset());
    SHOW(cudaStreamSynchronize(new_stream));
    SHOW(cudaFree(value));
    return 0;
}
