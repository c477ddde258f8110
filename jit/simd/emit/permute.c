/* permute.c: moves 32-bit values between lanes. */
#include "jit/simd/emit/emitter.h"

static bool read_constant_lanes(const Emitter *e, LLVMValueRef vector, int *lanes)
{
    FOR_LANES (lane, e->lanes) {
        LLVMValueRef element =
            LLVMIsConstant(vector) ? LLVMGetAggregateElement(vector, lane) : NULL;
        if (!element || !LLVMIsAConstantInt(element))
            return false;
        lanes[lane] = (int)(LLVMConstIntGetZExtValue(element) % e->lanes);
    }
    return true;
}

unsigned register_lanes(const Emitter *e)
{
    return e->target->vector_bits / 32;
}

/* LLVM has no shuffle whose indices are known only at run time, but x86 has. */
LLVMValueRef permute_register(Emitter *e, LLVMValueRef values, LLVMValueRef sources)
{
    bool wide = register_lanes(e) == 16;
    return ir_intrinsic(e->ir, wide ? "llvm.x86.avx512.permvar.si.512" : "llvm.x86.avx2.permd",
                        NULL, 0, (LLVMValueRef[]){values, sources});
}

static LLVMValueRef has_bit(Emitter *e, LLVMValueRef value, LLVMValueRef bit)
{
    return LLVMBuildIsNotNull(e->builder, LLVMBuildAnd(e->builder, value, bit, ""), "");
}

/* Each register of the result permutes every register of the source, and keeps the right lanes. */
static LLVMValueRef permute_registers(Emitter *e, LLVMValueRef values, LLVMValueRef sources)
{
    unsigned width = register_lanes(e), count = e->lanes / width;
    LLVMValueRef results[MAX_REGISTERS];
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef from = slice(e, sources, i * width, width), options[MAX_REGISTERS];
        for (unsigned j = 0; j < count; j++)
            options[j] = permute_register(e, slice(e, values, j * width, width), from);
        for (unsigned step = 1; step < count; step *= 2) {
            LLVMValueRef upper = has_bit(e, from, splat(e, ir_i32(e->ir, step * width), width));
            for (unsigned j = 0; j < count; j += 2 * step)
                options[j] = LLVMBuildSelect(e->builder, upper, options[j + step], options[j], "");
        }
        results[i] = options[0];
    }
    return concatenate(e, results, count);
}

LLVMValueRef permute(Emitter *e, LLVMValueRef values, LLVMValueRef sources)
{
    int lanes[MAX_LANES];
    if (read_constant_lanes(e, sources, lanes))
        return shuffle(e, values, NULL, lanes, e->lanes);
    if (e->target->vector_bits >= 256)
        return permute_registers(e, values, sources);
    LLVMValueRef in_range = splat(e, ir_i32(e->ir, e->lanes - 1), e->lanes);
    LLVMValueRef from =
        spill(e, LLVMBuildAnd(e->builder, LLVMBuildFreeze(e->builder, sources, ""), in_range, ""));
    LLVMValueRef table = spill(e, values), results = scratch(e);
    LaneLoop loop = lanes_begin(e, every_bit(e));
    LLVMValueRef source = load_lane(e, from, e->ir->i32, loop.lane);
    store_lane(e, load_lane(e, table, e->ir->i32, source), results, loop.lane);
    lanes_end(e, loop);
    return reload(e, results, e->ir->i32);
}
