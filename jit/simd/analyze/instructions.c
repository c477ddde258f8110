/* instructions.c: classifies instructions by what they may do. */
#include "jit/simd/analyze/instructions.h"

#include "jit/builtins.h"
#include "jit/simd/pseudo.h"
#include "jit/vector_math.h"
#include "support/common.h"

static const char *const annotations[] = {
    "llvm.assume",     "llvm.lifetime.",  "llvm.dbg.",     "llvm.experimental.noalias.scope.decl",
    "llvm.sideeffect", "llvm.invariant.", "llvm.donothing"};

/* The intrinsics that normalized IR may hold and that are more than arithmetic. */
static const char *const effects[] = {"llvm.trap",      "llvm.debugtrap",
                                      "llvm.ubsantrap", "llvm.readcyclecounter",
                                      "llvm.prefetch",  "llvm.x86."};

static bool calls_one_of(LLVMValueRef instruction, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (ir_calls(instruction, prefixes[i]))
            return true;
    return false;
}

unsigned operand_count(LLVMValueRef instruction)
{
    return ir_opcode(instruction) == LLVMCall ? LLVMGetNumArgOperands(instruction)
                                              : (unsigned)LLVMGetNumOperands(instruction);
}

LLVMOpcode arithmetic_opcode(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    return opcode == LLVMOr && LLVMGetIsDisjoint(instruction) ? LLVMAdd : opcode;
}

bool is_annotation(LLVMValueRef instruction)
{
    return ir_calls(instruction, "llvm.") &&
           calls_one_of(instruction, annotations, COUNT_OF(annotations));
}

bool is_clamp(LLVMValueRef value)
{
    static const char *const clamps[] = {"llvm.smin.", "llvm.smax.", "llvm.umin.", "llvm.umax."};
    return calls_one_of(value, clamps, COUNT_OF(clamps));
}

static bool is_pure_call(LLVMValueRef call)
{
    if (ir_calls(call, "llvm."))
        return !is_annotation(call) && !calls_one_of(call, effects, COUNT_OF(effects));
    Builtin builtin = builtin_of(call);
    if (builtin)
        return builtin_effect(builtin) == EFFECT_PURE;
    return pseudo_is_pure(pseudo_of(call)) || vector_math_has(ir_name(ir_callee(call)));
}

bool is_computation(LLVMValueRef instruction)
{
    switch (ir_opcode(instruction)) {
    case LLVMICmp:
    case LLVMFCmp:
    case LLVMFNeg:
    case LLVMSelect:
    case LLVMFreeze:
    case LLVMGetElementPtr:
        return true;
    case LLVMCall:
        return is_pure_call(instruction);
    default:
        return LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction);
    }
}

bool is_division(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    return opcode == LLVMUDiv || opcode == LLVMSDiv || opcode == LLVMURem || opcode == LLVMSRem;
}

bool is_speculable(LLVMValueRef instruction)
{
    if (!is_division(instruction))
        return is_computation(instruction);
    LLVMValueRef divisor = LLVMIsAConstantInt(LLVMGetOperand(instruction, 1));
    return divisor && LLVMGetIntTypeWidth(LLVMTypeOf(divisor)) <= 64 &&
           LLVMConstIntGetSExtValue(divisor) > 0;
}

LLVMValueRef accessed_address(LLVMValueRef instruction)
{
    switch (ir_opcode(instruction)) {
    case LLVMLoad:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return LLVMGetOperand(instruction, 0);
    case LLVMStore:
        return LLVMGetOperand(instruction, 1);
    default:
        return NULL;
    }
}

LLVMTypeRef accessed_type(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    return LLVMTypeOf(opcode == LLVMLoad ? instruction
                                         : LLVMGetOperand(instruction, opcode != LLVMStore));
}

bool loads_argument(LLVMValueRef value)
{
    return ir_opcode(value) == LLVMLoad &&
           LLVMIsAArgument(ir_base_pointer(accessed_address(value)));
}

bool is_communication(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode == LLVMLoad || opcode == LLVMStore)
        return LLVMGetVolatile(instruction) ||
               LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    return opcode == LLVMAtomicRMW || opcode == LLVMAtomicCmpXchg;
}

bool gep_terms(LLVMTargetDataRef layout, LLVMValueRef gep, GepTerms *terms)
{
    terms->constant = terms->count = 0;
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    for (int i = 1; i < LLVMGetNumOperands(gep); i++) {
        LLVMValueRef index = LLVMGetOperand(gep, i);
        if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
            unsigned field = LLVMConstIntGetZExtValue(index);
            terms->constant += (int64_t)LLVMOffsetOfElement(layout, type, field);
            type = LLVMStructGetTypeAtIndex(type, field);
            continue;
        }
        if (i > 1)
            type = LLVMGetElementType(type);
        uint64_t scale = LLVMABISizeOfType(layout, type);
        if (LLVMIsAConstantInt(index)) {
            terms->constant = (int64_t)(terms->constant + LLVMConstIntGetSExtValue(index) * scale);
        } else if (terms->count == MAX_GEP_TERMS) {
            return false;
        } else {
            terms->terms[terms->count].index = index;
            terms->terms[terms->count++].scale = (int64_t)scale;
        }
    }
    return true;
}
