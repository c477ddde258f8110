// A million launches, and 100,000 each of allocations, events, streams and graphs that are freed
// again, leave resident memory where it was.
#include <stdio.h>
#include <unistd.h>

__global__ void count(int *counter) { ++*counter; }

static long resident_kilobytes(void) {
    long pages = 0;
    FILE *file = fopen("/proc/self/statm", "r");
    fscanf(file, "%*d %ld", &pages);
    fclose(file);
    return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

static void churn(int *counter, int rounds) {
    for (int round = 0; round < rounds; round++) {
        void *device, *ordered;
        cudaStream_t stream;
        cudaEvent_t event;
        cudaGraph_t graph;
        cudaGraphExec_t executable;
        cudaMalloc(&device, 1 + round % 1000 * 37);
        cudaMemset(device, 0, 1);
        cudaFree(device);
        cudaStreamCreate(&stream);
        cudaEventCreate(&event);
        cudaMallocAsync(&ordered, 100, stream);
        for (int i = 0; i < 9; i++) count<<<1, 1>>>(counter);
        cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
        count<<<1, 1, 0, stream>>>(counter);
        cudaStreamEndCapture(stream, &graph);
        cudaGraphInstantiate(&executable, graph);
        cudaGraphLaunch(executable, stream);
        cudaFreeAsync(ordered, stream);
        cudaEventRecord(event, stream);
        cudaGraphExecDestroy(executable);
        cudaGraphDestroy(graph);
        cudaEventDestroy(event);
        cudaStreamDestroy(stream);
    }
}

int main(void) {
    int *counter;
    cudaMallocManaged(&counter, sizeof(int));
    churn(counter, 20000);
    *counter = 0;
    long before = resident_kilobytes();
    churn(counter, 100000);
    long growth = resident_kilobytes() - before;
    fprintf(stderr, "resident memory grew by %ld KB\n", growth);
    printf("%d launches, %s, %s\n", *counter, cudaGetErrorName(cudaGetLastError()), growth < 1024 ? "flat" : "grew");
    return 0;
}
