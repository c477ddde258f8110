/* host_defines.h: CUDA's qualifiers. They are attributes to our frontends, and nothing to a host
 * compiler that reads a header shared with device code. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifdef __CUDACC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, annotate("managed")))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif

#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __forceinline__ __inline__ __attribute__((always_inline))
/* To clang it is a keyword, since libstdc++ also writes __attribute__((__noinline__)). */
#ifdef __JITCU_NATIVE__
#define __noinline__ __attribute__((noinline))
#endif

/* Hints that change no result. */
#define __grid_constant__
#define __inline_hint__
#define __maxnreg__(registers)
#define __device_builtin__
#define __cudart_builtin__
#define CUDARTAPI

/* How our headers define a function. Without debug information, its code takes its caller's line
 * once inlined, so that profiles and findings point into the user's source. */
#ifdef __CUDACC__
#define __JITCU_NODEBUG __attribute__((nodebug))
#define __JITCU_MEMBER __attribute__((host, device, nodebug))
#define __JITCU_DEVICE_MEMBER __attribute__((device, nodebug))
#else
#define __JITCU_NODEBUG
#define __JITCU_MEMBER
#define __JITCU_DEVICE_MEMBER
#endif
#define __JITCU_HOST static __inline__
#define __JITCU_DEVICE static __inline__ __JITCU_DEVICE_MEMBER
#define __JITCU_BOTH static __inline__ __JITCU_MEMBER

/* Declares `function` as a way for device code to call the LLVM intrinsic named `symbol`. */
#define __JITCU_INTRINSIC(function, symbol) extern "C" __device__ function __asm__(symbol)

#endif
