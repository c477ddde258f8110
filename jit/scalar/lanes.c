/* lanes.c: evaluates a function for the 32 lanes of one warp, as far as threadIdx determines it.
 * A value is an unknown base that all lanes share plus a known offset for each, or else varying. */
#include "jit/scalar/lanes.h"

#include "jit/builtins.h"
#include "jit/scalar/scalar.h"
#include "support/common.h"

enum { NO_BASE = 64 };

typedef struct Pattern {
    bool varying;
    unsigned zero_bits; /* the base is a multiple of two to this power */
    int64_t offsets[WARP_SIZE];
} Pattern;

static const Pattern varying = {.varying = true}, uniform = {0};

struct Lanes {
    Arena *arena;
    const Cfg *cfg;
    bool is_kernel;
    const uint32_t *block;
    unsigned first_thread;
    Map patterns;
    uint32_t *reaching; /* by node, like `alone` */
    bool *alone;
};

/* ---- Patterns ---- */

static Pattern constant(int64_t value)
{
    Pattern pattern = {.zero_bits = NO_BASE};
    EACH_LANE (lane, UINT32_MAX)
        pattern.offsets[lane] = value;
    return pattern;
}

static bool is_known(const Pattern *pattern)
{
    return !pattern->varying && pattern->zero_bits == NO_BASE;
}

static bool is_uniform(const Pattern *pattern)
{
    size_t size = sizeof pattern->offsets - sizeof pattern->offsets[0];
    return !pattern->varying && memcmp(pattern->offsets, pattern->offsets + 1, size) == 0;
}

static unsigned zero_bits_of(int64_t value)
{
    return value ? __builtin_ctzll(value) : NO_BASE;
}

static Pattern pattern_of(const Lanes *lanes, LLVMValueRef value)
{
    if (LLVMIsAConstantInt(value) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) <= 64)
        return constant(LLVMConstIntGetSExtValue(value));
    if (LLVMIsAArgument(value))
        return lanes->is_kernel ? uniform : varying;
    if (!LLVMIsAInstruction(value))
        return uniform;
    const Pattern *pattern = map_get(&lanes->patterns, value);
    return pattern ? *pattern : varying;
}

/* True is -1, like every value that is extended from its own width. */
static int64_t compare(LLVMIntPredicate predicate, int64_t a, int64_t b)
{
    enum { LESS = 1, EQUAL = 2, GREATER = 4, UNSIGNED = 8 };
    static const uint8_t outcomes[] = {
        [LLVMIntEQ] = EQUAL,
        [LLVMIntNE] = LESS | GREATER,
        [LLVMIntUGT] = UNSIGNED | GREATER,
        [LLVMIntUGE] = UNSIGNED | GREATER | EQUAL,
        [LLVMIntULT] = UNSIGNED | LESS,
        [LLVMIntULE] = UNSIGNED | LESS | EQUAL,
        [LLVMIntSGT] = GREATER,
        [LLVMIntSGE] = GREATER | EQUAL,
        [LLVMIntSLT] = LESS,
        [LLVMIntSLE] = LESS | EQUAL,
    };
    bool less = outcomes[predicate] & UNSIGNED ? (uint64_t)a < (uint64_t)b : a < b;
    return outcomes[predicate] & (a == b ? EQUAL : less ? LESS : GREATER) ? -1 : 0;
}

static int64_t calculate(LLVMValueRef instruction, uint64_t a, uint64_t b)
{
    switch (ir_opcode(instruction)) {
    case LLVMAdd:
        return a + b;
    case LLVMSub:
        return a - b;
    case LLVMMul:
        return a * b;
    case LLVMUDiv:
    case LLVMSDiv:
        return b ? a / b : 0;
    case LLVMURem:
    case LLVMSRem:
        return b ? a % b : 0;
    case LLVMShl:
        return a << b % 64;
    case LLVMLShr:
    case LLVMAShr:
        return (int64_t)a >> b % 64;
    case LLVMAnd:
        return a & b;
    case LLVMOr:
        return a | b;
    case LLVMXor:
        return a ^ b;
    default:
        return compare(LLVMGetICmpPredicate(instruction), a, b);
    }
}

/* The zero bits of the result's base, if the operation can be done on the offsets alone; else -1.
 * Dividing blockIdx.x * 256 + threadIdx.x by 32, say, divides the base and the offsets apart. */
static int base_after(LLVMOpcode opcode, const Pattern *a, const Pattern *b)
{
    if (opcode == LLVMAdd || opcode == LLVMSub || (is_known(a) && is_known(b)))
        return MIN(a->zero_bits, b->zero_bits);
    if (!is_known(b) || !is_uniform(b))
        return -1;
    uint64_t number = b->offsets[0];
    if (opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr)
        number = (uint64_t)1 << number % 64;
    unsigned bits = zero_bits_of(number + (opcode == LLVMAnd));
    bool divides = is_power_of_two(number + (opcode == LLVMAnd)) && bits <= a->zero_bits;
    switch (opcode) {
    case LLVMMul:
    case LLVMShl:
        return MIN(a->zero_bits + bits, NO_BASE - 1);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMLShr:
    case LLVMAShr:
        return divides ? (int)(a->zero_bits - bits) : -1;
    case LLVMURem:
    case LLVMSRem:
    case LLVMAnd:
        return divides ? NO_BASE : -1;
    default:
        return -1;
    }
}

static Pattern from_operands(const Lanes *lanes, LLVMValueRef instruction)
{
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        if (!lanes_uniform(lanes, LLVMGetOperand(instruction, i)))
            return varying;
    return uniform;
}

static Pattern evaluate_arithmetic(const Lanes *lanes, LLVMValueRef instruction)
{
    Pattern a = pattern_of(lanes, LLVMGetOperand(instruction, 0));
    Pattern b = pattern_of(lanes, LLVMGetOperand(instruction, 1));
    if (a.varying || b.varying)
        return varying;
    LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode == LLVMOr && LLVMGetIsDisjoint(instruction))
        opcode = LLVMAdd;
    bool swap = opcode == LLVMMul && is_known(&a);
    int zero_bits = base_after(opcode, swap ? &b : &a, swap ? &a : &b);
    if (zero_bits < 0)
        return is_uniform(&a) && is_uniform(&b) ? uniform : varying;
    Pattern result = {.zero_bits = zero_bits};
    EACH_LANE (lane, UINT32_MAX)
        result.offsets[lane] = calculate(instruction, a.offsets[lane], b.offsets[lane]);
    return result;
}

static Pattern evaluate_cast(const Lanes *lanes, LLVMValueRef cast)
{
    LLVMValueRef source = LLVMGetOperand(cast, 0);
    Pattern pattern = pattern_of(lanes, source);
    unsigned from = LLVMGetIntTypeWidth(LLVMTypeOf(source));
    unsigned unused = 64 - MIN(MIN(from, LLVMGetIntTypeWidth(LLVMTypeOf(cast))), 64);
    EACH_LANE (lane, is_known(&pattern) ? UINT32_MAX : 0) {
        uint64_t bits = (uint64_t)pattern.offsets[lane] << unused;
        pattern.offsets[lane] =
            ir_opcode(cast) == LLVMZExt ? (int64_t)(bits >> unused) : (int64_t)bits >> unused;
    }
    return pattern;
}

static Pattern evaluate_select(const Lanes *lanes, LLVMValueRef select)
{
    Pattern test = pattern_of(lanes, LLVMGetOperand(select, 0));
    Pattern a = pattern_of(lanes, LLVMGetOperand(select, 1));
    Pattern b = pattern_of(lanes, LLVMGetOperand(select, 2));
    if (!is_known(&test) || !is_known(&a) || !is_known(&b))
        return from_operands(lanes, select);
    EACH_LANE (lane, UINT32_MAX)
        a.offsets[lane] = test.offsets[lane] ? a.offsets[lane] : b.offsets[lane];
    return a;
}

static Pattern thread_index(const Lanes *lanes, unsigned stride, unsigned size)
{
    Pattern pattern = {.zero_bits = NO_BASE};
    EACH_LANE (lane, UINT32_MAX)
        pattern.offsets[lane] = (lanes->first_thread + lane) / stride % size;
    return pattern;
}

static Pattern evaluate_call(const Lanes *lanes, LLVMValueRef call)
{
    const uint32_t *block = lanes->block;
    Builtin builtin = builtin_of(call);
    switch (builtin) {
    case BUILTIN_THREAD_X:
        return thread_index(lanes, 1, block[0]);
    case BUILTIN_THREAD_Y:
        return thread_index(lanes, block[0], block[1]);
    case BUILTIN_THREAD_Z:
        return thread_index(lanes, block[0] * block[1], block[2]);
    case BUILTIN_LANE:
        return thread_index(lanes, 1, WARP_SIZE);
    case BUILTIN_BLOCK_DIM_X:
    case BUILTIN_BLOCK_DIM_Y:
    case BUILTIN_BLOCK_DIM_Z:
        return constant(block[builtin - BUILTIN_BLOCK_DIM_X]);
    case BUILTIN_SHUFFLE:
        return lanes_uniform(lanes, LLVMGetOperand(call, 2)) ? uniform : varying;
    case BUILTIN_MATCH:
    case BUILTIN_EVENT:
        return varying;
    case NOT_BUILTIN:
        return ir_calls(call, "llvm.") ? from_operands(lanes, call) : varying;
    default:
        if (builtin_effect(builtin) == EFFECT_WARP)
            return lanes_uniform(lanes, LLVMGetOperand(call, 0)) ? uniform : varying;
        return uniform;
    }
}

/* The pattern that covers both. */
static Pattern join(Pattern a, const Pattern *b)
{
    uint64_t distance = (uint64_t)b->offsets[0] - a.offsets[0];
    EACH_LANE (lane, UINT32_MAX)
        a.varying |= (uint64_t)b->offsets[lane] - a.offsets[lane] != distance;
    a.zero_bits = MIN(MIN(a.zero_bits, b->zero_bits), zero_bits_of(distance));
    return a.varying || b->varying ? varying : a;
}

/* Whether lanes that parted come together again at this node. */
static bool reunites(const Lanes *lanes, const Node *node)
{
    if (node->predecessors.count < 2 || (node->loop && node->loop->header == node))
        return false;
    VEC_EACH (predecessor, node->predecessors)
        for (const Node *on = *predecessor; on != node->dominator->dominator; on = on->dominator)
            if (lanes_diverge(lanes, on))
                return true;
    return false;
}

/* Hopes for the best of what is not evaluated yet; a later round corrects that. */
static Pattern evaluate_phi(const Lanes *lanes, LLVMValueRef phi, bool reunion)
{
    if (reunion)
        return varying;
    const Pattern *before = map_get(&lanes->patterns, phi);
    Pattern result = before ? *before : varying;
    bool first = !before;
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef value = LLVMGetIncomingValue(phi, i);
        if (LLVMIsAInstruction(value) && !map_get(&lanes->patterns, value))
            continue;
        Pattern incoming = pattern_of(lanes, value);
        result = first ? incoming : join(result, &incoming);
        first = false;
    }
    return result;
}

static Pattern evaluate(const Lanes *lanes, LLVMValueRef instruction, bool reunion)
{
    switch (ir_opcode(instruction)) {
    case LLVMPHI:
        return evaluate_phi(lanes, instruction, reunion);
    case LLVMCall:
        return evaluate_call(lanes, instruction);
    case LLVMSelect:
        return evaluate_select(lanes, instruction);
    case LLVMTrunc:
    case LLVMZExt:
    case LLVMSExt:
        return evaluate_cast(lanes, instruction);
    case LLVMFreeze:
        return pattern_of(lanes, LLVMGetOperand(instruction, 0));
    case LLVMAlloca:
    case LLVMAtomicCmpXchg:
    case LLVMAtomicRMW:
        return varying;
    default:
        if (LLVMIsAICmpInst(instruction) ||
            (LLVMIsABinaryOperator(instruction) && ir_is_type(instruction, LLVMIntegerTypeKind)))
            return evaluate_arithmetic(lanes, instruction);
        return from_operands(lanes, instruction);
    }
}

/* ---- Control flow ---- */

LLVMValueRef node_condition(const Node *node)
{
    LLVMValueRef end = LLVMGetBasicBlockTerminator(node->block);
    if (node->successors.count < 2)
        return NULL;
    return LLVMIsASwitchInst(end) ? LLVMGetOperand(end, 0) : LLVMGetCondition(end);
}

bool node_is_arm(const Node *node)
{
    unsigned ways_in = 0;
    VEC_EACH (predecessor, node->predecessors)
        ways_in += !cfg_dominates(node, *predecessor);
    return ways_in == 1;
}

/* Whether a test is a conjunction that must hold in both parts, or a disjunction that must fail. */
static bool split(LLVMValueRef test, bool holds, LLVMValueRef parts[2])
{
    if (LLVMIsASelectInst(test)) {
        LLVMValueRef other = LLVMGetOperand(test, holds ? 2 : 1);
        parts[0] = LLVMGetOperand(test, 0);
        parts[1] = LLVMGetOperand(test, holds ? 1 : 2);
        return LLVMIsAConstantInt(other) && LLVMIsNull(other) == holds;
    }
    if (ir_opcode(test) != (holds ? LLVMAnd : LLVMOr))
        return false;
    parts[0] = LLVMGetOperand(test, 0);
    parts[1] = LLVMGetOperand(test, 1);
    return true;
}

/* Whether the test compares values whose difference is another one in each of the lanes. */
static bool picks_one(const Lanes *lanes, LLVMValueRef test, bool holds, uint32_t among)
{
    if (!LLVMIsAICmpInst(test) || LLVMGetICmpPredicate(test) != (holds ? LLVMIntEQ : LLVMIntNE))
        return false;
    Pattern a = pattern_of(lanes, LLVMGetOperand(test, 0));
    Pattern b = pattern_of(lanes, LLVMGetOperand(test, 1));
    EACH_LANE (lane, among)
        EACH_LANE (other, among & ((1U << lane) - 1))
            if ((uint64_t)a.offsets[lane] - b.offsets[lane] ==
                (uint64_t)a.offsets[other] - b.offsets[other])
                return false;
    return !a.varying && !b.varying;
}

/* Lanes that may pass a test, and whether at most one does. */
typedef struct Passing {
    uint32_t lanes;
    bool alone;
} Passing;

static Passing pass_test(const Lanes *lanes, LLVMValueRef test, bool holds, Passing passing,
                         unsigned depth)
{
    enum { MAX_DEPTH = 6 };
    Pattern pattern = pattern_of(lanes, test);
    LLVMValueRef parts[2];
    if (is_known(&pattern)) {
        EACH_LANE (lane, passing.lanes)
            passing.lanes &= ~((uint32_t)((pattern.offsets[lane] != 0) != holds) << lane);
    } else if (depth < MAX_DEPTH && split(test, holds, parts)) {
        for (int i = 0; i < 2; i++)
            passing = pass_test(lanes, parts[i], holds, passing, depth + 1);
    } else {
        passing.alone |= picks_one(lanes, test, holds, passing.lanes);
    }
    return passing;
}

static Passing pass_edge(const Lanes *lanes, const Node *node, unsigned successor)
{
    Passing passing = {lanes->reaching[node->index], lanes->alone[node->index]};
    if (node->successors.count == 2 && LLVMIsABranchInst(LLVMGetBasicBlockTerminator(node->block)))
        return pass_test(lanes, node_condition(node), successor == 0, passing, 0);
    return passing;
}

/* Returns whether any phi became less certain. */
static bool evaluate_node(Lanes *lanes, const Node *node)
{
    bool changed = false;
    bool reunion = LLVMIsAPHINode(LLVMGetFirstInstruction(node->block)) && reunites(lanes, node);
    EACH_INSTRUCTION (instruction, node->block) {
        if (ir_is_type(instruction, LLVMVoidTypeKind))
            continue;
        Pattern pattern = evaluate(lanes, instruction, reunion);
        Pattern *stored = map_get(&lanes->patterns, instruction);
        if (LLVMIsAPHINode(instruction))
            changed |= !stored || stored->varying != pattern.varying ||
                       stored->zero_bits != pattern.zero_bits;
        if (!stored)
            map_put(lanes->arena, &lanes->patterns, instruction,
                    stored = ARENA_NEW(lanes->arena, Pattern));
        *stored = pattern;
    }
    return changed;
}

static void pass_lanes_on(Lanes *lanes, const Node *node)
{
    lanes->alone[node->index] |= __builtin_popcount(lanes->reaching[node->index]) <= 1 ||
                                 (node->dominator && lanes->alone[node->dominator->index]);
    for (unsigned i = 0; i < node->successors.count; i++) {
        const Node *next = node->successors.items[i];
        Passing passing = pass_edge(lanes, node, i);
        lanes->reaching[next->index] |= passing.lanes;
        if (next->dominator == node && node_is_arm(next))
            lanes->alone[next->index] = passing.alone;
    }
}

Lanes *lanes_analyze(Arena *arena, const Cfg *cfg, bool is_kernel, const uint32_t block[3],
                     unsigned warp)
{
    Lanes *lanes = ARENA_NEW(arena, Lanes);
    *lanes = (Lanes){arena, cfg, is_kernel, block, .first_thread = warp * WARP_SIZE};
    unsigned present = MIN(block[0] * block[1] * block[2] - lanes->first_thread, WARP_SIZE);
    for (bool changed = true; changed;) {
        changed = false;
        lanes->reaching = ARENA_ARRAY(arena, uint32_t, cfg->count);
        lanes->alone = ARENA_ARRAY(arena, bool, cfg->count);
        lanes->reaching[0] = UINT32_MAX >> (WARP_SIZE - present);
        for (unsigned i = 0; i < cfg->count; i++) {
            changed |= evaluate_node(lanes, cfg->nodes[i]);
            pass_lanes_on(lanes, cfg->nodes[i]);
        }
    }
    return lanes;
}

bool lanes_uniform(const Lanes *lanes, LLVMValueRef value)
{
    if (!LLVMIsAInstruction(value))
        return lanes->is_kernel || !LLVMIsAArgument(value);
    const Pattern *pattern = map_get(&lanes->patterns, value);
    return pattern && is_uniform(pattern);
}

uint32_t lanes_at(const Lanes *lanes, const Node *node)
{
    return lanes->reaching[node->index];
}

uint32_t lanes_taking(const Lanes *lanes, const Node *node, unsigned successor)
{
    return pass_edge(lanes, node, successor).lanes;
}

bool lanes_alone(const Lanes *lanes, const Node *node)
{
    return lanes->alone[node->index];
}

bool lanes_diverge(const Lanes *lanes, const Node *node)
{
    LLVMValueRef condition = node_condition(node);
    return condition && !lanes_alone(lanes, node) && !lanes_uniform(lanes, condition) &&
           lanes_taking(lanes, node, 0) && lanes_taking(lanes, node, 1);
}
