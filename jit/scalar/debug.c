/* debug.c: shows threadIdx and its three relatives to a debugger.
 * They cannot be globals, since each worker and each fiber has its own, so every function gets
 * them as local variables, and so does every inlined copy of one. */
#include "jit/scalar/scalar.h"

#include "support/common.h"
#include "support/map.h"

#include <llvm-c/DebugInfo.h>

enum { AXES = 3, AXIS_BITS = 32, DW_ATE_UNSIGNED = 8 };

static const struct {
    const char *name;
    Builtin x; /* y and z follow it */
} variables[] = {
    {"threadIdx", BUILTIN_THREAD_X},
    {"blockIdx", BUILTIN_BLOCK_X},
    {"blockDim", BUILTIN_BLOCK_DIM_X},
    {"gridDim", BUILTIN_GRID_DIM_X},
};

typedef struct Describer {
    Ir *ir;
    Arena arena;
    LLVMDIBuilderRef builder;
    LLVMMetadataRef dim3;
    LLVMValueRef storage[COUNT_OF(variables)]; /* in the function being described */
    Map described;                             /* a function, or the call that a copy replaced */
    Map declarations;                          /* of each function: its variables' metadata */
} Describer;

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

/* The C API has no word for a lexical block's parent, which is its second operand. */
static LLVMMetadataRef subprogram_of(const Ir *ir, LLVMMetadataRef scope)
{
    while (LLVMGetMetadataKind(scope) != LLVMDISubprogramMetadataKind)
        scope = LLVMValueAsMetadata(LLVMGetOperand(LLVMMetadataAsValue(ir->context, scope), 1));
    return scope;
}

static LLVMMetadataRef *variables_of(Describer *describer, LLVMMetadataRef subprogram)
{
    LLVMMetadataRef *made = map_get(&describer->declarations, subprogram);
    if (made)
        return made;
    made = ARENA_ARRAY(&describer->arena, LLVMMetadataRef, COUNT_OF(variables));
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        made[i] = LLVMDIBuilderCreateAutoVariable(describer->builder, subprogram, variables[i].name,
                                                  strlen(variables[i].name), NULL, 0,
                                                  describer->dim3, false, LLVMDIFlagArtificial, 0);
    map_put(&describer->arena, &describer->declarations, subprogram, made);
    return made;
}

static void declare_at(Describer *describer, LLVMValueRef instruction, LLVMMetadataRef location)
{
    LLVMMetadataRef subprogram = subprogram_of(describer->ir, LLVMDILocationGetScope(location));
    LLVMMetadataRef call = LLVMDILocationGetInlinedAt(location), copy = call ? call : subprogram;
    if (map_get(&describer->described, copy))
        return;
    map_put(&describer->arena, &describer->described, copy, copy);
    location = LLVMDIBuilderCreateDebugLocation(describer->ir->context, 0, 0, subprogram, call);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        LLVMDIBuilderInsertDeclareRecordBefore(
            describer->builder, describer->storage[i], variables_of(describer, subprogram)[i],
            LLVMDIBuilderCreateExpression(describer->builder, NULL, 0), location, instruction);
}

/* The copies have no line, so a breakpoint on the function comes after them. */
static void copy_to_storage(Describer *describer, LLVMValueRef function)
{
    Ir *ir = describer->ir;
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    LLVMPositionBuilderBefore(ir->builder, first);
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        describer->storage[i] = ir_variable(ir, LLVMArrayType2(ir->i32, AXES), variables[i].name);
        for (unsigned axis = 0; axis < AXES; axis++)
            LLVMBuildStore(ir->builder, builtin_call(ir, variables[i].x + axis, NULL),
                           ir_byte_offset(ir, describer->storage[i], axis * sizeof(uint32_t)));
    }
}

static void describe_function(Describer *describer, LLVMValueRef function)
{
    copy_to_storage(describer, function);
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (instruction, block)
            for (LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
                 location && !LLVMIsAPHINode(instruction);
                 location = LLVMDILocationGetInlinedAt(location))
                declare_at(describer, instruction, location);
}

void scalar_describe_thread(Ir *ir)
{
    Describer describer = {.ir = ir, .builder = LLVMCreateDIBuilder(ir->module)};
    describer.dim3 = describe_dim3(describer.builder);
    EACH_FUNCTION (function, ir->module)
        if (!LLVMIsDeclaration(function) && LLVMGetSubprogram(function))
            describe_function(&describer, function);
    LLVMDisposeDIBuilder(describer.builder);
    arena_free(&describer.arena);
}
