/* limits.h: how far input may go. Each limit is far above real programs, and low enough that
 * reaching it takes little time and memory. docs/limits.md lists them for users. */
#ifndef FRONTEND_NATIVE_LIMITS_H
#define FRONTEND_NATIVE_LIMITS_H

enum {
    LIMIT_SOURCE_BYTES = 256 << 20, /* of a file with all that it includes */
    LIMIT_INCLUDE_DEPTH = 200,
    LIMIT_TOKENS = 8 << 20, /* read from files and made by macros, together */
    LIMIT_NESTING = 4096,   /* brackets, statements, declarators, operators and macro calls */
    LIMIT_CHAIN = 1 << 16,  /* the depth of an expression, as in a + b + c + ... */
    LIMIT_MEMBERS = 1 << 14,
    LIMIT_TEMPLATE_DEPTH = 1024,
    LIMIT_TEMPLATE_INSTANCES = 1 << 16,
    LIMIT_CONSTEXPR_DEPTH = 512,
    LIMIT_CONSTEXPR_STEPS = 1 << 25,
    LIMIT_INITIALIZER_BYTES = 256 << 20, /* from an object's start to its last initialized part */
};

#define LIMIT_OBJECT_BYTES (1ull << 47)

#endif
