/* instructions.h: plain facts about single instructions, which need no analysis. */
#ifndef JIT_SIMD_ANALYZE_INSTRUCTIONS_H
#define JIT_SIMD_ANALYZE_INSTRUCTIONS_H

#include "jit/ir/ir.h"

/* Not counting the function that a call calls. */
unsigned operand_count(LLVMValueRef instruction);

/* The opcode, but `add` for an `or` whose operands share no bit. */
LLVMOpcode arithmetic_opcode(LLVMValueRef instruction);

/* Whether its result depends on its operands alone, and it has no other effect. */
bool is_computation(LLVMValueRef instruction);

/* Whether it is a quotient or a remainder of integers. */
bool is_division(LLVMValueRef instruction);

/* Whether it is a computation that any operands are safe for, an idle lane's too. */
bool is_speculable(LLVMValueRef instruction);

/* Whether it is the minimum or the maximum of two integers. */
bool is_clamp(LLVMValueRef value);

/* Whether it is there only to tell the optimizer something. */
bool is_annotation(LLVMValueRef instruction);

/* The address of a load, a store or an atomic; NULL for anything else. */
LLVMValueRef accessed_address(LLVMValueRef instruction);
LLVMTypeRef accessed_type(LLVMValueRef instruction);

/* In a kernel, whether it reads one of the launch's arguments. */
bool loads_argument(LLVMValueRef value);

/* Whether it is volatile or atomic: a way for threads to talk without a barrier. */
bool is_communication(LLVMValueRef instruction);

/* A getelementptr adds to its pointer the constant, and each index times its scale. */
enum { MAX_GEP_TERMS = 16 };
typedef struct GepTerms {
    int64_t constant;
    unsigned count;
    struct {
        LLVMValueRef index;
        int64_t scale;
    } terms[MAX_GEP_TERMS];
} GepTerms;

/* Returns false if there are too many. */
bool gep_terms(LLVMTargetDataRef layout, LLVMValueRef gep, GepTerms *terms);

#endif
