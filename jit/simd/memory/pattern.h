/* pattern.h: what the addresses of a warp's access look like, which decides what it costs. */
#ifndef JIT_SIMD_MEMORY_PATTERN_H
#define JIT_SIMD_MEMORY_PATTERN_H

#include "jit/simd/analyze/analysis.h"

enum { SHORTEST_PIECE = 4 };

typedef enum PatternKind {
    PATTERN_UNIFORM,    /* one address */
    PATTERN_CONTIGUOUS, /* pieces, each of neighbouring elements */
    PATTERN_BROADCAST,  /* pieces, each of one address */
    PATTERN_SPACED,     /* other offsets that are known at compile time */
    PATTERN_BUTTERFLY,  /* neighbouring elements, their index xor a uniform value */
    PATTERN_SCATTERED,
} PatternKind;

typedef struct Pattern {
    PatternKind kind;
    unsigned piece;           /* lanes in each */
    LLVMValueRef index, flip; /* of a butterfly: the two operands of its xor */
} Pattern;

Pattern find_pattern(Analysis *analysis, LLVMValueRef access);

/* Whether an address is known to be in shared memory or in a thread's variables, which only one
 * CPU thread ever touches. */
bool is_private(LLVMValueRef address);

/* An address is pointer + scale * index + constant. Two that differ only in the constant are a
 * known distance apart. */
typedef struct AddressKey {
    LLVMValueRef pointer, index;
    int64_t scale, constant;
} AddressKey;

AddressKey address_key(Analysis *analysis, LLVMValueRef address);

#endif
