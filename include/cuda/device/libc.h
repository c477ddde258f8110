/* libc.h: the parts of the C library, math aside, that device code may call. */
#ifndef __JITCU_DEVICE_LIBC_H
#define __JITCU_DEVICE_LIBC_H

/* Services of the runtime. Both frontends turn printf into vprintf. */
extern "C" __device__ void *malloc(unsigned long size);
extern "C" __device__ void free(void *p);
extern "C" __device__ void __assertfail(const char *message, const char *file, unsigned line,
                                        const char *function, unsigned long char_size);
#ifndef __JITCU_NATIVE__
extern "C" __device__ int printf(const char *format, ...);
#endif

/* What the system's assert calls. */
__JITCU_DEVICE void __assert_fail(const char *message, const char *file, unsigned line,
                                  const char *function)
{
    __assertfail(message, file, line, function, 1);
    __jitcu_exit();
}

__JITCU_DEVICE void *memcpy(void *to, const void *from, unsigned long size)
{
    __builtin_memcpy(to, from, size);
    return to;
}

__JITCU_DEVICE void *memset(void *to, int byte, unsigned long size)
{
    __builtin_memset(to, byte, size);
    return to;
}

#endif
