/* curand.h: cuRAND's host API for XORWOW and Philox. There is no library to link.
 *
 * As in cuRAND, a generator takes numbers from many subsequences in turn: one at a time from 4,096
 * for XORWOW, and four at a time from 65,536 for Philox. */
#ifndef CURAND_H_
#define CURAND_H_

#include "cuda_runtime.h"
#include "curand/philox.h"
#include "curand/transform.h"
#include "curand/xorwow.h"

#include <stdlib.h>

typedef enum curandStatus {
    CURAND_STATUS_SUCCESS = 0,
    CURAND_STATUS_VERSION_MISMATCH = 100,
    CURAND_STATUS_NOT_INITIALIZED,
    CURAND_STATUS_ALLOCATION_FAILED,
    CURAND_STATUS_TYPE_ERROR,
    CURAND_STATUS_OUT_OF_RANGE,
    CURAND_STATUS_LENGTH_NOT_MULTIPLE,
    CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
    CURAND_STATUS_LAUNCH_FAILURE = 201,
    CURAND_STATUS_PREEXISTING_FAILURE,
    CURAND_STATUS_INITIALIZATION_FAILED,
    CURAND_STATUS_ARCH_MISMATCH,
    CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;

/* The other generators have no name here, so a program that asks for one does not compile. */
typedef enum curandRngType {
    CURAND_RNG_PSEUDO_DEFAULT = 100,
    CURAND_RNG_PSEUDO_XORWOW,
    CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161
} curandRngType_t;

typedef enum curandOrdering {
    CURAND_ORDERING_PSEUDO_BEST = 100,
    CURAND_ORDERING_PSEUDO_DEFAULT,
    CURAND_ORDERING_PSEUDO_LEGACY = 103
} curandOrdering_t;

enum { __JITCU_XORWOW_STREAMS = 4096, __JITCU_PHILOX_STREAMS = 65536 };

typedef struct curandGenerator_st {
    curandRngType_t type;
    int on_host, started;
    cudaStream_t stream;
    unsigned long long seed, position;
    unsigned blocks_per_turn; /* of four words, from one of Philox's streams */
    uint4 block;              /* Philox's, at the position */
    curandState states[__JITCU_XORWOW_STREAMS];
} *curandGenerator_t;

#include "curand/generate.h"

__JITCU_HOST curandStatus_t curandCreateGenerator(curandGenerator_t *out, curandRngType_t type)
{
    if (type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW &&
        type != CURAND_RNG_PSEUDO_PHILOX4_32_10)
        return CURAND_STATUS_TYPE_ERROR;
    *out = (curandGenerator_t)calloc(1, sizeof **out);
    if (!*out)
        return CURAND_STATUS_ALLOCATION_FAILED;
    (*out)->type = type;
    return CURAND_STATUS_SUCCESS;
}

__JITCU_HOST curandStatus_t curandCreateGeneratorHost(curandGenerator_t *out, curandRngType_t type)
{
    curandStatus_t status = curandCreateGenerator(out, type);
    if (status == CURAND_STATUS_SUCCESS)
        (*out)->on_host = 1;
    return status;
}

__JITCU_HOST curandStatus_t curandDestroyGenerator(curandGenerator_t generator)
{
    curandStatus_t status = generator ? CURAND_STATUS_SUCCESS : CURAND_STATUS_NOT_INITIALIZED;
    free(generator);
    return status;
}

__JITCU_HOST curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    generator->stream = stream;
    return CURAND_STATUS_SUCCESS;
}

__JITCU_HOST curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator,
                                                     unsigned long long offset)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    generator->position = offset;
    generator->started = 0;
    return CURAND_STATUS_SUCCESS;
}

__JITCU_HOST curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                               unsigned long long seed)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    generator->seed = seed;
    return curandSetGeneratorOffset(generator, generator->position);
}

/* These orderings are all the same one. */
__JITCU_HOST curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator,
                                                       curandOrdering_t order)
{
    if (!generator)
        return CURAND_STATUS_NOT_INITIALIZED;
    return order == CURAND_ORDERING_PSEUDO_BEST || order == CURAND_ORDERING_PSEUDO_DEFAULT ||
                   order == CURAND_ORDERING_PSEUDO_LEGACY
               ? CURAND_STATUS_SUCCESS
               : CURAND_STATUS_OUT_OF_RANGE;
}

/* clang-format off */
#define __JITCU_GENERATE(name, T, fill)                                                 \
    __JITCU_HOST curandStatus_t name(curandGenerator_t generator, T *out, size_t count) \
    { return __jitcu_generate(generator, out, count, sizeof(T), fill, NULL); }
#define __JITCU_GENERATE_PAIRS(name, T, fill, logarithmic)                              \
    __JITCU_HOST curandStatus_t name(curandGenerator_t generator, T *out, size_t count, \
                                     T mean, T deviation)                               \
    {                                                                                   \
        __jitcu_bell bell = {mean, deviation, logarithmic};                             \
        return __jitcu_generate(generator, out, count, sizeof(T), fill, &bell);         \
    }
/* clang-format on */
__JITCU_GENERATE(curandGenerate, unsigned, __jitcu_fill_words)
__JITCU_GENERATE(curandGenerateUniform, float, __jitcu_fill_floats)
__JITCU_GENERATE(curandGenerateUniformDouble, double, __jitcu_fill_doubles)
__JITCU_GENERATE_PAIRS(curandGenerateNormal, float, __jitcu_fill_normal_floats, 0)
__JITCU_GENERATE_PAIRS(curandGenerateLogNormal, float, __jitcu_fill_normal_floats, 1)
__JITCU_GENERATE_PAIRS(curandGenerateNormalDouble, double, __jitcu_fill_normal_doubles, 0)
__JITCU_GENERATE_PAIRS(curandGenerateLogNormalDouble, double, __jitcu_fill_normal_doubles, 1)

#endif
