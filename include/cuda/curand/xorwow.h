/* xorwow.h: Marsaglia's XORWOW ("Xorshift RNGs", 2003), seeded and divided as in cuRAND.
 *
 * A step of its five words is a linear map M over GF(2). So M^n = p(M), where p is x^n modulo the
 * characteristic polynomial of M, and a jump of any length costs 160 steps (Haramoto and others,
 * "Efficient jump ahead for F2-linear random number generators", 2008). */
#ifndef __JITCU_CURAND_XORWOW_H
#define __JITCU_CURAND_XORWOW_H

#include "../vector_functions.h"

typedef struct curandStateXORWOW {
    unsigned d, v[5];
    int boxmuller_flag, boxmuller_flag_double;
    float boxmuller_extra;
    double boxmuller_extra_double;
} curandStateXORWOW, curandStateXORWOW_t, curandState, curandState_t;

/* A polynomial of degree below 160, lowest term first. */
typedef struct __jitcu_polynomial {
    unsigned long long low, middle, high;
} __jitcu_polynomial;

__JITCU_BOTH void __jitcu_xorshift(unsigned *v)
{
    unsigned t = v[0] ^ v[0] >> 2;
    v[0] = v[1], v[1] = v[2], v[2] = v[3], v[3] = v[4];
    v[4] ^= v[4] << 4 ^ t ^ t << 1;
}

__JITCU_BOTH unsigned __jitcu_xorwow_next(curandState *state)
{
    __jitcu_xorshift(state->v);
    return state->v[4] + (state->d += 362437);
}

/* All ones if p has the term x^i. */
__JITCU_BOTH unsigned long long __jitcu_term(__jitcu_polynomial p, int i)
{
    return -((i < 64 ? p.low : i < 128 ? p.middle : p.high) >> (i & 63) & 1);
}

/* The constants are the characteristic polynomial, as Berlekamp-Massey finds it from the output. */
__JITCU_BOTH __jitcu_polynomial __jitcu_square(__jitcu_polynomial p)
{
    __jitcu_polynomial sum = {0, 0, 0};
    for (int i = 159; i >= 0; i--) {
        unsigned long long add = __jitcu_term(p, i), wrap = __jitcu_term(sum, 159);
        sum.high = (sum.high << 1 | sum.middle >> 63) ^ (add & p.high) ^ (wrap & 0x100000f0e);
        sum.middle =
            (sum.middle << 1 | sum.low >> 63) ^ (add & p.middle) ^ (wrap & 0x0f3c003500062121);
        sum.low = sum.low << 1 ^ (add & p.low) ^ (wrap & 0x0861003000060001);
    }
    return sum;
}

/* Applies p(M) to the state. */
__JITCU_BOTH void __jitcu_xorwow_apply(curandState *state, __jitcu_polynomial p)
{
    unsigned *out = state->v, v[5] = {out[0], out[1], out[2], out[3], out[4]};
    unsigned a = 0, b = 0, c = 0, d = 0, e = 0;
    for (int i = 0; i < 160; i++) {
        unsigned add = __jitcu_term(p, i);
        a ^= add & v[0], b ^= add & v[1], c ^= add & v[2], d ^= add & v[3], e ^= add & v[4];
        __jitcu_xorshift(v);
    }
    out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = e;
}

/* Applies it `count` times. The squares are the same in every lane, so they cost a warp little. */
__JITCU_BOTH void __jitcu_xorwow_jump(curandState *state, __jitcu_polynomial p,
                                      unsigned long long count)
{
    while (count) {
        if (count & 1)
            __jitcu_xorwow_apply(state, p);
        if (!(count >>= 1))
            break;
        p = __jitcu_square(p);
    }
}

__JITCU_BOTH void __jitcu_xorwow_skip(curandState *state, unsigned long long count)
{
    __jitcu_polynomial x = {2, 0, 0};
    __jitcu_xorwow_jump(state, x, count);
    state->d += 362437 * (unsigned)count;
}

/* A subsequence is 2^67 steps long: this is x, squared 67 times. */
__JITCU_BOTH void __jitcu_xorwow_skip_sequences(curandState *state, unsigned long long count)
{
    __jitcu_polynomial sequence = {0x77bbc24826294934, 0x930052d41a87dad0, 0x947e6dd2};
    __jitcu_xorwow_jump(state, sequence, count);
}

__JITCU_BOTH curandState __jitcu_xorwow_seed(unsigned long long seed)
{
    unsigned low = 1099087573u * ((unsigned)seed ^ 0xaad26b49u);
    unsigned high = 2591861531u * ((unsigned)(seed >> 32) ^ 0xf7dcefddu);
    curandState state = {
        6615241 + high + low,
        {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low},
        0,
        0,
        0,
        0};
    return state;
}

#endif
