/* zeros.c: on AVX-512, LLVM clears the upper lanes of a mask with a move. Should it then spill the
 * result, it takes that move for a plain copy and spills the source, with those lanes still on.
 * It clears lanes for a masked access of eight bytes, and for a shuffle of a mask with a constant,
 * so those two are done here first, with an `and`. */
#include "jit/ir/edit.h"
#include "jit/llvm/versions.h"
#include "jit/simd/analyze/shape.h"
#include "jit/simd/finish/finish.h"

/* No instruction moves fewer bytes under a mask, so LLVM widens such an access. */
enum { FEWEST_BYTES = 16 };

static unsigned lanes_in(LLVMValueRef vector)
{
    return LLVMGetVectorSize(LLVMTypeOf(vector));
}

/* Lanes beyond the vector's own repeat it. */
static LLVMValueRef resize(Ir *ir, LLVMValueRef vector, unsigned count)
{
    LLVMValueRef from[MAX_LANES];
    for (unsigned i = 0; i < count; i++)
        from[i] = ir_i32(ir, i % lanes_in(vector));
    return LLVMBuildShuffleVector(ir->builder, vector, LLVMGetPoison(LLVMTypeOf(vector)),
                                  LLVMConstVector(from, count), "");
}

static LLVMValueRef widen_mask(Ir *ir, LLVMValueRef mask)
{
    LLVMValueRef kept[FEWEST_BYTES];
    for (unsigned i = 0; i < FEWEST_BYTES; i++)
        kept[i] = LLVMConstInt(ir->i1, i < lanes_in(mask), false);
    return LLVMBuildAnd(ir->builder, resize(ir, mask, FEWEST_BYTES),
                        LLVMConstVector(kept, FEWEST_BYTES), "");
}

/* The mask is a store's last argument. A load's is followed by the value of its idle lanes. */
static void widen_byte_access(Ir *ir, LLVMValueRef call, bool is_store)
{
    unsigned last = LLVMGetNumArgOperands(call) - 1;
    LLVMValueRef mask = LLVMGetOperand(call, is_store ? last : last - 1);
    LLVMValueRef value = is_store ? resize(ir, LLVMGetOperand(call, 0), FEWEST_BYTES) : NULL;
    LLVMValueRef loaded =
        version_masked_access(ir, LLVMGetOperand(call, is_store),
                              LLVMVectorType(ir->i8, FEWEST_BYTES), value, widen_mask(ir, mask), 1);
    if (loaded)
        LLVMReplaceAllUsesWith(call, LLVMBuildSelect(ir->builder, mask,
                                                     resize(ir, loaded, lanes_in(mask)),
                                                     LLVMGetOperand(call, last), ""));
    LLVMInstructionEraseFromParent(call);
}

/* The optimizer writes `mask && constant` as a shuffle of the two. */
static void separate_constant(Ir *ir, LLVMValueRef shuffle, unsigned side)
{
    LLVMValueRef constant = LLVMGetOperand(shuffle, side), mask = LLVMGetOperand(shuffle, !side);
    unsigned count = lanes_in(shuffle), width = lanes_in(mask);
    LLVMValueRef from[MAX_LANES], kept[MAX_LANES], added[MAX_LANES];
    for (unsigned i = 0; i < count; i++) {
        int lane = LLVMGetMaskValue(shuffle, i);
        bool is_kept = lane >= 0 && lane / width != side;
        LLVMValueRef fixed =
            lane < 0 || is_kept ? NULL : LLVMGetAggregateElement(constant, lane % width);
        from[i] = ir_i32(ir, (is_kept ? (unsigned)lane : i) % width);
        kept[i] = LLVMConstInt(ir->i1, is_kept, false);
        added[i] = LLVMConstInt(ir->i1, fixed == LLVMConstAllOnes(ir->i1), false);
    }
    mask = LLVMBuildFreeze(ir->builder, mask, "");
    mask = LLVMBuildShuffleVector(ir->builder, mask, LLVMGetPoison(LLVMTypeOf(mask)),
                                  LLVMConstVector(from, count), "");
    mask = LLVMBuildAnd(ir->builder, mask, LLVMConstVector(kept, count), "");
    LLVMReplaceAllUsesWith(shuffle,
                           LLVMBuildOr(ir->builder, mask, LLVMConstVector(added, count), ""));
}

static bool is_constant_mask(Ir *ir, LLVMValueRef vector)
{
    return LLVMGetElementType(LLVMTypeOf(vector)) == ir->i1 && LLVMIsConstant(vector) &&
           !LLVMIsUndef(vector);
}

static void rewrite(Ir *ir, LLVMValueRef instruction)
{
    bool is_store = ir_calls(instruction, "llvm.masked.store.v8i8");
    if (is_store || ir_calls(instruction, "llvm.masked.load.v8i8")) {
        ir_move_before(ir, instruction);
        widen_byte_access(ir, instruction, is_store);
    } else if (LLVMIsAShuffleVectorInst(instruction) && lanes_in(instruction) <= MAX_LANES) {
        unsigned side = is_constant_mask(ir, LLVMGetOperand(instruction, 1));
        ir_move_before(ir, instruction);
        if (is_constant_mask(ir, LLVMGetOperand(instruction, side)))
            separate_constant(ir, instruction, side);
    }
}

void clear_lanes_with_and(Ir *ir, LLVMValueRef function, const Target *target)
{
    if (target->vector_bits != 512)
        return;
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (instruction, block)
            rewrite(ir, instruction);
}
