/* sleef.h: declares the rows of sleef.def, and defines the functions that are nothing more. */
#ifndef __JITCU_DEVICE_MATH_SLEEF_H
#define __JITCU_DEVICE_MATH_SLEEF_H

#define __JITCU_SLEEF_BACKUP(name, T, arity) \
    extern "C" __device__ __attribute__((const)) T __nv_##name __JITCU_PARAMETERS_##arity(T);
#define __JITCU_SLEEF_DIRECT(name, T, arity)            \
    __JITCU_SLEEF_BACKUP(name, T, arity)                \
    __JITCU_DEVICE T name __JITCU_PARAMETERS_##arity(T) \
    {                                                   \
        return __nv_##name __JITCU_ARGUMENTS_##arity;   \
    }
#define __JITCU_SLEEF(name, arity, float_accuracy, float_use, double_accuracy, double_use) \
    __JITCU_SLEEF_##float_use(name##f, float, arity) __JITCU_SLEEF_##double_use(name, double, arity)
#include "sleef.def"

#endif
