/* work.c: for the profiler, notes the arithmetic of each basic block by source line, and sees to it
 * that some event tells how often warps run the block. Most blocks have one already. */
#include "jit/instrument/instrumenter.h"

enum { MAX_UNIFORM_DEPTH = 8 };

typedef struct Counter {
    Instrumenter *in;
    const Cfg *cfg;
    bool *is_taken; /* by site, of those that were there before */
} Counter;

/* ---- What an instruction counts as ---- */

static bool reads_argument(const Counter *counter, LLVMValueRef instruction)
{
    if (!LLVMIsALoadInst(instruction) || counter->cfg->function != counter->in->unit->function)
        return false;
    LLVMValueRef address = LLVMGetOperand(instruction, 0);
    while (LLVMIsAGetElementPtrInst(address) && LLVMIsAConstant(LLVMGetOperand(address, 1)) &&
           LLVMGetNumOperands(address) == 2)
        address = LLVMGetOperand(address, 0);
    return LLVMIsAArgument(address);
}

static bool is_free(const Counter *counter, LLVMValueRef instruction)
{
    static const bool free_opcodes[] = {
        [LLVMPHI] = true,          [LLVMAlloca] = true,   [LLVMBitCast] = true,
        [LLVMTrunc] = true,        [LLVMZExt] = true,     [LLVMSExt] = true,
        [LLVMFreeze] = true,       [LLVMPtrToInt] = true, [LLVMIntToPtr] = true,
        [LLVMExtractValue] = true, [LLVMRet] = true,      [LLVMUnreachable] = true,
        [LLVMFNeg] = true};
    LLVMOpcode opcode = ir_opcode(instruction);
    Builtin builtin = builtin_of(instruction);
    return (opcode < COUNT_OF(free_opcodes) && free_opcodes[opcode]) ||
           (opcode == LLVMBr && !LLVMIsConditional(instruction)) || builtin == BUILTIN_EVENT ||
           (builtin && builtin_effect(builtin) == EFFECT_PURE) ||
           reads_argument(counter, instruction);
}

static unsigned flops_of(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode == LLVMFAdd || opcode == LLVMFSub || opcode == LLVMFMul || opcode == LLVMFDiv)
        return 1;
    return ir_calls(instruction, "llvm.fma.") || ir_calls(instruction, "llvm.fmuladd.") ? 2 : 0;
}

static LLVMValueRef condition_of(LLVMValueRef instruction)
{
    if (LLVMIsASwitchInst(instruction))
        return LLVMGetOperand(instruction, 0);
    return LLVMIsABranchInst(instruction) && LLVMIsConditional(instruction)
               ? LLVMGetCondition(instruction)
               : NULL;
}

/* ---- Branches that cannot diverge, and so need no event ---- */

/* `counting` is a loop's variable that is taken to be uniform while its next value is judged. */
static bool is_uniform(const Counter *counter, const Node *at, LLVMValueRef value,
                       LLVMValueRef counting, int depth)
{
    Builtin builtin = builtin_of(value);
    if (LLVMIsAConstant(value) || value == counting || reads_argument(counter, value))
        return true;
    if (builtin)
        return builtin >= BUILTIN_BLOCK_DIM_X && builtin <= BUILTIN_GRID_DIM_Z;
    if (LLVMIsAPHINode(value)) {
        /* Lanes that are still in a loop have all gone round it equally often. */
        const Node *node = cfg_node_of(counter->cfg, value);
        if (!node->loop || node->loop->header != node || !loop_contains(node->loop, at) ||
            LLVMCountIncoming(value) != 2)
            return false;
        counting = value;
    } else if (!LLVMIsABinaryOperator(value) && !LLVMIsACmpInst(value) && !LLVMIsACastInst(value)) {
        return false;
    }
    for (int i = 0; i < LLVMGetNumOperands(value); i++)
        if (depth == MAX_UNIFORM_DEPTH ||
            !is_uniform(counter, at, LLVMGetOperand(value, i), counting, depth + 1))
            return false;
    return true;
}

/* ---- Blocks ---- */

/* The optimizer may have copied an event, and each copy must count for its own block. */
static uint32_t own_site(Counter *counter, LLVMValueRef event)
{
    Instrumenter *in = counter->in;
    uint32_t site = LLVMConstIntGetZExtValue(LLVMGetOperand(event, 0));
    if (!counter->is_taken[site]) {
        counter->is_taken[site] = true;
        return site;
    }
    site = add_site(in, in->sites.items[site]);
    LLVMSetOperand(event, 0, ir_i32(in->ir, site));
    return site;
}

static SiteWork *work_at(Instrumenter *in, size_t first, SitePlace place)
{
    for (size_t i = in->work.count; i-- > first;)
        if (in->work.items[i].place.line == place.line &&
            in->work.items[i].place.file == place.file)
            return &in->work.items[i];
    VEC_PUSH(in->arena, in->work, (SiteWork){.place = place});
    return &VEC_LAST(in->work);
}

static uint32_t add_counting_event(Instrumenter *in, LLVMValueRef end, LLVMValueRef condition)
{
    Site site = {.kind = condition ? SITE_BRANCH : SITE_BLOCK, .place = place_of(in, end)};
    uint32_t index = add_site(in, site);
    ir_move_before(in->ir, end);
    build_event(in, index, condition, NULL);
    return index;
}

static void count_block(Counter *counter, const Node *node)
{
    Instrumenter *in = counter->in;
    size_t first = in->work.count;
    uint32_t site = UINT32_MAX;
    EACH_INSTRUCTION (instruction, node->block) {
        if (builtin_of(instruction) == BUILTIN_EVENT)
            site = own_site(counter, instruction);
        if (is_free(counter, instruction))
            continue;
        SiteWork *work = work_at(in, first, place_of(in, instruction));
        work->instructions++;
        work->branches += condition_of(instruction) != NULL;
        work->flops += flops_of(instruction);
    }
    LLVMValueRef end = LLVMGetBasicBlockTerminator(node->block), condition = condition_of(end);
    if (condition && !is_uniform(counter, node, condition, NULL, 0))
        site = add_counting_event(in, end, condition);
    else if (site == UINT32_MAX && in->work.count > first)
        site = add_counting_event(in, end, NULL);
    for (size_t i = first; i < in->work.count; i++)
        in->work.items[i].site = site;
}

void count_work(Instrumenter *in)
{
    /* A rotated loop is one block, with no event for its test alone. */
    ir_run_passes(in->ir->module, "function(loop(loop-rotate),simplifycfg)", NULL);
    Counter counter = {.in = in, .is_taken = ARENA_ARRAY(in->arena, bool, in->sites.count + 1)};
    EACH_FUNCTION (function, in->ir->module) {
        if (!is_watched(function))
            continue;
        counter.cfg = cfg_build(in->arena, function);
        for (unsigned i = 0; i < counter.cfg->count; i++)
            count_block(&counter, counter.cfg->nodes[i]);
    }
}
