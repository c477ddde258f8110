/* memory.h: loads and stores with cache hints, and questions about address spaces. */
#ifndef __JITCU_DEVICE_MEMORY_H
#define __JITCU_DEVICE_MEMORY_H

/* A hint is for the GPU's caches, so most of these are plain accesses. */
#define __JITCU_LOAD(name) \
    template <typename T> __JITCU_DEVICE T name(const T *p) { return *p; }
#define __JITCU_STORE(name)                                                           \
    template <typename T, typename Value> __JITCU_DEVICE void name(T *p, Value value) \
    {                                                                                 \
        *p = value;                                                                   \
    }
__JITCU_LOAD(__ldg)
__JITCU_LOAD(__ldca)
__JITCU_LOAD(__ldcs)
__JITCU_LOAD(__ldlu)
__JITCU_STORE(__stwb)
__JITCU_STORE(__stcg)
__JITCU_STORE(__stcs)
__JITCU_STORE(__stwt)

/* These fetch again every time, so a loop may poll with them. */
template <typename T> __JITCU_DEVICE T __ldcv(const T *p)
{
    __jitcu_fence_block();
    return *p;
}
template <typename T> __JITCU_DEVICE T __ldcg(const T *p) { return __ldcv(p); }

/* Every space lies in the one flat memory, so converting an address changes only its type. */
#define __JITCU_SPACE(Name, name, ptx)                                                   \
    __JITCU_INTRINSIC(bool __jitcu_is_##name(const void *), "llvm.nvvm.isspacep." #ptx); \
    __JITCU_DEVICE unsigned __is##Name(const void *p) { return __jitcu_is_##name(p); }   \
    __JITCU_DEVICE unsigned long __cvta_generic_to_##name(const void *p)                 \
    {                                                                                    \
        return (unsigned long)p;                                                         \
    }                                                                                    \
    __JITCU_DEVICE void *__cvta_##name##_to_generic(unsigned long address)               \
    {                                                                                    \
        return (void *)address;                                                          \
    }
__JITCU_SPACE(Global, global, global)
__JITCU_SPACE(Shared, shared, shared)
__JITCU_SPACE(Constant, constant, const)
__JITCU_SPACE(Local, local, local)

#endif
