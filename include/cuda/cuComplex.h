/* cuComplex.h: complex numbers as float2 and double2, for C and C++, host and device. */
#ifndef CU_COMPLEX_H_
#define CU_COMPLEX_H_

#include "vector_functions.h"

#include <math.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

/* Division and magnitude scale their operands first, so that no square overflows. */
/* clang-format off */
#define __JITCU_CU_COMPLEX(Complex, T, f)                                                       \
    __JITCU_BOTH Complex make_##Complex(T re, T im) { return make_##T##2(re, im); }             \
    __JITCU_BOTH T cuCreal##f(Complex a) { return a.x; }                                        \
    __JITCU_BOTH T cuCimag##f(Complex a) { return a.y; }                                        \
    __JITCU_BOTH Complex cuConj##f(Complex a) { return make_##Complex(a.x, -a.y); }             \
    __JITCU_BOTH Complex cuCadd##f(Complex a, Complex b)                                        \
    { return make_##Complex(a.x + b.x, a.y + b.y); }                                            \
    __JITCU_BOTH Complex cuCsub##f(Complex a, Complex b)                                        \
    { return make_##Complex(a.x - b.x, a.y - b.y); }                                            \
    __JITCU_BOTH Complex cuCmul##f(Complex a, Complex b)                                        \
    { return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }                    \
    __JITCU_BOTH Complex cuCfma##f(Complex a, Complex b, Complex c)                             \
    { return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x); }        \
    __JITCU_BOTH Complex cuCdiv##f(Complex a, Complex b)                                        \
    {                                                                                           \
        T scale = 1 / (fabs##f(b.x) + fabs##f(b.y));                                            \
        Complex top = {a.x * scale, a.y * scale}, bottom = {b.x * scale, b.y * scale};          \
        T inverse = 1 / (bottom.x * bottom.x + bottom.y * bottom.y);                            \
        return make_##Complex((top.x * bottom.x + top.y * bottom.y) * inverse,                  \
                              (top.y * bottom.x - top.x * bottom.y) * inverse);                 \
    }                                                                                           \
    __JITCU_BOTH T cuCabs##f(Complex a)                                                         \
    {                                                                                           \
        T re = fabs##f(a.x), im = fabs##f(a.y), larger = re > im ? re : im;                     \
        T ratio = (re > im ? im : re) / larger;                                                 \
        return larger > 0 && larger < INFINITY ? larger * sqrt##f(1 + ratio * ratio) : re + im; \
    }
__JITCU_CU_COMPLEX(cuFloatComplex, float, f)
__JITCU_CU_COMPLEX(cuDoubleComplex, double, )

__JITCU_BOTH cuComplex make_cuComplex(float re, float im) { return make_float2(re, im); }
__JITCU_BOTH cuDoubleComplex cuComplexFloatToDouble(cuComplex a) { return make_double2(a.x, a.y); }
__JITCU_BOTH cuComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return make_float2(a.x, a.y); }
/* clang-format on */

#endif
