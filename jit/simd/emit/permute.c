/* permute.c: moves 32-bit values between lanes. */
#include "jit/simd/emit/emitter.h"

static bool read_constant_lanes(LLVMValueRef vector, int *lanes)
{
    EACH_LANE (lane) {
        LLVMValueRef element =
            LLVMIsConstant(vector) ? LLVMGetAggregateElement(vector, lane) : NULL;
        if (!element || !LLVMIsAConstantInt(element))
            return false;
        lanes[lane] = (int)(LLVMConstIntGetZExtValue(element) % WARP_SIZE);
    }
    return true;
}

static unsigned register_lanes(const Emitter *e)
{
    return e->target->vector_bits / 32;
}

/* LLVM has no shuffle whose indices are known only at run time, but x86 has. */
static LLVMValueRef permute_register(Emitter *e, LLVMValueRef values, unsigned number,
                                     LLVMValueRef sources)
{
    unsigned width = register_lanes(e);
    return ir_intrinsic(
        e->ir, width == 16 ? "llvm.x86.avx512.permvar.si.512" : "llvm.x86.avx2.permd", NULL, 0,
        (LLVMValueRef[]){slice(e, values, number * width, width), sources});
}

static LLVMValueRef has_bit(Emitter *e, LLVMValueRef value, LLVMValueRef bit)
{
    return LLVMBuildIsNotNull(e->builder, LLVMBuildAnd(e->builder, value, bit, ""), "");
}

/* Each register of the result permutes every register of the source, and keeps the right lanes. */
static LLVMValueRef permute_registers(Emitter *e, LLVMValueRef values, LLVMValueRef sources)
{
    unsigned width = register_lanes(e), count = WARP_SIZE / width;
    LLVMValueRef results[MAX_RUNS];
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef from = slice(e, sources, i * width, width), options[MAX_RUNS];
        for (unsigned j = 0; j < count; j++)
            options[j] = permute_register(e, values, j, from);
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
    int lanes[WARP_SIZE];
    if (read_constant_lanes(sources, lanes))
        return shuffle(e, values, NULL, lanes, WARP_SIZE);
    if (e->target->vector_bits >= 256)
        return permute_registers(e, values, sources);
    LLVMValueRef in_range = splat(e, ir_i32(e->ir, WARP_SIZE - 1), WARP_SIZE);
    LLVMValueRef from =
        spill(e, LLVMBuildAnd(e->builder, LLVMBuildFreeze(e->builder, sources, ""), in_range, ""));
    LLVMValueRef table = spill(e, values), results = scratch(e);
    LaneLoop loop = lanes_begin(e, ir_i32(e->ir, -1));
    LLVMValueRef source = load_lane(e, from, e->ir->i32, loop.lane);
    store_lane(e, load_lane(e, table, e->ir->i32, source), results, loop.lane);
    lanes_end(e, loop);
    return reload(e, results, e->ir->i32);
}

LLVMValueRef flip_lanes(Emitter *e, LLVMValueRef values, LLVMValueRef flip)
{
    Shape lanes = shape_of_lane();
    LLVMValueRef sources =
        LLVMBuildXor(e->builder, constant_vector(e->ir->i32, lanes.offsets, WARP_SIZE),
                     splat(e, flip, WARP_SIZE), "");
    if (LLVMIsConstant(flip) || e->target->vector_bits < 256)
        return permute(e, values, sources);
    /* The low bits permute within each register, and each higher bit swaps whole registers. */
    unsigned width = register_lanes(e), count = WARP_SIZE / width;
    LLVMValueRef within = slice(e, sources, 0, width), registers[MAX_RUNS];
    for (unsigned i = 0; i < count; i++)
        registers[i] = permute_register(e, values, i, within);
    for (unsigned step = 1; step < count; step *= 2) {
        LLVMValueRef swaps = has_bit(e, splat(e, flip, width),
                                     splat(e, ir_i32(e->ir, step * width), width)),
                     swapped[MAX_RUNS];
        for (unsigned i = 0; i < count; i++)
            swapped[i] = LLVMBuildSelect(e->builder, swaps, registers[i ^ step], registers[i], "");
        memcpy(registers, swapped, sizeof swapped);
    }
    return concatenate(e, registers, count);
}
