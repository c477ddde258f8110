// Coalesced, labeled and binary groups, tiles of a run-time size and of several warps, and a group's copy.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>

namespace cg = cooperative_groups;
constexpr int kThreads = 256, kRows = 24;
struct Triple { double a; int b; char c; };

__global__ void collectives(int *out, const int *in) {
    __shared__ int staged[kThreads];
    cg::thread_block block = cg::this_thread_block();
    auto warp = cg::tiled_partition<32>(block);
    const int rank = block.thread_rank(), value = rank * 37 % 101;
    auto put = [&](int row, int result) { out[row * kThreads + rank] = result; };
    auto digits = [](int a, int b) { return (3 * a + b) % 1000; };  // shows the order of operands

    if (value % 3) {
        cg::coalesced_group active = cg::coalesced_threads();
        put(0, 100 * active.size() + active.thread_rank());
        put(1, active.shfl(value, 2) + 1000 * active.shfl_up(value, 1));
        put(2, active.ballot(value & 1));
        put(3, active.match_any(value % 4));
        put(4, cg::reduce(active, value, cg::plus<int>()));
        put(5, cg::exclusive_scan(active, value));
        auto quad = cg::tiled_partition(active, 4);
        put(6, 100 * quad.size() + 10 * quad.meta_group_rank() + quad.thread_rank());
    }
    warp.sync();
    auto labeled = cg::labeled_partition(warp, value % 5);
    put(7, 100 * labeled.size() + labeled.thread_rank());
    put(8, 100 * labeled.meta_group_size() + labeled.meta_group_rank());
    put(9, cg::reduce(labeled, value, cg::less<int>()));
    auto side = cg::binary_partition(warp, value > 40);
    put(10, cg::inclusive_scan(side, value));
    put(11, 100 * side.meta_group_size() + side.meta_group_rank());
    cg::thread_group eight = cg::tiled_partition(block, 8);
    put(12, 100 * eight.size() + eight.thread_rank());
    put(13, warp.shfl_xor(Triple{0.5 * value, rank, 'x'}, 5).b);
    put(14, cg::inclusive_scan(warp, value, digits));
    put(15, __float_as_int(cg::reduce(warp, 1.0f / (value + 1), cg::plus<float>())));
    put(16, cg::invoke_one_broadcast(warp, [&] { return rank / 32 + 5; }));

    auto wide = cg::tiled_partition<128>(block);
    put(17, 1000 * wide.meta_group_rank() + wide.thread_rank());
    put(18, cg::reduce(wide, value, cg::plus<int>()));
    put(19, cg::inclusive_scan(wide, value));
    put(20, cg::exclusive_scan(wide, value));
    put(21, wide.shfl(value, 70) + 1000 * !!wide.any(rank == 200) + 10000 * !!wide.all(rank > 3));
    staged[rank] = value;
    wide.sync();
    put(22, staged[rank ^ 127]);
    block.sync();

    cg::memcpy_async(block, staged, in, sizeof staged);
    cg::wait(block);
    put(23, staged[kThreads - 1 - rank]);
}

int main() {
    int *out, *in;
    cudaMallocManaged(&out, kRows * kThreads * sizeof(int));
    cudaMallocManaged(&in, kThreads * sizeof(int));
    cudaMemset(out, 0, kRows * kThreads * sizeof(int));
    for (int i = 0; i < kThreads; ++i) in[i] = i * i;
    collectives<<<1, dim3(64, 2, 2)>>>(out, in);
    cudaDeviceSynchronize();
    for (int row = 0; row < kRows; ++row, out += kThreads) {
        unsigned hash = 0;
        for (int i = 0; i < kThreads; ++i) hash = hash * 131 + out[i];
        std::printf("%2d: %d %d %d %d %d %d hash %08x\n", row, out[0], out[1], out[2], out[3], out[13], out[201], hash);
    }
}
