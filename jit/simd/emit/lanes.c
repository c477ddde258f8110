/* lanes.c: loops over the active lanes, for whatever has no vector form on this CPU.
 * LLVM would write out a branch for each instead, which is slow to compile and to predict. */
#include "jit/ir/edit.h"
#include "jit/simd/emit/emitter.h"
#include "jit/simd/memory/memory.h"

/* Enough for the widest things put there: a JitEvent, and a warp's i128. */
enum { SCRATCH_BYTES = 16 * MAX_LANES, SCRATCH_ALIGNMENT = 64 };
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
    LLVMTypeRef type = warp_type(e, stored_type(e, LLVMGetElementType(LLVMTypeOf(vector))));
    LLVMValueRef buffer = scratch(e), lanes = resize(e, vector, type);
    /* Intel's CPUs stall on reading back the upper half of a 64-byte store. */
    unsigned size = ir_size_of(e->ir, LLVMGetElementType(type));
    unsigned count = e->hot && e->target->vector_bits == 512 ? MIN(32 / size, e->lanes) : e->lanes;
    for (unsigned first = 0; first < e->lanes; first += count) {
        LLVMValueRef store = LLVMBuildStore(e->builder, slice(e, lanes, first, count),
                                            ir_byte_offset(e->ir, buffer, (uint64_t)first * size));
        LLVMSetAlignment(store, MIN(count * size, SCRATCH_ALIGNMENT));
        LLVMSetVolatile(store, count < e->lanes);
    }
    return buffer;
}

LLVMValueRef reload(Emitter *e, LLVMValueRef buffer, LLVMTypeRef element)
{
    LLVMValueRef vector =
        LLVMBuildLoad2(e->builder, warp_type(e, stored_type(e, element)), buffer, "");
    LLVMSetAlignment(vector, SCRATCH_ALIGNMENT);
    return resize(e, vector, warp_type(e, element));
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
    LaneLoop loop = {.counts = bits == every_bit(e), .step = 1};
    LLVMValueRef start =
        loop.counts ? ir_i64(e->ir, 0) : LLVMBuildZExt(e->builder, bits, e->ir->i64, "");
    LLVMBasicBlockRef before = LLVMGetInsertBlock(e->builder);
    LLVMBasicBlockRef body = new_block(e->out, "each.lane");
    LLVMBuildBr(e->builder, body);
    LLVMPositionBuilderAtEnd(e->builder, body);
    loop.counter = LLVMBuildPhi(e->builder, e->ir->i64, loop.counts ? "lane" : "left");
    LLVMAddIncoming(loop.counter, &start, &before, 1);
    loop.lane = loop.counts ? loop.counter : lowest_bit(e, loop.counter);
    return loop;
}

void lanes_end(Emitter *e, LaneLoop loop)
{
    LLVMBuilderRef b = e->builder;
    LLVMValueRef step = ir_i64(e->ir, loop.step);
    LLVMValueRef next =
        loop.counts ? LLVMBuildNUWAdd(b, loop.counter, step, "")
                    : LLVMBuildAnd(b, loop.counter, LLVMBuildSub(b, loop.counter, step, ""), "");
    LLVMBasicBlockRef end = LLVMGetInsertBlock(b), done = new_block(e->out, "each.lane.done");
    LLVMAddIncoming(loop.counter, &next, &end, 1);
    LLVMBuildCondBr(
        b, LLVMBuildICmp(b, LLVMIntNE, next, ir_i64(e->ir, loop.counts ? e->lanes : 0), ""),
        LLVMGetInstructionParent(loop.counter), done);
    ir_forbid_unrolling(e->ir, LLVMGetLastInstruction(end));
    LLVMPositionBuilderAtEnd(b, done);
}

/* An instruction with its operands laid out for a loop over the lanes. */
typedef struct Serial {
    LLVMValueRef instruction, results;
    LLVMValueRef *operands, *buffers; /* an operand without a buffer is uniform */
    Addresses addresses;
} Serial;

static Serial lay_out(Emitter *e, LLVMValueRef instruction)
{
    unsigned count = operand_count(instruction);
    Serial serial = {.instruction = instruction,
                     .results = LLVMGetFirstUse(instruction) ? scratch(e) : NULL,
                     .operands = ARENA_ARRAY(e->arena, LLVMValueRef, count),
                     .buffers = ARENA_ARRAY(e->arena, LLVMValueRef, count)};
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if (is_uniform(e->analysis, operand)) {
            serial.operands[i] = scalar_of(e, operand);
        } else if (operand == accessed_address(instruction)) {
            serial.addresses = find_addresses(e, operand);
            serial.buffers[i] = spill(e, serial.addresses.indices);
        } else {
            serial.buffers[i] = spill(e, vector_of(e, operand));
        }
    }
    return serial;
}

/* Returns the type of the result. */
static LLVMTypeRef run_lane(Emitter *e, const Serial *serial, LLVMValueRef lane)
{
    LLVMValueRef instruction = serial->instruction, *operands = serial->operands;
    const Addresses *addresses = &serial->addresses;
    for (unsigned i = 0; i < operand_count(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i), buffer = serial->buffers[i];
        if (buffer && operand == accessed_address(instruction))
            operands[i] =
                address_at(e, addresses, load_lane(e, buffer, addresses->index_type, lane));
        else if (buffer)
            operands[i] = load_lane(e, buffer, LLVMTypeOf(operand), lane);
    }
    bool is_atomic = LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction);
    LLVMValueRef result = is_atomic ? emit_scalar_atomic(e, instruction, operands)
                                    : copy_with(e, instruction, operands);
    if (serial->results)
        store_lane(e, result, serial->results, lane);
    return LLVMTypeOf(result);
}

LLVMValueRef emit_lane_by_lane(Emitter *e, LLVMValueRef instruction)
{
    enum { UNROLLED = 8 };
    Serial serial = lay_out(e, instruction);
    LaneLoop loop = lanes_begin(e, active_bits(e));
    LLVMTypeRef type = run_lane(e, &serial, loop.lane);
    if (loop.counts && e->hot && !e->rarely && accessed_address(instruction))
        for (; loop.step < UNROLLED; loop.step++)
            run_lane(e, &serial,
                     LLVMBuildNUWAdd(e->builder, loop.lane, ir_i64(e->ir, loop.step), ""));
    lanes_end(e, loop);
    return serial.results ? reload(e, serial.results, type) : NULL;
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
