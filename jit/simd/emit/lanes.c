/* lanes.c: loops over the active lanes, for whatever has no vector form on this CPU.
 * LLVM would write out 32 branches instead, which is slow to compile and to predict. */
#include "jit/simd/emit/emitter.h"
#include "jit/simd/memory/memory.h"

/* Enough for the widest thing put there, which is a JitEvent. */
enum { SCRATCH_BYTES = 576, SCRATCH_ALIGNMENT = 64 };
_Static_assert(sizeof(JitEvent) <= SCRATCH_BYTES, "events are built in scratch buffers");

LLVMValueRef scratch(Emitter *e)
{
    Output *out = e->out;
    if (e->scratch_used == out->scratch.count) {
        LLVMValueRef buffer = ir_variable(e->ir, LLVMArrayType2(e->ir->i8, SCRATCH_BYTES), "lanes");
        LLVMSetAlignment(buffer, SCRATCH_ALIGNMENT);
        VEC_PUSH(out->arena, out->scratch, buffer);
    }
    return out->scratch.items[e->scratch_used++];
}

/* A vector of i1 is packed in memory, so its lanes are stored as bytes. */
static LLVMTypeRef stored_type(const Emitter *e, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind)
        return type;
    return LLVMIntTypeInContext(e->ir->context, 8 * ir_size_of(e->ir, type));
}

static LLVMValueRef resize(Emitter *e, LLVMValueRef value, LLVMTypeRef type)
{
    return LLVMTypeOf(value) == type ? value
                                     : LLVMBuildIntCast2(e->builder, value, type, false, "");
}

LLVMValueRef spill(Emitter *e, LLVMValueRef vector)
{
    LLVMTypeRef type = warp_type(stored_type(e, LLVMGetElementType(LLVMTypeOf(vector))));
    LLVMValueRef buffer = scratch(e);
    LLVMSetAlignment(LLVMBuildStore(e->builder, resize(e, vector, type), buffer),
                     SCRATCH_ALIGNMENT);
    return buffer;
}

LLVMValueRef reload(Emitter *e, LLVMValueRef buffer, LLVMTypeRef element)
{
    LLVMValueRef vector =
        LLVMBuildLoad2(e->builder, warp_type(stored_type(e, element)), buffer, "");
    LLVMSetAlignment(vector, SCRATCH_ALIGNMENT);
    return resize(e, vector, warp_type(element));
}

LLVMValueRef load_lane(Emitter *e, LLVMValueRef buffer, LLVMTypeRef type, LLVMValueRef lane)
{
    LLVMTypeRef stored = stored_type(e, type);
    LLVMValueRef place = LLVMBuildInBoundsGEP2(e->builder, stored, buffer, &lane, 1, "");
    return resize(e, LLVMBuildLoad2(e->builder, stored, place, ""), type);
}

void store_lane(Emitter *e, LLVMValueRef value, LLVMValueRef buffer, LLVMValueRef lane)
{
    LLVMTypeRef stored = stored_type(e, LLVMTypeOf(value));
    LLVMBuildStore(e->builder, resize(e, value, stored),
                   LLVMBuildInBoundsGEP2(e->builder, stored, buffer, &lane, 1, ""));
}

LaneLoop lanes_begin(Emitter *e, LLVMValueRef bits)
{
    LaneLoop loop = {.counts = LLVMIsAConstantInt(bits) && LLVMConstIntGetSExtValue(bits) == -1};
    LLVMValueRef start = loop.counts ? ir_i64(e->ir, 0) : bits;
    LLVMBasicBlockRef before = LLVMGetInsertBlock(e->builder);
    LLVMBasicBlockRef body = new_block(e->out, "each.lane");
    LLVMBuildBr(e->builder, body);
    LLVMPositionBuilderAtEnd(e->builder, body);
    loop.counter = LLVMBuildPhi(e->builder, LLVMTypeOf(start), loop.counts ? "lane" : "left");
    LLVMAddIncoming(loop.counter, &start, &before, 1);
    loop.lane = loop.counts
                    ? loop.counter
                    : LLVMBuildZExt(e->builder, lowest_bit(e, loop.counter), e->ir->i64, "lane");
    return loop;
}

void lanes_end(Emitter *e, LaneLoop loop)
{
    LLVMBuilderRef b = e->builder;
    LLVMValueRef next = loop.counts
                            ? LLVMBuildNUWAdd(b, loop.counter, ir_i64(e->ir, 1), "")
                            : LLVMBuildAnd(b, loop.counter,
                                           LLVMBuildSub(b, loop.counter, ir_i32(e->ir, 1), ""), "");
    LLVMValueRef last = loop.counts ? ir_i64(e->ir, WARP_SIZE) : ir_i32(e->ir, 0);
    LLVMBasicBlockRef end = LLVMGetInsertBlock(b), done = new_block(e->out, "each.lane.done");
    LLVMAddIncoming(loop.counter, &next, &end, 1);
    LLVMBuildCondBr(b, LLVMBuildICmp(b, LLVMIntNE, next, last, ""),
                    LLVMGetInstructionParent(loop.counter), done);
    LLVMPositionBuilderAtEnd(b, done);
}

static LLVMValueRef run_for_lane(Emitter *e, LLVMValueRef instruction, LLVMValueRef *operands)
{
    if (ir_opcode(instruction) == LLVMAtomicRMW || ir_opcode(instruction) == LLVMAtomicCmpXchg)
        return emit_scalar_atomic(e, instruction, operands);
    return copy_with(e, instruction, operands);
}

LLVMValueRef emit_lane_by_lane(Emitter *e, LLVMValueRef instruction)
{
    unsigned count = operand_count(instruction);
    LLVMValueRef *operands = ARENA_ARRAY(e->arena, LLVMValueRef, count);
    LLVMValueRef *buffers = ARENA_ARRAY(e->arena, LLVMValueRef, count);
    LLVMValueRef address = accessed_address(instruction);
    Addresses addresses = {0};
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (is_uniform(e->analysis, operand)) {
            operands[i] = scalar_of(e, operand);
        } else if (operand == address) {
            addresses = find_addresses(e, address);
            buffers[i] = spill(e, addresses.indices);
        } else {
            buffers[i] = spill(e, vector_of(e, operand));
        }
    }
    LLVMValueRef results = LLVMGetFirstUse(instruction) ? scratch(e) : NULL;
    LaneLoop loop = lanes_begin(e, active_bits(e));
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (buffers[i] && operand == address)
            operands[i] = address_at(e, &addresses,
                                     load_lane(e, buffers[i], addresses.index_type, loop.lane));
        else if (buffers[i])
            operands[i] = load_lane(e, buffers[i], LLVMTypeOf(operand), loop.lane);
    }
    LLVMValueRef result = run_for_lane(e, instruction, operands);
    if (results)
        store_lane(e, result, results, loop.lane);
    lanes_end(e, loop);
    return results ? reload(e, results, LLVMTypeOf(result)) : NULL;
}

Choice choice_begin(Emitter *e, LLVMValueRef condition, const char *name)
{
    LLVMBasicBlockRef then = new_block(e->out, name);
    Choice choice = {.otherwise = new_block(e->out, "otherwise"),
                     .done = new_block(e->out, "done")};
    LLVMBuildCondBr(e->builder, condition, then, choice.otherwise);
    LLVMPositionBuilderAtEnd(e->builder, then);
    return choice;
}

void choice_otherwise(Emitter *e, Choice *choice, LLVMValueRef value)
{
    choice->value = value;
    choice->from = LLVMGetInsertBlock(e->builder);
    LLVMBuildBr(e->builder, choice->done);
    LLVMPositionBuilderAtEnd(e->builder, choice->otherwise);
}

LLVMValueRef choice_end(Emitter *e, Choice *choice, LLVMValueRef value)
{
    LLVMBasicBlockRef from = LLVMGetInsertBlock(e->builder);
    LLVMBuildBr(e->builder, choice->done);
    LLVMMoveBasicBlockAfter(choice->done, from);
    LLVMPositionBuilderAtEnd(e->builder, choice->done);
    if (!value)
        return NULL;
    LLVMValueRef phi = LLVMBuildPhi(e->builder, LLVMTypeOf(value), "");
    LLVMAddIncoming(phi, (LLVMValueRef[]){choice->value, value},
                    (LLVMBasicBlockRef[]){choice->from, from}, 2);
    return phi;
}
