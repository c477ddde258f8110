/* cost.h: what one warp's memory request costs a GPU, by the rules of its hardware. */
#ifndef RUNTIME_PROFILE_COST_H
#define RUNTIME_PROFILE_COST_H

#include "jit/abi.h"
#include "jitcu_gpu.h"

/* The lanes in `mask` each touch `width` bytes: 1, 2, 4, 8 or 16. */
typedef struct Request {
    const uint64_t *address; /* by lane */
    uint32_t mask, width;
    bool is_store;
} Request;

/* In sectors, wavefronts or passes. `ideal` is the least that the same data could have cost. */
typedef struct Cost {
    uint16_t actual, ideal;
    uint16_t transactions; /* of global memory only; since sm_20 each moves one sector */
} Cost;

enum { SECTOR_BYTES = 32, BANK_BYTES = 4 };

Cost cost_of_global(const jitcu_gpu *gpu, Request request);
Cost cost_of_shared(const jitcu_gpu *gpu, Request request);
Cost cost_of_constant(const jitcu_gpu *gpu, Request request);
/* One pass for each lane, where one for each address would be ideal. */
Cost cost_of_atomic(const jitcu_gpu *gpu, Request request);

#endif
