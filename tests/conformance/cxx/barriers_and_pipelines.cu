// cuda::atomic, cuda::barrier with its arrival apart from its wait, and pipelines of one thread and of a block.
#include <cooperative_groups.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_pipeline.h>
#include <cstdio>

namespace cg = cooperative_groups;
constexpr int kThreads = 128, kRounds = 6;

__global__ void count(cuda::atomic<int> *total, float *sum, unsigned *highest) {
    total->fetch_add(threadIdx.x, cuda::memory_order_relaxed);
    ++*total;
    cuda::atomic_ref<float, cuda::thread_scope_device>(*sum).fetch_add(0.5f);
    cuda::atomic_ref<unsigned, cuda::thread_scope_device>(*highest).fetch_max(threadIdx.x * 37 % 101);
}

__global__ void rotate(int *out, const int *in) {
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ int tile[kThreads];
    auto block = cg::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, kThreads);
    block.sync();
    int sum = 0;
    for (int round = 0; round < kRounds; ++round) {
        cuda::memcpy_async(block, tile, in + round * kThreads, sizeof tile, barrier);
        barrier.arrive_and_wait();
        sum = 3 * sum + tile[(threadIdx.x + 45) % kThreads];
        auto token = barrier.arrive();
        sum ^= round;
        barrier.wait(std::move(token));
    }
    out[threadIdx.x] = sum;
}

__global__ void prefetch(int *out, const int *in) {
    __shared__ int tiles[2][kThreads];
    auto pipe = cuda::make_pipeline();
    pipe.producer_acquire();
    cuda::memcpy_async(&tiles[0][threadIdx.x], in + threadIdx.x, cuda::aligned_size_t<4>(4), pipe);
    pipe.producer_commit();
    cuda::pipeline_consumer_wait_prior<0>(pipe);
    __pipeline_memcpy_async(&tiles[1][threadIdx.x], in + 300 + threadIdx.x, 4);
    __pipeline_commit();
    __pipeline_wait_prior(0);
    __syncthreads();
    out[threadIdx.x] = tiles[0][threadIdx.x ^ 64] - tiles[1][threadIdx.x ^ 33];
    pipe.consumer_release();
}

// The first half of the block feeds the second, two stages ahead at most.
__global__ void feed(int *out, const int *in) {
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    __shared__ int stages[2][kThreads / 2];
    const bool produces = threadIdx.x < kThreads / 2;
    auto pipe = cuda::make_pipeline(cg::this_thread_block(), &state, produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
    int sum = 0;
    for (int round = 0; round < kRounds; ++round) {
        if (produces) {
            pipe.producer_acquire();
            cuda::memcpy_async(&stages[round % 2][threadIdx.x], in + round * kThreads + threadIdx.x, sizeof(int), pipe);
            pipe.producer_commit();
        } else {
            pipe.consumer_wait();
            sum = 5 * sum + stages[round % 2][kThreads - 1 - threadIdx.x];
            pipe.consumer_release();
        }
    }
    out[threadIdx.x] = sum;
}

int main() {
    int *in, *out;
    cudaMallocManaged(&in, kRounds * kThreads * sizeof(int));
    cudaMallocManaged(&out, kThreads * sizeof(int));
    for (int i = 0; i < kRounds * kThreads; ++i) in[i] = i * 7 % 113;
    out[0] = out[1] = out[2] = 0;
    count<<<3, kThreads>>>(reinterpret_cast<cuda::atomic<int> *>(out), reinterpret_cast<float *>(out + 1), reinterpret_cast<unsigned *>(out + 2));
    cudaDeviceSynchronize();
    std::printf("atomics %d %g %d\n", out[0], *reinterpret_cast<float *>(out + 1), out[2]);
    for (auto kernel : {rotate, prefetch, feed}) {
        kernel<<<1, kThreads>>>(out, in);
        const cudaError_t status = cudaDeviceSynchronize();
        unsigned hash = 0;
        for (int i = 0; i < kThreads; ++i) hash = hash * 131 + out[i];
        std::printf("%s %d hash %08x\n", cudaGetErrorName(status), out[kThreads - 1], hash);
    }
}
