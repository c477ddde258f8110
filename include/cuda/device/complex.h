/* complex.h: the routines that clang calls to multiply and divide _Complex numbers, and so
 * std::complex ones. Like cuComplex.h, they do not recover infinities from NaNs. */
#ifndef __JITCU_DEVICE_COMPLEX_H
#define __JITCU_DEVICE_COMPLEX_H

#define __JITCU_COMPLEX(T, multiply, divide)                                             \
    extern "C" __device__ inline __JITCU_NODEBUG T _Complex multiply(T a, T b, T c, T d) \
    {                                                                                    \
        return {a * c - b * d, a * d + b * c};                                           \
    }                                                                                    \
    extern "C" __device__ inline __JITCU_NODEBUG T _Complex divide(T a, T b, T c, T d)   \
    {                                                                                    \
        T scale = fmax(fabs(c), fabs(d)), x = c / scale, y = d / scale;                  \
        return {(a * x + b * y) / (c * x + d * y), (b * x - a * y) / (c * x + d * y)};   \
    }
__JITCU_COMPLEX(float, __mulsc3, __divsc3)
__JITCU_COMPLEX(double, __muldc3, __divdc3)

#endif
