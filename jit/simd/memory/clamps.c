/* clamps.c: p[min(max(x, 0), n - 1)] is varying, yet for every warp but those at the edge the clamp
 * does nothing. So the address is analyzed again, in that hope, and a few scalar tests at run time
 * choose between the contiguous access that this gives and a gather.
 *
 * A hopeful value is marked as one that wraps: that too is a shape that holds for addresses only,
 * and whose lanes are worked out one by one from the real operands. */
#include "jit/simd/memory/memory.h"

enum { MAX_DEPTH = 10, LARGEST_OFFSET = 1 << 20 };

typedef struct Hope {
    Emitter *e;
    VEC(LLVMValueRef) values, clamps; /* the first are all those whose shape has been replaced */
    VEC(Shape) real_shapes;
} Hope;

static Shape shape_if_unclamped(Analysis *analysis, LLVMValueRef clamp)
{
    Domain domain = domain_of(analysis, clamp);
    bool first_is_bound = shape_is_flat(shape_of(analysis, LLVMGetOperand(clamp, 0)), domain);
    const Shape *bound = shape_of(analysis, LLVMGetOperand(clamp, !first_is_bound));
    Shape shape = *shape_of(analysis, LLVMGetOperand(clamp, first_is_bound));
    bool fits = domain.width == 32 && shape.kind == SHAPE_OFFSETS && bound->kind == SHAPE_UNIFORM;
    FOR_LANES (lane, domain.lanes)
        fits &= llabs(shape.offsets[lane]) < LARGEST_OFFSET;
    shape.wraps++;
    return fits ? shape : shape_varying();
}

/* Returns whether the value no longer varies. */
static bool hope_for(Hope *hope, LLVMValueRef value, unsigned depth)
{
    Analysis *analysis = hope->e->analysis;
    if (shape_of(analysis, value)->kind != SHAPE_VARYING)
        return true;
    if (!depth || !is_speculable(value))
        return false;
    for (unsigned i = 0; i < operand_count(value); i++)
        if (!hope_for(hope, LLVMGetOperand(value, i), depth - 1))
            return false;
    Shape shape = is_clamp(value) ? shape_if_unclamped(analysis, value) : transfer(analysis, value);
    if (!shape.wraps)
        return false;
    if (is_clamp(value))
        VEC_PUSH(hope->e->arena, hope->clamps, value);
    VEC_PUSH(hope->e->arena, hope->values, value);
    VEC_PUSH(hope->e->arena, hope->real_shapes, replace_shape(analysis, value, shape));
    return true;
}

static void give_up_hope(Hope *hope)
{
    for (size_t i = 0; i < hope->values.count; i++)
        replace_shape(hope->e->analysis, hope->values.items[i], hope->real_shapes.items[i]);
}

/* A clamp can only bring lanes closer together, so it is enough to measure the outermost two. */
static LLVMValueRef keeps_its_span(Emitter *e, LLVMValueRef clamp, unsigned first, unsigned count)
{
    LLVMBuilderRef b = e->builder;
    const Shape *shape = shape_of(e->analysis, clamp);
    Extremes lanes = shape_extremes(shape, first, count);
    LLVMValueRef low = lane_of(e, clamp, first / e->run, ir_i32(e->ir, lanes.lowest));
    LLVMValueRef high = lane_of(e, clamp, first / e->run, ir_i32(e->ir, lanes.highest));
    LLVMOpcode extend = ir_calls(clamp, "llvm.s") ? LLVMSExt : LLVMZExt;
    LLVMValueRef span = LLVMBuildSub(b, LLVMBuildCast(b, extend, high, e->ir->i64, ""),
                                     LLVMBuildCast(b, extend, low, e->ir->i64, ""), "");
    int64_t wanted = shape->offsets[lanes.highest] - shape->offsets[lanes.lowest];
    return LLVMBuildICmp(b, LLVMIntEQ, span, ir_i64(e->ir, wanted), "");
}

static LLVMValueRef hope_comes_true(const Hope *hope)
{
    Emitter *e = hope->e;
    LLVMValueRef holds = LLVMConstAllOnes(e->ir->i1);
    VEC_EACH (clamp, hope->clamps) {
        unsigned count = shape_of(e->analysis, *clamp)->by_run ? e->run : e->lanes;
        for (unsigned first = 0; first < e->lanes; first += count)
            holds = LLVMBuildAnd(e->builder, keeps_its_span(e, *clamp, first, count), holds,
                                 "unclamped");
    }
    return holds;
}

bool emit_clamped(Emitter *e, const Access *access, LLVMValueRef *loaded)
{
    Hope hope = {.e = e};
    bool hopeful = hope_for(&hope, access->address, MAX_DEPTH) && hope.clamps.count;
    Access unclamped = read_access(e, access->instruction);
    if (!hopeful || unclamped.pattern.kind != PATTERN_CONTIGUOUS) {
        give_up_hope(&hope);
        return false;
    }
    Choice choice = choice_begin(e, hope_comes_true(&hope), "unclamped");
    choice_otherwise(e, &choice, emit_pieces(e, &unclamped));
    give_up_hope(&hope);
    e->rarely = true;
    *loaded = choice_end(e, &choice, load_nearby_or_gather(e, access));
    return true;
}
