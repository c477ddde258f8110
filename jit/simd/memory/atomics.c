/* atomics.c: a locked instruction costs as much as a dozen plain ones, so there are few of them.
 * A block runs on one CPU thread, so its shared memory needs no lock. Lanes that update one address
 * are combined into one update, with the result that they would have had one after another. */
#include "jit/simd/memory/memory.h"
#include "jit/simd/scheduler.h"
#include "jit/simd/tune/tune.h"

typedef enum Identity { NONE, ZERO, ONES, LEAST, GREATEST } Identity;

typedef struct Operation {
    LLVMOpcode opcode;
    const char *intrinsic; /* if there is no opcode */
    const char *reduction; /* that combines the lanes' operands */
    Identity identity;
} Operation;

static const Operation operations[] = {
    [LLVMAtomicRMWBinOpAdd] = {LLVMAdd, NULL, "llvm.vector.reduce.add", ZERO},
    [LLVMAtomicRMWBinOpSub] = {LLVMSub, NULL, "llvm.vector.reduce.add", ZERO},
    [LLVMAtomicRMWBinOpAnd] = {LLVMAnd, NULL, "llvm.vector.reduce.and", ONES},
    [LLVMAtomicRMWBinOpOr] = {LLVMOr, NULL, "llvm.vector.reduce.or", ZERO},
    [LLVMAtomicRMWBinOpXor] = {LLVMXor, NULL, "llvm.vector.reduce.xor", ZERO},
    [LLVMAtomicRMWBinOpMax] = {0, "llvm.smax", "llvm.vector.reduce.smax", LEAST},
    [LLVMAtomicRMWBinOpMin] = {0, "llvm.smin", "llvm.vector.reduce.smin", GREATEST},
    [LLVMAtomicRMWBinOpUMax] = {0, "llvm.umax", "llvm.vector.reduce.umax", ZERO},
    [LLVMAtomicRMWBinOpUMin] = {0, "llvm.umin", "llvm.vector.reduce.umin", ONES},
    [LLVMAtomicRMWBinOpFAdd] = {LLVMFAdd, NULL, NULL, NONE},
};

static const Operation *operation_of(LLVMValueRef atomic)
{
    static const Operation unknown;
    bool known =
        ir_opcode(atomic) == LLVMAtomicRMW && LLVMGetAtomicRMWBinOp(atomic) < COUNT_OF(operations);
    return known ? &operations[LLVMGetAtomicRMWBinOp(atomic)] : &unknown;
}

static LLVMValueRef identity_of(Identity identity, LLVMTypeRef type)
{
    uint64_t ones = UINT64_MAX >> (64 - LLVMGetIntTypeWidth(type));
    uint64_t values[] = {[ONES] = ones, [LEAST] = ones / 2 + 1, [GREATEST] = ones / 2};
    return LLVMConstInt(type, values[identity], false);
}

static LLVMValueRef apply(Emitter *e, const Operation *operation, LLVMValueRef a, LLVMValueRef b)
{
    return operation->opcode
               ? LLVMBuildBinOp(e->builder, operation->opcode, a, b, "")
               : ir_simple_intrinsic(e->ir, operation->intrinsic, (LLVMValueRef[]){a, b});
}

static void hold_sum(Emitter *e, LLVMValueRef address, LLVMValueRef amount)
{
    Ir *ir = e->ir;
    LLVMValueRef place =
        ir_byte_offset(ir, e->out->context[CONTEXT_STATE], offsetof(BlockState, held));
    ir_call(ir, ir_declare(ir, HELD_SUMS_ADD, "vppl"),
            (LLVMValueRef[]){LLVMBuildLoad2(e->builder, ir->ptr, place, "held"),
                             ir_byte_offset(ir, address, LLVMTypeOf(amount) == ir->i64),
                             LLVMBuildZExt(e->builder, amount, ir->i64, "")});
}

LLVMValueRef emit_scalar_atomic(Emitter *e, LLVMValueRef instruction, LLVMValueRef *operands)
{
    const Operation *operation = operation_of(instruction);
    if (is_private(accessed_address(instruction)) && (operation->opcode || operation->intrinsic)) {
        LLVMValueRef old = LLVMBuildLoad2(e->builder, LLVMTypeOf(operands[1]), operands[0], "");
        LLVMBuildStore(e->builder, apply(e, operation, old, operands[1]), operands[0]);
        return old;
    }
    if (ir_has_metadata(instruction, HELD)) {
        hold_sum(e, operands[0], operands[1]);
        return LLVMGetPoison(LLVMTypeOf(instruction));
    }
    LLVMValueRef copy = copy_with(e, instruction, operands);
    if (ir_opcode(instruction) == LLVMAtomicRMW)
        return copy;
    LLVMSetWeak(copy, false);
    return LLVMBuildExtractValue(e->builder, copy, 0, "");
}

/* For each lane, the sum of itself and those before it. */
static LLVMValueRef running_sums(Emitter *e, LLVMValueRef values)
{
    for (unsigned step = 1; step < e->lanes; step *= 2) {
        int from[MAX_LANES];
        FOR_LANES (lane, e->lanes)
            from[lane] = lane < step ? (int)e->lanes : (int)(lane - step);
        LLVMValueRef before = shuffle(e, values, LLVMConstNull(LLVMTypeOf(values)), from, e->lanes);
        values = LLVMBuildAdd(e->builder, values, before, "");
    }
    return values;
}

static LLVMValueRef combine_integers(Emitter *e, LLVMValueRef atomic, const Operation *operation)
{
    LLVMValueRef identity =
        splat(e, identity_of(operation->identity, LLVMTypeOf(atomic)), e->lanes);
    LLVMValueRef values = where_active(e, vector_of(e, LLVMGetOperand(atomic, 1)), identity);
    LLVMValueRef total = ir_simple_intrinsic(e->ir, operation->reduction, &values);
    LLVMValueRef old = emit_scalar_atomic(
        e, atomic, (LLVMValueRef[]){scalar_of(e, accessed_address(atomic)), total});
    if (!LLVMGetFirstUse(atomic))
        return NULL;
    LLVMValueRef before = LLVMBuildSub(e->builder, running_sums(e, values), values, "");
    return apply(e, operation, splat(e, old, e->lanes), before);
}

/* Float sums depend on their order, so the lanes are added one by one, inside one retry loop. */
static void combine_floats(Emitter *e, LLVMValueRef atomic)
{
    LLVMBuilderRef b = e->builder;
    LLVMTypeRef type = LLVMTypeOf(atomic);
    LLVMTypeRef bits = LLVMIntTypeInContext(e->ir->context, 8 * ir_size_of(e->ir, type));
    LLVMValueRef address = scalar_of(e, accessed_address(atomic));
    LLVMValueRef values = spill(e, vector_of(e, LLVMGetOperand(atomic, 1)));
    LLVMValueRef sum = ir_variable(e->ir, type, "sum");
    LLVMBasicBlockRef retry = new_block(e->out, "retry"), done = new_block(e->out, "added");
    LLVMBuildBr(b, retry);
    LLVMPositionBuilderAtEnd(b, retry);
    LLVMValueRef seen = LLVMBuildLoad2(b, bits, address, "seen");
    LLVMSetOrdering(seen, LLVMAtomicOrderingMonotonic);
    LLVMBuildStore(b, LLVMBuildBitCast(b, seen, type, ""), sum);
    LaneLoop loop = lanes_begin(e, active_bits(e));
    LLVMValueRef value = load_lane(e, values, type, loop.lane);
    LLVMBuildStore(b, LLVMBuildFAdd(b, LLVMBuildLoad2(b, type, sum, ""), value, ""), sum);
    lanes_end(e, loop);
    LLVMValueRef total = LLVMBuildBitCast(b, LLVMBuildLoad2(b, type, sum, ""), bits, "");
    LLVMValueRef swap = LLVMBuildAtomicCmpXchg(b, address, seen, total, LLVMGetOrdering(atomic),
                                               LLVMAtomicOrderingMonotonic, false);
    LLVMBuildCondBr(b, LLVMBuildExtractValue(b, swap, 1, ""), done, retry);
    LLVMPositionBuilderAtEnd(b, done);
}

void emit_swap_half(Emitter *e, LLVMValueRef half)
{
    LLVMValueRef swap = LLVMGetOperand(half, 0), result = vector_of(e, swap);
    if (LLVMGetIndices(half)[0])
        result =
            LLVMBuildICmp(e->builder, LLVMIntEQ, result, vector_of(e, LLVMGetOperand(swap, 1)), "");
    define_as(e, half, result);
}

void emit_atomic(Emitter *e, LLVMValueRef instruction)
{
    const Operation *operation = operation_of(instruction);
    LLVMValueRef address = accessed_address(instruction), old = NULL;
    bool together = is_uniform(e->analysis, address), used = LLVMGetFirstUse(instruction) != NULL;
    bool is_sum = operation->opcode == LLVMAdd || operation->opcode == LLVMSub;
    if (together && operation->reduction && (!used || is_sum))
        old = combine_integers(e, instruction, operation);
    else if (together && operation->opcode == LLVMFAdd && !used && !is_private(address))
        combine_floats(e, instruction);
    else
        old = emit_lane_by_lane(e, instruction);
    if (used)
        define_as(e, instruction, old);
}
