/* thread.h: where a thread is in its grid, and how it waits for others, orders memory and stops. */
#ifndef __JITCU_DEVICE_THREAD_H
#define __JITCU_DEVICE_THREAD_H

/* The native frontend has these variables built in. For clang, each field is a property that
 * reads a special register. */
#ifndef __JITCU_NATIVE__
#define __JITCU_AXIS(special, axis)                         \
    __declspec(property(get = __get_##axis)) unsigned axis; \
    __JITCU_DEVICE unsigned __get_##axis() { return __nvvm_read_ptx_sreg_##special##_##axis(); }
#define __JITCU_POSITION(name, special)                                    \
    struct __jitcu_##name {                                                \
        __JITCU_AXIS(special, x)                                           \
        __JITCU_AXIS(special, y)                                           \
        __JITCU_AXIS(special, z)                                           \
        __JITCU_DEVICE_MEMBER operator uint3() const { return {x, y, z}; } \
        __JITCU_DEVICE_MEMBER operator dim3() const { return {x, y, z}; }  \
    };                                                                     \
    static constexpr __jitcu_##name name __JITCU_NODEBUG = {};
__JITCU_POSITION(threadIdx, tid)
__JITCU_POSITION(blockIdx, ctaid)
__JITCU_POSITION(blockDim, ntid)
__JITCU_POSITION(gridDim, nctaid)
static constexpr int warpSize = 32;
#endif

__JITCU_INTRINSIC(unsigned __jitcu_lane(), "llvm.nvvm.read.ptx.sreg.laneid");
__JITCU_INTRINSIC(int __jitcu_barrier_count(int), "llvm.nvvm.barrier0.popc");
__JITCU_INTRINSIC(void __jitcu_fence_block(), "llvm.nvvm.membar.cta");
__JITCU_INTRINSIC(void __jitcu_fence_device(), "llvm.nvvm.membar.gl");
__JITCU_INTRINSIC(void __jitcu_fence_system(), "llvm.nvvm.membar.sys");
__JITCU_INTRINSIC(void __jitcu_exit(), "llvm.nvvm.exit");
extern "C" __device__ void __jitcu_grid_sync();
extern "C" __device__ long long __jitcu_clock();

__JITCU_DEVICE int __syncthreads_count(int vote) { return __jitcu_barrier_count(vote); }
__JITCU_DEVICE int __syncthreads_or(int vote) { return __jitcu_barrier_count(vote) != 0; }
__JITCU_DEVICE int __syncthreads_and(int vote) { return __jitcu_barrier_count(!vote) == 0; }

__JITCU_DEVICE void __threadfence_block() { __jitcu_fence_block(); }
__JITCU_DEVICE void __threadfence() { __jitcu_fence_device(); }
__JITCU_DEVICE void __threadfence_system() { __jitcu_fence_system(); }

__JITCU_DEVICE void __trap() { __builtin_trap(); }
__JITCU_DEVICE void __brkpt() { __builtin_trap(); }

__JITCU_DEVICE long clock() { return __jitcu_clock(); }
__JITCU_DEVICE long long clock64() { return __jitcu_clock(); }
/* CUDA allows any delay from zero up, and a loop that polls memory already yields. */
__JITCU_DEVICE void __nanosleep(unsigned) {}

#endif
