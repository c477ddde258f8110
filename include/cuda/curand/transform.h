/* transform.h: from random words to uniform and normal numbers, with cuRAND's arithmetic. */
#ifndef __JITCU_CURAND_TRANSFORM_H
#define __JITCU_CURAND_TRANSFORM_H

#include "../vector_functions.h"

#include <math.h>

/* Each is in (0, 1]. */
__JITCU_BOTH float _curand_uniform(unsigned x)
{
    return ((float)x + 0.5f) / 4294967296.0f;
}

__JITCU_BOTH double _curand_uniform_double(unsigned x)
{
    return (x + 1.0) / 4294967296.0;
}

__JITCU_BOTH double _curand_uniform_double_hq(unsigned x, unsigned y)
{
    return ((double)(x ^ (unsigned long long)y << 21) + 0.5) / 9007199254740992.0;
}

/* Two normal numbers, by Box and Muller's method. */
__JITCU_BOTH float2 _curand_box_muller(unsigned x, unsigned y)
{
    const float step = 6.2831855f / 4294967296.0f;
    float radius = sqrtf(-2 * logf(_curand_uniform(x))), angle = fmaf((float)y, step, step / 2);
    return make_float2(radius * sinf(angle), radius * cosf(angle));
}

__JITCU_BOTH double2 __jitcu_box_muller_double(uint4 words)
{
    double radius = sqrt(-2 * log(_curand_uniform_double_hq(words.x, words.y)));
    double angle = 6.283185307179586 * _curand_uniform_double_hq(words.z, words.w);
    return make_double2(radius * sin(angle), radius * cos(angle));
}

#endif
