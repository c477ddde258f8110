/* warp.c: shuffles, votes and reductions, which on vectors are a few instructions each, and the
 * events of instrumented code. An idle lane never takes part, whatever the program's mask says. */
#include "jit/simd/emit/emitter.h"

#include <stddef.h>

static const struct {
    const char *intrinsic;
    uint32_t identity;
} reductions[BUILTIN_COUNT] = {
    [BUILTIN_REDUCE_ADD] = {"llvm.vector.reduce.add", 0},
    [BUILTIN_REDUCE_SMIN] = {"llvm.vector.reduce.smin", INT32_MAX},
    [BUILTIN_REDUCE_SMAX] = {"llvm.vector.reduce.smax", (uint32_t)INT32_MIN},
    [BUILTIN_REDUCE_UMIN] = {"llvm.vector.reduce.umin", UINT32_MAX},
    [BUILTIN_REDUCE_UMAX] = {"llvm.vector.reduce.umax", 0},
    [BUILTIN_REDUCE_AND] = {"llvm.vector.reduce.and", UINT32_MAX},
    [BUILTIN_REDUCE_OR] = {"llvm.vector.reduce.or", 0},
    [BUILTIN_REDUCE_XOR] = {"llvm.vector.reduce.xor", 0},
};

static LLVMValueRef active_and(Emitter *e, LLVMValueRef condition)
{
    return mask_to_bits(e, where_active(e, condition, LLVMConstNull(LLVMTypeOf(condition))));
}

/* CUDA leaves a read from an idle lane undefined, yet programs sum over half-empty warps and
 * expect no harm. Such a read gives zero. */
static LLVMValueRef emit_shuffle(Emitter *e, LLVMValueRef call)
{
    LLVMValueRef value = LLVMGetOperand(call, 1), source = LLVMGetOperand(call, 2);
    if (is_uniform(e->analysis, value))
        return scalar_of(e, value);
    LLVMValueRef values =
        where_active(e, vector_of(e, value), LLVMConstNull(warp_type(e, e->ir->i32)));
    if (is_uniform(e->analysis, source))
        return LLVMBuildExtractElement(e->builder, values, scalar_of(e, source), "");
    return permute(e, values, vector_of(e, source));
}

static LLVMValueRef among_named(Emitter *e, LLVMValueRef call, LLVMValueRef bits)
{
    LLVMValueRef named = LLVMGetOperand(call, 0);
    if (is_uniform(e->analysis, named) && !ir_is_type(bits, LLVMVectorTypeKind))
        return LLVMBuildAnd(e->builder, bits, scalar_of(e, named), "");
    if (!ir_is_type(bits, LLVMVectorTypeKind))
        bits = splat(e, bits, e->lanes);
    return LLVMBuildAnd(e->builder, bits, vector_of(e, named), "");
}

static LLVMValueRef emit_match(Emitter *e, LLVMValueRef call)
{
    LLVMValueRef values = vector_of(e, LLVMGetOperand(call, 1));
    LLVMValueRef buffer = spill(e, values), results = scratch(e);
    LaneLoop loop = lanes_begin(e, active_bits(e));
    LLVMValueRef own = splat(e, load_lane(e, buffer, e->ir->i64, loop.lane), e->lanes);
    store_lane(e, active_and(e, LLVMBuildICmp(e->builder, LLVMIntEQ, values, own, "")), results,
               loop.lane);
    lanes_end(e, loop);
    return among_named(e, call, reload(e, results, e->ir->i32));
}

static LLVMValueRef reduce_among(Emitter *e, Builtin builtin, LLVMValueRef values,
                                 LLVMValueRef bits)
{
    LLVMValueRef identity = splat(e, ir_i32(e->ir, reductions[builtin].identity), e->lanes);
    LLVMValueRef chosen = bits_to_mask(e, LLVMBuildAnd(e->builder, bits, active_bits(e), ""));
    LLVMValueRef operands = LLVMBuildSelect(e->builder, chosen, values, identity, "");
    return ir_simple_intrinsic(e->ir, reductions[builtin].intrinsic, &operands);
}

static LLVMValueRef emit_reduction(Emitter *e, LLVMValueRef call, Builtin builtin)
{
    LLVMValueRef named = LLVMGetOperand(call, 0), values = vector_of(e, LLVMGetOperand(call, 1));
    if (is_uniform(e->analysis, named))
        return reduce_among(e, builtin, values, scalar_of(e, named));
    LLVMValueRef groups = spill(e, vector_of(e, named)), results = scratch(e);
    LaneLoop loop = lanes_begin(e, active_bits(e));
    LLVMValueRef group = load_lane(e, groups, e->ir->i32, loop.lane);
    store_lane(e, reduce_among(e, builtin, values, group), results, loop.lane);
    lanes_end(e, loop);
    return reload(e, results, e->ir->i32);
}

static void put_field(Emitter *e, LLVMValueRef event, size_t offset, LLVMValueRef value)
{
    LLVMValueRef store = LLVMBuildStore(e->builder, value, ir_byte_offset(e->ir, event, offset));
    LLVMSetAlignment(store, sizeof(uint32_t));
}

static LLVMValueRef emit_event(Emitter *e, LLVMValueRef call)
{
    Ir *ir = e->ir;
    LLVMValueRef event = scratch(e), block = e->out->context[CONTEXT_BLOCK];
    put_field(e, event, offsetof(JitEvent, first), vector_of(e, LLVMGetOperand(call, 1)));
    put_field(e, event, offsetof(JitEvent, second), vector_of(e, LLVMGetOperand(call, 2)));
    put_field(e, event, offsetof(JitEvent, site), scalar_of(e, LLVMGetOperand(call, 0)));
    put_field(e, event, offsetof(JitEvent, warp), e->out->context[CONTEXT_WARP]);
    put_field(e, event, offsetof(JitEvent, mask), active_bits(e));
    LLVMTypeRef type = LLVMFunctionType(ir->void_type, (LLVMTypeRef[]){ir->ptr, ir->ptr}, 2, false);
    LLVMBuildCall2(e->builder, type, launch_field(e, offsetof(JitLaunch, on_event), ir->ptr),
                   (LLVMValueRef[]){block, event}, 2, "");
    return reload(e, event, ir->i64);
}

static LLVMValueRef warp_result(Emitter *e, LLVMValueRef call, Builtin builtin)
{
    switch (builtin) {
    case BUILTIN_ACTIVE_MASK:
        return active_bits(e);
    case BUILTIN_SHUFFLE:
        return emit_shuffle(e, call);
    case BUILTIN_BALLOT:
        return among_named(e, call, active_and(e, vector_of(e, LLVMGetOperand(call, 1))));
    case BUILTIN_MATCH:
        return emit_match(e, call);
    case BUILTIN_EVENT:
        return emit_event(e, call);
    default:
        return emit_reduction(e, call, builtin);
    }
}

void emit_warp_operation(Emitter *e, LLVMValueRef call, Builtin builtin)
{
    /* The lanes of a vector are in step already. */
    if (builtin != BUILTIN_SYNC_WARP)
        define_as(e, call, warp_result(e, call, builtin));
}

void refuse_absent_partners(Emitter *e, LLVMValueRef call, LLVMValueRef others)
{
    Ir *ir = e->ir;
    LLVMValueRef absent = LLVMBuildAnd(e->builder, vector_of(e, LLVMGetOperand(call, 0)),
                                       splat(e, mask_to_bits(e, others), e->lanes), "");
    absent = active_and(e, LLVMBuildIsNotNull(e->builder, absent, ""));
    Choice choice = choice_begin(e, LLVMBuildIsNotNull(e->builder, absent, ""), "absent.partners");
    const char *reason =
        arena_printf(e->arena,
                     "the warp operation at line %u names lanes that are in another arm "
                     "of a branch; run it with --engine scalar",
                     ir_place(call).line);
    LLVMValueRef text = LLVMBuildGlobalString(e->builder, reason, "reason");
    LLVMBuildCall2(e->builder, LLVMFunctionType(ir->void_type, &ir->ptr, 1, false),
                   launch_field(e, offsetof(JitLaunch, on_error), ir->ptr), &text, 1, "");
    choice_otherwise(e, &choice, NULL);
    choice_end(e, &choice, NULL);
}
