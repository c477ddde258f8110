/* strides.c: follows an address back to the counters of its loop. It guides choices only, so it
 * gives no thought to overflow. */
#include "jit/ir/edit.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/memory/pattern.h"
#include "jit/simd/tune/tune.h"

#include <stdlib.h>

enum { MAX_DEPTH = 8, SHORTEST_LEAP = 2048 };

typedef struct Trace {
    Analysis *analysis;
    const Loop *loop;
    bool lost;
} Trace;

static uint64_t give_up(Trace *trace)
{
    trace->lost = true;
    return 0;
}

static uint64_t constant_operand(Trace *trace, LLVMValueRef instruction)
{
    LLVMValueRef constant = LLVMIsAConstantInt(LLVMGetOperand(instruction, 1));
    return constant && domain_of(trace->analysis, constant).width <= 64
               ? (uint64_t)LLVMConstIntGetSExtValue(constant)
               : give_up(trace);
}

static uint64_t step_of_counter(Trace *trace, LLVMValueRef phi)
{
    if (LLVMGetInstructionParent(phi) != trace->loop->header->block)
        return give_up(trace);
    LLVMValueRef next = ir_incoming(phi, trace->loop->last->block);
    GepTerms terms;
    if (arithmetic_opcode(next) == LLVMAdd && LLVMGetOperand(next, 0) == phi)
        return constant_operand(trace, next);
    if (ir_opcode(next) == LLVMGetElementPtr && LLVMGetOperand(next, 0) == phi &&
        gep_terms(trace->analysis->layout, next, &terms) && !terms.count)
        return terms.constant;
    return give_up(trace);
}

static uint64_t step_of(Trace *trace, LLVMValueRef value, unsigned depth)
{
    const Node *home = LLVMIsAInstruction(value) ? cfg_node_of(trace->analysis->cfg, value) : NULL;
    if (!home || !loop_contains(trace->loop, home))
        return 0;
    if (LLVMIsAPHINode(value))
        return step_of_counter(trace, value);
    if (!depth || !is_computation(value) || !operand_count(value))
        return give_up(trace);
    uint64_t first = step_of(trace, LLVMGetOperand(value, 0), depth - 1);
    GepTerms terms;
    switch (arithmetic_opcode(value)) {
    case LLVMAdd:
        return first + step_of(trace, LLVMGetOperand(value, 1), depth - 1);
    case LLVMSub:
        return first - step_of(trace, LLVMGetOperand(value, 1), depth - 1);
    case LLVMMul:
        return first * constant_operand(trace, value);
    case LLVMShl:
        return first << constant_operand(trace, value) % 64;
    case LLVMGetElementPtr:
        if (!gep_terms(trace->analysis->layout, value, &terms))
            return give_up(trace);
        for (unsigned i = 0; i < terms.count; i++)
            first += step_of(trace, terms.terms[i].index, depth - 1) * terms.terms[i].scale;
        return first;
    default:
        return LLVMIsACastInst(value) ? first : give_up(trace);
    }
}

int64_t stride_in_loop(Analysis *analysis, const Loop *loop, LLVMValueRef address)
{
    Trace trace = {.analysis = analysis, .loop = loop};
    uint64_t step = step_of(&trace, address, MAX_DEPTH);
    return trace.lost || step + INT32_MAX > UINT32_MAX ? 0 : (int64_t)step;
}

int64_t leap_of(Analysis *analysis, LLVMValueRef access)
{
    const Loop *loop = cfg_node_of(analysis->cfg, access)->loop;
    LLVMValueRef address = accessed_address(access);
    if (!loop || !address || is_private(address) || is_communication(access) ||
        shape_of(analysis, address)->kind != SHAPE_OFFSETS ||
        llabs(shape_of(analysis, address)->offsets[1]) > SHORTEST_LEAP / MAX_LANES)
        return 0;
    int64_t stride = stride_in_loop(analysis, loop, address);
    return llabs(stride) >= SHORTEST_LEAP ? stride : 0;
}

void prefetch(Ir *ir, LLVMValueRef address, int64_t bytes_ahead)
{
    enum { FOR_READING = 0, INTO_EVERY_CACHE = 3, DATA = 1 };
    ir_simple_intrinsic(ir, "llvm.prefetch",
                        (LLVMValueRef[]){ir_byte_offset(ir, address, bytes_ahead),
                                         ir_i32(ir, FOR_READING), ir_i32(ir, INTO_EVERY_CACHE),
                                         ir_i32(ir, DATA)});
}
