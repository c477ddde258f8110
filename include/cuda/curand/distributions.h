/* distributions.h: the device API's uniform, normal, log-normal and Poisson numbers. */
#ifndef __JITCU_CURAND_DISTRIBUTIONS_H
#define __JITCU_CURAND_DISTRIBUTIONS_H

template <typename State> __JITCU_BOTH float curand_uniform(State *state)
{
    return _curand_uniform(curand(state));
}

__JITCU_BOTH double curand_uniform_double(curandState *state)
{
    unsigned first = curand(state);
    return _curand_uniform_double_hq(first, curand(state));
}

__JITCU_BOTH double curand_uniform_double(__jitcu_philox *state)
{
    return _curand_uniform_double(curand(state));
}

__JITCU_BOTH float4 curand_uniform4(__jitcu_philox *state)
{
    uint4 v = curand4(state);
    return make_float4(_curand_uniform(v.x), _curand_uniform(v.y), _curand_uniform(v.z),
                       _curand_uniform(v.w));
}

__JITCU_BOTH double2 curand_uniform2_double(__jitcu_philox *state)
{
    uint4 v = curand4(state);
    return make_double2(_curand_uniform_double_hq(v.x, v.y), _curand_uniform_double_hq(v.z, v.w));
}

__JITCU_BOTH double4 curand_uniform4_double(__jitcu_philox *state)
{
    double2 a = curand_uniform2_double(state), b = curand_uniform2_double(state);
    return make_double4(a.x, a.y, b.x, b.y);
}

template <typename State> __JITCU_BOTH float2 curand_normal2(State *state)
{
    unsigned first = curand(state);
    return _curand_box_muller(first, curand(state));
}

template <typename State> __JITCU_BOTH double2 curand_normal2_double(State *state)
{
    return __jitcu_box_muller_double(__jitcu_four_words(state));
}

/* Numbers come in pairs. The state keeps the second for the next call of the same kind. */
enum { __JITCU_KEPT_NOTHING, __JITCU_KEPT_NORMAL, __JITCU_KEPT_LOG_NORMAL };
#define __JITCU_ONE_OF_PAIR(T, suffix, kind, pair)                      \
    bool kept = state->boxmuller_flag##suffix == kind;                  \
    state->boxmuller_flag##suffix = kept ? __JITCU_KEPT_NOTHING : kind; \
    if (kept)                                                           \
        return state->boxmuller_extra##suffix;                          \
    T##2 fresh = pair;                                                  \
    state->boxmuller_extra##suffix = fresh.y;                           \
    return fresh.x

#define __JITCU_NORMAL(T, f, suffix)                                                         \
    template <typename State> __JITCU_BOTH T curand_normal##suffix(State *state)             \
    {                                                                                        \
        __JITCU_ONE_OF_PAIR(T, suffix, __JITCU_KEPT_NORMAL, curand_normal2##suffix(state));  \
    }                                                                                        \
    __JITCU_BOTH T##4 curand_normal4##suffix(__jitcu_philox *state)                          \
    {                                                                                        \
        T##2 a = curand_normal2##suffix(state), b = curand_normal2##suffix(state);           \
        return make_##T##4(a.x, a.y, b.x, b.y);                                              \
    }                                                                                        \
    template <typename State>                                                                \
    __JITCU_BOTH T##2 curand_log_normal2##suffix(State *state, T mean, T deviation)          \
    {                                                                                        \
        T##2 v = curand_normal2##suffix(state);                                              \
        return make_##T##2(exp##f(mean + deviation * v.x), exp##f(mean + deviation * v.y));  \
    }                                                                                        \
    template <typename State>                                                                \
    __JITCU_BOTH T curand_log_normal##suffix(State *state, T mean, T deviation)              \
    {                                                                                        \
        __JITCU_ONE_OF_PAIR(T, suffix, __JITCU_KEPT_LOG_NORMAL,                              \
                            curand_log_normal2##suffix(state, mean, deviation));             \
    }                                                                                        \
    __JITCU_BOTH T##4 curand_log_normal4##suffix(__jitcu_philox *state, T mean, T deviation) \
    {                                                                                        \
        T##2 a = curand_log_normal2##suffix(state, mean, deviation);                         \
        T##2 b = curand_log_normal2##suffix(state, mean, deviation);                         \
        return make_##T##4(a.x, a.y, b.x, b.y);                                              \
    }
__JITCU_NORMAL(float, f, )
__JITCU_NORMAL(double, , _double)

/* Hoermann, "The transformed rejection method for generating Poisson random variables" (1993). */
template <typename State>
__JITCU_BOTH unsigned __jitcu_poisson_by_rejection(State *state, double mean)
{
    double b = 0.931 + 2.53 * sqrt(mean), a = 0.02483 * b - 0.059;
    for (;;) {
        double u = curand_uniform_double(state) - 0.5, v = curand_uniform_double(state);
        double edge = 0.5 - fabs(u), k = floor((2 * a / edge + b) * u + mean + 0.43);
        double hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
        if (k >= 0 && log(v * hat) <= k * log(mean) - mean - lgamma(k + 1))
            return (unsigned)k;
    }
}

/* A small mean multiplies uniform numbers, as in Knuth; a large one is as good as normal. */
template <typename State> __JITCU_BOTH unsigned curand_poisson(State *state, double mean)
{
    if (mean > 4000)
        return (unsigned)(sqrt(mean) * curand_normal_double(state) + mean + 0.5);
    if (mean >= 64)
        return __jitcu_poisson_by_rejection(state, mean);
    unsigned count = 0;
    for (float product = expf((float)mean); (product *= curand_uniform(state)) > 1;)
        count++;
    return count;
}

#endif
