/* width.c: how many lanes a warp should have. Each vector register's worth of lanes is a separate
 * chain of work, so a wide warp hides latency, until its values no longer fit in the registers. */
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/memory/pattern.h"
#include "jit/simd/tune/tune.h"
#include "support/common.h"

enum {
    CACHE_WAYS = 8,    /* lines that one set of the first-level cache can hold */
    SET_PERIOD = 1024, /* addresses a multiple of this apart share a few sets */

    CHAINS = 4,      /* that keep the CPU's vector units busy */
    LONG_CHAIN = 64, /* operations: the CPU cannot look so far ahead as to overlap two warps */
};

/* Whether each lane walks a row of its own, with the rows competing for the same cache sets. */
static bool crowds_cache(Analysis *guess, LLVMValueRef instruction)
{
    LLVMValueRef address = accessed_address(instruction);
    if (!address || is_private(address))
        return false;
    int64_t spacing = shape_of(guess, address)->offsets[1];
    return spacing && spacing % SET_PERIOD == 0;
}

/* Its own instructions, weighted by a guess at how often they run. */
static double weight_of(const Cfg *cfg, const Loop *loop)
{
    enum { TURNS = 8 };
    double weight = 0;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block)
            weight += cfg->nodes[i]->loop == loop;
    for (; loop; loop = loop->parent)
        weight *= TURNS;
    return weight;
}

const Loop *busiest_loop(const Cfg *cfg)
{
    const Loop *best = NULL;
    double most = 0;
    for (unsigned i = 0; i < cfg->count; i++) {
        const Loop *loop = cfg->nodes[i]->loop;
        double weight = loop && loop->header->index == i ? weight_of(cfg, loop) : 0;
        if (weight > most) {
            best = loop;
            most = weight;
        }
    }
    return best;
}

/* In 32-bit words for each lane. */
static unsigned words_of(Analysis *guess, LLVMValueRef value)
{
    if (shape_of(guess, value)->kind != SHAPE_VARYING || domain_of(guess, value).width == 1)
        return 0;
    return divide_up(LLVMABISizeOfType(guess->layout, LLVMTypeOf(value)), sizeof(uint32_t));
}

/* An array of accumulators may stay in memory only because some other loop indexes it. */
static bool updates_fixed_local(LLVMValueRef instruction)
{
    if (ir_opcode(instruction) != LLVMStore)
        return false;
    LLVMValueRef address = accessed_address(instruction);
    while (LLVMIsAGetElementPtrInst(address) && LLVMGetNumOperands(address) == 2 &&
           LLVMIsConstant(LLVMGetOperand(address, 1)))
        address = LLVMGetOperand(address, 0);
    return LLVMIsAAllocaInst(address);
}

typedef struct Pressure {
    unsigned carried;   /* from one turn to the next */
    unsigned invariant; /* from before the loop */
    bool diverges, crowds_cache;
} Pressure;

static Pressure pressure_in(Analysis *guess, const Loop *loop)
{
    Pressure pressure = {0};
    Map seen = {0};
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        EACH_INSTRUCTION (instruction, guess->cfg->nodes[i]->block) {
            pressure.crowds_cache |= crowds_cache(guess, instruction);
            if (updates_fixed_local(instruction))
                pressure.carried += words_of(guess, LLVMGetOperand(instruction, 0));
            pressure.diverges |= guess->flow[i].divergent;
            if (LLVMIsAPHINode(instruction)) {
                pressure.carried += i == loop->header->index ? words_of(guess, instruction) : 0;
                continue;
            }
            for (unsigned j = 0; j < operand_count(instruction); j++) {
                LLVMValueRef operand = LLVMGetOperand(instruction, j);
                if (!LLVMIsAInstruction(operand) || map_get(&seen, operand) ||
                    loop_contains(loop, cfg_node_of(guess->cfg, operand)))
                    continue;
                map_put(guess->arena, &seen, operand, operand);
                pressure.invariant += words_of(guess, operand);
            }
        }
    return pressure;
}

/* Whether the loop, or with none the kernel, is mostly long runs of arithmetic. */
static bool has_long_chain(Analysis *guess, const Loop *loop)
{
    enum { PER_ACCESS = 6 };
    unsigned operations = 0, accesses = 0;
    for (unsigned i = 0; i < guess->cfg->count; i++) {
        if (!loop_contains(loop, guess->cfg->nodes[i]))
            continue;
        EACH_INSTRUCTION (instruction, guess->cfg->nodes[i]->block) {
            LLVMValueRef address = accessed_address(instruction);
            if (address)
                accesses += !is_uniform(guess, address) && !is_private(address);
            else if (is_computation(instruction))
                operations += words_of(guess, instruction) > 0;
        }
    }
    return operations >= LONG_CHAIN && operations >= PER_ACCESS * accesses;
}

static uint32_t fit_into_registers(Pressure pressure, uint32_t lanes, const Target *target)
{
    unsigned native = MAX(target->vector_bits / 32, 8);
    unsigned registers = target->vector_bits == 512 ? 32 : 16;
    /* Lanes that part need a mask, and a place for the results of those that have left. */
    unsigned needed = pressure.carried + pressure.invariant + (pressure.diverges ? 3 : 1);
    while (lanes > 2 * native && needed * (lanes / native) > registers)
        lanes /= 2;
    /* One chain alone is so slow that it pays to spill a little for a second, unless many
     * accumulators are chains of their own. */
    unsigned room = pressure.carried >= 2 * CHAINS ? registers : 2 * registers;
    return lanes == 2 * native && 2 * needed > room ? native : lanes;
}

uint32_t choose_lanes(Analysis *guess, const EngineJob *job)
{
    const Loop *loop = busiest_loop(guess->cfg);
    Pressure pressure = loop ? pressure_in(guess, loop) : (Pressure){0};
    if (pressure.crowds_cache)
        return CACHE_WAYS;
    const uint32_t *block = job->assume.block;
    uint32_t widest = block[0] * block[1] * block[2] % MAX_LANES ? WARP_SIZE : MAX_LANES;
    bool lacks_chains = job->target->vector_bits / 32 * CHAINS > WARP_SIZE;
    if (lacks_chains && pressure.carried < 2 * CHAINS && has_long_chain(guess, loop))
        return widest;
    if (!pressure.carried)
        return WARP_SIZE;
    /* The wider a warp, the more often its lanes disagree, and the more of them then stand idle. */
    return fit_into_registers(pressure, pressure.diverges ? WARP_SIZE : widest, job->target);
}
