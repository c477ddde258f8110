/* stdlib.h: the system's, which is read as C, and C++'s overloads of abs. In a .cu file those come
 * from the device library. */
#ifndef __JITCU_STDLIB_H
#define __JITCU_STDLIB_H

#include_next <stdlib.h>

#if defined __cplusplus && !defined __CUDACC__
/* clang-format off */
extern "C++" {
static inline long abs(long x) { return labs(x); }
static inline long long abs(long long x) { return llabs(x); }
static inline float abs(float x) { return x < 0 ? -x : x + 0; }
static inline double abs(double x) { return x < 0 ? -x : x + 0; }
static inline long double abs(long double x) { return x < 0 ? -x : x + 0; }
}
/* clang-format on */
#endif

#endif
