// What may not be done while a stream is captured, and how each mistake is reported.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void bump(int *value) { ++*value; }
static void CUDART_CB ignore(cudaStream_t, cudaError_t, void *) {}

static cudaStream_t stream, side;
static cudaGraph_t graph;

static void begin(cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) { cudaStreamBeginCapture(stream, mode); }
static void end(void) { printf("  end: %s\n", cudaGetErrorName(cudaStreamEndCapture(stream, &graph))); }

int main(void) {
    int *value, host;
    void *pointer;
    cudaEvent_t event, earlier;
    cudaStreamCaptureStatus status;
    cudaMalloc(&value, sizeof(int));
    cudaStreamCreate(&stream);
    cudaStreamCreate(&side);
    cudaEventCreate(&event);
    cudaEventCreate(&earlier);
    cudaEventRecord(earlier, side);
    bump<<<1, 1>>>(value);
    SHOW(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
    SHOW(cudaStreamEndCapture(stream, &graph));
    begin(), SHOW(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal)), end();
    begin(), SHOW(cudaMalloc(&pointer, 16)), SHOW(cudaMemsetAsync(value, 0, 4, stream)), end();
    begin(cudaStreamCaptureModeRelaxed), SHOW(cudaMalloc(&pointer, 16)), end();
    begin(), SHOW(cudaFree(pointer)), end();
    begin(), SHOW(cudaDeviceSynchronize()), end();
    begin(), SHOW(cudaStreamQuery(stream)), end();
    begin(), SHOW(cudaStreamSynchronize(side)), end();
    begin(), SHOW(cudaEventSynchronize(earlier)), end();
    begin(), SHOW(cudaMemcpy(&host, value, 4, cudaMemcpyDeviceToHost)), end();
    begin(), SHOW(cudaMemsetAsync(value, 0, 4, 0)), end();
    begin(), SHOW(cudaMemsetAsync(value, 0, 4, side)), end();
    begin(), SHOW(cudaMemcpyAsync(&host, value, 4, cudaMemcpyDeviceToHost, stream)), end();
    begin(), SHOW(cudaStreamIsCapturing(0, &status)), end();
    begin(), SHOW(cudaStreamAddCallback(stream, ignore, NULL, 0)), end();
    begin(), SHOW(cudaStreamWaitEvent(stream, earlier)), end();
    begin(), cudaEventRecord(event, stream), SHOW(cudaEventQuery(event)), end();
    begin(), cudaEventRecord(event, stream), end();
    SHOW(cudaEventQuery(event));
    SHOW(cudaStreamWaitEvent(side, event));

    for (int work_on_side = 0; work_on_side < 2; work_on_side++) {
        begin();
        bump<<<1, 1, 0, stream>>>(value);
        cudaEventRecord(event, stream);
        cudaStreamWaitEvent(side, event);
        if (work_on_side) bump<<<1, 1, 0, side>>>(value);
        printf("side stream not joined, with %d kernels\n", work_on_side);
        end();
    }

    cudaGraphExec_t executable;
    cudaStreamCreate(&stream);
    begin();
    bump<<<1, 1, 0, stream>>>(value);
    end();
    cudaGraphInstantiate(&executable, graph, 0);
    begin(), SHOW(cudaGraphLaunch(executable, stream)), end();
    return 0;
}
