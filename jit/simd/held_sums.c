/* held_sums.c: keeps the totals, and makes the real atomic additions. */
#include "jit/simd/held_sums.h"

#include <stdatomic.h>

static void add_to_memory(struct HeldSum sum)
{
    if (sum.key & 1)
        atomic_fetch_add_explicit((_Atomic uint64_t *)(sum.key - 1), sum.total,
                                  memory_order_relaxed);
    else
        atomic_fetch_add_explicit((_Atomic uint32_t *)sum.key, sum.total, memory_order_relaxed);
}

void held_sums_add(HeldSums *held, uintptr_t key, uint64_t amount)
{
    unsigned place = key / sizeof(uint32_t) % HELD_SUM_COUNT;
    uint64_t *word = &held->in_use[place / 64], bit = UINT64_C(1) << place % 64;
    struct HeldSum *sum = &held->sums[place];
    if ((*word & bit) && sum->key == key) {
        sum->total += amount;
        return;
    }
    if (*word & bit)
        add_to_memory(*sum);
    *word |= bit;
    *sum = (struct HeldSum){key, amount};
}

void held_sums_release(HeldSums *held)
{
    for (unsigned word = 0; word < HELD_SUM_COUNT / 64; word++)
        for (uint64_t *bits = &held->in_use[word]; *bits; *bits &= *bits - 1)
            add_to_memory(held->sums[64 * word + __builtin_ctzll(*bits)]);
}
