/* contiguous.c: accesses that are a few vector loads or stores, or a few broadcasts. */
#include "jit/llvm/versions.h"
#include "jit/simd/memory/memory.h"

enum { MAX_PIECES = 8 };

LLVMValueRef lane_address(Emitter *e, const Access *access, unsigned lane)
{
    const Shape *shape = access->shape;
    unsigned count = shape->by_run ? e->run : WARP_SIZE, first = lane - lane % count;
    LLVMValueRef start = lane_of(e, access->address, first / e->run, ir_i32(e->ir, first));
    if (shape->wraps && !e->full) {
        /* Only an active lane is sure to be on the right side of the wrap. */
        LLVMValueRef active = first_active(e, first, count);
        LLVMValueRef back = offset_of_lane(e, shape, e->ir->i64, first / e->run, active);
        back = LLVMBuildNeg(e->builder, back, "");
        start = LLVMBuildGEP2(e->builder, e->ir->i8,
                              lane_of(e, access->address, first / e->run, active), &back, 1, "");
    }
    return ir_byte_offset(e->ir, start, shape->offsets[lane]);
}

/* Private memory has a margin that a vector may reach into. Before AVX-512, loading it whole and
 * blending beats the masked instructions. */
static bool blends(const Emitter *e, const Access *access)
{
    return is_private(access->address) && !e->target->has_scatter;
}

bool can_mask(const Emitter *e, const Access *access)
{
    bool native = e->target->has_masked_memory && (access->size >= 4 || e->target->has_scatter);
    return e->full || native || blends(e, access);
}

LLVMValueRef move_neighbours(Emitter *e, const Access *access, LLVMValueRef first,
                             LLVMValueRef value, LLVMValueRef mask)
{
    LLVMTypeRef type = LLVMVectorType(access->type, LLVMGetVectorSize(LLVMTypeOf(mask)));
    if (e->full)
        return move(e, access, first, type, value);
    if (!blends(e, access))
        return version_masked_access(e->ir, first, type, value, mask, access->alignment);
    LLVMValueRef old = move(e, access, first, type, NULL);
    return value ? move(e, access, first, type, LLVMBuildSelect(e->builder, mask, value, old, ""))
                 : old;
}

/* A piece with no active lane may have any address. Unless it is close to one that is sure to be
 * good, a harmless buffer stands in. */
static LLVMValueRef safe_address(Emitter *e, const Access *access, unsigned first,
                                 LLVMValueRef mask)
{
    LLVMValueRef address = lane_address(e, access, first);
    bool close = blends(e, access) && !access->shape->by_run;
    EACH_LANE (lane)
        close &= access->shape->offsets[lane] >= 0 &&
                 access->shape->offsets[lane] <= PRIVATE_MARGIN - access->size;
    bool unmasked = access->pattern.kind == PATTERN_BROADCAST || blends(e, access);
    if (e->full || close || !unmasked)
        return address;
    return LLVMBuildSelect(e->builder, any_lane(e, mask), address, scratch(e), "");
}

static LLVMValueRef move_pieces(Emitter *e, const Access *access)
{
    unsigned lanes = access->pattern.piece, count = WARP_SIZE / lanes;
    LLVMValueRef values = access->stored ? vector_of(e, access->stored) : NULL, pieces[MAX_PIECES];
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef mask = slice(e, e->mask, i * lanes, lanes);
        LLVMValueRef address = safe_address(e, access, i * lanes, mask);
        if (access->pattern.kind == PATTERN_BROADCAST)
            pieces[i] = splat(e, move(e, access, address, access->type, NULL), lanes);
        else
            pieces[i] = move_neighbours(e, access, address,
                                        values ? slice(e, values, i * lanes, lanes) : NULL, mask);
    }
    return values ? NULL : concatenate(e, pieces, count);
}

LLVMValueRef emit_pieces(Emitter *e, const Access *access)
{
    if (access->pattern.kind == PATTERN_BROADCAST || can_mask(e, access))
        return move_pieces(e, access);
    Choice choice = choice_begin(e, all_lanes(e, e->mask), "whole.warp");
    e->full = true;
    LLVMValueRef whole = move_pieces(e, access);
    e->full = false;
    choice_otherwise(e, &choice, whole);
    return choice_end(e, &choice, emit_lane_by_lane(e, access->instruction));
}

/* The address of the element that `index ^ flip` names, where the index is the first lane's. */
static LLVMValueRef butterfly_start(Emitter *e, const Access *access, LLVMValueRef high_flip)
{
    LLVMValueRef gep = access->address, operands[MAX_GEP_TERMS + 1];
    LLVMValueRef index = lane_of(e, access->pattern.index, 0, ir_i32(e->ir, 0));
    index = LLVMBuildXor(e->builder, index, high_flip, "");
    for (unsigned i = 0; i < operand_count(gep); i++) {
        LLVMValueRef operand = LLVMGetOperand(gep, i);
        if (is_uniform(e->analysis, operand))
            operands[i] = scalar_of(e, operand);
        else
            operands[i] = LLVMIsACastInst(operand) ? recompute(e, operand, &index) : index;
    }
    return recompute(e, gep, operands);
}

/* The flip's high bits choose a group of 32 elements and its low bits permute them. That
 * permutation is its own inverse, so the same one serves the data either way, and the mask. */
LLVMValueRef emit_butterfly(Emitter *e, const Access *access)
{
    LLVMBuilderRef b = e->builder;
    LLVMValueRef flip = scalar_of(e, access->pattern.flip);
    LLVMValueRef low = LLVMBuildAnd(b, flip, LLVMConstInt(LLVMTypeOf(flip), WARP_SIZE - 1, 0), "");
    LLVMValueRef start = butterfly_start(e, access, LLVMBuildXor(b, flip, low, ""));
    low = LLVMBuildIntCast2(b, low, e->ir->i32, false, "");
    LLVMTypeRef words = warp_type(e->ir->i32), type = warp_type(access->type);
    LLVMValueRef mask = e->mask, value = NULL;
    if (!e->full)
        mask = LLVMBuildICmp(b, LLVMIntSLT, flip_lanes(e, LLVMBuildSExt(b, mask, words, ""), low),
                             LLVMConstNull(words), "");
    if (access->stored) {
        value = LLVMBuildBitCast(b, vector_of(e, access->stored), words, "");
        value = LLVMBuildBitCast(b, flip_lanes(e, value, low), type, "");
    }
    LLVMValueRef loaded = move_neighbours(e, access, start, value, mask);
    if (!loaded)
        return NULL;
    return LLVMBuildBitCast(b, flip_lanes(e, LLVMBuildBitCast(b, loaded, words, ""), low), type,
                            "");
}
