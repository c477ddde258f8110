/* clone.c: copies one region out of the kernel into a function of its own.
 * A region that begins inside a loop can both inherit a value and define it anew. Such a value
 * goes through a variable, which mem2reg turns back into phis. */
#include "jit/ir/edit.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/regions/plan.h"

typedef struct Cloner {
    const Plan *plan;
    const Start *start;
    Ir *ir;
    LLVMValueRef function;
    LLVMValueRef prologue_end; /* inherited values are made before this */
    Map blocks, copies, inherited, variables;
} Cloner;

static bool defines(const Cloner *cloner, LLVMValueRef instruction)
{
    return map_get(&cloner->blocks, LLVMGetInstructionParent(instruction)) != NULL;
}

static LLVMValueRef restore(Cloner *cloner, const Survivor *survivor)
{
    Ir *ir = cloner->ir;
    LLVMValueRef value = pseudo_call(ir, PSEUDO_RESTORE, LLVMTypeOf(survivor->value),
                                     (LLVMValueRef[]){ir_i32(ir, survivor->slot)}, 1);
    ir_set_name(value, ir_name(survivor->value));
    return value;
}

static LLVMValueRef outside_value(const Cloner *cloner, LLVMValueRef value)
{
    return LLVMIsAArgument(value) ? LLVMGetParam(cloner->function, 0) : value;
}

/* What a value was when the region began. The builder must be in the prologue. */
static LLVMValueRef inherit(Cloner *cloner, LLVMValueRef value)
{
    const Survivor *survivor = map_get(&cloner->start->is_alive, value);
    LLVMValueRef copy = map_get(&cloner->inherited, value);
    if (!survivor || copy)
        return survivor ? copy : outside_value(cloner, value);
    if (survivor->recomputed) {
        copy = LLVMInstructionClone(value);
        for (unsigned i = 0; i < operand_count(value); i++)
            LLVMSetOperand(copy, i, inherit(cloner, LLVMGetOperand(value, i)));
        ir_insert(cloner->ir, copy, ir_name(value));
    } else {
        copy = restore(cloner, survivor);
    }
    map_put(cloner->plan->arena, &cloner->inherited, value, copy);
    return copy;
}

/* The region's own version of one of the kernel's values, at the end of `block`. */
static LLVMValueRef translate(Cloner *cloner, LLVMValueRef value, LLVMBasicBlockRef block)
{
    Ir *ir = cloner->ir;
    const Survivor *survivor = map_get(&cloner->start->is_alive, value);
    if (!survivor)
        return LLVMIsAInstruction(value) ? map_get(&cloner->copies, value)
                                         : outside_value(cloner, value);
    LLVMValueRef variable = map_get(&cloner->variables, value), copy = NULL;
    if (!variable && survivor->recomputed) {
        ir_move_before(ir, cloner->prologue_end);
        copy = inherit(cloner, value);
    }
    LLVMPositionBuilder(ir->builder, block, LLVMGetBasicBlockTerminator(block));
    if (variable)
        return LLVMBuildLoad2(ir->builder, LLVMTypeOf(value), variable, ir_name(value));
    /* A slot is read where it is needed, so that it does not hold registers until then. */
    return copy ? copy : restore(cloner, survivor);
}

static void make_variables(Cloner *cloner)
{
    Ir *ir = cloner->ir;
    ir_move_before(ir, cloner->prologue_end);
    VEC_EACH (survivor, cloner->start->alive) {
        LLVMValueRef value = (*survivor)->value;
        if (!defines(cloner, value))
            continue;
        LLVMValueRef variable = ir_variable(ir, LLVMTypeOf(value), ir_name(value));
        LLVMBuildStore(ir->builder, inherit(cloner, value), variable);
        map_put(cloner->plan->arena, &cloner->variables, value, variable);
    }
}

static LLVMValueRef copy_instruction(Cloner *cloner, LLVMValueRef original, LLVMBasicBlockRef block)
{
    Ir *ir = cloner->ir;
    if (LLVMIsAPHINode(original))
        return LLVMBuildPhi(ir->builder, LLVMTypeOf(original), ir_name(original));
    LLVMValueRef copy = LLVMInstructionClone(original);
    for (unsigned i = 0; i < operand_count(original); i++) {
        LLVMValueRef operand = LLVMGetOperand(original, i);
        if (LLVMValueIsBasicBlock(operand))
            LLVMSetOperand(copy, i, map_get(&cloner->blocks, operand));
        else
            LLVMSetOperand(copy, i, translate(cloner, operand, block));
    }
    ir_insert(ir, copy, ir_name(original));
    return copy;
}

static void suspend(Cloner *cloner, const Start *next, LLVMBasicBlockRef block)
{
    Ir *ir = cloner->ir;
    VEC_EACH (survivor, next->alive) {
        if ((*survivor)->recomputed || !defines(cloner, (*survivor)->value))
            continue;
        LLVMValueRef value = translate(cloner, (*survivor)->value, block);
        pseudo_call(ir, PSEUDO_SAVE, ir->void_type,
                    (LLVMValueRef[]){ir_i32(ir, (*survivor)->slot), value}, 2);
    }
    pseudo_call(ir, PSEUDO_SUSPEND, ir->void_type, (LLVMValueRef[]){ir_i32(ir, next->region)}, 1);
    LLVMBuildRetVoid(ir->builder);
}

static void update_variable(Cloner *cloner, LLVMValueRef original)
{
    LLVMValueRef variable = map_get(&cloner->variables, original);
    if (variable)
        LLVMBuildStore(cloner->ir->builder, map_get(&cloner->copies, original), variable);
}

static void copy_block(Cloner *cloner, const Node *node)
{
    LLVMBasicBlockRef block = map_get(&cloner->blocks, node->block);
    LLVMValueRef cut = cut_of(node), body = ir_first_after_phis(node->block);
    LLVMPositionBuilderAtEnd(cloner->ir->builder, block);
    EACH_INSTRUCTION (original, node->block) {
        if (original == body)
            for (LLVMValueRef phi = original; (phi = LLVMGetPreviousInstruction(phi));)
                update_variable(cloner, phi);
        if (original == cut) {
            suspend(cloner, cloner->plan->start_at[node->successors.items[0]->index], block);
            return;
        }
        map_put(cloner->plan->arena, &cloner->copies, original,
                copy_instruction(cloner, original, block));
        if (!LLVMIsAPHINode(original))
            update_variable(cloner, original);
    }
}

static void fill_phis(Cloner *cloner, const Node *node)
{
    EACH_INSTRUCTION (phi, node->block) {
        if (!LLVMIsAPHINode(phi))
            return;
        for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
            LLVMBasicBlockRef from = map_get(&cloner->blocks, LLVMGetIncomingBlock(phi, i));
            if (!from)
                continue;
            LLVMValueRef value = translate(cloner, LLVMGetIncomingValue(phi, i), from);
            LLVMAddIncoming(map_get(&cloner->copies, phi), &value, &from, 1);
        }
    }
}

LLVMValueRef clone_region(const Plan *plan, const Start *start)
{
    Ir *ir = plan->ir;
    Cloner cloner = {.plan = plan, .start = start, .ir = ir};
    cloner.function = LLVMAddFunction(ir->module, "region", LLVMGlobalGetValueType(plan->kernel));
    LLVMBasicBlockRef prologue = LLVMAppendBasicBlockInContext(ir->context, cloner.function, "");
    Nodes nodes = region_nodes(plan, start);
    VEC_EACH (node, nodes)
        map_put(plan->arena, &cloner.blocks, (*node)->block,
                LLVMAppendBasicBlockInContext(ir->context, cloner.function,
                                              LLVMGetBasicBlockName((*node)->block)));
    LLVMPositionBuilderAtEnd(ir->builder, prologue);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    cloner.prologue_end = LLVMBuildBr(ir->builder, map_get(&cloner.blocks, start->node->block));
    make_variables(&cloner);
    VEC_EACH (node, nodes)
        copy_block(&cloner, *node);
    VEC_EACH (node, nodes)
        fill_phis(&cloner, *node);
    return cloner.function;
}
