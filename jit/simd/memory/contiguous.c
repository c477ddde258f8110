/* contiguous.c: accesses that are a few vector loads or stores, or a few broadcasts. */
#include "jit/llvm/versions.h"
#include "jit/simd/memory/memory.h"
#include "jit/simd/tune/tune.h"

enum { MAX_PIECES = MAX_LANES / SHORTEST_PIECE, PREFETCHED_LINES = 16, PAGE = 4096 };

LLVMValueRef lane_address(Emitter *e, const Access *access, unsigned lane)
{
    const Shape *shape = access->shape;
    unsigned count = shape->by_run ? e->run : e->lanes, first = lane - lane % count;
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

/* Private memory has a margin that a vector may reach into, so it is loaded whole and blended.
 * Masked stores are slow on AVX2, and masked loads on any CPU where they reach into an untouched
 * page. */
static bool blends(const Access *access)
{
    return is_private(access->address);
}

bool can_mask(const Emitter *e, const Access *access)
{
    bool native = e->target->has_masked_memory && (access->size >= 4 || e->target->has_scatter);
    return e->full || native || blends(access);
}

/* Whole cache lines go straight to memory, without being read first. */
static LLVMValueRef stream(Emitter *e, const Access *access, LLVMValueRef first, LLVMValueRef value)
{
    LLVMBuilderRef b = e->builder;
    if (ir_size_of(e->ir, LLVMTypeOf(value)) % CACHE_LINE)
        return move(e, access, first, NULL, value);
    LLVMValueRef within = LLVMBuildAnd(b, LLVMBuildPtrToInt(b, first, e->ir->i64, ""),
                                       ir_i64(e->ir, CACHE_LINE - 1), "");
    Choice choice = choice_begin(e, LLVMBuildIsNull(b, within, "aligned"), "whole.lines");
    LLVMValueRef store = LLVMBuildStore(b, value, first);
    LLVMSetAlignment(store, CACHE_LINE);
    ir_set_metadata(store, "nontemporal",
                    (LLVMMetadataRef[]){LLVMValueAsMetadata(ir_i32(e->ir, 1))}, 1);
    choice_otherwise(e, &choice, NULL);
    /* Volatile keeps LLVM from merging the two stores, and losing the hint. */
    move(e, access, first, NULL, value);
    LLVMSetVolatile(LLVMGetLastInstruction(LLVMGetInsertBlock(b)), true);
    return choice_end(e, &choice, NULL);
}

LLVMValueRef move_neighbours(Emitter *e, const Access *access, LLVMValueRef first,
                             LLVMValueRef value, LLVMValueRef mask)
{
    LLVMTypeRef type = LLVMVectorType(access->type, LLVMGetVectorSize(LLVMTypeOf(mask)));
    if (e->full && ir_has_metadata(access->instruction, STREAMED))
        return stream(e, access, first, value);
    if (e->full || !can_mask(e, access))
        return move(e, access, first, type, value);
    if (!blends(access))
        return version_masked_access(e->ir, first, type, value, mask, access->alignment);
    LLVMValueRef old = move(e, access, first, type, NULL);
    if (!value)
        return old;
    LLVMSetVolatile(old, !LLVMIsConstant(mask)); /* or LLVM would make this a masked store again */
    return move(e, access, first, type, LLVMBuildSelect(e->builder, mask, value, old, ""));
}

/* A piece with no active lane may have any address. Unless it is close to one that is sure to be
 * good, a harmless buffer stands in. */
static LLVMValueRef safe_address(Emitter *e, const Access *access, unsigned first,
                                 LLVMValueRef mask)
{
    LLVMValueRef address = lane_address(e, access, first);
    bool close = blends(access) && !access->shape->by_run;
    FOR_LANES (lane, e->lanes)
        close &= access->shape->offsets[lane] >= 0 &&
                 access->shape->offsets[lane] <= PRIVATE_MARGIN - access->size;
    bool unmasked =
        access->pattern.kind == PATTERN_BROADCAST || blends(access) || !can_mask(e, access);
    if (e->full || close || !unmasked)
        return address;
    return LLVMBuildSelect(e->builder, any_lane(e, mask), address, scratch(e), "");
}

static LLVMValueRef move_pieces(Emitter *e, const Access *access)
{
    unsigned lanes = access->pattern.piece, count = e->lanes / lanes;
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

/* Asks for what the access will touch a few turns of its loop from now, or in the next tile. */
static void prefetch_pieces(Emitter *e, const Access *access)
{
    unsigned lines = divide_up((uint64_t)access->pattern.piece * access->size, CACHE_LINE);
    int64_t ahead = distance_ahead(access->instruction);
    if (!ahead && !access->stored && !e->out->interchanged)
        ahead = leap_of(e->analysis, access->instruction) * MAX(PREFETCHED_LINES / lines, 2);
    for (unsigned first = 0; ahead && first < e->lanes; first += access->pattern.piece)
        for (unsigned line = 0; line < lines; line++)
            prefetch(e->ir, lane_address(e, access, first), ahead + line * CACHE_LINE);
}

/* A load that stays within the pages of its active lanes cannot fault, so it needs no mask. */
static LLVMValueRef stays_in_pages(Emitter *e, const Access *access)
{
    LLVMBuilderRef b = e->builder;
    LLVMValueRef stays = LLVMConstAllOnes(e->ir->i1);
    LLVMValueRef last = ir_i64(e->ir, PAGE - access->pattern.piece * access->size);
    for (unsigned first = 0; first < e->lanes; first += access->pattern.piece) {
        LLVMValueRef address = LLVMBuildPtrToInt(b, lane_address(e, access, first), e->ir->i64, "");
        LLVMValueRef within = LLVMBuildAnd(b, address, ir_i64(e->ir, PAGE - 1), "");
        stays = LLVMBuildAnd(b, LLVMBuildICmp(b, LLVMIntULE, within, last, ""), stays, "");
    }
    return stays;
}

LLVMValueRef emit_pieces(Emitter *e, const Access *access)
{
    if (access->pattern.kind == PATTERN_CONTIGUOUS && e->hot && e->full)
        prefetch_pieces(e, access);
    if (access->pattern.kind == PATTERN_BROADCAST || can_mask(e, access))
        return move_pieces(e, access);
    LLVMValueRef harmless = access->stored ? all_lanes(e, e->mask) : stays_in_pages(e, access);
    Choice choice = choice_begin(e, harmless, "without.mask");
    choice_otherwise(e, &choice, move_pieces(e, access));
    e->rarely = true;
    return choice_end(e, &choice, emit_lane_by_lane(e, access->instruction));
}
