// With CUDA_API_PER_THREAD_DEFAULT_STREAM, stream 0 is the thread's own, and so can be captured.
#include <stdio.h>

__managed__ int count;

__global__ void increment() { count++; }

int main(void) {
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
    increment<<<1, 1>>>();
    printf("capture: %s\n", cudaGetErrorName(cudaStreamEndCapture(0, &graph)));
    cudaGraphInstantiate(&executable, graph, 0);
    for (int i = 0; i < 3; i++) cudaGraphLaunch(executable, 0);
    cudaStreamSynchronize(0);
    printf("count: %d\n", count);
    printf("legacy: %s\n", cudaGetErrorName(cudaStreamBeginCapture(cudaStreamLegacy, cudaStreamCaptureModeGlobal)));
    return 0;
}
