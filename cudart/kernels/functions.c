/* functions.c: what the host can ask and set about a kernel, its occupancy included. */
#include "cudart/kernels/registry.h"

enum { WARP_THREADS = 32 };

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *stub)
{
    ENTER();
    REQUIRE_VALUE(attributes);
    Symbol *function;
    TRY(find_kernel(stub, &function));
    const jitcu_kernel_info *info = jitcu_kernel_describe(function->kernel);
    int arch = 10 * cudart.gpu->major + cudart.gpu->minor;
    *attributes = (struct cudaFuncAttributes){
        .sharedSizeBytes = info->shared_bytes,
        .constSizeBytes = info->constant_bytes,
        .localSizeBytes = info->local_bytes,
        .maxThreadsPerBlock = info->max_block_threads,
        .numRegs = jitcu_kernel_registers(function->kernel),
        .ptxVersion = arch,
        .binaryVersion = arch,
        .maxDynamicSharedSizeBytes = info->max_dynamic_shared_bytes,
        .preferredShmemCarveout = function->carveout,
    };
    return cudaSuccess;
}

cudaError_t cudaFuncGetName(const char **name, const void *stub)
{
    ENTER();
    REQUIRE_VALUE(name);
    Symbol *function;
    TRY(find_kernel(stub, &function));
    *name = function->name;
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *stub, enum cudaFuncAttribute attribute, int value)
{
    ENTER();
    Symbol *function;
    TRY(find_kernel(stub, &function));
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
        REQUIRE_VALUE(value >= 0);
        return fail(translate(jitcu_kernel_allow_shared(function->kernel, value)));
    }
    REQUIRE_VALUE(attribute == cudaFuncAttributePreferredSharedMemoryCarveout);
    REQUIRE_VALUE(value >= cudaSharedmemCarveoutDefault && value <= cudaSharedmemCarveoutMaxShared);
    function->carveout = value;
    return cudaSuccess;
}

/* A GPU too may ignore these preferences, and nothing reads them back. */
static cudaError_t check_preference(const void *stub, unsigned choice, unsigned last)
{
    ENTER_AS("setting a preference");
    Symbol *function;
    TRY(find_kernel(stub, &function));
    REQUIRE_VALUE(choice <= last);
    return cudaSuccess;
}

cudaError_t cudaFuncSetCacheConfig(const void *stub, enum cudaFuncCache cache)
{
    return check_preference(stub, cache, cudaFuncCachePreferEqual);
}

cudaError_t cudaFuncSetSharedMemConfig(const void *stub, enum cudaSharedMemConfig banks)
{
    return check_preference(stub, banks, cudaSharedMemBankSizeEightByte);
}

/* Since Volta an SM's shared memory is cut from its cache, in the first of a few sizes that meets
 * both the kernel's preference and the needs of one block. */
static unsigned carve_out(int percent, size_t block_needs)
{
    static const unsigned kilobytes[] = {8, 16, 32, 64, 100, 132, 164, 196};
    unsigned whole = cudart.gpu->shared_per_sm;
    if (percent == cudaSharedmemCarveoutDefault || cudart.gpu->major < 7)
        return whole;
    size_t wanted = MAX(whole * percent / 100, block_needs + cudart.gpu->shared_reserved);
    for (size_t i = 0; i < COUNT_OF(kilobytes); i++)
        if (kilobytes[i] << 10 >= wanted)
            return MIN(kilobytes[i] << 10, whole);
    return whole;
}

static unsigned blocks_per_sm(const Symbol *function, unsigned threads, size_t dynamic_shared)
{
    const jitcu_kernel_info *info = jitcu_kernel_describe(function->kernel);
    if (threads > info->max_block_threads || dynamic_shared > info->max_dynamic_shared_bytes)
        return 0;
    size_t shared = info->shared_bytes + dynamic_shared;
    jitcu_gpu gpu = *cudart.gpu;
    gpu.shared_per_sm = carve_out(function->carveout, shared);
    return jitcu_gpu_occupancy(&gpu, threads, jitcu_kernel_registers(function->kernel), shared)
        .blocks_per_sm;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *stub,
                                                                   int threads, size_t shared,
                                                                   unsigned flags)
{
    ENTER();
    Symbol *function;
    TRY(find_kernel(stub, &function));
    REQUIRE_VALUE(blocks && threads > 0 && flags <= cudaOccupancyDisableCachingOverride);
    *blocks = blocks_per_sm(function, threads, shared);
    return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *stub,
                                                          int threads, size_t shared)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, stub, threads, shared,
                                                                  cudaOccupancyDefault);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *shared, const void *stub, int blocks,
                                                      int threads)
{
    ENTER();
    Symbol *function;
    TRY(find_kernel(stub, &function));
    REQUIRE_VALUE(shared && blocks > 0 && threads > 0);
    REQUIRE_VALUE(blocks_per_sm(function, threads, 0) >= (unsigned)blocks);
    /* Like CUDA's own answer, this leaves out what the system reserves for each block. */
    const jitcu_kernel_info *info = jitcu_kernel_describe(function->kernel);
    size_t unit = cudart.gpu->shared_unit, each = cudart.gpu->shared_per_sm / blocks / unit * unit;
    *shared = MIN(each - info->shared_bytes, info->max_dynamic_shared_bytes);
    return cudaSuccess;
}

/* Tries the limit and each multiple of a warp below it. Of equals, the largest block wins. */
cudaError_t __cudaOccupancyBestBlockSize(int *grid, int *block, const void *stub,
                                         size_t (*shared_for)(int, void *), void *user, int limit)
{
    ENTER_AS("an occupancy call");
    Symbol *function;
    TRY(find_kernel(stub, &function));
    REQUIRE_VALUE(grid && block && limit >= 0);
    int most = jitcu_kernel_describe(function->kernel)->max_block_threads;
    int best_blocks = 0, best_threads = 0;
    for (int threads = limit ? MIN(limit, most) : most; threads > 0;
         threads = (threads - 1) / WARP_THREADS * WARP_THREADS) {
        int blocks = blocks_per_sm(function, threads, shared_for(threads, user));
        if (blocks * threads > best_blocks * best_threads) {
            best_blocks = blocks;
            best_threads = threads;
        }
    }
    *grid = best_blocks * cudart.gpu->sm_count;
    *block = best_threads;
    return cudaSuccess;
}
