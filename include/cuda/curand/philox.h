/* philox.h: Philox4x32-10 (Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011).
 * The key is the seed. The counter's high half is the subsequence, and its low half the position.
 */
#ifndef __JITCU_CURAND_PHILOX_H
#define __JITCU_CURAND_PHILOX_H

#include "../vector_functions.h"

typedef struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    unsigned STATE; /* how many words of the output are used up */
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
} curandStatePhilox4_32_10, curandStatePhilox4_32_10_t;

__JITCU_BOTH uint4 __jitcu_philox_round(uint4 c, uint2 *key)
{
    unsigned long long first = 0xd2511f53ULL * c.x, second = 0xcd9e8d57ULL * c.z;
    c = make_uint4((unsigned)(second >> 32) ^ c.y ^ key->x, (unsigned)second,
                   (unsigned)(first >> 32) ^ c.w ^ key->y, (unsigned)first);
    key->x += 0x9e3779b9, key->y += 0xbb67ae85;
    return c;
}

__JITCU_BOTH uint4 curand_Philox4x32_10(uint4 counter, uint2 key)
{
    for (int round = 0; round < 10; round++)
        counter = __jitcu_philox_round(counter, &key);
    return counter;
}

__JITCU_BOTH unsigned __jitcu_philox_word(uint4 words, unsigned i)
{
    return i == 0 ? words.x : i == 1 ? words.y : i == 2 ? words.z : words.w;
}

/* Adds to the 128-bit counter, and renews the output. */
__JITCU_BOTH void __jitcu_philox_advance(curandStatePhilox4_32_10 *state,
                                         unsigned long long sequences, unsigned long long blocks)
{
    uint4 c = state->ctr;
    unsigned long long low = ((unsigned long long)c.y << 32 | c.x) + blocks;
    unsigned long long high = ((unsigned long long)c.w << 32 | c.z) + sequences + (low < blocks);
    state->ctr = make_uint4(low, low >> 32, high, high >> 32);
    state->output = curand_Philox4x32_10(state->ctr, state->key);
}

#endif
