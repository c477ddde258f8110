/* held_sums.h: a worker's running totals of the atomic additions that tune/sums.c lets it hold
 * back. It is a direct-mapped cache: a total is added to memory when another address needs its
 * place. */
#ifndef JIT_SIMD_HELD_SUMS_H
#define JIT_SIMD_HELD_SUMS_H

#include <stdint.h>

enum { HELD_SUM_COUNT = 1024 };

typedef struct HeldSums {
    uint64_t in_use[HELD_SUM_COUNT / 64]; /* a bit for each; nothing else needs clearing */
    struct HeldSum {
        uintptr_t key; /* the address, plus 1 if it is of 64 bits */
        uint64_t total;
    } sums[HELD_SUM_COUNT];
} HeldSums;

/* The name by which kernels call held_sums_add. */
#define HELD_SUMS_ADD "jit.simd.hold.sum"

void held_sums_add(HeldSums *held, uintptr_t key, uint64_t amount);
/* Adds every total to memory, and leaves none. */
void held_sums_release(HeldSums *held);

#endif
