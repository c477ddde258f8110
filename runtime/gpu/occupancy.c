/* occupancy.c: how many blocks of one shape an SM holds at once, and which resource runs out. */
#include "jit/abi.h"
#include "jitcu_gpu.h"
#include "support/common.h"

enum { REGISTER_FILE_PARTS = 4, TESLA_WARP_UNIT = 2 };

static unsigned blocks_by_registers(const jitcu_gpu *gpu, unsigned warps, unsigned registers)
{
    if (registers > gpu->registers_per_thread)
        return 0;
    if (registers == 0)
        return UINT32_MAX;
    if (gpu->major == 1) {
        uint64_t per_block = round_up(warps, TESLA_WARP_UNIT) * WARP_SIZE * registers;
        return gpu->registers_per_sm / round_up(per_block, gpu->register_unit);
    }
    /* A warp's registers lie within one part of the file, so each part's remainder is lost. */
    unsigned per_warp = round_up(WARP_SIZE * registers, gpu->register_unit);
    return gpu->registers_per_sm / REGISTER_FILE_PARTS / per_warp * REGISTER_FILE_PARTS / warps;
}

static unsigned blocks_by_shared_memory(const jitcu_gpu *gpu, size_t shared)
{
    if (shared > gpu->shared_per_block_opt_in)
        return 0;
    uint64_t per_block = round_up(shared + gpu->shared_reserved, gpu->shared_unit);
    return per_block ? gpu->shared_per_sm / per_block : UINT32_MAX;
}

jitcu_occupancy jitcu_gpu_occupancy(const jitcu_gpu *gpu, unsigned threads, unsigned registers,
                                    size_t shared)
{
    if (threads == 0 || threads > gpu->threads_per_block)
        return (jitcu_occupancy){.limiter = "block size"};
    unsigned warps = divide_up(threads, WARP_SIZE);
    /* A tie goes to the earlier row, since giving up the later resource would gain nothing. */
    const struct {
        const char *name;
        unsigned blocks;
    } limits[] = {
        {"warps", gpu->warps_per_sm / warps},
        {"blocks", gpu->blocks_per_sm},
        {"registers", blocks_by_registers(gpu, warps, registers)},
        {"shared memory", blocks_by_shared_memory(gpu, shared)},
    };
    size_t least = 0;
    for (size_t i = 1; i < COUNT_OF(limits); i++)
        if (limits[i].blocks < limits[least].blocks)
            least = i;
    unsigned blocks = limits[least].blocks;
    return (jitcu_occupancy){.blocks_per_sm = blocks,
                             .warps_per_sm = blocks * warps,
                             .fraction = (double)(blocks * warps) / gpu->warps_per_sm,
                             .limiter = limits[least].name};
}

unsigned jitcu_gpu_best_block(const jitcu_gpu *gpu, unsigned limit, unsigned registers,
                              size_t shared)
{
    if (limit == 0 || limit > gpu->threads_per_block)
        limit = gpu->threads_per_block;
    unsigned best = 0, most_threads = 0;
    for (unsigned whole = round_up(limit, WARP_SIZE); whole > 0; whole -= WARP_SIZE) {
        unsigned size = MIN(whole, limit);
        unsigned threads = size * jitcu_gpu_occupancy(gpu, size, registers, shared).blocks_per_sm;
        if (threads > most_threads) {
            best = size;
            most_threads = threads;
        }
    }
    return best;
}
