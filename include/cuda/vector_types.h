/* vector_types.h: char1 to double4, with CUDA's sizes and alignments, and dim3. */
#ifndef __VECTOR_TYPES_H__
#define __VECTOR_TYPES_H__

#include "host_defines.h"

/* Each family: its name, its element, and the alignments of its two- and four-element types. */
#define __JITCU_VECTOR_FAMILIES(X)           \
    X(char, signed char, 2, 4)               \
    X(uchar, unsigned char, 2, 4)            \
    X(short, short, 4, 8)                    \
    X(ushort, unsigned short, 4, 8)          \
    X(int, int, 8, 16)                       \
    X(uint, unsigned, 8, 16)                 \
    X(long, long, 16, 16)                    \
    X(ulong, unsigned long, 16, 16)          \
    X(longlong, long long, 16, 16)           \
    X(ulonglong, unsigned long long, 16, 16) \
    X(float, float, 8, 16)                   \
    X(double, double, 16, 16)

/* clang-format off */
#define __JITCU_VECTOR_TYPES(name, T, align2, align4)             \
    typedef struct name##1 { T x; } name##1;                      \
    typedef struct __align__(align2) name##2 { T x, y; } name##2; \
    typedef struct name##3 { T x, y, z; } name##3;                \
    typedef struct __align__(align4) name##4 { T x, y, z, w; } name##4;
/* clang-format on */
__JITCU_VECTOR_FAMILIES(__JITCU_VECTOR_TYPES)

typedef struct dim3 {
    unsigned x, y, z;
/* The native frontend has no classes, and these built in. */
#if defined(__cplusplus) && !defined(__JITCU_NATIVE__)
#if __cplusplus >= 201103L
#define __JITCU_DIM3_MEMBER __JITCU_MEMBER constexpr
#else
#define __JITCU_DIM3_MEMBER __JITCU_MEMBER
#endif
    __JITCU_DIM3_MEMBER dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1)
        : x(vx), y(vy), z(vz)
    {
    }
    __JITCU_DIM3_MEMBER dim3(uint3 v) : x(v.x), y(v.y), z(v.z)
    {
    }
    __JITCU_MEMBER operator uint3() const
    {
        uint3 v = {x, y, z};
        return v;
    }
#endif
} dim3;

#endif
