/* survivors.c: finds the values that are alive across each cut, and how each will get across.
 * Recomputing is best: it needs no memory and keeps the value's shape in plain sight. */
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/regions/plan.h"
#include "support/common.h"

/* In scalar instructions. One on a whole warp costs several. */
enum { MAX_COST = 48, VECTOR_COST = 8, VECTOR_ALIGNMENT = 64 };

typedef struct Facts {
    Survivor survivor;
    unsigned cost; /* of recomputing it */
    bool from_ids; /* it depends only on the thread's indices and the kernel's arguments */
    bool has_slot;
} Facts;

typedef struct Finder {
    Plan *plan;
    Map facts;
    LLVMValueRef *visited; /* by Node.index: the last value found alive there */
    Nodes work;
} Finder;

/* Whether the vectorizer does better with an instruction's operands than with its result. */
static bool shows_structure(Analysis *analysis, LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode == LLVMICmp)
        return shape_of(analysis, LLVMGetOperand(instruction, 0))->kind != SHAPE_VARYING &&
               shape_of(analysis, LLVMGetOperand(instruction, 1))->kind != SHAPE_VARYING &&
               !is_uniform(analysis, instruction);
    if (opcode == LLVMGetElementPtr || opcode == LLVMSExt || opcode == LLVMZExt)
        return !is_uniform(analysis, instruction);
    return shape_of(analysis, instruction)->kind == SHAPE_OFFSETS;
}

static Facts *weigh(Finder *finder, LLVMValueRef instruction)
{
    Plan *plan = finder->plan;
    Facts *facts = ARENA_NEW(plan->arena, Facts);
    map_put(plan->arena, &finder->facts, instruction, facts);
    facts->survivor.value = instruction;
    if (!is_speculable(instruction) && !loads_argument(instruction))
        return facts;
    const Shape *shape = shape_of(plan->warp, instruction);
    facts->cost = shape->kind == SHAPE_VARYING ? VECTOR_COST : 1;
    facts->from_ids = true;
    for (unsigned i = 0; i < operand_count(instruction); i++) {
        const Facts *operand = map_get(&finder->facts, LLVMGetOperand(instruction, i));
        if (operand && operand->survivor.recomputed)
            facts->cost += operand->cost;
        facts->from_ids &= !operand || (operand->from_ids && operand->survivor.recomputed);
    }
    bool worthwhile = facts->from_ids || shows_structure(plan->warp, instruction);
    facts->survivor.recomputed = worthwhile && (facts->cost <= MAX_COST || shape->wraps);
    return facts;
}

static uint64_t slot_size(const Plan *plan, const Slot *slot)
{
    uint64_t size = ir_size_of(plan->ir, slot->type);
    if (slot->shape->kind == SHAPE_VARYING)
        return size * plan->warp->rules.lanes;
    return slot->shape->by_run ? size * (plan->warp->rules.lanes / plan->warp->rules.run) : size;
}

static void give_slot(Plan *plan, Survivor *survivor)
{
    static const Shape varying = {.kind = SHAPE_VARYING};
    Regions *regions = &plan->regions;
    const Shape *shape = shape_of(plan->warp, survivor->value);
    Slot slot = {
        .type = LLVMTypeOf(survivor->value),
        .name = arena_strdup(plan->arena, ir_name(survivor->value)),
        .shape = plan->warps_stay_whole && shape_is_exact(shape) ? shape : &varying,
        .per_block = regions->lockstep && shape->kind == SHAPE_UNIFORM &&
                     is_uniform(plan->block, survivor->value),
    };
    if (!slot.per_block) {
        uint64_t size = slot_size(plan, &slot);
        slot.offset = round_up(regions->warp_state_bytes, MIN(size, VECTOR_ALIGNMENT));
        regions->warp_state_bytes = slot.offset + size;
    }
    survivor->slot = regions->slots.count;
    VEC_PUSH(plan->arena, regions->slots, slot);
}

static void keep_alive(Finder *finder, Start *start, Facts *facts)
{
    Survivor *survivor = &facts->survivor;
    if (map_get(&start->is_alive, survivor->value))
        return;
    map_put(finder->plan->arena, &start->is_alive, survivor->value, survivor);
    VEC_PUSH(finder->plan->arena, start->alive, survivor);
    if (survivor->recomputed) {
        for (unsigned i = 0; i < operand_count(survivor->value); i++) {
            Facts *operand = map_get(&finder->facts, LLVMGetOperand(survivor->value, i));
            if (operand)
                keep_alive(finder, start, operand);
        }
    } else if (!facts->has_slot) {
        give_slot(finder->plan, survivor);
        facts->has_slot = true;
    }
}

static void mark_alive_on_entry(Finder *finder, Node *node, LLVMValueRef value)
{
    if (node->block == LLVMGetInstructionParent(value) || finder->visited[node->index] == value)
        return;
    finder->visited[node->index] = value;
    VEC_PUSH(finder->plan->arena, finder->work, node);
}

/* Walks back from each use to the definition. A phi uses a value where its edge begins. */
static void follow_uses(Finder *finder, Facts *facts)
{
    LLVMValueRef value = facts->survivor.value;
    const Cfg *cfg = finder->plan->warp->cfg;
    EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (!LLVMIsAPHINode(user))
            mark_alive_on_entry(finder, cfg_node_of(cfg, user), value);
        for (unsigned i = 0; LLVMIsAPHINode(user) && i < LLVMCountIncoming(user); i++)
            if (LLVMGetIncomingValue(user, i) == value)
                mark_alive_on_entry(finder, cfg_node(cfg, LLVMGetIncomingBlock(user, i)), value);
    }
    while (finder->work.count) {
        const Node *node = VEC_POP(finder->work);
        if (finder->plan->start_at[node->index])
            keep_alive(finder, finder->plan->start_at[node->index], facts);
        VEC_EACH (from, node->predecessors)
            mark_alive_on_entry(finder, *from, value);
    }
}

void find_survivors(Plan *plan)
{
    const Cfg *cfg = plan->warp->cfg;
    Finder finder = {.plan = plan, .visited = ARENA_ARRAY(plan->arena, LLVMValueRef, cfg->count)};
    for (unsigned i = 0; i < cfg->count; i++)
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block)
            if (LLVMGetFirstUse(instruction))
                follow_uses(&finder, weigh(&finder, instruction));

    Regions *regions = &plan->regions;
    regions->warp_state_bytes = round_up(regions->warp_state_bytes, VECTOR_ALIGNMENT);
    regions->slot_shapes = ARENA_ARRAY(plan->arena, const Shape *, regions->slots.count);
    for (size_t i = 0; i < regions->slots.count; i++)
        regions->slot_shapes[i] = regions->slots.items[i].shape;
}
