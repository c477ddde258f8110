/* butterfly.c: p[i ^ flip], where i counts the lanes and the flip is uniform. A register's worth of
 * lanes still touches a register's worth of neighbours: the flip's high bits say which, and its low
 * bits permute them. That permutation is its own inverse, so it serves loads, stores and masks. */
#include "jit/simd/memory/memory.h"

/* The address of the first of the neighbours that the lanes from `first` on touch. */
static LLVMValueRef start_of(Emitter *e, const Access *access, unsigned first, LLVMValueRef high)
{
    LLVMValueRef gep = access->address, operands[MAX_GEP_TERMS + 1];
    LLVMValueRef index = lane_of(e, access->pattern.index, 0, ir_i32(e->ir, first));
    index = LLVMBuildXor(e->builder, index, high, "");
    for (unsigned i = 0; i < operand_count(gep); i++) {
        LLVMValueRef operand = LLVMGetOperand(gep, i);
        if (is_uniform(e->analysis, operand))
            operands[i] = scalar_of(e, operand);
        else
            operands[i] = LLVMIsACastInst(operand) ? recompute(e, operand, &index) : index;
    }
    return recompute(e, gep, operands);
}

static LLVMValueRef permute_as(Emitter *e, LLVMValueRef values, LLVMValueRef sources)
{
    LLVMValueRef words = LLVMBuildBitCast(e->builder, values, LLVMTypeOf(sources), "");
    return LLVMBuildBitCast(e->builder, permute_register(e, words, sources), LLVMTypeOf(values),
                            "");
}

static LLVMValueRef permute_mask(Emitter *e, LLVMValueRef mask, LLVMValueRef sources)
{
    if (e->full)
        return mask;
    LLVMValueRef words = LLVMBuildSExt(e->builder, mask, LLVMTypeOf(sources), "");
    return LLVMBuildICmp(e->builder, LLVMIntSLT, permute_register(e, words, sources),
                         LLVMConstNull(LLVMTypeOf(words)), "");
}

LLVMValueRef emit_butterfly(Emitter *e, const Access *access)
{
    LLVMBuilderRef b = e->builder;
    unsigned width = register_lanes(e);
    LLVMValueRef flip = scalar_of(e, access->pattern.flip);
    LLVMValueRef low = LLVMBuildAnd(b, flip, LLVMConstInt(LLVMTypeOf(flip), width - 1, false), "");
    LLVMValueRef high = LLVMBuildXor(b, flip, low, "");
    Shape lanes = shape_of_lane(width);
    LLVMValueRef sources =
        LLVMBuildXor(b, constant_vector(e->ir->i32, lanes.offsets, width),
                     splat(e, LLVMBuildIntCast2(b, low, e->ir->i32, false, ""), width), "");
    LLVMValueRef values = access->stored ? vector_of(e, access->stored) : NULL,
                 pieces[MAX_REGISTERS];
    for (unsigned first = 0; first < e->lanes; first += width) {
        LLVMValueRef mask = permute_mask(e, slice(e, e->mask, first, width), sources);
        LLVMValueRef value = values ? permute_as(e, slice(e, values, first, width), sources) : NULL;
        LLVMValueRef loaded =
            move_neighbours(e, access, start_of(e, access, first, high), value, mask);
        pieces[first / width] = loaded ? permute_as(e, loaded, sources) : NULL;
    }
    return values ? NULL : concatenate(e, pieces, e->lanes / width);
}
