// CUB's warp and block primitives, which are written in inline PTX and shared memory.
#include <cub/cub.cuh>
#include <cuda/std/functional>
#include <cuda/std/limits>

#include <cstdio>

constexpr int threads = 64, items = 3, rows = 4 + items;

__global__ void evaluate(double *out, const unsigned *in)
{
    using Load = cub::BlockLoad<unsigned, threads, items, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Sort = cub::BlockRadixSort<unsigned, threads, items>;
    using Reduce = cub::BlockReduce<unsigned, threads>;
    using Scan = cub::BlockScan<double, threads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Load::TempStorage load;
    __shared__ Sort::TempStorage sort;
    __shared__ Reduce::TempStorage reduce;
    __shared__ Scan::TempStorage scan;
    __shared__ cub::WarpReduce<float>::TempStorage warp_reduce[threads / 32];
    __shared__ cub::WarpScan<int, 16>::TempStorage warp_scan[threads / 16];

    unsigned keys[items];
    Load(load).Load(in, keys);
    out += threadIdx.x;

    float warp_sum = cub::WarpReduce<float>(warp_reduce[threadIdx.x / 32]).Sum(keys[0]);
    out[0] = threadIdx.x % 32 == 0 ? warp_sum : 0;
    int before;
    cub::WarpScan<int, 16>(warp_scan[threadIdx.x / 16]).ExclusiveSum(keys[1], before);
    out[threads] = before;
    static_assert(cuda::std::identity()(cuda::std::numeric_limits<unsigned>::digits) == 32, "");
    unsigned largest = Reduce(reduce).Reduce(keys, cub::Max());
    out[2 * threads] = threadIdx.x == 0 ? largest : 0;
    Scan(scan).InclusiveSum(keys[2], out[3 * threads]);
    Sort(sort).Sort(keys);
    for (int i = 0; i < items; i++)
        out[(4 + i) * threads] = keys[i];
}

int main()
{
    double *out;
    unsigned *in;
    cudaMallocManaged(&out, rows * threads * sizeof *out);
    cudaMallocManaged(&in, items * threads * sizeof *in);
    for (unsigned i = 0; i < items * threads; i++)
        in[i] = i * 2654435761u >> 16;
    evaluate<<<1, threads>>>(out, in);
    if (cudaDeviceSynchronize() != cudaSuccess)
        return 1;
    for (int row = 0; row < rows; row++) {
        double weighted = 0;
        for (int i = 0; i < threads; i++)
            weighted += out[row * threads + i] * (i + 1);
        std::printf("row %d: %.0f\n", row, weighted);
    }
}
