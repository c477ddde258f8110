/* curand_kernel.h: cuRAND's device API for XORWOW and Philox, with CUDA's streams of numbers. */
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "curand.h"

#ifdef __CUDACC__
typedef curandStatePhilox4_32_10 __jitcu_philox;

/* clang-format off */
__JITCU_BOTH unsigned curand(curandState *state) { return __jitcu_xorwow_next(state); }
__JITCU_BOTH void skipahead(__jitcu_u64 count, curandState *state)
{ __jitcu_xorwow_skip(state, count); }
__JITCU_BOTH void skipahead_sequence(__jitcu_u64 count, curandState *state)
{ __jitcu_xorwow_skip_sequences(state, count); }
__JITCU_BOTH void skipahead_sequence(__jitcu_u64 count, __jitcu_philox *state)
{ __jitcu_philox_advance(state, count, 0); }
/* clang-format on */

__JITCU_BOTH void curand_init(__jitcu_u64 seed, __jitcu_u64 subsequence, __jitcu_u64 offset,
                              curandState *state)
{
    curandState fresh = __jitcu_xorwow_seed(seed);
    skipahead_sequence(subsequence, &fresh);
    skipahead(offset, &fresh);
    *state = fresh;
}

__JITCU_BOTH uint4 __jitcu_four_words(curandState *state)
{
    unsigned x = curand(state), y = curand(state), z = curand(state);
    return make_uint4(x, y, z, curand(state));
}

__JITCU_BOTH void curand_init(__jitcu_u64 seed, __jitcu_u64 subsequence, __jitcu_u64 offset,
                              __jitcu_philox *state)
{
    __jitcu_philox fresh = {
        {0, 0, 0, 0}, {0, 0, 0, 0}, make_uint2(seed, seed >> 32), (unsigned)offset % 4, 0, 0, 0, 0};
    __jitcu_philox_advance(&fresh, subsequence, offset / 4);
    *state = fresh;
}

__JITCU_BOTH void skipahead(__jitcu_u64 count, __jitcu_philox *state)
{
    unsigned used = state->STATE + count % 4;
    state->STATE = used % 4;
    __jitcu_philox_advance(state, 0, count / 4 + used / 4);
}

__JITCU_BOTH unsigned curand(__jitcu_philox *state)
{
    unsigned word = __jitcu_philox_word(state->output, state->STATE);
    state->STATE = (state->STATE + 1) % 4;
    if (state->STATE == 0)
        __jitcu_philox_advance(state, 0, 1);
    return word;
}

__JITCU_BOTH uint4 curand4(__jitcu_philox *state)
{
    uint4 a = state->output;
    __jitcu_philox_advance(state, 0, 1);
    uint4 b = state->output;
    if (state->STATE < 2)
        return state->STATE == 0 ? a : make_uint4(a.y, a.z, a.w, b.x);
    return state->STATE == 2 ? make_uint4(a.z, a.w, b.x, b.y) : make_uint4(a.w, b.x, b.y, b.z);
}

__JITCU_BOTH uint4 __jitcu_four_words(__jitcu_philox *state)
{
    return curand4(state);
}

#include "curand/distributions.h"
#endif

#endif
