/* generate.h: how a generator of the host API fills an array. Part of curand.h. */
#ifndef __JITCU_CURAND_GENERATE_H
#define __JITCU_CURAND_GENERATE_H

typedef struct __jitcu_bell {
    double mean, deviation;
    int logarithmic;
} __jitcu_bell;

typedef void __jitcu_fill(curandGenerator_t generator, void *out, size_t count,
                          const __jitcu_bell *bell);

/* The streams before the one whose turn it is have given one number more. */
__JITCU_HOST void __jitcu_start_xorwow(curandGenerator_t generator)
{
    curandState state = __jitcu_xorwow_seed(generator->seed);
    __jitcu_xorwow_skip(&state, generator->position / __JITCU_XORWOW_STREAMS);
    for (unsigned i = 0; i < __JITCU_XORWOW_STREAMS; i++) {
        generator->states[i] = state;
        if (i < generator->position % __JITCU_XORWOW_STREAMS)
            __jitcu_xorwow_next(&generator->states[i]);
        __jitcu_xorwow_skip_sequences(&state, 1);
    }
}

__JITCU_HOST unsigned __jitcu_next_philox(curandGenerator_t generator)
{
    unsigned long long blocks = generator->position / 4, each = generator->blocks_per_turn;
    unsigned long long turn = blocks / each,
                       round = turn / __JITCU_PHILOX_STREAMS * each + blocks % each;
    if (!generator->started || generator->position % 4 == 0)
        generator->block =
            curand_Philox4x32_10(make_uint4(round, round >> 32, turn % __JITCU_PHILOX_STREAMS, 0),
                                 make_uint2(generator->seed, generator->seed >> 32));
    generator->started = 1;
    return __jitcu_philox_word(generator->block, generator->position++ % 4);
}

/* The words, at most four, that make the next number or pair. */
__JITCU_HOST uint4 __jitcu_draw(curandGenerator_t generator, int count)
{
    unsigned words[4] = {0, 0, 0, 0};
    if (generator->type == CURAND_RNG_PSEUDO_PHILOX4_32_10) {
        for (int i = 0; i < count; i++)
            words[i] = __jitcu_next_philox(generator);
    } else {
        if (!generator->started)
            __jitcu_start_xorwow(generator);
        generator->started = 1;
        curandState *state = &generator->states[generator->position++ % __JITCU_XORWOW_STREAMS];
        for (int i = 0; i < count; i++)
            words[i] = __jitcu_xorwow_next(state);
    }
    return make_uint4(words[0], words[1], words[2], words[3]);
}

__JITCU_HOST double __jitcu_draw_double(curandGenerator_t generator)
{
    uint4 words = __jitcu_draw(generator, 2);
    return _curand_uniform_double_hq(words.x, words.y);
}

__JITCU_HOST float2 __jitcu_draw_normal_floats(curandGenerator_t generator)
{
    uint4 words = __jitcu_draw(generator, 2);
    return _curand_box_muller(words.x, words.y);
}

#define __JITCU_FILL(name, T, next)                                              \
    __JITCU_HOST void name(curandGenerator_t generator, void *out, size_t count, \
                           const __jitcu_bell *bell)                             \
    {                                                                            \
        (void)bell;                                                              \
        for (size_t i = 0; i < count; i++)                                       \
            ((T *)out)[i] = next;                                                \
    }
#define __JITCU_FILL_NORMAL(name, T, f, next)                                         \
    __JITCU_HOST void name(curandGenerator_t generator, void *out, size_t count,      \
                           const __jitcu_bell *bell)                                  \
    {                                                                                 \
        T##2 pair = {0, 0};                                                           \
        for (size_t i = 0; i < count; i++) {                                          \
            if (i % 2 == 0)                                                           \
                pair = next;                                                          \
            T x = fma##f(i % 2 ? pair.y : pair.x, (T)bell->deviation, (T)bell->mean); \
            ((T *)out)[i] = bell->logarithmic ? exp##f(x) : x;                        \
        }                                                                             \
    }
__JITCU_FILL(__jitcu_fill_words, unsigned, __jitcu_draw(generator, 1).x)
__JITCU_FILL(__jitcu_fill_floats, float, _curand_uniform(__jitcu_draw(generator, 1).x))
__JITCU_FILL(__jitcu_fill_doubles, double, __jitcu_draw_double(generator))
__JITCU_FILL_NORMAL(__jitcu_fill_normal_floats, float, f, __jitcu_draw_normal_floats(generator))
__JITCU_FILL_NORMAL(__jitcu_fill_normal_doubles, double, ,
                    __jitcu_box_muller_double(__jitcu_draw(generator, 4)))

/* Numbers for the device are made on the host, and copied in the order of the generator's stream.
 */
__JITCU_HOST curandStatus_t __jitcu_generate(curandGenerator_t generator, void *out, size_t count,
                                             size_t size, __jitcu_fill *fill,
                                             const __jitcu_bell *bell)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    if (bell && count % 2 && generator->type != CURAND_RNG_PSEUDO_PHILOX4_32_10)
        return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    generator->blocks_per_turn = size / sizeof(unsigned);
    if (generator->on_host || count == 0) {
        fill(generator, out, count, bell);
        return CURAND_STATUS_SUCCESS;
    }
    void *numbers = calloc(count, size);
    if (!numbers)
        return CURAND_STATUS_ALLOCATION_FAILED;
    fill(generator, numbers, count, bell);
    cudaError_t error =
        cudaMemcpyAsync(out, numbers, count * size, cudaMemcpyHostToDevice, generator->stream);
    if (error == cudaSuccess)
        error = cudaStreamSynchronize(generator->stream);
    free(numbers);
    return error == cudaSuccess ? CURAND_STATUS_SUCCESS : CURAND_STATUS_LAUNCH_FAILURE;
}

#endif
