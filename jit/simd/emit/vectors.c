/* vectors.c: small words for vectors and masks. */
#include "jit/simd/emit/emitter.h"

enum { MAX_SHUFFLE = 8 * MAX_LANES };

LLVMTypeRef warp_type(const Emitter *e, LLVMTypeRef element)
{
    return LLVMVectorType(element, e->lanes);
}

LLVMBasicBlockRef new_block(Output *out, const char *name)
{
    return LLVMAppendBasicBlockInContext(out->ir->context, out->function, name);
}

LLVMValueRef splat(Emitter *e, LLVMValueRef scalar, unsigned lanes)
{
    LLVMValueRef empty = LLVMGetPoison(LLVMVectorType(LLVMTypeOf(scalar), lanes));
    LLVMValueRef one = LLVMBuildInsertElement(e->builder, empty, scalar, ir_i64(e->ir, 0), "");
    return LLVMBuildShuffleVector(e->builder, one, empty,
                                  LLVMConstNull(LLVMVectorType(e->ir->i32, lanes)), "");
}

LLVMValueRef constant_vector(LLVMTypeRef element, const int64_t *values, unsigned count)
{
    LLVMValueRef lanes[MAX_SHUFFLE];
    uint64_t bits = UINT64_MAX >> (64 - LLVMGetIntTypeWidth(element));
    for (unsigned i = 0; i < count; i++)
        lanes[i] = LLVMConstInt(element, values[i] & bits, false);
    return LLVMConstVector(lanes, count);
}

LLVMValueRef shuffle(Emitter *e, LLVMValueRef first, LLVMValueRef second, const int *indices,
                     unsigned count)
{
    LLVMValueRef lanes[MAX_SHUFFLE];
    for (unsigned i = 0; i < count; i++)
        lanes[i] = indices[i] < 0 ? LLVMGetPoison(e->ir->i32) : ir_i32(e->ir, indices[i]);
    return LLVMBuildShuffleVector(e->builder, first,
                                  second ? second : LLVMGetPoison(LLVMTypeOf(first)),
                                  LLVMConstVector(lanes, count), "");
}

static LLVMValueRef consecutive(Emitter *e, LLVMValueRef low, LLVMValueRef high, unsigned first,
                                unsigned count)
{
    int indices[MAX_SHUFFLE];
    for (unsigned i = 0; i < count; i++)
        indices[i] = (int)(first + i);
    return shuffle(e, low, high, indices, count);
}

LLVMValueRef slice(Emitter *e, LLVMValueRef vector, unsigned first, unsigned count)
{
    bool whole = count == LLVMGetVectorSize(LLVMTypeOf(vector));
    return whole ? vector : consecutive(e, vector, NULL, first, count);
}

LLVMValueRef concatenate(Emitter *e, LLVMValueRef *pieces, unsigned count)
{
    for (; count > 1; count /= 2)
        for (unsigned i = 0; i < count; i += 2)
            pieces[i / 2] = consecutive(e, pieces[i], pieces[i + 1], 0,
                                        2 * LLVMGetVectorSize(LLVMTypeOf(pieces[i])));
    return pieces[0];
}

LLVMValueRef mask_to_bits(Emitter *e, LLVMValueRef mask)
{
    unsigned lanes = LLVMGetVectorSize(LLVMTypeOf(mask));
    LLVMTypeRef bits = LLVMIntTypeInContext(e->ir->context, lanes);
    return LLVMBuildBitCast(e->builder, mask, bits, "");
}

LLVMValueRef bits_to_mask(Emitter *e, LLVMValueRef bits)
{
    return LLVMBuildBitCast(e->builder, bits, warp_type(e, e->ir->i1), "");
}

LLVMValueRef every_bit(Emitter *e)
{
    return LLVMConstAllOnes(LLVMIntTypeInContext(e->ir->context, e->lanes));
}

LLVMValueRef active_bits(Emitter *e)
{
    return e->full ? every_bit(e) : mask_to_bits(e, e->mask);
}

LLVMValueRef any_lane(Emitter *e, LLVMValueRef mask)
{
    return LLVMBuildIsNotNull(e->builder, mask_to_bits(e, mask), "any");
}

LLVMValueRef all_lanes(Emitter *e, LLVMValueRef mask)
{
    LLVMValueRef bits = mask_to_bits(e, mask);
    return LLVMBuildICmp(e->builder, LLVMIntEQ, bits, LLVMConstAllOnes(LLVMTypeOf(bits)), "all");
}

LLVMValueRef where_active(Emitter *e, LLVMValueRef value, LLVMValueRef otherwise)
{
    return e->full ? value : LLVMBuildSelect(e->builder, e->mask, value, otherwise, "");
}

LLVMValueRef lowest_bit(Emitter *e, LLVMValueRef bits)
{
    return ir_simple_intrinsic(e->ir, "llvm.cttz",
                               (LLVMValueRef[]){bits, LLVMConstAllOnes(e->ir->i1)});
}

LLVMValueRef first_active(Emitter *e, unsigned first, unsigned count)
{
    if (e->full)
        return ir_i32(e->ir, first);
    LLVMValueRef bits = LLVMBuildZExt(e->builder, active_bits(e), e->ir->i64, "");
    if (count < e->lanes) {
        LLVMValueRef last = ir_i64(e->ir, (int64_t)(UINT64_C(1) << (first + count - 1)));
        bits = LLVMBuildAnd(e->builder, bits, ir_i64(e->ir, (int64_t)(UINT64_MAX << first)), "");
        bits = LLVMBuildOr(e->builder, bits, last, "");
    }
    return LLVMBuildTrunc(e->builder, lowest_bit(e, bits), e->ir->i32, "");
}
