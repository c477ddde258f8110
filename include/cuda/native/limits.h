/* limits.h: the limits of the integer types. The system's header adds POSIX's. */
#ifndef _GCC_LIMITS_H_ /* by this name, glibc knows that the compiler's part is done */
#define _GCC_LIMITS_H_

#define CHAR_BIT __CHAR_BIT__
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define CHAR_MIN SCHAR_MIN
#define CHAR_MAX SCHAR_MAX
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-INT_MAX - 1)
#define INT_MAX __INT_MAX__
#define UINT_MAX 0xffffffffu
#define LONG_MIN (-LONG_MAX - 1)
#define LONG_MAX __LONG_MAX__
#define ULONG_MAX 0xfffffffffffffffful
#define LLONG_MIN (-LLONG_MAX - 1)
#define LLONG_MAX __LONG_LONG_MAX__
#define ULLONG_MAX 0xffffffffffffffffull

#include_next <limits.h>

#endif
