/* analysis.c: the fixed point. Each round walks the blocks in order, giving shapes to a block's
 * instructions and then passing its waiting lanes on to the block that would run next. It starts
 * from the hope that everything is uniform, and only ever gives ground. */
#include "jit/simd/analyze/analysis.h"

#include "support/common.h"

/* A loop that halves a value would lose one known bit a round. */
enum { PATIENT_ROUNDS = 4 };

Domain domain_of(const Analysis *analysis, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    bool is_integer = LLVMGetTypeKind(type) == LLVMIntegerTypeKind;
    return (Domain){is_integer ? LLVMGetIntTypeWidth(type) : 64, analysis->rules.lanes,
                    analysis->rules.run};
}

static Shape first_shape(const Analysis *analysis, LLVMValueRef value)
{
    if (LLVMIsAInstruction(value) || LLVMIsUndef(value))
        return (Shape){.kind = SHAPE_UNSEEN};
    if (LLVMIsAArgument(value) && analysis->rules.varying_arguments)
        return (Shape){.kind = SHAPE_VARYING, .cause = value};
    if (LLVMIsAConstantInt(value) && domain_of(analysis, value).width <= 64)
        return shape_constant(LLVMConstIntGetSExtValue(value));
    return shape_uniform();
}

static Shape *find_shape(Analysis *analysis, LLVMValueRef value)
{
    Shape *shape = map_get(&analysis->shapes, value);
    if (!shape) {
        shape = ARENA_NEW(analysis->arena, Shape);
        *shape = first_shape(analysis, value);
        map_put(analysis->arena, &analysis->shapes, value, shape);
    }
    return shape;
}

const Shape *shape_of(Analysis *analysis, LLVMValueRef value)
{
    static const Shape undefined = {.kind = SHAPE_UNIFORM};
    const Shape *shape = find_shape(analysis, value);
    return shape->kind == SHAPE_UNSEEN ? &undefined : shape;
}

Shape replace_shape(Analysis *analysis, LLVMValueRef value, Shape shape)
{
    Shape *place = find_shape(analysis, value), old = *place;
    *place = shape;
    return old;
}

bool is_uniform(Analysis *analysis, LLVMValueRef value)
{
    return shape_of(analysis, value)->kind == SHAPE_UNIFORM;
}

static Shape phi_shape(Analysis *analysis, const Node *node, LLVMValueRef phi)
{
    Shape shape = *find_shape(analysis, phi);
    if (shape.kind == SHAPE_VARYING)
        return shape;
    if (analysis->flow[node->index].merges)
        return shape_varying();
    for (unsigned i = 0; i < LLVMCountIncoming(phi) && shape.kind != SHAPE_VARYING; i++) {
        const Shape *incoming = find_shape(analysis, LLVMGetIncomingValue(phi, i));
        if (incoming->kind == SHAPE_VARYING)
            return *incoming;
        if (incoming->kind != SHAPE_UNSEEN)
            shape = shape_meet(shape.kind == SHAPE_UNSEEN ? *incoming : shape, *incoming,
                               domain_of(analysis, phi));
    }
    return shape.kind == SHAPE_UNSEEN ? shape_uniform() : shape;
}

/* Returns whether a phi changed: any other change is passed on within the round. */
static bool update_shapes(Analysis *analysis, const Node *node, bool patient)
{
    bool changed = false;
    EACH_INSTRUCTION (instruction, node->block) {
        if (ir_is_type(instruction, LLVMVoidTypeKind))
            continue;
        bool is_phi = ir_opcode(instruction) == LLVMPHI;
        Shape shape =
            is_phi ? phi_shape(analysis, node, instruction) : transfer(analysis, instruction);
        Shape *old = find_shape(analysis, instruction);
        if (shape_equal(old, &shape))
            continue;
        if (is_phi && !patient && shape.known < old->known)
            shape.low = shape.known = 0;
        if (shape.kind == SHAPE_VARYING && !shape.cause)
            shape.cause = instruction;
        changed |= is_phi;
        *old = shape;
    }
    return changed;
}

bool waits_at(const Flow *flow, const Node *node)
{
    VEC_EACH (waiter, flow->waiting)
        if (*waiter == node)
            return true;
    return false;
}

/* Notes that lanes may wait at `waiter` while `running` runs. Returns whether that is news. */
static bool add_waiter(Analysis *analysis, const Node *running, Node *waiter)
{
    Flow *flow = &analysis->flow[running->index];
    if (waiter == running || waits_at(flow, waiter))
        return false;
    analysis->flow[waiter->index].deferred = true;
    VEC_PUSH(analysis->arena, flow->waiting, waiter);
    Node **place = &VEC_LAST(flow->waiting);
    for (; place > flow->waiting.items && place[-1]->index > waiter->index; place--)
        place[0] = place[-1];
    *place = waiter;
    return true;
}

/* After `node`, its lanes go to `targets`. The earliest block with lanes runs; the others wait.
 * Returns whether a block that this round has passed learned something. */
static bool pass_on(Analysis *analysis, const Node *node, Node *const *targets, size_t count)
{
    const Nodes *waiting = &analysis->flow[node->index].waiting;
    Node *next = waiting->count ? waiting->items[0] : NULL;
    for (size_t i = 0; i < count; i++)
        if (!next || targets[i]->index < next->index)
            next = targets[i];
    bool news = false;
    for (size_t i = 0; i < waiting->count; i++)
        news |= add_waiter(analysis, next, waiting->items[i]);
    for (size_t i = 0; i < count; i++)
        news |= add_waiter(analysis, next, targets[i]);
    return news && next->index <= node->index;
}

static bool update_flow(Analysis *analysis, const Node *node)
{
    Flow *flow = &analysis->flow[node->index];
    const Nodes *targets = &node->successors;
    if (targets->count == 2)
        flow->divergent |=
            !is_uniform(analysis, LLVMGetCondition(LLVMGetBasicBlockTerminator(node->block)));
    bool changed = false;
    VEC_EACH (target, *targets) {
        Flow *target_flow = &analysis->flow[(*target)->index];
        target_flow->merges |= waits_at(flow, *target);
        target_flow->deferred |= flow->divergent;
        if (!flow->divergent)
            changed |= pass_on(analysis, node, target, 1);
    }
    if (flow->divergent)
        changed |= pass_on(analysis, node, targets->items, targets->count);
    /* The block may end its lanes, or have none. */
    if (!targets->count || flow->deferred)
        pass_on(analysis, node, NULL, 0);
    return changed;
}

Analysis *analyze(Arena *arena, LLVMValueRef function, AnalysisRules rules)
{
    Analysis *analysis = ARENA_NEW(arena, Analysis);
    Cfg *cfg = cfg_build(arena, function);
    *analysis = (Analysis){
        .arena = arena,
        .rules = rules,
        .layout = LLVMGetModuleDataLayout(LLVMGetGlobalParent(function)),
        .cfg = cfg,
        .flow = ARENA_ARRAY(arena, Flow, cfg->count),
    };
    bool changed = true, has_loops = false;
    for (unsigned round = 0; changed; round++) {
        changed = false;
        for (unsigned i = 0; i < cfg->count; i++) {
            changed |= update_shapes(analysis, cfg->nodes[i], round < PATIENT_ROUNDS);
            changed |= update_flow(analysis, cfg->nodes[i]);
            has_loops |= cfg->nodes[i]->loop != NULL;
        }
        changed &= has_loops;
    }
    return analysis;
}
