/* conditions.c: tells whether a whole warp agrees on a condition, with scalars where it can.
 * For `i < n` it is enough to look at the lowest and the highest lane. */
#include "jit/simd/emit/emitter.h"

enum { MAX_DEPTH = 6 };

static const struct {
    bool is_signed, is_less;
    LLVMIntPredicate swapped;
} predicates[] = {
    [LLVMIntEQ] = {false, false, LLVMIntEQ},   [LLVMIntNE] = {false, false, LLVMIntNE},
    [LLVMIntUGT] = {false, false, LLVMIntULT}, [LLVMIntUGE] = {false, false, LLVMIntULE},
    [LLVMIntULT] = {false, true, LLVMIntUGT},  [LLVMIntULE] = {false, true, LLVMIntUGE},
    [LLVMIntSGT] = {true, false, LLVMIntSLT},  [LLVMIntSGE] = {true, false, LLVMIntSLE},
    [LLVMIntSLT] = {true, true, LLVMIntSGT},   [LLVMIntSLE] = {true, true, LLVMIntSGE},
};

static Verdict negate(Verdict verdict)
{
    return (Verdict){verdict.none, verdict.all, verdict.from_indices};
}

/* The verdict on a conjunction. The second operand may be poison when the first decides. */
static Verdict both(Emitter *e, Verdict a, Verdict b)
{
    LLVMTypeRef i1 = e->ir->i1;
    return (Verdict){LLVMBuildSelect(e->builder, a.all, b.all, LLVMConstNull(i1), "all"),
                     LLVMBuildSelect(e->builder, a.none, LLVMConstAllOnes(i1), b.none, "none"),
                     a.from_indices && b.from_indices};
}

/* The verdict on two sets of lanes taken together. */
static Verdict together(Emitter *e, Verdict a, Verdict b)
{
    return (Verdict){LLVMBuildAnd(e->builder, a.all, b.all, "all"),
                     LLVMBuildAnd(e->builder, a.none, b.none, "none"), true};
}

static Verdict judge_scalar(Emitter *e, LLVMValueRef condition)
{
    return (Verdict){condition, LLVMBuildNot(e->builder, condition, ""), true};
}

static Verdict judge_lanes(Emitter *e, LLVMValueRef condition)
{
    LLVMValueRef lanes = vector_of(e, condition);
    return (Verdict){all_lanes(e, lanes), LLVMBuildNot(e->builder, any_lane(e, lanes), "none"),
                     false};
}

typedef struct Comparison {
    LLVMIntPredicate predicate;
    LLVMValueRef spread, bound; /* the first has offsets; the second is equal within each run */
    unsigned lanes;             /* that are compared at a time */
} Comparison;

static Verdict judge_run(Emitter *e, const Comparison *comparison, unsigned first)
{
    LLVMBuilderRef b = e->builder;
    const Shape *shape = shape_of(e->analysis, comparison->spread);
    Extremes lanes = shape_extremes(shape, first, comparison->lanes);
    unsigned run = first / e->run;
    LLVMValueRef low = lane_of(e, comparison->spread, run, ir_i32(e->ir, lanes.lowest));
    LLVMValueRef high = lane_of(e, comparison->spread, run, ir_i32(e->ir, lanes.highest));
    LLVMValueRef bound = lane_of(e, comparison->bound, run, ir_i32(e->ir, first));
    LLVMIntPredicate predicate = comparison->predicate;
    if (predicate == LLVMIntEQ || predicate == LLVMIntNE) {
        LLVMValueRef outside = LLVMBuildICmp(b, LLVMIntUGT, LLVMBuildSub(b, bound, low, ""),
                                             LLVMBuildSub(b, high, low, ""), "");
        Verdict equal = {LLVMConstNull(e->ir->i1), outside, true};
        return predicate == LLVMIntEQ ? equal : negate(equal);
    }
    bool is_less = predicates[predicate].is_less;
    Verdict verdict = {
        LLVMBuildICmp(b, predicate, is_less ? high : low, bound, "all"),
        LLVMBuildNot(b, LLVMBuildICmp(b, predicate, is_less ? low : high, bound, ""), "none"),
        true};
    if (shape_cannot_wrap(shape, domain_of(e->analysis, comparison->spread)))
        return verdict;
    LLVMValueRef in_order = LLVMBuildICmp(
        b, predicates[predicate].is_signed ? LLVMIntSLE : LLVMIntULE, low, high, "in.order");
    return together(e, verdict, (Verdict){in_order, in_order, true});
}

/* Offsets so large could wrap all the way round without a sign of it at the two ends. */
static bool is_compact(const Shape *shape, Domain domain)
{
    int64_t limit = domain.width > 2 ? INT64_C(1) << (domain.width - 3) : 0;
    FOR_LANES (lane, domain.lanes)
        if (shape->offsets[lane] >= limit || shape->offsets[lane] <= -limit)
            return false;
    return shape_is_exact(shape);
}

static bool read_comparison(Emitter *e, LLVMValueRef compare, Comparison *comparison)
{
    LLVMValueRef spread = LLVMGetOperand(compare, 0), bound = LLVMGetOperand(compare, 1);
    Domain domain = domain_of(e->analysis, spread);
    *comparison = (Comparison){LLVMGetICmpPredicate(compare), spread, bound, e->lanes};
    if (!shape_is_flat(shape_of(e->analysis, bound), domain) || is_uniform(e->analysis, spread))
        *comparison =
            (Comparison){predicates[comparison->predicate].swapped, bound, spread, e->lanes};
    const Shape *shape = shape_of(e->analysis, comparison->spread);
    if (shape->by_run || !is_uniform(e->analysis, comparison->bound))
        comparison->lanes = e->run;
    return ir_is_type(spread, LLVMIntegerTypeKind) && is_compact(shape, domain) &&
           shape_is_flat(shape_of(e->analysis, comparison->bound), domain);
}

static Verdict judge_comparison(Emitter *e, const Comparison *comparison)
{
    Verdict verdict = judge_run(e, comparison, 0);
    for (unsigned first = comparison->lanes; first < e->lanes; first += comparison->lanes)
        verdict = together(e, verdict, judge_run(e, comparison, first));
    return verdict;
}

static Verdict judge_runs(Emitter *e, LLVMValueRef condition)
{
    Verdict verdict = judge_scalar(e, lane_of(e, condition, 0, ir_i32(e->ir, 0)));
    for (unsigned first = e->run; first < e->lanes; first += e->run) {
        LLVMValueRef value = lane_of(e, condition, first / e->run, ir_i32(e->ir, first));
        verdict = together(e, verdict, judge_scalar(e, value));
    }
    return verdict;
}

static bool is_truth(LLVMValueRef value, bool truth)
{
    return LLVMIsAConstantInt(value) && LLVMIsNull(value) != truth;
}

/* Reads `a & b`, `a | b` and the selects that stand for && and ||. */
static bool read_logic(LLVMValueRef value, LLVMValueRef operands[2], bool *is_and)
{
    LLVMOpcode opcode = ir_opcode(value);
    if (opcode != LLVMAnd && opcode != LLVMOr && opcode != LLVMSelect)
        return false;
    *is_and = opcode == LLVMAnd || (opcode == LLVMSelect && is_truth(LLVMGetOperand(value, 2), 0));
    operands[0] = LLVMGetOperand(value, 0);
    operands[1] = LLVMGetOperand(value, opcode == LLVMSelect && !*is_and ? 2 : 1);
    return opcode != LLVMSelect || *is_and || is_truth(LLVMGetOperand(value, 1), true);
}

/* Returns false, perhaps after some dead code, if the lanes themselves must be asked. */
static bool judge_by_indices(Emitter *e, LLVMValueRef condition, unsigned depth, Verdict *verdict)
{
    const Shape *shape = shape_of(e->analysis, condition);
    Comparison comparison;
    LLVMValueRef operands[2];
    Verdict a, b;
    bool is_and;
    if (shape->kind == SHAPE_UNIFORM)
        *verdict = judge_scalar(e, scalar_of(e, condition));
    else if (shape_is_flat(shape, domain_of(e->analysis, condition)))
        *verdict = judge_runs(e, condition);
    else if (ir_opcode(condition) == LLVMICmp && read_comparison(e, condition, &comparison))
        *verdict = judge_comparison(e, &comparison);
    else if (depth && read_logic(condition, operands, &is_and) &&
             judge_by_indices(e, operands[0], depth - 1, &a) &&
             judge_by_indices(e, operands[1], depth - 1, &b))
        *verdict = is_and ? both(e, a, b) : negate(both(e, negate(a), negate(b)));
    else if (depth && ir_opcode(condition) == LLVMXor &&
             is_truth(LLVMGetOperand(condition, 1), true) &&
             judge_by_indices(e, LLVMGetOperand(condition, 0), depth - 1, &a))
        *verdict = negate(a);
    else
        return false;
    return true;
}

Verdict judge_condition(Emitter *e, LLVMValueRef condition)
{
    Verdict verdict;
    return judge_by_indices(e, condition, MAX_DEPTH, &verdict) ? verdict
                                                               : judge_lanes(e, condition);
}
