/* conventions.c: takes away what is NVPTX's or the frontend's own: address spaces of variables,
 * calling conventions, byval, and the attributes and metadata that promise more than real programs
 * keep. Both frontends' output means the same afterwards.
 *
 * `noalias` goes too, since LLVM would move a __restrict__ access over a barrier, and so does
 * type-based aliasing, since kernels read floats as float4 and bytes as words all the time. */
#include "jit/normalize/unit.h"

#include "jit/vector_math.h"

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

/* A service is a C function, whose narrow arguments must be extended as C's are. */
static bool is_needed(LLVMAttributeRef attribute)
{
    unsigned kind = LLVMIsStringAttribute(attribute) ? 0 : LLVMGetEnumAttributeKind(attribute);
    return kind == attribute_kind("signext") || kind == attribute_kind("zeroext");
}

/* Functions and calls hold attributes alike, behind different names. */
typedef struct AttributeAccess {
    unsigned (*count)(LLVMValueRef, LLVMAttributeIndex);
    void (*get)(LLVMValueRef, LLVMAttributeIndex, LLVMAttributeRef *);
    void (*remove)(LLVMValueRef, LLVMAttributeIndex, unsigned);
    void (*remove_string)(LLVMValueRef, LLVMAttributeIndex, const char *, unsigned);
} AttributeAccess;

static const AttributeAccess of_function = {LLVMGetAttributeCountAtIndex, LLVMGetAttributesAtIndex,
                                            LLVMRemoveEnumAttributeAtIndex,
                                            LLVMRemoveStringAttributeAtIndex};
static const AttributeAccess of_call = {LLVMGetCallSiteAttributeCount, LLVMGetCallSiteAttributes,
                                        LLVMRemoveCallSiteEnumAttribute,
                                        LLVMRemoveCallSiteStringAttribute};

static void strip_attributes_at(Unit *unit, const AttributeAccess *access, LLVMValueRef holder,
                                LLVMAttributeIndex index)
{
    unsigned count = access->count(holder, index), length;
    if (!count)
        return;
    LLVMAttributeRef *attributes = ARENA_ARRAY(unit->arena, LLVMAttributeRef, count);
    access->get(holder, index, attributes);
    for (unsigned i = 0; i < count; i++) {
        if (LLVMIsStringAttribute(attributes[i])) {
            const char *key = LLVMGetStringAttributeKind(attributes[i], &length);
            access->remove_string(holder, index, key, length);
        } else if (!is_needed(attributes[i])) {
            access->remove(holder, index, LLVMGetEnumAttributeKind(attributes[i]));
        }
    }
}

static void strip_attributes(Unit *unit, const AttributeAccess *access, LLVMValueRef holder,
                             unsigned argument_count)
{
    strip_attributes_at(unit, access, holder, LLVMAttributeFunctionIndex);
    for (unsigned index = LLVMAttributeReturnIndex; index <= argument_count; index++)
        strip_attributes_at(unit, access, holder, index);
}

/* The callee makes the copy, so that direct and indirect calls need no change. */
static void copy_byval_arguments(Unit *unit, LLVMValueRef function)
{
    Ir *ir = &unit->ir;
    for (unsigned i = 0; i < LLVMCountParams(function); i++) {
        LLVMAttributeRef byval = ir_attribute(function, i + 1, "byval");
        if (!byval)
            continue;
        LLVMTypeRef type = LLVMGetTypeAttributeValue(byval);
        LLVMAttributeRef align = ir_attribute(function, i + 1, "align");
        unsigned alignment =
            align ? LLVMGetEnumAttributeValue(align) : LLVMABIAlignmentOfType(ir->layout, type);
        LLVMValueRef argument = LLVMGetParam(function, i);
        unit_move_to_start(unit, function);
        LLVMValueRef copy = ir_variable(ir, type, ir_name(argument));
        LLVMSetAlignment(copy, alignment);
        LLVMReplaceAllUsesWith(argument, copy);
        LLVMBuildMemCpy(ir->builder, copy, alignment, argument, alignment,
                        ir_i64(ir, (int64_t)ir_size_of(ir, type)));
    }
}

static void add_function_attribute(LLVMValueRef function, const char *name)
{
    ir_add_attribute(function, LLVMAttributeFunctionIndex, name, 0);
}

static void adopt_function(Unit *unit, LLVMValueRef function)
{
    if (starts_with(ir_name(function), "llvm.") || builtin_of(function))
        return;
    bool is_defined = !LLVMIsDeclaration(function);
    /* load_parameters knows a kernel's structs by the description of its parameters. */
    if (is_defined && function != unit->function)
        copy_byval_arguments(unit, function);
    strip_attributes(unit, &of_function, function, LLVMCountParams(function));
    LLVMSetFunctionCallConv(function, LLVMCCallConv);
    add_function_attribute(function, "nounwind");
    if (is_defined) {
        LLVMSetLinkage(function,
                       function == unit->function ? LLVMExternalLinkage : LLVMInternalLinkage);
        add_function_attribute(function, "convergent");
        /* A service is not the C function of the same name. */
        LLVMAddTargetDependentFunctionAttr(function, "no-builtins", "");
        /* A store through a null pointer must fault, not vanish with all the code around it. */
        add_function_attribute(function, "null_pointer_is_valid");
    } else if (vector_math_has(ir_name(function))) {
        /* Not speculatable: the device library calls these from branches that are rarely taken. */
        add_function_attribute(function, "willreturn");
        ir_add_attribute(function, LLVMAttributeFunctionIndex, "memory", IR_MEMORY_NONE);
    }
}

static void adopt_instruction(Unit *unit, LLVMValueRef instruction)
{
    ir_strip_metadata(instruction, "llvm.loop");
    if (!LLVMIsACallInst(instruction))
        return;
    LLVMSetInstructionCallConv(instruction, LLVMCCallConv);
    LLVMSetTailCall(instruction, false);
    /* The arguments of memcpy carry their alignment as attributes. */
    if (ir_calls(instruction, "llvm."))
        strip_attributes_at(unit, &of_call, instruction, LLVMAttributeFunctionIndex);
    else if (!LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)))
        strip_attributes(unit, &of_call, instruction, LLVMGetNumArgOperands(instruction));
}

static bool is_dynamic_shared(const Unit *unit, LLVMValueRef global)
{
    VEC_EACH (symbol, unit->kernel->shared_symbols)
        if (text_equal(*symbol, ir_name(global)))
            return false;
    return is_shared(global);
}

static LLVMValueRef dynamic_shared_variable(Ir *ir)
{
    LLVMValueRef variable = LLVMGetNamedGlobal(ir->module, DYNAMIC_SHARED_VARIABLE);
    if (!variable) {
        variable = LLVMAddGlobal(ir->module, LLVMArrayType2(ir->i8, 0), DYNAMIC_SHARED_VARIABLE);
        LLVMSetAlignment(variable, 16);
    }
    return variable;
}

/* A __constant__ variable is a constant without a value, since the host may change it. */
static LLVMValueRef generic_twin(Unit *unit, LLVMValueRef global)
{
    const char *symbol = arena_strdup(unit->arena, ir_name(global));
    const Variable *variable = module_variable(unit->kernel->public.module, symbol);
    ir_set_name(global, "");
    LLVMValueRef twin = LLVMAddGlobal(unit->ir.module, LLVMGlobalGetValueType(global), symbol);
    LLVMSetAlignment(twin, ir_alignment_of(&unit->ir, global));
    LLVMSetGlobalConstant(twin, variable && variable->public.space != JIT_SPACE_GLOBAL);
    if (!LLVMIsDeclaration(global)) {
        LLVMSetInitializer(twin, LLVMGetInitializer(global));
        LLVMSetLinkage(twin, LLVMAvailableExternallyLinkage);
    } else if (LLVMGetLinkage(global) == LLVMExternalWeakLinkage) {
        LLVMSetLinkage(twin, LLVMExternalWeakLinkage);
    }
    return twin;
}

/* Each variable gives way to a twin in address space 0. The casts around it then cancel. */
static void adopt_variables(Unit *unit)
{
    Values originals = {0};
    EACH_GLOBAL (global, unit->ir.module)
        VEC_PUSH(unit->arena, originals, global);
    VEC_EACH (global, originals) {
        LLVMValueRef twin = is_dynamic_shared(unit, *global) ? dynamic_shared_variable(&unit->ir)
                                                             : generic_twin(unit, *global);
        LLVMReplaceAllUsesWith(*global, LLVMConstPointerCast(twin, LLVMTypeOf(*global)));
        LLVMDeleteGlobal(*global);
    }
}

static void adopt_math_function(Unit *unit, LLVMValueRef function)
{
    char name[MAX_MATH_NAME];
    if (!math_function_for(function, name) || text_equal(name, ir_name(function)))
        return;
    LLVMValueRef routine = LLVMGetNamedFunction(unit->ir.module, name);
    if (!routine)
        routine = LLVMAddFunction(unit->ir.module, name, LLVMGlobalGetValueType(function));
    LLVMReplaceAllUsesWith(function, routine);
    LLVMDeleteFunction(function);
}

void leave_nvptx_conventions(Unit *unit)
{
    adopt_variables(unit);
    EACH_FUNCTION (function, unit->ir.module)
        adopt_math_function(unit, function);
    unit_rewrite(unit, adopt_instruction);
    EACH_FUNCTION (function, unit->ir.module)
        adopt_function(unit, function);
}
