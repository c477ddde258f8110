/* pseudo.h: calls that the SIMD engine's own passes put into scalar IR, for its vectorizer to
 * lower. They never leave the engine. */
#ifndef JIT_SIMD_PSEUDO_H
#define JIT_SIMD_PSEUDO_H

#include "jit/ir/ir.h"

typedef enum Pseudo {
    NOT_PSEUDO,
    PSEUDO_WARP,       /* i32 (): the warp's number in its block */
    PSEUDO_WARP_STATE, /* ptr (): memory that is the warp's own */
    PSEUDO_TALLY,      /* ptr (): an i32 that is the block's own, for counting barriers */
    PSEUDO_SPAN,       /* i32 (): how many neighbouring blocks run as one (see layout.h) */
    PSEUDO_ACTIVE,     /* i64 (): a bit for each active lane */
    PSEUDO_YIELD,      /* void (i32 stop): lets the block's other warps catch up */
    PSEUDO_RESTORE,    /* T (i32 slot): a value from before the region began */
    PSEUDO_SAVE,       /* void (i32 slot, T) */
    PSEUDO_SUSPEND,    /* void (i32 region): where these lanes go on; a return follows */
    PSEUDO_COUNT
} Pseudo;

Pseudo pseudo_of(LLVMValueRef value);
/* Whether the call gives the same value wherever in a thread it is made. */
bool pseudo_is_pure(Pseudo pseudo);
LLVMValueRef pseudo_call(Ir *ir, Pseudo pseudo, LLVMTypeRef result, LLVMValueRef *arguments,
                         unsigned count);
/* The slot or region that a call names. */
unsigned pseudo_number(LLVMValueRef call);

#endif
