// Kernels and callbacks that wait for what the host or another stream does after they were launched.
#include <stdio.h>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))

__global__ void await(volatile int *flag, int *out) {
    while (*flag == 0) {}
    *out = *flag;
}

__global__ void await_atomically(int *flag, int *out) {
    bool done = false;
    while (!done)
        if (atomicAdd(flag, 0) == 5) done = true;
    *out += 100;
}

__global__ void set(int *flag, int value) { atomicExch(flag, value); }

static void CUDART_CB hold(void *flag) {
    while (*(volatile int *)flag == 0) {}
}

int main(void) {
    int *flag, *out, *device_flag;
    cudaMallocHost(&flag, sizeof(int));
    cudaMallocHost(&out, sizeof(int));
    cudaMalloc(&device_flag, sizeof(int));
    cudaStream_t first, second, blocking;
    cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
    cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
    cudaStreamCreate(&blocking);
    cudaEvent_t start, done;
    cudaEventCreate(&start);
    cudaEventCreate(&done);
    set<<<1, 1>>>(device_flag, 0);  // a GPU must load a kernel before others spin
    cudaDeviceSynchronize();

    *flag = *out = 0;
    cudaEventRecord(start, first);
    await<<<1, 1, 0, first>>>(flag, out);
    cudaEventRecord(done, first);
    cudaStreamWaitEvent(second, done);
    set<<<1, 1, 0, second>>>(flag, 9);
    float ms;
    SHOW(cudaStreamQuery(first));
    SHOW(cudaStreamQuery(second));
    SHOW(cudaStreamQuery(0));
    SHOW(cudaEventQuery(done));
    SHOW(cudaEventElapsedTime(&ms, start, done));
    SHOW(cudaGetLastError());
    *(volatile int *)flag = 42;
    SHOW(cudaStreamSynchronize(second));
    printf("saw %d, then the flag became %d\n", *out, *flag);

    await_atomically<<<1, 1, 0, first>>>(device_flag, out);
    set<<<1, 1, 0, second>>>(device_flag, 5);
    SHOW(cudaDeviceSynchronize());
    printf("after another stream's signal: %d\n", *out);

    *flag = 0;
    cudaLaunchHostFunc(blocking, hold, flag);
    for (int value = 1; value <= 3; value++) set<<<1, 1, 0, value == 2 ? blocking : 0>>>(out, value);
    SHOW(cudaStreamQuery(0));
    SHOW(cudaStreamDestroy(blocking));
    printf("held back: %d\n", *(volatile int *)out);
    *(volatile int *)flag = 1;
    SHOW(cudaStreamSynchronize(0));
    printf("let go: %d\n", *out);
    return 0;
}
