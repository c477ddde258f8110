/* vector_functions.h: make_char1 to make_double4. */
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "vector_types.h"

#define __JITCU_MAKE(Vector, parameters, ...)    \
    __JITCU_BOTH Vector make_##Vector parameters \
    {                                            \
        Vector v = {__VA_ARGS__};                \
        return v;                                \
    }
#define __JITCU_VECTOR_MAKERS(name, T, align2, align4) \
    __JITCU_MAKE(name##1, (T x), x)                    \
    __JITCU_MAKE(name##2, (T x, T y), x, y)            \
    __JITCU_MAKE(name##3, (T x, T y, T z), x, y, z)    \
    __JITCU_MAKE(name##4, (T x, T y, T z, T w), x, y, z, w)
__JITCU_VECTOR_FAMILIES(__JITCU_VECTOR_MAKERS)

#endif
