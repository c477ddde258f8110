/* atomic.h: atomicAdd and its family. All are relaxed, as on a GPU. The _block and _system scopes
 * need nothing of their own: the JIT sees which atomics are on shared memory. */
#ifndef __JITCU_DEVICE_ATOMIC_H
#define __JITCU_DEVICE_ATOMIC_H

__JITCU_INTRINSIC(unsigned __jitcu_atomic_inc(unsigned *, unsigned),
                  "llvm.nvvm.atomic.load.inc.32.p0");
__JITCU_INTRINSIC(unsigned __jitcu_atomic_dec(unsigned *, unsigned),
                  "llvm.nvvm.atomic.load.dec.32.p0");

template <typename T> __JITCU_DEVICE T __jitcu_atomic_cas(T *p, T expected, T value)
{
    __atomic_compare_exchange_n(p, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return expected;
}

__JITCU_DEVICE float __jitcu_atomic_exchange(float *p, float value)
{
    return __int_as_float(__atomic_exchange_n((int *)p, __float_as_int(value), __ATOMIC_RELAXED));
}

/* A vector is added element by element, which is all that CUDA promises. */
__JITCU_DEVICE float2 __jitcu_atomic_add(float2 *p, float2 value)
{
    return make_float2(__atomic_fetch_add(&p->x, value.x, __ATOMIC_RELAXED),
                       __atomic_fetch_add(&p->y, value.y, __ATOMIC_RELAXED));
}

__JITCU_DEVICE float4 __jitcu_atomic_add(float4 *p, float4 value)
{
    float2 low = __jitcu_atomic_add((float2 *)p, make_float2(value.x, value.y));
    float2 high = __jitcu_atomic_add((float2 *)p + 1, make_float2(value.z, value.w));
    return make_float4(low.x, low.y, high.x, high.y);
}

#define __JITCU_SCOPES(name, T, parameters, result)             \
    __JITCU_DEVICE T name parameters { return result; }         \
    __JITCU_DEVICE T name##_block parameters { return result; } \
    __JITCU_DEVICE T name##_system parameters { return result; }
#define __JITCU_ATOMIC(name, T, builtin) \
    __JITCU_SCOPES(name, T, (T * p, T value), builtin(p, value, __ATOMIC_RELAXED))
#define __JITCU_ATOMIC_BY(name, T, function) \
    __JITCU_SCOPES(name, T, (T * p, T value), function(p, value))
#define __JITCU_ATOMIC_CAS(T)                                  \
    __JITCU_SCOPES(atomicCAS, T, (T * p, T expected, T value), \
                   __jitcu_atomic_cas(p, expected, value))
#define __JITCU_ATOMIC_LOGIC(T)                      \
    __JITCU_ATOMIC(atomicMin, T, __atomic_fetch_min) \
    __JITCU_ATOMIC(atomicMax, T, __atomic_fetch_max) \
    __JITCU_ATOMIC(atomicAnd, T, __atomic_fetch_and) \
    __JITCU_ATOMIC(atomicOr, T, __atomic_fetch_or)   \
    __JITCU_ATOMIC(atomicXor, T, __atomic_fetch_xor)
#define __JITCU_ATOMIC_INTEGER(T)                      \
    __JITCU_ATOMIC(atomicAdd, T, __atomic_fetch_add)   \
    __JITCU_ATOMIC(atomicExch, T, __atomic_exchange_n) \
    __JITCU_ATOMIC_CAS(T)                              \
    __JITCU_ATOMIC_LOGIC(T)

__JITCU_ATOMIC_INTEGER(int)
__JITCU_ATOMIC_INTEGER(unsigned)
__JITCU_ATOMIC_INTEGER(unsigned long long)
__JITCU_ATOMIC_LOGIC(long long)
__JITCU_ATOMIC_CAS(unsigned short)
__JITCU_ATOMIC(atomicSub, int, __atomic_fetch_sub)
__JITCU_ATOMIC(atomicSub, unsigned, __atomic_fetch_sub)
__JITCU_ATOMIC(atomicAdd, float, __atomic_fetch_add)
__JITCU_ATOMIC(atomicAdd, double, __atomic_fetch_add)
__JITCU_ATOMIC_BY(atomicAdd, float2, __jitcu_atomic_add)
__JITCU_ATOMIC_BY(atomicAdd, float4, __jitcu_atomic_add)
__JITCU_ATOMIC_BY(atomicExch, float, __jitcu_atomic_exchange)
__JITCU_ATOMIC_BY(atomicInc, unsigned, __jitcu_atomic_inc)
__JITCU_ATOMIC_BY(atomicDec, unsigned, __jitcu_atomic_dec)

#endif
