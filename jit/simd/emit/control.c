/* control.c: turns a function's branches into masks, and leaves as many as it can alone.
 *
 * While all the lanes are together, blocks are written without masks and branches stay branches.
 * Where lanes part, control takes a *detour*: a masked copy of the blocks up to the one where they
 * meet again. There, blocks take their turns in order, and one that has no lanes is skipped.
 * In a hot kernel a divergent branch first asks whether the lanes happen to agree, as they nearly
 * always do on a bounds check, and if so stays on the unmasked path. */
#include "jit/ir/edit.h"
#include "jit/simd/analyze/detours.h"
#include "jit/simd/emit/emitter.h"

#include <llvm-c/DebugInfo.h>

/* Blocks may be written twice until the extra ones are this many times the function's own. */
enum { COPY_FACTOR = 2, COPY_ALLOWANCE = 64 };

/* A place in the unmasked code from which a detour begins. */
typedef struct Departure {
    const Node *from; /* NULL for the function's start */
    LLVMBasicBlockRef block;
} Departure;

/* One rendering of some blocks. All the detours that end at one block share one. */
typedef struct Copy {
    Node *end;
    Nodes nodes;
    Map blocks; /* Node to its block of vector code */
    VEC(Departure) departures;
} Copy;

typedef struct Control {
    Emitter *e;
    const Cfg *cfg;
    const Flow *flow;
    Copy full;
    VEC(Copy *) detours;
    Copy **detour_to; /* by the index of its end; the last is for the function's end */
    LLVMValueRef *masks;
    Nodes *anchored; /* by index: the blocks that lanes may wait at, below each anchor */
    Map incoming;    /* a phi to the variables that edges leave its value in */
    LLVMBasicBlockRef done;
    long spare_blocks;
} Control;

static LLVMTypeRef mask_type(const Control *c)
{
    return warp_type(c->e, c->e->ir->i1);
}

static LLVMValueRef mask_variable(Control *c, const Node *node)
{
    if (!c->masks[node->index])
        c->masks[node->index] = ir_variable(c->e->ir, mask_type(c), "mask");
    return c->masks[node->index];
}

static LLVMValueRef load_mask(Control *c, const Node *node)
{
    return LLVMBuildLoad2(c->e->builder, mask_type(c), mask_variable(c, node), "mask");
}

static const Form *phi_variables(Control *c, LLVMValueRef phi)
{
    Emitter *e = c->e;
    Form *variables = map_get(&c->incoming, phi);
    if (variables)
        return variables;
    variables = ARENA_NEW(e->arena, Form);
    const Shape *shape = shape_of(e->analysis, phi);
    for (unsigned i = 0; i < part_count(e, shape); i++)
        variables->parts[i] =
            ir_variable(e->ir, part_type(e, shape, LLVMTypeOf(phi)), ir_name(phi));
    map_put(e->arena, &c->incoming, phi, variables);
    return variables;
}

static LLVMValueRef load_variable(Control *c, LLVMValueRef variable)
{
    return LLVMBuildLoad2(c->e->builder, LLVMGetAllocatedType(variable), variable, "");
}

/* Leaves the values of `to`'s phis for it. With `lanes`, earlier arrivals keep theirs. */
static void pass_values(Control *c, const Node *from, const Node *to, LLVMValueRef lanes)
{
    Emitter *e = c->e;
    LLVMValueRef phi = LLVMGetFirstInstruction(to->block);
    for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        const Shape *shape = shape_of(e->analysis, phi);
        const Form *variables = phi_variables(c, phi);
        Form form = form_of(e, ir_incoming(phi, from->block), shape);
        if (lanes)
            form.parts[0] = LLVMBuildSelect(e->builder, lanes, form.parts[0],
                                            load_variable(c, variables->parts[0]), "");
        for (unsigned i = 0; i < part_count(e, shape); i++)
            LLVMBuildStore(e->builder, form.parts[i], variables->parts[i]);
    }
}

static void check_partners(Control *c, const Copy *copy, LLVMValueRef instruction)
{
    Builtin builtin = builtin_of(instruction);
    if (builtin_effect(builtin) != EFFECT_WARP || builtin == BUILTIN_EVENT)
        return;
    Nodes arms = find_rival_arms(c->e->analysis, instruction);
    VEC_EACH (arm, arms)
        if (map_get(&copy->blocks, *arm))
            refuse_absent_partners(c->e, instruction, load_mask(c, *arm));
}

static void emit_body(Control *c, const Copy *copy, const Node *node)
{
    Emitter *e = c->e;
    e->visit++;
    EACH_INSTRUCTION (instruction, node->block) {
        LLVMSetCurrentDebugLocation2(e->builder, LLVMInstructionGetDebugLoc(instruction));
        if (LLVMIsAPHINode(instruction)) {
            Form form = *phi_variables(c, instruction);
            for (unsigned i = 0; i < MAX_RUNS && form.parts[i]; i++)
                form.parts[i] = load_variable(c, form.parts[i]);
            define(e, instruction, form);
        } else if (!LLVMIsATerminatorInst(instruction)) {
            if (!e->full)
                check_partners(c, copy, instruction);
            emit_instruction(e, instruction);
        }
    }
}

/* For a block without successors. Returns false if it never ends. */
static bool emit_ending(Control *c, LLVMValueRef terminator)
{
    Emitter *e = c->e;
    if (ir_opcode(terminator) != LLVMRet) {
        ir_intrinsic(e->ir, "llvm.trap", NULL, 0, NULL);
        LLVMBuildUnreachable(e->builder);
        return false;
    }
    if (e->result) {
        LLVMValueRef value = vector_of(e, LLVMGetOperand(terminator, 0));
        LLVMBuildStore(e->builder, where_active(e, value, load_variable(c, e->result)), e->result);
    }
    return true;
}

static LLVMBasicBlockRef block_in(Control *c, Copy *copy, Node *node, const char *suffix)
{
    Emitter *e = c->e;
    LLVMBasicBlockRef block = map_get(&copy->blocks, node);
    if (!block) {
        block = new_block(
            e->out, arena_printf(e->arena, "%s%s", LLVMGetBasicBlockName(node->block), suffix));
        map_put(e->arena, &copy->blocks, node, block);
        VEC_PUSH(e->arena, copy->nodes, node);
    }
    return block;
}

static LLVMBasicBlockRef full_block(Control *c, Node *node)
{
    return node ? block_in(c, &c->full, node, "") : c->done;
}

static void begin_block(Control *c, LLVMBasicBlockRef block)
{
    LLVMMoveBasicBlockAfter(block, LLVMGetLastBasicBlock(c->e->out->function));
    LLVMPositionBuilderAtEnd(c->e->builder, block);
}

static void branch_to_arms(Control *c, LLVMValueRef condition, LLVMBasicBlockRef arms[2])
{
    arms[0] = new_block(c->e->out, "yes");
    arms[1] = new_block(c->e->out, "no");
    LLVMBuildCondBr(c->e->builder, condition, arms[0], arms[1]);
}

/* ---- Masked code ---- */

/* The turn goes to the earliest block that may have lanes. */
static LLVMBasicBlockRef next_turn(Control *c, const Copy *copy, const Nodes *waiting,
                                   Node *const *targets, size_t count)
{
    Node *next = copy->end;
    for (size_t i = 0; i < count + waiting->count; i++) {
        Node *candidate = i < count ? targets[i] : waiting->items[i - count];
        if (map_get(&copy->blocks, candidate) && (!next || candidate->index < next->index))
            next = candidate;
    }
    return next == copy->end ? full_block(c, next) : map_get(&copy->blocks, next);
}

static void send_lanes(Control *c, const Node *from, const Node *to, LLVMValueRef lanes)
{
    Emitter *e = c->e;
    bool others_wait = !e->full && waits_at(&c->flow[from->index], to);
    pass_values(c, from, to, others_wait ? lanes : NULL);
    if (others_wait)
        lanes = LLVMBuildOr(e->builder, lanes, load_mask(c, to), "");
    LLVMBuildStore(e->builder, lanes, mask_variable(c, to));
}

static void part_lanes(Control *c, const Node *node, LLVMValueRef condition)
{
    Emitter *e = c->e;
    LLVMValueRef taken = where_active(e, vector_of(e, condition), LLVMConstNull(mask_type(c)));
    send_lanes(c, node, node->successors.items[0], taken);
    /* From the negated condition, LLVM would make a second comparison. */
    send_lanes(c, node, node->successors.items[1], LLVMBuildXor(e->builder, e->mask, taken, ""));
}

static void emit_masked_branch(Control *c, const Copy *copy, const Node *node)
{
    static const Nodes nobody;
    Emitter *e = c->e;
    const Flow *flow = &c->flow[node->index];
    const Nodes *targets = &node->successors, *waiting = e->full ? &nobody : &flow->waiting;
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(node->block);
    if (targets->count == 2 && !flow->divergent) {
        LLVMBasicBlockRef arms[2];
        branch_to_arms(c, scalar_of(e, LLVMGetCondition(terminator)), arms);
        for (int i = 0; i < 2; i++) {
            begin_block(c, arms[i]);
            send_lanes(c, node, targets->items[i], e->mask);
            LLVMBuildBr(e->builder, next_turn(c, copy, waiting, &targets->items[i], 1));
        }
        return;
    }
    if (targets->count == 2 && targets->items[0] != targets->items[1])
        part_lanes(c, node, LLVMGetCondition(terminator));
    else if (targets->count)
        send_lanes(c, node, targets->items[0], e->mask);
    else if (!emit_ending(c, terminator))
        return;
    LLVMBuildBr(e->builder, next_turn(c, copy, waiting, targets->items, targets->count));
}

/* No lanes wait there yet. Forgetting the old values keeps them from looking alive. */
static void clear_waiting_room(Control *c, const Node *node)
{
    LLVMBuilderRef b = c->e->builder;
    LLVMBuildStore(b, LLVMConstNull(mask_type(c)), mask_variable(c, node));
    LLVMValueRef phi = LLVMGetFirstInstruction(node->block);
    for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        LLVMValueRef variable = phi_variables(c, phi)->parts[0];
        LLVMBuildStore(b, LLVMGetUndef(LLVMGetAllocatedType(variable)), variable);
    }
}

static void emit_masked_block(Control *c, const Copy *copy, const Node *node)
{
    Emitter *e = c->e;
    const Flow *flow = &c->flow[node->index];
    begin_block(c, map_get(&copy->blocks, node));
    bool rejoins =
        flow->deferred && map_get(&copy->blocks, node->anchor) && rejoins_anchor(c->cfg, node);
    e->mask = load_mask(c, rejoins ? node->anchor : node);
    if (rejoins) {
        LLVMBuildStore(e->builder, e->mask, mask_variable(c, node));
    } else if (flow->deferred) {
        LLVMBasicBlockRef body = new_block(e->out, "some.lanes");
        LLVMBuildCondBr(e->builder, any_lane(e, e->mask), body,
                        next_turn(c, copy, &flow->waiting, NULL, 0));
        begin_block(c, body);
    }
    VEC_EACH (child, c->anchored[node->index])
        clear_waiting_room(c, *child);
    emit_body(c, copy, node);
    emit_masked_branch(c, copy, node);
}

static void emit_detour(Control *c, Copy *copy)
{
    Emitter *e = c->e;
    cfg_sort(&copy->nodes);
    e->full = true;
    e->mask = LLVMConstAllOnes(mask_type(c));
    VEC_EACH (departure, copy->departures) {
        const Node *from = departure->from;
        begin_block(c, departure->block);
        e->visit++;
        /* The unmasked code has not cleared those that it anchors. */
        VEC_EACH (node, copy->nodes)
            if ((*node)->index > from->index && (*node)->anchor->index <= from->index)
                clear_waiting_room(c, *node);
        if (copy->end)
            clear_waiting_room(c, copy->end);
        emit_masked_branch(c, copy, from);
    }
    e->full = false;
    VEC_EACH (node, copy->nodes)
        emit_masked_block(c, copy, *node);
}

/* ---- Unmasked code ---- */

static Copy *add_to_detour(Control *c, Node *end, Node *const *nodes, size_t count)
{
    Copy **copy = &c->detour_to[end ? end->index : c->cfg->count];
    if (!*copy) {
        *copy = ARENA_NEW(c->e->arena, Copy);
        (*copy)->end = end;
        VEC_PUSH(c->e->arena, c->detours, *copy);
        full_block(c, end);
    }
    size_t before = (*copy)->nodes.count;
    for (size_t i = 0; i < count; i++)
        block_in(c, *copy, nodes[i], ".masked");
    c->spare_blocks -= (long)((*copy)->nodes.count - before);
    return *copy;
}

/* Returns the block from which the detour will begin. */
static LLVMBasicBlockRef depart(Control *c, const Node *from)
{
    Detour detour = find_detour(c->e->arena, from);
    Copy *copy = add_to_detour(c, detour.end, detour.nodes.items, detour.nodes.count);
    VEC_PUSH(c->e->arena, copy->departures, {from, new_block(c->e->out, "lanes.part")});
    return VEC_LAST(copy->departures).block;
}

static bool tries_unmasked(const Control *c)
{
    return c->e->hot && c->spare_blocks > 0;
}

/* A detour that began in the middle of a loop would be a second way into its masked copy. */
static bool must_mask_loop(const Control *c, const Node *from, const Node *to)
{
    const Loop *loop = to->loop;
    return loop && loop->header == to && to->index > from->index &&
           loop_diverges(c->e->analysis, loop) &&
           !(tries_unmasked(c) && exits_at_latch(c->cfg, loop));
}

static void go_together(Control *c, const Node *from, Node *to)
{
    if (must_mask_loop(c, from, to)) {
        LLVMBuildBr(c->e->builder, depart(c, from));
        return;
    }
    pass_values(c, from, to, NULL);
    LLVMBuildBr(c->e->builder, full_block(c, to));
}

static void expect_true(Control *c, LLVMValueRef branch)
{
    enum { LIKELY = 64 };
    Ir *ir = c->e->ir;
    LLVMMetadataRef weights[] = {
        LLVMMDStringInContext2(ir->context, "branch_weights", strlen("branch_weights")),
        LLVMValueAsMetadata(ir_i32(ir, LIKELY)), LLVMValueAsMetadata(ir_i32(ir, 1))};
    ir_set_metadata(branch, "prof", weights, COUNT_OF(weights));
}

static void branch_if_agreed(Control *c, const Node *node, LLVMValueRef condition,
                             LLVMBasicBlockRef arms[2])
{
    Emitter *e = c->e;
    Verdict verdict = judge_condition(e, condition);
    branch_to_arms(c, verdict.all, arms);
    begin_block(c, arms[1]);
    arms[1] = new_block(e->out, "no");
    LLVMValueRef branch = LLVMBuildCondBr(e->builder, verdict.none, arms[1], depart(c, node));
    if (verdict.from_indices)
        expect_true(c, branch);
}

static void emit_full_branch(Control *c, const Node *node)
{
    Emitter *e = c->e;
    const Nodes *targets = &node->successors;
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(node->block);
    LLVMBasicBlockRef arms[2] = {LLVMGetInsertBlock(e->builder), NULL};
    if (!targets->count && emit_ending(c, terminator))
        LLVMBuildBr(e->builder, c->done);
    if (targets->count == 2) {
        LLVMValueRef condition = LLVMGetCondition(terminator);
        /* A loop that has begun unmasked needs its way back. */
        bool ends_loop = node->loop && (!loop_contains(node->loop, targets->items[0]) ||
                                        !loop_contains(node->loop, targets->items[1]));
        if (!c->flow[node->index].divergent) {
            branch_to_arms(c, scalar_of(e, condition), arms);
        } else if (tries_unmasked(c) || ends_loop) {
            branch_if_agreed(c, node, condition, arms);
        } else {
            LLVMBuildBr(e->builder, depart(c, node));
            return;
        }
    }
    for (size_t i = 0; i < targets->count; i++) {
        begin_block(c, arms[i]);
        go_together(c, node, targets->items[i]);
    }
}

static void emit_full_blocks(Control *c)
{
    Emitter *e = c->e;
    e->full = true;
    e->mask = LLVMConstAllOnes(mask_type(c));
    for (unsigned i = 0; i < c->cfg->count; i++) {
        LLVMBasicBlockRef block = map_get(&c->full.blocks, c->cfg->nodes[i]);
        if (!block)
            continue;
        begin_block(c, block);
        emit_body(c, &c->full, c->cfg->nodes[i]);
        emit_full_branch(c, c->cfg->nodes[i]);
    }
}

/* ---- The whole function ---- */

static void emit_entry(Control *c, LLVMValueRef lanes)
{
    Emitter *e = c->e;
    Node *entry = c->cfg->nodes[0];
    if (LLVMIsConstant(lanes)) {
        LLVMBuildBr(e->builder, full_block(c, entry));
        return;
    }
    LLVMValueRef mask = bits_to_mask(e, lanes);
    LLVMBuildStore(e->builder, mask, mask_variable(c, entry));
    Copy *copy = add_to_detour(c, NULL, c->cfg->nodes, c->cfg->count);
    LLVMBasicBlockRef masked = map_get(&copy->blocks, entry);
    /* A function's stack variables must be the same ones on both paths. */
    if (e->hot && e->out->regions)
        expect_true(c,
                    LLVMBuildCondBr(e->builder, all_lanes(e, mask), full_block(c, entry), masked));
    else
        LLVMBuildBr(e->builder, masked);
}

static Control begin_control(Emitter *e)
{
    const Cfg *cfg = e->analysis->cfg;
    Control c = {
        .e = e,
        .cfg = cfg,
        .flow = e->analysis->flow,
        .detour_to = ARENA_ARRAY(e->arena, Copy *, cfg->count + 1),
        .masks = ARENA_ARRAY(e->arena, LLVMValueRef, cfg->count),
        .anchored = ARENA_ARRAY(e->arena, Nodes, cfg->count),
        .done = new_block(e->out, "warp.done"),
        .spare_blocks = (long)cfg->count * COPY_FACTOR + COPY_ALLOWANCE,
    };
    for (unsigned i = 1; i < cfg->count; i++)
        if (c.flow[i].deferred)
            VEC_PUSH(e->arena, c.anchored[cfg->nodes[i]->anchor->index], cfg->nodes[i]);
    return c;
}

LLVMValueRef emit_function(Output *out, Analysis *analysis, LLVMValueRef lanes,
                           const LLVMValueRef *arguments)
{
    Emitter e = {
        .out = out,
        .ir = out->ir,
        .builder = out->ir->builder,
        .arena = analysis->arena,
        .target = out->job->target,
        .hot = out->job->assume.hot,
        .analysis = analysis,
        .lanes = analysis->rules.lanes,
        .run = analysis->rules.run,
        .visit = 1,
    };
    LLVMValueRef function = analysis->cfg->function;
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    if (result != e.ir->void_type)
        e.result = ir_variable(e.ir, warp_type(&e, result), "result");
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        define_as(&e, LLVMGetParam(function, i), arguments[i]);

    Control c = begin_control(&e);
    emit_entry(&c, lanes);
    emit_full_blocks(&c);
    VEC_EACH (copy, c.detours)
        emit_detour(&c, *copy);
    begin_block(&c, c.done);
    LLVMSetCurrentDebugLocation2(e.builder, NULL);
    return e.result ? load_variable(&c, e.result) : NULL;
}
