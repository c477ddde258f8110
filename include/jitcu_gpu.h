/* jitcu_gpu.h: the GPUs that jitcu models, and how full a kernel would keep one.
 * The rules at the top of jitcu.h hold here too. */
#ifndef JITCU_GPU_H
#define JITCU_GPU_H

#include "jitcu.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A modeled GPU: an architecture's limits and one card built on it. Sizes are in bytes.
 * The library owns these for ever, and later releases add fields only at the end. */
typedef struct jitcu_gpu {
    const char *arch, *name, *card; /* "sm_90", "h100", "NVIDIA H100 80GB HBM3" */
    unsigned major, minor;
    unsigned threads_per_block, max_block[3], max_grid[3];
    unsigned warps_per_sm, blocks_per_sm;
    unsigned registers_per_sm, registers_per_thread, register_unit;
    unsigned shared_per_sm, shared_per_block, shared_per_block_opt_in;
    unsigned shared_reserved, shared_unit, shared_banks;
    unsigned constant_memory, local_per_thread, parameter_bytes;
    unsigned sm_count, cores_per_sm, flops_per_core, clock_khz;
    unsigned memory_clock_khz, memory_bus_bits, l2_cache, copy_engines;
    uint64_t memory;
    bool has_ecc;
} jitcu_gpu;

/* The models from the oldest on; NULL past the last. */
const jitcu_gpu *jitcu_gpu_at(size_t index);
/* By architecture or card, as loosely as "RTX 3080"; NULL if unknown. A NULL name gives sm_90. */
const jitcu_gpu *jitcu_gpu_find(const char *name);
const jitcu_gpu *jitcu_context_gpu(const jitcu_context *context);
double jitcu_gpu_peak_flops(const jitcu_gpu *gpu);     /* single precision, a second */
double jitcu_gpu_peak_bandwidth(const jitcu_gpu *gpu); /* bytes a second */

typedef struct jitcu_occupancy {
    unsigned blocks_per_sm, warps_per_sm; /* 0 if such a block cannot launch */
    double fraction;                      /* of the warps that an SM can hold */
    const char *limiter; /* "warps", "blocks", "registers", "shared memory" or "block size" */
} jitcu_occupancy;

/* `shared` is a block's static and dynamic bytes; past the default it counts as opted in. */
jitcu_occupancy jitcu_gpu_occupancy(const jitcu_gpu *gpu, unsigned threads, unsigned registers,
                                    size_t shared);
/* The largest block of at most `limit` threads (0: any) that fills an SM best; 0 if none fits. */
unsigned jitcu_gpu_best_block(const jitcu_gpu *gpu, unsigned limit, unsigned registers,
                              size_t shared);

/* An estimate, from liveness, of the registers that each thread would get. The first call for a
 * kernel compiles it part of the way. */
unsigned jitcu_kernel_registers(jitcu_kernel *kernel);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
