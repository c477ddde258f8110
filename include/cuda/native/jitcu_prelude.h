/* jitcu_prelude.h: what the native frontend reads before any file: the macros that a compiler for
 * x86-64 Linux predefines, and the builtins that can be written in the dialect itself.
 * This folder holds the headers that normally come with a compiler. clang never reads it. */
#define __JITCU__ 1
#define __JITCU_NATIVE__ 1
#define __STDC__ 1
#define __STDC_HOSTED__ 1
#define __GNUC__ 12
#define __GNUC_MINOR__ 2
#define __GNUC_PATCHLEVEL__ 0
#define __GNUC_STDC_INLINE__ 1
#define __NO_INLINE__ 1
#define __VERSION__ "jitcu"
#define __USER_LABEL_PREFIX__
#ifdef __cplusplus
#define __GNUG__ 12
#define _GNU_SOURCE 1
#define __NO_CTYPE 1 /* isalpha and its kin are functions in C++, not macros */
#else
#define __STDC_VERSION__ 201710L
#define __STDC_NO_ATOMICS__ 1
#define __STDC_NO_COMPLEX__ 1
#endif
#ifdef __CUDACC__
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 4
#define __CUDACC_VER_BUILD__ 0
#endif

#define __linux__ 1
#define __linux 1
#define __gnu_linux__ 1
#define __unix__ 1
#define __unix 1
#define __ELF__ 1
#define __x86_64__ 1
#define __x86_64 1
#define __amd64__ 1
#define __LP64__ 1
#define _LP64 1
#define __ORDER_LITTLE_ENDIAN__ 1234
#define __ORDER_BIG_ENDIAN__ 4321
#define __BYTE_ORDER__ __ORDER_LITTLE_ENDIAN__
#define __FLT_EVAL_METHOD__ 0
#define __FINITE_MATH_ONLY__ 0

#define __CHAR_BIT__ 8
#define __SCHAR_MAX__ 0x7f
#define __SHRT_MAX__ 0x7fff
#define __INT_MAX__ 0x7fffffff
#define __LONG_MAX__ 0x7fffffffffffffffL
#define __LONG_LONG_MAX__ 0x7fffffffffffffffLL
#define __WCHAR_MAX__ __INT_MAX__
#define __WCHAR_MIN__ (-__WCHAR_MAX__ - 1)
#define __SIZEOF_INT__ 4
#define __SIZEOF_LONG__ 8
#define __SIZEOF_LONG_LONG__ 8
#define __SIZEOF_POINTER__ 8
#define __SIZEOF_INT128__ 16
#define __SIZE_TYPE__ unsigned long
#define __PTRDIFF_TYPE__ long
#define __WCHAR_TYPE__ int
#define __WINT_TYPE__ unsigned
#define __FLT_MAX__ 0x1.fffffep127f
#define __FLT_MIN__ 0x1p-126f
#define __FLT_EPSILON__ 0x1p-23f
#define __DBL_MAX__ 0x1.fffffffffffffp1023
#define __DBL_MIN__ 0x1p-1022
#define __DBL_EPSILON__ 0x1p-52

#define __ATOMIC_RELAXED 0
#define __ATOMIC_CONSUME 1
#define __ATOMIC_ACQUIRE 2
#define __ATOMIC_RELEASE 3
#define __ATOMIC_ACQ_REL 4
#define __ATOMIC_SEQ_CST 5

typedef __int128 __int128_t;
typedef unsigned __int128 __uint128_t;
typedef struct __va_list_tag {
    unsigned gp_offset, fp_offset;
    void *overflow_arg_area, *reg_save_area;
} __builtin_va_list[1];

/* clang-format off */
#define __JITCU_ANY __attribute__((host, device, nodebug))
#define __JITCU_BUILTIN static __inline__ __JITCU_ANY
__JITCU_ANY void __builtin_trap(void) __asm__("llvm.trap");
__JITCU_ANY void __builtin_assume(_Bool) __asm__("llvm.assume");
__JITCU_ANY unsigned short __builtin_bswap16(unsigned short) __asm__("llvm.bswap.i16");
__JITCU_ANY unsigned __builtin_bswap32(unsigned) __asm__("llvm.bswap.i32");
__JITCU_ANY unsigned long __builtin_bswap64(unsigned long) __asm__("llvm.bswap.i64");
__JITCU_ANY int __builtin_popcount(unsigned) __asm__("llvm.ctpop.i32");
__JITCU_ANY long __jitcu_builtin_ones(unsigned long) __asm__("llvm.ctpop.i64");
__JITCU_ANY long __jitcu_builtin_leading(unsigned long, _Bool) __asm__("llvm.ctlz.i64");
__JITCU_ANY long __jitcu_builtin_trailing(unsigned long, _Bool) __asm__("llvm.cttz.i64");
__JITCU_ANY void __jitcu_builtin_copy(void *, const void *, unsigned long, _Bool) __asm__("llvm.memcpy.p0.p0.i64");
__JITCU_ANY void __jitcu_builtin_fill(void *, char, unsigned long, _Bool) __asm__("llvm.memset.p0.i64");
void __jitcu_va_start(void *) __asm__("llvm.va_start.p0");
void __builtin_va_end(void *) __asm__("llvm.va_end.p0");
void __builtin_va_copy(void *, void *) __asm__("llvm.va_copy.p0");

__JITCU_BUILTIN int __builtin_popcountll(unsigned long long x) { return __jitcu_builtin_ones(x); }
__JITCU_BUILTIN int __builtin_clzll(unsigned long long x) { return __jitcu_builtin_leading(x, 0); }
__JITCU_BUILTIN int __builtin_ctzll(unsigned long long x) { return __jitcu_builtin_trailing(x, 0); }
__JITCU_BUILTIN int __builtin_clz(unsigned x) { return __builtin_clzll(x) - 32; }
__JITCU_BUILTIN int __builtin_ctz(unsigned x) { return __builtin_ctzll(x | 1ul << 32); }
__JITCU_BUILTIN int __builtin_ffs(int x) { return x ? __builtin_ctz(x) + 1 : 0; }
__JITCU_BUILTIN void *__builtin_memcpy(void *to, const void *from, unsigned long size) { __jitcu_builtin_copy(to, from, size, 0); return to; }
__JITCU_BUILTIN void *__builtin_memset(void *to, int byte, unsigned long size) { __jitcu_builtin_fill(to, byte, size, 0); return to; }
/* clang-format on */

#define __builtin_popcountl __builtin_popcountll
#define __builtin_clzl __builtin_clzll
#define __builtin_ctzl __builtin_ctzll
#define __builtin_va_start(list, last) __jitcu_va_start(list)
#define __builtin_expect(value, expected) ((long)(value))
#define __builtin_constant_p(value) 0
#define __builtin_unreachable() __builtin_trap()
#define __builtin_inff() 0x1p128f
#define __builtin_inf() 0x1p1024
#define __builtin_huge_valf() __builtin_inff()
#define __builtin_huge_val() __builtin_inf()
#define __builtin_huge_vall() ((long double)__builtin_inf())
#define __sync_fetch_and_add(p, value) __atomic_fetch_add(p, value, __ATOMIC_SEQ_CST)
#define __sync_fetch_and_sub(p, value) __atomic_fetch_sub(p, value, __ATOMIC_SEQ_CST)
#define __sync_synchronize() __atomic_thread_fence(__ATOMIC_SEQ_CST)

#ifdef __cplusplus
/* What `new` and `delete` call. */
void *__jitcu_new(unsigned long) __asm__("_Znwm");
void *__jitcu_new_bytes(unsigned long) __asm__("_Znam");
void __jitcu_delete(void *) __asm__("_ZdlPv");
void __jitcu_delete_array(void *) __asm__("_ZdaPv");
#ifdef __CUDACC__
__attribute__((device)) void *__jitcu_new(unsigned long) __asm__("malloc");
__attribute__((device)) void *__jitcu_new_bytes(unsigned long) __asm__("malloc");
__attribute__((device)) void __jitcu_delete(void *) __asm__("free");
__attribute__((device)) void __jitcu_delete_array(void *) __asm__("free");
#endif

__JITCU_BUILTIN void *__jitcu_new_array(unsigned long count, unsigned long size)
{
    return __jitcu_new_bytes(size && count > -1ul / size ? -1ul : count * size);
}

__JITCU_BUILTIN void *__jitcu_new_zeros(unsigned long count, unsigned long size)
{
    void *memory = __jitcu_new_array(count, size);
    return memory ? __builtin_memset(memory, 0, count * size) : memory;
}
#endif

#ifdef __CUDACC__
/* What threadIdx.x and its kin call. */
#define __JITCU_AXIS(name, special, axis)                               \
    __attribute__((device)) unsigned __jitcu_##name##_##axis() __asm__( \
        "llvm.nvvm.read.ptx.sreg." special "." #axis);
#define __JITCU_POSITION(name, special) \
    __JITCU_AXIS(name, special, x) __JITCU_AXIS(name, special, y) __JITCU_AXIS(name, special, z)
__JITCU_POSITION(threadIdx, "tid")
__JITCU_POSITION(blockIdx, "ctaid")
__JITCU_POSITION(blockDim, "ntid")
__JITCU_POSITION(gridDim, "nctaid")

constexpr int warpSize = 32;
__attribute__((device)) void __syncthreads() __asm__("llvm.nvvm.barrier0");
#endif
