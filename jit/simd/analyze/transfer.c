/* transfer.c: the shape of one instruction's result, given the shapes of its operands. */
#include "jit/builtins.h"
#include "jit/simd/analyze/analysis.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/pseudo.h"
#include "support/common.h"

static Shape operand(Analysis *analysis, LLVMValueRef instruction, unsigned index)
{
    return *shape_of(analysis, LLVMGetOperand(instruction, index));
}

static Shape uniform_if(bool condition)
{
    return condition ? shape_uniform() : shape_varying();
}

/* The count of a shift, or -1 unless it is a constant that is in range. */
static int shift_count(Analysis *analysis, LLVMValueRef shift)
{
    LLVMValueRef count = LLVMIsAConstantInt(LLVMGetOperand(shift, 1));
    bool valid = count && LLVMConstIntGetZExtValue(count) < domain_of(analysis, shift).width;
    return valid ? (int)LLVMConstIntGetZExtValue(count) : -1;
}

static Shape follow_add(Analysis *analysis, LLVMValueRef sum)
{
    return shape_add(operand(analysis, sum, 0), operand(analysis, sum, 1),
                     ir_opcode(sum) == LLVMSub ? -1 : 1, domain_of(analysis, sum));
}

static Shape follow_multiply(Analysis *analysis, LLVMValueRef product)
{
    return shape_multiply(operand(analysis, product, 0), operand(analysis, product, 1),
                          domain_of(analysis, product));
}

static Shape follow_shift(Analysis *analysis, LLVMValueRef shift)
{
    int count = shift_count(analysis, shift);
    Shape value = operand(analysis, shift, 0);
    Domain domain = domain_of(analysis, shift);
    if (count < 0)
        return shape_varying();
    if (ir_opcode(shift) == LLVMShl)
        return shape_multiply(value, shape_constant(UINT64_C(1) << count), domain);
    return shape_shift_right(value, count, domain);
}

static Shape follow_bitwise(Analysis *analysis, LLVMValueRef instruction)
{
    Shape a = operand(analysis, instruction, 0), b = operand(analysis, instruction, 1);
    Domain domain = domain_of(analysis, instruction);
    LLVMValueRef constant = LLVMIsAConstantInt(LLVMGetOperand(instruction, 1));
    /* ~x is -1 - x, which is how the optimizer writes a reversed index. */
    if (ir_opcode(instruction) == LLVMXor && constant && LLVMConstIntGetSExtValue(constant) == -1)
        return shape_add(b, a, -1, domain);
    return shape_bitwise(ir_opcode(instruction), a, b, domain);
}

static Shape follow_compare(Analysis *analysis, LLVMValueRef compare)
{
    return shape_compare(LLVMGetICmpPredicate(compare), operand(analysis, compare, 0),
                         operand(analysis, compare, 1),
                         domain_of(analysis, LLVMGetOperand(compare, 0)));
}

static Shape widen(Analysis *analysis, LLVMValueRef value, bool is_signed, unsigned width)
{
    Domain from = domain_of(analysis, value);
    Shape shape = *shape_of(analysis, value);
    if (width <= from.width)
        return shape_truncate(shape, with_width(from, width));
    bool may_wrap = analysis->rules.small_allocations && from.width == 32 && width == 64;
    shape = shape_extend(shape, is_signed, may_wrap, from);
    return shape_is_exact(&shape) ? shape_truncate(shape, with_width(from, width)) : shape;
}

static Shape follow_resize(Analysis *analysis, LLVMValueRef cast)
{
    return widen(analysis, LLVMGetOperand(cast, 0), ir_opcode(cast) == LLVMSExt,
                 domain_of(analysis, cast).width);
}

static Shape follow_address(Analysis *analysis, LLVMValueRef gep)
{
    GepTerms terms;
    if (!gep_terms(analysis->layout, gep, &terms))
        return shape_varying();
    Domain domain = domain_of(analysis, gep);
    Shape offset = shape_constant(terms.constant);
    for (unsigned i = 0; i < terms.count && offset.kind != SHAPE_VARYING; i++) {
        LLVMValueRef index = terms.terms[i].index;
        Shape term = domain_of(analysis, index).width == 64 ? *shape_of(analysis, index)
                                                            : widen(analysis, index, true, 64);
        offset = term.kind == SHAPE_VARYING ? term
                                            : shape_add(offset, term, terms.terms[i].scale, domain);
    }
    return offset.kind == SHAPE_VARYING ? offset
                                        : shape_add(operand(analysis, gep, 0), offset, 1, domain);
}

static Shape follow_select(Analysis *analysis, LLVMValueRef select)
{
    Domain domain = domain_of(analysis, select);
    Shape condition = operand(analysis, select, 0);
    Shape shape = shape_meet(operand(analysis, select, 1), operand(analysis, select, 2), domain);
    if (condition.kind == SHAPE_UNIFORM || shape.kind == SHAPE_VARYING)
        return shape;
    if (!shape_is_flat(&condition, domain))
        return shape_varying();
    shape = shape_by_run(shape, domain);
    return shape_meet(shape, shape, domain);
}

static Shape follow_freeze(Analysis *analysis, LLVMValueRef freeze)
{
    return shape_truncate(operand(analysis, freeze, 0), domain_of(analysis, freeze));
}

/* The operations whose effect on offsets is known. No operand is varying. */
static Shape (*const followers[])(Analysis *, LLVMValueRef) = {
    [LLVMAdd] = follow_add,         [LLVMSub] = follow_add,
    [LLVMMul] = follow_multiply,    [LLVMShl] = follow_shift,
    [LLVMLShr] = follow_shift,      [LLVMAShr] = follow_shift,
    [LLVMAnd] = follow_bitwise,     [LLVMOr] = follow_bitwise,
    [LLVMXor] = follow_bitwise,     [LLVMICmp] = follow_compare,
    [LLVMTrunc] = follow_resize,    [LLVMZExt] = follow_resize,
    [LLVMSExt] = follow_resize,     [LLVMPtrToInt] = follow_resize,
    [LLVMIntToPtr] = follow_resize, [LLVMGetElementPtr] = follow_address,
    [LLVMSelect] = follow_select,   [LLVMFreeze] = follow_freeze,
};

/* Offsets are for integers of up to 64 bits, and for pointers. */
static bool is_countable(Analysis *analysis, LLVMValueRef value)
{
    return ir_is_type(value, LLVMPointerTypeKind) ||
           (ir_is_type(value, LLVMIntegerTypeKind) && domain_of(analysis, value).width <= 64);
}

/* Such a computation can be done once for each run, even for a run that is idle. */
static bool is_safe_for_idle_runs(Analysis *analysis, LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    bool shifts = opcode == LLVMShl || opcode == LLVMLShr || opcode == LLVMAShr;
    return shifts ? shift_count(analysis, instruction) >= 0 : is_speculable(instruction);
}

static Shape computation_shape(Analysis *analysis, LLVMValueRef instruction)
{
    bool uniform = true, flat = true, countable = is_countable(analysis, instruction);
    for (unsigned i = 0; i < operand_count(instruction); i++) {
        LLVMValueRef value = LLVMGetOperand(instruction, i);
        const Shape *shape = shape_of(analysis, value);
        if (shape->kind == SHAPE_VARYING)
            return *shape;
        uniform &= shape->kind == SHAPE_UNIFORM;
        flat &= shape->kind == SHAPE_UNIFORM || shape_is_flat(shape, domain_of(analysis, value));
        countable &= is_countable(analysis, value);
    }
    LLVMOpcode opcode = arithmetic_opcode(instruction);
    if (countable && opcode < COUNT_OF(followers) && followers[opcode]) {
        Shape shape = followers[opcode](analysis, instruction);
        if (shape.kind != SHAPE_VARYING)
            return shape;
    }
    if (!uniform && flat && countable && is_safe_for_idle_runs(analysis, instruction))
        return (Shape){.kind = SHAPE_OFFSETS, .by_run = true};
    return uniform_if(uniform);
}

static Shape warp_operation_shape(Analysis *analysis, LLVMValueRef call, Builtin builtin)
{
    if (builtin == BUILTIN_SHUFFLE && is_uniform(analysis, LLVMGetOperand(call, 1)))
        return shape_uniform();
    if (analysis->rules.scope == SCOPE_BLOCK || builtin == BUILTIN_MATCH ||
        builtin == BUILTIN_EVENT)
        return shape_varying();
    if (builtin == BUILTIN_ACTIVE_MASK)
        return shape_uniform();
    /* A shuffle goes by its source lane; votes and reductions by who takes part. */
    return uniform_if(
        is_uniform(analysis, LLVMGetOperand(call, builtin == BUILTIN_SHUFFLE ? 2 : 0)));
}

/* Before there is a layout, an analysis that only guides choices takes each warp for part of a row.
 */
static Shape guess_thread_index(const Analysis *analysis, Builtin builtin)
{
    Shape shape =
        builtin == BUILTIN_THREAD_X ? shape_of_lane(analysis->rules.lanes) : shape_uniform();
    shape.known = MIN(shape.known, (unsigned)__builtin_ctz(analysis->rules.lanes));
    return shape;
}

static Shape call_shape(Analysis *analysis, LLVMValueRef call)
{
    bool in_warp = analysis->rules.scope == SCOPE_WARP;
    Builtin builtin = builtin_of(call);
    Pseudo pseudo = pseudo_of(call);
    if (builtin == BUILTIN_LANE)
        return in_warp ? shape_of_lane(analysis->rules.lanes) : shape_varying();
    if (builtin >= BUILTIN_THREAD_X && builtin <= BUILTIN_THREAD_Z)
        return in_warp ? guess_thread_index(analysis, builtin) : shape_varying();
    if (builtin && builtin_effect(builtin) != EFFECT_PURE)
        return warp_operation_shape(analysis, call, builtin);
    if (pseudo == PSEUDO_WARP || pseudo == PSEUDO_WARP_STATE || pseudo == PSEUDO_ACTIVE)
        return uniform_if(in_warp);
    if (pseudo == PSEUDO_RESTORE)
        return *analysis->rules.slots[pseudo_number(call)];
    return is_computation(call) ? computation_shape(analysis, call) : shape_varying();
}

static Shape load_shape(Analysis *analysis, LLVMValueRef load)
{
    const AnalysisRules *rules = &analysis->rules;
    if (rules->scope == SCOPE_BLOCK && !ir_has_metadata(load, "invariant.load") &&
        (rules->racing_loads || is_communication(load)))
        return shape_varying();
    return uniform_if(is_uniform(analysis, accessed_address(load)));
}

Shape transfer(Analysis *analysis, LLVMValueRef instruction)
{
    switch (ir_opcode(instruction)) {
    case LLVMCall:
        return call_shape(analysis, instruction);
    case LLVMLoad:
        return load_shape(analysis, instruction);
    case LLVMAlloca: /* one object for the whole warp, once there is a layout */
        return uniform_if(analysis->rules.scope == SCOPE_WARP);
    default:
        return is_computation(instruction) ? computation_shape(analysis, instruction)
                                           : shape_varying();
    }
}
