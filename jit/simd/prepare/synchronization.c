/* synchronization.c: writes the counting barrier, the thread's early end and compare-and-swap in
 * plainer terms. */
#include "jit/builtins.h"
#include "jit/ir/edit.h"
#include "jit/simd/prepare/prepare.h"
#include "jit/simd/pseudo.h"

/* The first barrier keeps the tally from being cleared while others still read the last one. */
static void lower_count(Ir *ir, LLVMValueRef call)
{
    ir_move_before(ir, call);
    LLVMValueRef tally = pseudo_call(ir, PSEUDO_TALLY, ir->ptr, NULL, 0);
    LLVMValueRef vote = LLVMBuildZExt(ir->builder, LLVMGetOperand(call, 0), ir->i32, "vote");
    builtin_call(ir, BUILTIN_BARRIER, NULL);
    LLVMBuildStore(ir->builder, ir_i32(ir, 0), tally);
    builtin_call(ir, BUILTIN_BARRIER, NULL);
    LLVMBuildAtomicRMW(ir->builder, LLVMAtomicRMWBinOpAdd, tally, vote, LLVMAtomicOrderingMonotonic,
                       false);
    builtin_call(ir, BUILTIN_BARRIER, NULL);
    ir_replace(call, LLVMBuildLoad2(ir->builder, ir->i32, tally, "tally"));
}

/* The call never returns, so the optimizer has left nothing after it but `unreachable`. */
static void lower_exit(Ir *ir, LLVMValueRef call)
{
    LLVMValueRef end = LLVMGetBasicBlockTerminator(LLVMGetInstructionParent(call));
    ir_move_before(ir, end);
    LLVMBuildRetVoid(ir->builder);
    LLVMInstructionEraseFromParent(end);
    LLVMInstructionEraseFromParent(call);
}

static bool simplify_calls(Ir *ir, LLVMValueRef kernel, Builtin builtin, Diagnostics *diag)
{
    LLVMValueRef declaration = LLVMGetNamedFunction(ir->module, builtin_name(builtin));
    if (!declaration)
        return true;
    EACH_USE (use, declaration) {
        LLVMValueRef call = LLVMGetUser(use);
        if (LLVMGetBasicBlockParent(LLVMGetInstructionParent(call)) != kernel) {
            diag_error(diag, ir_place(call),
                       "the SIMD engine cannot %s inside a recursive function; use --engine scalar",
                       builtin == BUILTIN_EXIT ? "end a thread" : "wait at a barrier");
            return false;
        }
        if (builtin == BUILTIN_BARRIER_COUNT)
            lower_count(ir, call);
        if (builtin == BUILTIN_EXIT)
            lower_exit(ir, call);
    }
    return true;
}

/* Each half of a cmpxchg's pair is taken out at once, so that the pair itself goes nowhere. */
static void unpack_swaps(Ir *ir, LLVMValueRef function)
{
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (swap, block)
            if (ir_opcode(swap) == LLVMAtomicCmpXchg)
                EACH_USE (use, swap) {
                    LLVMValueRef half = LLVMGetUser(use);
                    LLVMInstructionRemoveFromParent(half);
                    ir_move_before(ir, LLVMGetNextInstruction(swap));
                    ir_insert(ir, half, "");
                }
}

bool simplify_synchronization(Ir *ir, LLVMValueRef kernel, Diagnostics *diag)
{
    EACH_FUNCTION (function, ir->module)
        unpack_swaps(ir, function);
    for (Builtin builtin = NOT_BUILTIN + 1; builtin < BUILTIN_COUNT; builtin++)
        if (builtin_effect(builtin) == EFFECT_BLOCK && !simplify_calls(ir, kernel, builtin, diag))
            return false;
    return true;
}
