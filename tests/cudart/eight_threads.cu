// Eight host threads launch at once. Kernels in the default stream never overlap, so they can count
// without atomics; meanwhile each thread also works in its own stream, behind host functions.
#include <pthread.h>
#include <stdio.h>

enum { THREADS = 8, ROUNDS = 300, N = 256 };

__device__ int shared_counts[N];

__global__ void count_together(void) { shared_counts[blockIdx.x * blockDim.x + threadIdx.x]++; }
__global__ void step(unsigned *values, unsigned add) { values[threadIdx.x] = 3 * values[threadIdx.x] + add; }

static void CUDART_CB tick(void *ticks) { ++*(int *)ticks; }

static void *work(void *argument) {
    unsigned id = (unsigned)(size_t)argument, expected = 0, host[N], *values;
    int ticks = 0;
    cudaStream_t stream = cudaStreamPerThread;
    if (id % 2) cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaMalloc(&values, sizeof host);
    cudaMemsetAsync(values, 0, sizeof host, stream);
    for (unsigned round = 0; round < ROUNDS; round++) {
        count_together<<<N / 32, 32>>>();
        step<<<1, N, 0, stream>>>(values, id + round);
        expected = 3 * expected + id + round;
        if (round % 30 == 0) cudaLaunchHostFunc(stream, tick, &ticks);
    }
    cudaMemcpyAsync(host, values, sizeof host, cudaMemcpyDeviceToHost, stream);
    cudaStreamSynchronize(stream);
    cudaFree(values);
    bool right = host[0] == expected && host[N - 1] == expected && ticks == ROUNDS / 30;
    return right && cudaGetLastError() == cudaSuccess ? &shared_counts : NULL;
}

int main(void) {
    pthread_t threads[THREADS];
    int right = 0, counts[N];
    for (size_t i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < THREADS; i++) {
        void *result;
        pthread_join(threads[i], &result);
        right += result != NULL;
    }
    cudaMemcpyFromSymbol(counts, shared_counts, sizeof counts);
    printf("%d threads are right; counts %d %d\n", right, counts[0], counts[N - 1]);
    return 0;
}
