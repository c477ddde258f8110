/* interchange.c: in a grid-stride loop, or a walk down a column, neighbouring warps read
 * neighbouring memory, but one warp on its own touches a new page on every turn. So the loop is
 * wrapped in an outer one that yields every few turns. The yield is a cut like a barrier, and so it
 * moves the loop over the warps inside. */
#include "jit/builtins.h"
#include "jit/ir/edit.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/regions/resume.h"
#include "jit/simd/tune/tune.h"
#include "support/common.h"

/* Rows of memory that are walked at once. A prefetcher follows only so many. Where all the rows of
 * a block read the same lines, what counts is that those fit in the cache. */
enum { STREAMS = 6, SHARED_STREAMS = 64 };

enum { TRACE_DEPTH = 10 };

static bool depends_on_row(LLVMValueRef value, unsigned depth)
{
    if (builtin_of(value) == BUILTIN_THREAD_Y || builtin_of(value) == BUILTIN_THREAD_Z)
        return true;
    for (unsigned i = 0; depth && LLVMIsAInstruction(value) && i < operand_count(value); i++)
        if (depends_on_row(LLVMGetOperand(value, i), depth - 1))
            return true;
    return false;
}

typedef struct Leaps {
    const Loop *loop;
    unsigned count;
    bool alike; /* in all the rows of a block */
} Leaps;

/* None are counted in a loop that has another inside. */
static Leaps find_leaps(Analysis *guess, const Loop *loop, bool has_rows)
{
    Leaps leaps = {.loop = loop, .alike = has_rows};
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        if (guess->cfg->nodes[i]->loop != loop)
            return (Leaps){0};
        EACH_INSTRUCTION (instruction, guess->cfg->nodes[i]->block)
            if (leap_of(guess, instruction)) {
                leaps.count++;
                leaps.alike &= !depends_on_row(accessed_address(instruction), TRACE_DEPTH);
            }
    }
    return leaps;
}

static void add_incoming(LLVMValueRef phi, LLVMValueRef value, LLVMBasicBlockRef from)
{
    LLVMAddIncoming(phi, &value, &from, 1);
}

/* The latch goes back to the header until the turns are up, and then to `outer`. */
static void count_turns(Ir *ir, const Loop *loop, LLVMBasicBlockRef outer, unsigned turns)
{
    LLVMBuilderRef b = ir->builder;
    ir_move_before(ir, LLVMGetFirstInstruction(loop->header->block));
    LLVMValueRef turn = LLVMBuildPhi(b, ir->i32, "turn");
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(loop->last->block);
    ir_move_before(ir, branch);
    LLVMValueRef next = LLVMBuildNUWAdd(b, turn, ir_i32(ir, 1), "");
    LLVMBuildCondBr(b, LLVMBuildICmp(b, LLVMIntNE, next, ir_i32(ir, turns), ""),
                    loop->header->block, outer);
    LLVMInstructionEraseFromParent(branch);
    add_incoming(turn, ir_i32(ir, 0), outer);
    add_incoming(turn, next, loop->last->block);
}

static void wrap_loop(Ir *ir, const Loop *loop, unsigned turns)
{
    LLVMBasicBlockRef header = loop->header->block, latch = loop->last->block;
    LLVMBasicBlockRef before = loop->header->dominator->block;
    LLVMBasicBlockRef outer = ir_split_edge(ir, before, header, "few.turns");
    ir_move_before(ir, LLVMGetBasicBlockTerminator(outer));
    LLVMValueRef phi = LLVMGetFirstInstruction(header);
    for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        LLVMValueRef resumed = LLVMBuildPhi(ir->builder, LLVMTypeOf(phi), ir_name(phi));
        add_incoming(resumed, ir_incoming(phi, outer), before);
        add_incoming(resumed, ir_incoming(phi, latch), latch);
        LLVMSetOperand(phi, LLVMGetIncomingBlock(phi, 1) == outer, resumed);
    }
    pseudo_call(ir, PSEUDO_YIELD, ir->void_type, (LLVMValueRef[]){ir_i32(ir, STOP_JOIN)}, 1);
    count_turns(ir, loop, outer, turns);
}

Interchange interchange_loops(Analysis *guess, Ir *ir, bool has_rows)
{
    Leaps chosen = {0};
    for (unsigned i = 0; i < guess->cfg->count; i++) {
        const Loop *loop = guess->cfg->nodes[i]->loop;
        if (!loop || loop->header->index != i)
            continue;
        Leaps leaps = find_leaps(guess, loop, has_rows);
        /* With a second cut, threads could be at different ones, which lockstep does not allow. */
        if (leaps.count && chosen.count)
            return INTERCHANGED_NONE;
        if (leaps.count)
            chosen = leaps;
    }
    if (!chosen.count)
        return INTERCHANGED_NONE;
    wrap_loop(ir, chosen.loop, MAX((chosen.alike ? SHARED_STREAMS : STREAMS) / chosen.count, 1));
    return chosen.alike ? INTERCHANGED_FOR_REUSE : INTERCHANGED_FOR_STREAMING;
}
