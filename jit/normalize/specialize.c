/* specialize.c: tells the optimizer what is fixed during a launch: the parameters, the constant
 * bank, and whatever the variant assumes about the block, the grid and the arguments. */
#include "jit/normalize/unit.h"

enum { PARAMS_ALIGNMENT = 16 };

static const JitFoldedParam *find_folded(const JitVariant *variant, unsigned index)
{
    for (size_t i = 0; i < variant->folded_count; i++)
        if (variant->folded[i].param == index)
            return &variant->folded[i];
    return NULL;
}

/* A struct comes by pointer. Each thread needs a copy only if the kernel may change it. */
static LLVMValueRef struct_value(Unit *unit, const JitParam *param, LLVMValueRef argument,
                                 LLVMValueRef address, unsigned alignment)
{
    Ir *ir = &unit->ir;
    if (is_only_read(argument, NULL) && !unit->variant->debug)
        return address;
    LLVMValueRef copy = ir_variable(ir, LLVMArrayType2(ir->i8, param->size), param->name);
    LLVMSetAlignment(copy, PARAMS_ALIGNMENT);
    LLVMBuildMemCpy(ir->builder, copy, alignment, address, alignment, ir_i64(ir, param->size));
    return copy;
}

static LLVMValueRef parameter_value(Unit *unit, unsigned index, LLVMValueRef argument)
{
    Ir *ir = &unit->ir;
    LLVMBuilderRef b = ir->builder;
    const JitParam *param = &unit->kernel->public.params[index];
    const JitFoldedParam *folded = find_folded(unit->variant, index);
    LLVMTypeRef type = LLVMTypeOf(argument);
    bool is_pointer = LLVMGetTypeKind(type) == LLVMPointerTypeKind;
    if (folded && param->size <= sizeof folded->bits && !is_pointer && !ir_is_compound(type)) {
        LLVMTypeRef bits =
            LLVMIntTypeInContext(ir->context, LLVMSizeOfTypeInBits(ir->layout, type));
        return LLVMConstBitCast(LLVMConstTruncOrBitCast(ir_i64(ir, (int64_t)folded->bits), bits),
                                type);
    }
    LLVMValueRef address = ir_byte_offset(ir, LLVMGetParam(unit->function, 0), param->offset);
    unsigned alignment = 1U << __builtin_ctz(param->offset | PARAMS_ALIGNMENT);
    if (param->kind == JIT_PARAM_STRUCT && is_pointer)
        return struct_value(unit, param, argument, address, alignment);
    LLVMValueRef value = LLVMBuildLoad2(b, type == ir->i1 ? ir->i8 : type, address, param->name);
    LLVMSetAlignment(value, alignment);
    return type == ir->i1 ? LLVMBuildIsNotNull(b, value, "") : value;
}

static void describe_params(Unit *unit)
{
    LLVMValueRef function = unit->function;
    ir_set_name(LLVMGetParam(function, 0), "params");
    ir_add_attribute(function, 1, "noalias", 0);
    ir_add_attribute(function, 1, "readonly", 0);
    ir_add_attribute(function, 1, "align", PARAMS_ALIGNMENT);
    if (unit->kernel->public.params_size)
        ir_add_attribute(function, 1, "dereferenceable", unit->kernel->public.params_size);
}

void load_parameters(Unit *unit)
{
    Ir *ir = &unit->ir;
    LLVMValueRef old = unit->function;
    if (LLVMGetFirstUse(old)) {
        unit_refuse(unit, LLVMGetUser(LLVMGetFirstUse(old)), "plain calls of kernels");
        return;
    }
    unit->function =
        LLVMAddFunction(ir->module, "", LLVMFunctionType(ir->void_type, &ir->ptr, 1, false));
    ir_move_body(old, unit->function);
    describe_params(unit);
    unit_move_to_start(unit, unit->function);
    for (unsigned i = 0; i < LLVMCountParams(old); i++)
        LLVMReplaceAllUsesWith(LLVMGetParam(old, i),
                               parameter_value(unit, i, LLVMGetParam(old, i)));
    LLVMDeleteFunction(old);
}

/* Says that a builtin's values lie from `low` to `high`, inclusive. */
static void bound_builtin(Ir *ir, Builtin builtin, uint64_t low, uint64_t high)
{
    LLVMValueRef function = LLVMGetNamedFunction(ir->module, builtin_name(builtin));
    if (!function)
        return;
    if (low == high) {
        EACH_USE (use, function)
            ir_replace(LLVMGetUser(use), ir_i32(ir, (int64_t)low));
        return;
    }
    uint64_t end = high + 1;
    unsigned kind = LLVMGetEnumAttributeKindForName("range", strlen("range"));
    LLVMAddAttributeAtIndex(function, LLVMAttributeReturnIndex,
                            LLVMCreateConstantRangeAttribute(ir->context, kind, 32, &low, &end));
    ir_add_attribute(function, LLVMAttributeReturnIndex, "noundef", 0);
}

/* An index and its extent, which is `known` unless that is 0. */
static void bound_axis(Ir *ir, Builtin index, Builtin extent, uint32_t known, uint32_t limit)
{
    bound_builtin(ir, extent, known ? known : 1, known ? known : limit);
    bound_builtin(ir, index, 0, (known ? known : limit) - 1);
}

void apply_assumptions(Unit *unit)
{
    static const uint32_t max_block[] = {MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, 64};
    static const uint32_t max_grid[] = {INT32_MAX, UINT16_MAX, UINT16_MAX};
    const Assumptions *assume = &unit->variant->assume;
    for (int axis = 0; axis < 3; axis++) {
        bound_axis(&unit->ir, BUILTIN_THREAD_X + axis, BUILTIN_BLOCK_DIM_X + axis,
                   assume->block[axis], max_block[axis]);
        bound_axis(&unit->ir, BUILTIN_BLOCK_X + axis, BUILTIN_GRID_DIM_X + axis, assume->grid[axis],
                   max_grid[axis]);
    }
    bound_builtin(&unit->ir, BUILTIN_LANE, 0, WARP_SIZE - 1);
}

static void mark_if_invariant(Unit *unit, LLVMValueRef load)
{
    if (!LLVMIsALoadInst(load) || LLVMGetVolatile(load))
        return;
    LLVMValueRef base = ir_base_pointer(LLVMGetOperand(load, 0));
    if (base == LLVMGetParam(unit->function, 0) ||
        (LLVMIsAGlobalVariable(base) && LLVMIsGlobalConstant(base)))
        ir_set_metadata(load, "invariant.load", NULL, 0);
}

void mark_invariant_loads(Unit *unit)
{
    unit_rewrite(unit, mark_if_invariant);
}
