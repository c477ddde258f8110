/* debug.c: shows a debugger the variables that device code has no fixed address for.
 * threadIdx and its relatives differ by thread and shared arrays by block, while __device__ and
 * __constant__ variables lie outside the kernel's object. So each function gets local variables
 * that stand for them. This comes before inlining, which then copies them like any others. */
#include "jit/normalize/unit.h"

#include <llvm-c/DebugInfo.h>

enum { AXES = 3, AXIS_BITS = 32, DW_ATE_UNSIGNED = 0x08, DW_OP_DEREF = 0x06 };
/* Operands of a DIGlobalVariable, which the C API has no words for. */
enum { VARIABLE_NAME = 1, VARIABLE_TYPE = 3, VARIABLE_DISPLAY_NAME = 4 };

static const struct {
    const char *name;
    Builtin x; /* y and z follow it */
} built_in_variables[] = {
    {"threadIdx", BUILTIN_THREAD_X},
    {"blockIdx", BUILTIN_BLOCK_X},
    {"blockDim", BUILTIN_BLOCK_DIM_X},
    {"gridDim", BUILTIN_GRID_DIM_X},
};

typedef struct Describer {
    Unit *unit;
    LLVMDIBuilderRef builder;
} Describer;

typedef struct Local {
    const char *name;
    LLVMMetadataRef type;
    bool indirect; /* its storage holds its address */
} Local;

/* Returns the storage, with the builder where to fill it. That has no line, so a breakpoint on the
 * function comes after it. */
static LLVMValueRef add_local(const Describer *describer, LLVMValueRef function, Local local,
                              LLVMTypeRef storage_type)
{
    Ir *ir = &describer->unit->ir;
    unit_move_to_start(describer->unit, function);
    LLVMValueRef storage = ir_variable(ir, storage_type, local.name);
    LLVMMetadataRef scope = LLVMGetSubprogram(function);
    LLVMMetadataRef variable =
        LLVMDIBuilderCreateAutoVariable(describer->builder, scope, local.name, strlen(local.name),
                                        NULL, 0, local.type, false, LLVMDIFlagZero, 0);
    LLVMDIBuilderInsertDeclareRecordBefore(
        describer->builder, storage, variable,
        LLVMDIBuilderCreateExpression(describer->builder, (uint64_t[]){DW_OP_DEREF},
                                      local.indirect),
        LLVMDIBuilderCreateDebugLocation(ir->context, 0, 0, scope, NULL),
        LLVMGetNextInstruction(storage));
    return storage;
}

static LLVMMetadataRef describe_dim3(LLVMDIBuilderRef builder)
{
    static const char axis_type[] = "unsigned int", name[] = "dim3";
    LLVMMetadataRef members[AXES];
    LLVMMetadataRef type = LLVMDIBuilderCreateBasicType(builder, axis_type, strlen(axis_type),
                                                        AXIS_BITS, DW_ATE_UNSIGNED, LLVMDIFlagZero);
    for (unsigned axis = 0; axis < AXES; axis++)
        members[axis] =
            LLVMDIBuilderCreateMemberType(builder, NULL, &"xyz"[axis], 1, NULL, 0, AXIS_BITS, 0,
                                          axis * AXIS_BITS, LLVMDIFlagZero, type);
    return LLVMDIBuilderCreateStructType(builder, NULL, name, strlen(name), NULL, 0,
                                         AXES * AXIS_BITS, 0, LLVMDIFlagZero, NULL, members, AXES,
                                         0, NULL, "", 0);
}

static void show_built_ins(const Describer *describer, LLVMValueRef function, LLVMMetadataRef dim3)
{
    Ir *ir = &describer->unit->ir;
    for (size_t i = 0; i < COUNT_OF(built_in_variables); i++) {
        Local local = {built_in_variables[i].name, dim3, false};
        LLVMValueRef storage = add_local(describer, function, local, LLVMArrayType2(ir->i32, AXES));
        for (unsigned axis = 0; axis < AXES; axis++)
            LLVMBuildStore(ir->builder, builtin_call(ir, built_in_variables[i].x + axis, NULL),
                           ir_byte_offset(ir, storage, axis * sizeof(uint32_t)));
    }
}

typedef VEC(LLVMValueRef) Functions;

static void find_users(Arena *arena, LLVMValueRef constant, Map *seen, Functions *functions)
{
    EACH_USE (use, constant) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAConstantExpr(user))
            find_users(arena, user, seen, functions);
        if (!LLVMIsAInstruction(user))
            continue;
        LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(user));
        if (LLVMGetSubprogram(function) && !map_get(seen, function))
            VEC_PUSH(arena, *functions, function);
        map_put(arena, seen, function, function);
    }
}

/* A global's DIGlobalVariable, or NULL. */
static LLVMValueRef description_of(const Ir *ir, LLVMValueRef global)
{
    size_t count;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    LLVMValueRef found = NULL;
    for (unsigned i = 0; i < count; i++) {
        LLVMMetadataRef entry = LLVMValueMetadataEntriesGetMetadata(entries, i);
        if (LLVMGetMetadataKind(entry) == LLVMDIGlobalVariableExpressionMetadataKind)
            found =
                LLVMMetadataAsValue(ir->context, LLVMDIGlobalVariableExpressionGetVariable(entry));
    }
    LLVMDisposeValueMetadataEntries(entries);
    return found;
}

/* The first description loses its name, or the debugger might find that one, without an address. */
static void show_variable(const Describer *describer, LLVMValueRef global)
{
    Ir *ir = &describer->unit->ir;
    LLVMValueRef description = description_of(ir, global);
    if (!description || !LLVMGetOperand(description, VARIABLE_NAME))
        return;
    unsigned length;
    const char *name = LLVMGetMDString(LLVMGetOperand(description, VARIABLE_NAME), &length);
    Local local = {arena_strndup(describer->unit->arena, name, length),
                   LLVMValueAsMetadata(LLVMGetOperand(description, VARIABLE_TYPE)), true};
    LLVMReplaceMDNodeOperandWith(description, VARIABLE_DISPLAY_NAME, NULL);

    Functions users = {0};
    find_users(describer->unit->arena, global, &(Map){0}, &users);
    VEC_EACH (function, users) {
        LLVMValueRef storage = add_local(describer, *function, local, ir->ptr);
        LLVMBuildStore(ir->builder, LLVMConstPointerCast(global, ir->ptr), storage);
    }
}

void show_variables_to_debugger(Unit *unit)
{
    LLVMModuleRef module = unit->ir.module;
    Describer describer = {unit, LLVMCreateDIBuilder(module)};
    LLVMMetadataRef dim3 = describe_dim3(describer.builder);
    EACH_FUNCTION (function, module)
        if (!LLVMIsDeclaration(function) && LLVMGetSubprogram(function))
            show_built_ins(&describer, function, dim3);
    EACH_GLOBAL (global, module)
        show_variable(&describer, global);
    LLVMDisposeDIBuilder(describer.builder);
}
