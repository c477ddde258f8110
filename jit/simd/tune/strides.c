/* strides.c: follows an address back to the counters of a loop, or to the block's index. A stride
 * only guides choices and prefetches, so no thought is given to overflow. */
#include "jit/builtins.h"
#include "jit/ir/edit.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/memory/pattern.h"
#include "jit/simd/tune/tune.h"

#include <stdlib.h>

enum { MAX_STEPS = 128, SHORTEST_LEAP = 2048, FEWEST_TURNS = 16 };

typedef struct Trace {
    Analysis *analysis;
    const Loop *loop;
    Builtin axis; /* with no loop, the block index that moves instead */
    unsigned steps;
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
    LLVMValueRef next = ir_incoming(phi, trace->loop->last->block);
    GepTerms terms;
    if (arithmetic_opcode(next) == LLVMAdd && LLVMGetOperand(next, 0) == phi)
        return constant_operand(trace, next);
    if (ir_opcode(next) == LLVMGetElementPtr && LLVMGetOperand(next, 0) == phi &&
        gep_terms(trace->analysis->layout, next, &terms) && !terms.count)
        return terms.constant;
    return give_up(trace);
}

static uint64_t step_of(Trace *trace, LLVMValueRef value);

/* An inner loop's counter moves as the value that it starts from does. */
static uint64_t step_of_phi(Trace *trace, LLVMValueRef phi, const Node *home)
{
    if (!home->loop || home->loop->header != home)
        return give_up(trace);
    if (home->loop == trace->loop)
        return step_of_counter(trace, phi);
    return step_of(trace, ir_incoming(phi, home->dominator->block));
}

/* Most threads pass through a clamp unchanged. Any other operation must not move at all. */
static uint64_t step_of_other(Trace *trace, LLVMValueRef value, uint64_t first)
{
    uint64_t rest = 0;
    for (unsigned i = 1; i < operand_count(value); i++)
        rest |= step_of(trace, LLVMGetOperand(value, i));
    if (LLVMIsACastInst(value) || (is_clamp(value) && !(first && rest)))
        return first | rest;
    return first || rest ? give_up(trace) : 0;
}

static uint64_t step_of(Trace *trace, LLVMValueRef value)
{
    const Node *home = LLVMIsAInstruction(value) ? cfg_node_of(trace->analysis->cfg, value) : NULL;
    if (!home || !loop_contains(trace->loop, home))
        return 0;
    if (++trace->steps > MAX_STEPS)
        return give_up(trace);
    if (LLVMIsAPHINode(value))
        return step_of_phi(trace, value, home);
    if (loads_argument(value))
        return step_of(trace, accessed_address(value)) ? give_up(trace) : 0;
    if (!is_computation(value))
        return give_up(trace);
    if (!operand_count(value))
        return !trace->loop && builtin_of(value) == trace->axis;
    uint64_t first = step_of(trace, LLVMGetOperand(value, 0));
    GepTerms terms;
    switch (arithmetic_opcode(value)) {
    case LLVMAdd:
        return first + step_of(trace, LLVMGetOperand(value, 1));
    case LLVMSub:
        return first - step_of(trace, LLVMGetOperand(value, 1));
    case LLVMMul:
        return first ? first * constant_operand(trace, value) : step_of_other(trace, value, 0);
    case LLVMShl:
        return first ? first << constant_operand(trace, value) % 64
                     : step_of_other(trace, value, 0);
    case LLVMGetElementPtr:
        if (!gep_terms(trace->analysis->layout, value, &terms))
            return give_up(trace);
        for (unsigned i = 0; i < terms.count; i++)
            first += step_of(trace, terms.terms[i].index) * terms.terms[i].scale;
        return first;
    default:
        return step_of_other(trace, value, first);
    }
}

static int64_t follow(Trace trace, LLVMValueRef address)
{
    uint64_t step = step_of(&trace, address);
    return trace.lost || step + INT32_MAX > UINT32_MAX ? 0 : (int64_t)step;
}

int64_t stride_in_loop(Analysis *analysis, const Loop *loop, LLVMValueRef address)
{
    return follow((Trace){.analysis = analysis, .loop = loop}, address);
}

int64_t stride_in_grid(Analysis *analysis, unsigned axis, LLVMValueRef address)
{
    return follow((Trace){.analysis = analysis, .axis = BUILTIN_BLOCK_X + axis}, address);
}

int64_t leap_of(Analysis *analysis, LLVMValueRef access)
{
    const Loop *loop = cfg_node_of(analysis->cfg, access)->loop;
    LLVMValueRef address = accessed_address(access);
    if (!loop || is_short_loop(loop) || !address || is_private(address) ||
        is_communication(access) || shape_of(analysis, address)->kind != SHAPE_OFFSETS ||
        llabs(shape_of(analysis, address)->offsets[1]) > SHORTEST_LEAP / MAX_LANES)
        return 0;
    int64_t stride = stride_in_loop(analysis, loop, address);
    return llabs(stride) >= SHORTEST_LEAP ? stride : 0;
}

static bool is_small_constant(LLVMValueRef value)
{
    return LLVMIsAConstantInt(value) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64 &&
           (uint64_t)LLVMConstIntGetSExtValue(value) + FEWEST_TURNS < 2 * FEWEST_TURNS;
}

bool is_short_loop(const Loop *loop)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(loop->last->predecessors.items[0]->block);
    if (LLVMGetNumSuccessors(branch) != 2 || ir_opcode(LLVMGetCondition(branch)) != LLVMICmp)
        return false;
    LLVMValueRef counter = LLVMGetOperand(LLVMGetCondition(branch), 0);
    if (arithmetic_opcode(counter) == LLVMAdd)
        counter = LLVMGetOperand(counter, 0);
    return LLVMIsAPHINode(counter) && LLVMGetInstructionParent(counter) == loop->header->block &&
           is_small_constant(ir_incoming(counter, loop->header->dominator->block)) &&
           is_small_constant(LLVMGetOperand(LLVMGetCondition(branch), 1));
}
