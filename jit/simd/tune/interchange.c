/* interchange.c: in a grid-stride loop, or a walk down a column, neighbouring warps read
 * neighbouring memory, but one warp on its own touches a new page on every turn. So the loop is
 * wrapped in an outer one that yields every few turns. The yield is a cut like a barrier, and so it
 * moves the loop over the warps inside. */
#include "jit/ir/edit.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/regions/resume.h"
#include "jit/simd/tune/tune.h"
#include "support/common.h"

/* Rows of memory that are walked at once. A prefetcher follows only so many. Where a block has
 * rows, they read the same lines, and what counts is that those fit in the cache. */
enum { STREAMS = 6, SHARED_STREAMS = 64 };

/* A loop that counts to less than this is more likely a stencil, whose rows the next warp reuses.
 */
enum { FEWEST_TURNS = 16 };

static bool is_short(const Loop *loop)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(loop->last->predecessors.items[0]->block);
    if (LLVMGetNumSuccessors(branch) != 2 || ir_opcode(LLVMGetCondition(branch)) != LLVMICmp)
        return false;
    LLVMValueRef bound = LLVMIsAConstantInt(LLVMGetOperand(LLVMGetCondition(branch), 1));
    return bound && !LLVMIsNull(bound) && LLVMGetIntTypeWidth(LLVMTypeOf(bound)) <= 64 &&
           LLVMConstIntGetZExtValue(bound) < FEWEST_TURNS;
}

/* How many of its accesses leap; 0 if it has another loop inside. */
static unsigned count_leaps(Analysis *guess, const Loop *loop)
{
    unsigned leaps = 0;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        if (guess->cfg->nodes[i]->loop != loop)
            return 0;
        EACH_INSTRUCTION (instruction, guess->cfg->nodes[i]->block)
            leaps += leap_of(guess, instruction) != 0;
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

bool interchange_loops(Analysis *guess, Ir *ir, Traits traits, bool has_rows)
{
    unsigned streams = has_rows ? SHARED_STREAMS : STREAMS;
    /* Threads that leave the loop early would be at the next barrier, or vote, before the rest. */
    if (traits.sees_block || traits.sees_lanes)
        return false;
    VEC(const Loop *) loops = {0};
    VEC(unsigned) leaps = {0};
    for (unsigned i = 0; i < guess->cfg->count; i++) {
        const Loop *loop = guess->cfg->nodes[i]->loop;
        unsigned count = loop && loop->header->index == i ? count_leaps(guess, loop) : 0;
        if (count && !is_short(loop)) {
            VEC_PUSH(guess->arena, loops, loop);
            VEC_PUSH(guess->arena, leaps, count);
        }
    }
    /* With a second cut, threads could be at different ones, which lockstep does not allow. */
    if (loops.count != 1)
        return false;
    wrap_loop(ir, loops.items[0], MAX(streams / leaps.items[0], 1));
    return true;
}
