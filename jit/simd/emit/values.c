/* values.c: remembers each scalar value's form, and converts between forms.
 * Nothing that a conversion makes is kept, since it may stand in one arm of a choice. */
#include "jit/simd/emit/emitter.h"

typedef struct Record {
    Form form, variables;
    unsigned visit; /* in which `form` was made */
    bool constant;  /* so the form is good everywhere */
} Record;

unsigned part_count(const Emitter *e, const Shape *shape)
{
    return shape->by_run ? e->lanes / e->run : 1;
}

LLVMTypeRef part_type(const Emitter *e, const Shape *shape, LLVMTypeRef type)
{
    return shape->kind == SHAPE_VARYING ? warp_type(e, type) : type;
}

static bool has_known_lanes(Emitter *e, LLVMValueRef value, const Shape *shape)
{
    return LLVMIsAInstruction(value) && ir_is_type(value, LLVMIntegerTypeKind) &&
           shape_is_exact(shape) && shape->known >= domain_of(e->analysis, value).width;
}

/* A vote can be a constant in the unmasked copy of a block and not in the masked one. */
static bool is_always_constant(Emitter *e, LLVMValueRef value, Form form, unsigned parts)
{
    for (unsigned i = 0; i < parts; i++)
        if (!LLVMIsConstant(form.parts[i]))
            return false;
    if (!is_computation(value))
        return false;
    for (unsigned i = 0; i < operand_count(value); i++) {
        LLVMValueRef operand = LLVMGetOperand(value, i);
        const Record *record = map_get(&e->values, operand);
        if (!LLVMIsConstant(operand) && !(record && record->constant) &&
            !has_known_lanes(e, operand, shape_of(e->analysis, operand)))
            return false;
    }
    return true;
}

static Record *record_of(Emitter *e, LLVMValueRef value)
{
    Record *record = map_get(&e->values, value);
    if (!record) {
        record = ARENA_NEW(e->arena, Record);
        map_put(e->arena, &e->values, value, record);
    }
    return record;
}

static LLVMValueRef variable_of(Emitter *e, LLVMValueRef value, unsigned part)
{
    LLVMValueRef *variable = &record_of(e, value)->variables.parts[part];
    LLVMTypeRef type = LLVMIsAAtomicCmpXchgInst(value) ? accessed_type(value) : LLVMTypeOf(value);
    if (!*variable)
        *variable =
            ir_variable(e->ir, part_type(e, shape_of(e->analysis, value), type), ir_name(value));
    return *variable;
}

/* A later block may reach back past a computation to its operands, for an address or a verdict. */
static bool may_be_used_later(LLVMValueRef value, LLVMBasicBlockRef home, unsigned depth)
{
    EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMGetInstructionParent(user) != home || LLVMIsAPHINode(user) ||
            LLVMIsATerminatorInst(user))
            return true;
        if (!ir_is_type(user, LLVMFloatTypeKind) && !ir_is_type(user, LLVMDoubleTypeKind) &&
            is_computation(user) && (!depth || may_be_used_later(user, home, depth - 1)))
            return true;
    }
    return false;
}

void define(Emitter *e, LLVMValueRef value, Form form)
{
    enum { PATIENCE = 3 };
    Record *record = record_of(e, value);
    if (record->constant)
        return;
    unsigned parts = part_count(e, shape_of(e->analysis, value));
    record->form = form;
    record->visit = e->visit;
    record->constant = LLVMIsAInstruction(value) && is_always_constant(e, value, form, parts);
    if (record->constant)
        return;
    bool needs_variable = !LLVMIsAInstruction(value) ||
                          may_be_used_later(value, LLVMGetInstructionParent(value), PATIENCE);
    for (unsigned i = 0; i < parts; i++) {
        if (LLVMIsAInstruction(form.parts[i]) && !*ir_name(form.parts[i]))
            ir_set_name(form.parts[i], ir_name(value));
        if (needs_variable)
            LLVMBuildStore(e->builder, form.parts[i], variable_of(e, value, i));
    }
}

void define_as(Emitter *e, LLVMValueRef value, LLVMValueRef result)
{
    if (!is_uniform(e->analysis, value) && !ir_is_type(result, LLVMVectorTypeKind))
        result = splat(e, result, e->lanes);
    define(e, value, (Form){{result}});
}

static LLVMValueRef part_of(Emitter *e, LLVMValueRef value, unsigned part)
{
    if (LLVMIsConstant(value))
        return LLVMIsPoison(value) ? LLVMGetUndef(LLVMTypeOf(value)) : value;
    const Shape *shape = shape_of(e->analysis, value);
    if (has_known_lanes(e, value, shape))
        return LLVMConstInt(LLVMTypeOf(value), shape->low, false);
    const Record *record = record_of(e, value);
    if (record->constant || record->visit == e->visit)
        return record->form.parts[part];
    LLVMValueRef variable = variable_of(e, value, part);
    return LLVMBuildLoad2(e->builder, LLVMGetAllocatedType(variable), variable, "");
}

LLVMValueRef scalar_of(Emitter *e, LLVMValueRef uniform)
{
    return part_of(e, uniform, 0);
}

static LLVMTypeRef offset_type(const Emitter *e, LLVMValueRef value)
{
    return ir_is_type(value, LLVMPointerTypeKind) ? e->ir->i64 : LLVMTypeOf(value);
}

/* Either may be a vector. */
static LLVMValueRef add_offset(Emitter *e, LLVMValueRef base, LLVMValueRef offset)
{
    LLVMTypeRef type = LLVMTypeOf(base);
    if (LLVMGetTypeKind(type) == LLVMVectorTypeKind)
        type = LLVMGetElementType(type);
    if (LLVMIsNull(offset))
        return base;
    if (LLVMGetTypeKind(type) == LLVMPointerTypeKind)
        return LLVMBuildGEP2(e->builder, e->ir->i8, base, &offset, 1, "");
    return LLVMBuildAdd(e->builder, base, offset, "");
}

LLVMValueRef offset_of_lane(Emitter *e, const Shape *shape, LLVMTypeRef type, unsigned run,
                            LLVMValueRef lane)
{
    unsigned count = shape->by_run ? e->run : e->lanes, first = shape->by_run ? run * count : 0;
    const int64_t *offsets = shape->offsets + first;
    bool evenly_spaced = !LLVMIsConstant(lane) && LLVMGetIntTypeWidth(type) >= 32;
    for (unsigned i = 0; i < count; i++)
        evenly_spaced &= (uint64_t)offsets[i] == (uint64_t)offsets[1] * i;
    if (!evenly_spaced)
        return LLVMBuildExtractElement(e->builder, constant_vector(type, shape->offsets, e->lanes),
                                       lane, "");
    LLVMValueRef steps = LLVMBuildSub(e->builder, lane, ir_i32(e->ir, first), "");
    return LLVMBuildMul(e->builder, LLVMBuildZExt(e->builder, steps, type, ""),
                        LLVMConstInt(type, offsets[1], true), "");
}

LLVMValueRef lane_of(Emitter *e, LLVMValueRef value, unsigned run, LLVMValueRef lane)
{
    const Shape *shape = shape_of(e->analysis, value);
    if (shape->kind == SHAPE_UNIFORM)
        return scalar_of(e, value);
    if (!shape->wraps)
        return add_offset(e, part_of(e, value, shape->by_run ? run : 0),
                          offset_of_lane(e, shape, offset_type(e, value), run, lane));
    LLVMValueRef *operands = ARENA_ARRAY(e->arena, LLVMValueRef, operand_count(value));
    for (unsigned i = 0; i < operand_count(value); i++)
        operands[i] = lane_of(e, LLVMGetOperand(value, i), run, lane);
    return e->full ? copy_with(e, value, operands) : recompute(e, value, operands);
}

static LLVMValueRef spread_first_lanes(Emitter *e, LLVMValueRef value, const Shape *shape)
{
    LLVMValueRef runs[MAX_RUNS];
    unsigned count = part_count(e, shape);
    for (unsigned run = 0; run < count; run++)
        runs[run] = splat(e, part_of(e, value, run), e->lanes / count);
    return concatenate(e, runs, count);
}

/* Whether a value comes from indices by a few cheap steps. */
static bool is_index_arithmetic(Emitter *e, LLVMValueRef value, unsigned depth)
{
    static const bool cheap[] = {
        [LLVMICmp] = true, [LLVMAnd] = true,    [LLVMOr] = true,
        [LLVMXor] = true,  [LLVMSelect] = true, [LLVMAdd] = true,
        [LLVMSExt] = true, [LLVMZExt] = true,   [LLVMGetElementPtr] = true};
    if (shape_of(e->analysis, value)->kind != SHAPE_VARYING)
        return true;
    LLVMOpcode opcode = ir_opcode(value);
    bool is_index = depth && ((opcode < COUNT_OF(cheap) && cheap[opcode]) || is_clamp(value));
    for (unsigned i = 0; is_index && i < operand_count(value); i++)
        is_index = is_index_arithmetic(e, LLVMGetOperand(value, i), depth - 1);
    return is_index;
}

bool is_made_on_demand(Emitter *e, LLVMValueRef value)
{
    enum { MOST_STEPS = 7 };
    const Shape *shape = shape_of(e->analysis, value);
    return shape->wraps ||
           (shape->kind == SHAPE_VARYING && e->hot && is_index_arithmetic(e, value, MOST_STEPS));
}

LLVMValueRef vector_of(Emitter *e, LLVMValueRef value)
{
    const Shape *shape = shape_of(e->analysis, value);
    bool on_demand = is_made_on_demand(e, value);
    if (shape->kind == SHAPE_VARYING && !on_demand)
        return part_of(e, value, 0);
    if (shape->kind == SHAPE_UNIFORM)
        return splat(e, scalar_of(e, value), e->lanes);
    if (!on_demand)
        return add_offset(e, spread_first_lanes(e, value, shape),
                          constant_vector(offset_type(e, value), shape->offsets, e->lanes));
    LLVMValueRef *operands = ARENA_ARRAY(e->arena, LLVMValueRef, operand_count(value));
    for (unsigned i = 0; i < operand_count(value); i++) {
        LLVMValueRef operand = LLVMGetOperand(value, i);
        operands[i] =
            LLVMIsAGetElementPtrInst(value) ? narrowest_of(e, operand) : vector_of(e, operand);
    }
    return recompute(e, value, operands);
}

LLVMValueRef narrowest_of(Emitter *e, LLVMValueRef value)
{
    return is_uniform(e->analysis, value) ? scalar_of(e, value) : vector_of(e, value);
}

/* Two analyses of the same value can both be right and not agree. The lanes themselves settle it.
 */
static Form form_from_lanes(Emitter *e, LLVMValueRef value, const Shape *shape)
{
    LLVMValueRef firsts = vector_of(e, value);
    if (shape->kind == SHAPE_OFFSETS) {
        LLVMValueRef offsets = constant_vector(offset_type(e, value), shape->offsets, e->lanes);
        firsts = add_offset(e, firsts, LLVMBuildNeg(e->builder, offsets, ""));
    }
    Form form = {0};
    unsigned count = part_count(e, shape), lanes = e->lanes / count;
    for (unsigned run = 0; run < count; run++)
        form.parts[run] =
            LLVMBuildExtractElement(e->builder, firsts, first_active(e, run * lanes, lanes), "");
    return form;
}

static bool is_special_case_of(Emitter *e, LLVMValueRef value, const Shape *wanted)
{
    Shape own = *shape_of(e->analysis, value);
    if (LLVMIsUndef(value))
        return true;
    if (!shape_is_exact(&own) || (own.by_run && !wanted->by_run))
        return false;
    if (wanted->by_run)
        own = shape_by_run(own, domain_of(e->analysis, value));
    return memcmp(own.offsets, wanted->offsets, sizeof own.offsets) == 0;
}

Form form_of(Emitter *e, LLVMValueRef value, const Shape *shape)
{
    if (shape->kind == SHAPE_VARYING)
        return (Form){{vector_of(e, value)}};
    if (!is_special_case_of(e, value, shape))
        return form_from_lanes(e, value, shape);
    Form form = {0};
    for (unsigned run = 0; run < part_count(e, shape); run++)
        form.parts[run] = lane_of(e, value, run, ir_i32(e->ir, run * e->run));
    return form;
}
