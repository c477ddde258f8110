/* serialize.c: a loop over each thread's own list, such as a sparse row or a node's edges, is all
 * gathers, and half its lanes are idle. Plain scalar code is several times as fast.
 *
 * So the loop is put inside another that takes the active lanes in turn. That one fetches the
 * lane's inputs from memory, which makes them uniform, and with them the whole loop. */
#include "jit/builtins.h"
#include "jit/ir/edit.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/memory/pattern.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/tune/tune.h"
#include "support/common.h"

/* Costs are in simple scalar instructions. */
enum { GATHERED_LANE = 4, SPACED_LANE = 2, SCALAR_TURN = 4, INNER_TURNS = 4 };

enum { PREFETCH_DISTANCE = 16 * CACHE_LINE };

typedef struct Cost {
    double scalar, vector; /* of one turn, for one lane and for the warp */
    bool possible;
} Cost;

static double vector_cost(Analysis *analysis, const Target *target, LLVMValueRef instruction)
{
    double lanes = analysis->rules.lanes, registers = lanes * 32 / target->vector_bits;
    if (!accessed_address(instruction))
        return shape_of(analysis, instruction)->kind == SHAPE_VARYING ? registers : 1;
    PatternKind kind = find_pattern(analysis, instruction).kind;
    if (kind == PATTERN_SCATTERED || kind == PATTERN_SPACED)
        return lanes * (kind == PATTERN_SPACED ? SPACED_LANE : GATHERED_LANE);
    return kind == PATTERN_UNIFORM ? 1 : registers;
}

/* Every active lane goes through the motions, so only what may be done once for all is allowed. */
static bool may_be_uniform(LLVMValueRef instruction)
{
    if (accessed_address(instruction))
        return !is_communication(instruction);
    return LLVMIsAPHINode(instruction) || LLVMIsATerminatorInst(instruction) ||
           (is_computation(instruction) && builtin_of(instruction) != BUILTIN_LANE);
}

static Cost estimate(Analysis *analysis, const Target *target, const Loop *loop)
{
    Cost cost = {.scalar = SCALAR_TURN, .possible = true};
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        const Node *node = analysis->cfg->nodes[i];
        double weight = node->loop == loop ? 1 : INNER_TURNS;
        EACH_INSTRUCTION (instruction, node->block) {
            cost.possible &= may_be_uniform(instruction);
            if (LLVMIsAPHINode(instruction) || LLVMIsACastInst(instruction) ||
                LLVMIsAGetElementPtrInst(instruction) || LLVMIsATerminatorInst(instruction))
                continue;
            cost.scalar += weight;
            cost.vector += weight * vector_cost(analysis, target, instruction);
        }
    }
    return cost;
}

/* The one block that all the loop's exits lead to, or NULL. */
static Node *sole_exit(const Cfg *cfg, const Loop *loop)
{
    Node *exit = NULL;
    for (unsigned i = loop->header->index; i <= loop->last->index; i++)
        VEC_EACH (target, cfg->nodes[i]->successors) {
            if (loop_contains(loop, *target))
                continue;
            if (exit && exit != *target)
                return NULL;
            exit = *target;
        }
    return exit;
}

/* Bounds that come from indices, and not from data, let the lanes leave at nearly the same turn. */
static bool has_uneven_turns(Analysis *analysis, const Loop *loop)
{
    for (unsigned i = loop->header->index; i <= loop->last->index; i++) {
        const Node *node = analysis->cfg->nodes[i];
        if (!analysis->flow[i].divergent || (loop_contains(loop, node->successors.items[0]) &&
                                             loop_contains(loop, node->successors.items[1])))
            continue;
        LLVMValueRef condition = LLVMGetCondition(LLVMGetBasicBlockTerminator(node->block));
        LLVMValueRef cause = shape_of(analysis, condition)->cause;
        if (cause && (accessed_address(cause) || LLVMIsAPHINode(cause)))
            return true;
    }
    return false;
}

static bool is_better_serial(Analysis *analysis, const Target *target, const Loop *loop)
{
    if (!has_uneven_turns(analysis, loop) || !sole_exit(analysis->cfg, loop))
        return false;
    Cost cost = estimate(analysis, target, loop);
    double busy_lanes = analysis->rules.lanes / 2.0;
    return cost.possible && cost.vector > cost.scalar * busy_lanes;
}

typedef struct Rewrite {
    Analysis *analysis;
    Ir *ir;
    const Loop *loop;
    uint64_t *state_bytes;
    LLVMBasicBlockRef before, each;
    LLVMValueRef turn; /* the lane whose turn it is */
    Map inputs;
} Rewrite;

static uint64_t reserve(Rewrite *r, LLVMValueRef value)
{
    uint64_t offset = *r->state_bytes;
    *r->state_bytes +=
        round_up(ir_size_of(r->ir, LLVMTypeOf(value)) * r->analysis->rules.lanes, 64);
    return offset;
}

/* A lane's place for a value; with no `lane`, each lane's own. */
static LLVMValueRef place(Rewrite *r, LLVMTypeRef type, uint64_t offset, LLVMValueRef lane)
{
    Ir *ir = r->ir;
    if (!lane)
        lane = builtin_call(ir, BUILTIN_LANE, NULL);
    LLVMValueRef array =
        ir_byte_offset(ir, pseudo_call(ir, PSEUDO_WARP_STATE, ir->ptr, NULL, 0), offset);
    return LLVMBuildGEP2(ir->builder, type, array, &lane, 1, "");
}

static LLVMValueRef input_for_turn(Rewrite *r, LLVMValueRef value)
{
    Ir *ir = r->ir;
    const Node *home = LLVMIsAInstruction(value) ? cfg_node_of(r->analysis->cfg, value) : NULL;
    if (!home || loop_contains(r->loop, home) || is_uniform(r->analysis, value))
        return value;
    LLVMValueRef input = map_get(&r->inputs, value);
    if (input)
        return input;
    LLVMTypeRef type = LLVMTypeOf(value);
    uint64_t offset = reserve(r, value);
    ir_move_before(ir, LLVMGetBasicBlockTerminator(r->before));
    LLVMBuildStore(ir->builder, value, place(r, type, offset, NULL));
    ir_move_before(ir, LLVMGetBasicBlockTerminator(r->each));
    input = LLVMBuildLoad2(ir->builder, type, place(r, type, offset, r->turn), ir_name(value));
    map_put(r->analysis->arena, &r->inputs, value, input);
    return input;
}

static void use_inputs_for_turn(Rewrite *r, LLVMBasicBlockRef block, LLVMValueRef end)
{
    for (LLVMValueRef user = LLVMGetFirstInstruction(block); user != end;
         user = LLVMGetNextInstruction(user))
        for (unsigned i = 0; i < operand_count(user); i++)
            LLVMSetOperand(user, i, input_for_turn(r, LLVMGetOperand(user, i)));
}

/* Each turn leaves its results in memory, and afterwards all the lanes pick theirs up. */
static void collect_results(Rewrite *r, LLVMBasicBlockRef turn_end, LLVMValueRef after)
{
    Ir *ir = r->ir;
    LLVMValueRef phi = LLVMGetFirstInstruction(turn_end);
    for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        LLVMTypeRef type = LLVMTypeOf(phi);
        uint64_t offset = reserve(r, phi);
        ir_move_before(ir, after);
        LLVMReplaceAllUsesWith(
            phi, LLVMBuildLoad2(ir->builder, type, place(r, type, offset, NULL), ir_name(phi)));
        ir_move_before(ir, LLVMGetBasicBlockTerminator(turn_end));
        LLVMBuildStore(ir->builder, phi, place(r, type, offset, r->turn));
    }
}

/* What an address with a known stride is on the loop's first turn. */
static LLVMValueRef on_first_turn(Rewrite *r, LLVMValueRef value)
{
    const Node *home = LLVMIsAInstruction(value) ? cfg_node_of(r->analysis->cfg, value) : NULL;
    if (!home || !loop_contains(r->loop, home))
        return value;
    if (LLVMIsAPHINode(value))
        return ir_incoming(value, r->each);
    LLVMValueRef copy = LLVMInstructionClone(value);
    for (unsigned i = 0; i < operand_count(value); i++)
        LLVMSetOperand(copy, i, on_first_turn(r, LLVMGetOperand(value, i)));
    ir_insert(r->ir, copy, "");
    return copy;
}

/* The threads' lists usually lie one after another, but short loops hide that from the CPU. */
static void prefetch_lists(Rewrite *r)
{
    EACH_INSTRUCTION (load, r->loop->header->block) {
        int64_t stride = ir_opcode(load) == LLVMLoad
                             ? stride_in_loop(r->analysis, r->loop, accessed_address(load))
                             : 0;
        if (stride <= 0 || stride > CACHE_LINE)
            continue;
        ir_move_before(r->ir, LLVMGetBasicBlockTerminator(r->each));
        prefetch(r->ir, on_first_turn(r, accessed_address(load)), PREFETCH_DISTANCE);
    }
}

static void serialize(Rewrite *r)
{
    Ir *ir = r->ir;
    LLVMBuilderRef b = ir->builder;
    const Cfg *cfg = r->analysis->cfg;
    LLVMBasicBlockRef exit = sole_exit(cfg, r->loop)->block;
    r->before = r->loop->header->dominator->block;
    r->each = ir_split_edge(ir, r->before, r->loop->header->block, "each.thread");
    ir_move_before(ir, LLVMGetBasicBlockTerminator(r->before));
    LLVMValueRef active = pseudo_call(ir, PSEUDO_ACTIVE, ir->i64, NULL, 0);
    ir_move_before(ir, LLVMGetBasicBlockTerminator(r->each));
    LLVMValueRef left = LLVMBuildPhi(b, ir->i64, "left");
    r->turn = ir_simple_intrinsic(ir, "llvm.cttz", (LLVMValueRef[]){left, LLVMConstNull(ir->i1)});

    LLVMValueRef after = ir_first_after_phis(exit);
    for (unsigned i = r->loop->header->index; i <= r->loop->last->index; i++)
        use_inputs_for_turn(r, cfg->nodes[i]->block, NULL);
    use_inputs_for_turn(r, exit, after);
    prefetch_lists(r);
    LLVMBasicBlockRef turn_end = ir_split_before(ir, after, "threads.done");
    collect_results(r, turn_end, after);

    LLVMValueRef branch = LLVMGetBasicBlockTerminator(turn_end);
    ir_move_before(ir, branch);
    LLVMValueRef rest = LLVMBuildAnd(b, left, LLVMBuildSub(b, left, ir_i64(ir, 1), ""), "");
    LLVMBuildCondBr(b, LLVMBuildIsNotNull(b, rest, ""), r->each, exit);
    LLVMInstructionEraseFromParent(branch);
    LLVMAddIncoming(left, (LLVMValueRef[]){active, rest},
                    (LLVMBasicBlockRef[]){r->before, turn_end}, 2);
}

Serialized serialize_loops(Analysis *analysis, Ir *ir, const Target *target, uint64_t *state_bytes)
{
    const Cfg *cfg = analysis->cfg;
    const Loop *busiest = busiest_loop(cfg);
    Serialized serialized = SERIALIZED_NONE;
    VEC(const Loop *) chosen = {0};
    for (unsigned i = 0; i < cfg->count; i++) {
        const Loop *loop = cfg->nodes[i]->loop;
        if (loop && loop->header->index == i && is_better_serial(analysis, target, loop)) {
            VEC_PUSH(analysis->arena, chosen, loop);
            bool is_busiest = loop_contains(loop, busiest->header);
            serialized = MAX(serialized, is_busiest ? SERIALIZED_BUSIEST : SERIALIZED_SOME);
            i = loop->last->index;
        }
    }
    /* Last first, so that what a loop takes from an earlier one still has the shape it was given.
     */
    for (size_t i = chosen.count; i-- > 0;)
        serialize(&(Rewrite){
            .analysis = analysis, .ir = ir, .loop = chosen.items[i], .state_bytes = state_bytes});
    return serialized;
}
