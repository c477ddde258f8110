/* stddef.h. The system's headers ask for parts of it with __need_ macros; each gets all. */
#ifndef __JITCU_STDDEF_H
#define __JITCU_STDDEF_H

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef int wchar_t;
typedef struct {
    long double __aligned;
    long long __wide;
} max_align_t;

#ifdef __cplusplus
typedef decltype(nullptr) nullptr_t;
#define NULL __null
#else
#define NULL ((void *)0)
#endif
#define offsetof(type, member) __builtin_offsetof(type, member)

#endif
