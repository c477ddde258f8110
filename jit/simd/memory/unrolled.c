/* unrolled.c: an access at known offsets, written out as one scalar access for each lane. That
 * beats a gather or a scatter, on AMD's CPUs by three times. It is long to compile, so a function
 * gets only so many. */
#include "jit/simd/memory/memory.h"

enum { MOST_UNROLLED_LANES = 4096 };

/* From the first lane. An idle lane is then well within the margin of any active one. */
enum { REACH = SHARED_MARGIN / 3 };

bool may_ignore_mask(const Emitter *e, const Access *access)
{
    if (e->full)
        return true;
    bool close =
        builtin_of(ir_base_pointer(access->address)) == BUILTIN_SHARED && !access->shape->by_run;
    FOR_LANES (lane, e->lanes)
        close &= (uint64_t)access->shape->offsets[lane] + REACH < 2 * REACH;
    return close;
}

/* Whether the lanes' addresses rise, or fall, so that no two overlap. */
static bool is_in_order(const Emitter *e, const Access *access)
{
    bool rises = true, falls = true;
    for (unsigned lane = 1; lane < e->lanes; lane++) {
        int64_t step = access->shape->offsets[lane] - access->shape->offsets[lane - 1];
        rises &= step >= access->size;
        falls &= -step >= access->size;
    }
    return rises || falls;
}

/* Stores the vector, or if there is none, loads one. */
static LLVMValueRef move_each_lane(Emitter *e, const Access *access, LLVMValueRef stored)
{
    LLVMValueRef start = NULL, loaded = stored ? NULL : LLVMGetPoison(warp_type(e, access->type));
    FOR_LANES (lane, e->lanes) {
        if (!start || (access->shape->by_run && lane % e->run == 0))
            start = lane_address(e, access, lane);
        LLVMValueRef address = ir_byte_offset(e->ir, start, access->shape->offsets[lane]);
        LLVMValueRef index = ir_i32(e->ir, lane);
        if (stored)
            move(e, access, address, NULL, LLVMBuildExtractElement(e->builder, stored, index, ""));
        else
            loaded = LLVMBuildInsertElement(
                e->builder, loaded, move(e, access, address, access->type, NULL), index, "");
    }
    e->out->unrolled_lanes += e->lanes;
    return loaded;
}

LLVMValueRef emit_unrolled(Emitter *e, const Access *access)
{
    bool blends = access->stored && !e->full;
    if (e->out->unrolled_lanes >= MOST_UNROLLED_LANES || (blends && !is_in_order(e, access)))
        return gather_or_scatter(e, access);
    LLVMValueRef stored = access->stored ? vector_of(e, access->stored) : NULL;
    if (blends)
        stored = where_active(e, stored, move_each_lane(e, access, NULL));
    return move_each_lane(e, access, stored);
}
