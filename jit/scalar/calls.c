/* calls.c: changes how the scalar engine's code makes calls: its own functions pass the Thread
 * along, and services are wrapped so that the scheduler can call them on the worker's stack. */
#include "jit/scalar/scalar.h"

#include "jit/vector_math.h"
#include "support/common.h"
#include "support/map.h"

#include <llvm-c/DebugInfo.h>

static void copy_attributes(Arena *arena, LLVMValueRef from, LLVMValueRef to,
                            LLVMAttributeIndex index)
{
    unsigned count = LLVMGetAttributeCountAtIndex(from, index);
    LLVMAttributeRef *attributes = ARENA_ARRAY(arena, LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(from, index, attributes);
    for (unsigned i = 0; i < count; i++)
        LLVMAddAttributeAtIndex(to, index, attributes[i]);
}

/* Moves the body and name of `old` to a new function that has one more parameter. */
static LLVMValueRef add_thread_parameter(Ir *ir, Arena *arena, LLVMValueRef old)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(old);
    unsigned count = LLVMCountParamTypes(type);
    LLVMTypeRef *types = ARENA_ARRAY(arena, LLVMTypeRef, count + 1);
    LLVMGetParamTypes(type, types);
    types[count] = ir->ptr;

    const char *name = arena_strdup(arena, ir_name(old));
    ir_set_name(old, "");
    LLVMValueRef function = LLVMAddFunction(
        ir->module, name, LLVMFunctionType(LLVMGetReturnType(type), types, count + 1, false));
    LLVMSetLinkage(function, LLVMGetLinkage(old));
    LLVMSetSubprogram(function, LLVMGetSubprogram(old));
    LLVMGlobalClearMetadata(old);
    copy_attributes(arena, old, function, LLVMAttributeFunctionIndex);
    LLVMRemoveEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                   LLVMGetEnumAttributeKindForName("memory", strlen("memory")));
    for (unsigned i = 0; i < count; i++) {
        copy_attributes(arena, old, function, i + 1);
        ir_set_name(LLVMGetParam(function, i), ir_name(LLVMGetParam(old, i)));
        LLVMReplaceAllUsesWith(LLVMGetParam(old, i), LLVMGetParam(function, i));
    }
    ir_set_name(LLVMGetLastParam(function), "jit.thread");
    EACH_BLOCK (block, old) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(function, block);
    }
    return function;
}

static void redirect_call(Ir *ir, Arena *arena, LLVMValueRef call, LLVMValueRef callee)
{
    unsigned count = LLVMGetNumArgOperands(call);
    LLVMValueRef *arguments = ARENA_ARRAY(arena, LLVMValueRef, count + 1);
    for (unsigned i = 0; i < count; i++)
        arguments[i] = LLVMGetOperand(call, i);
    arguments[count] = scalar_thread_at(call);
    ir_move_before(ir, call);
    ir_replace(call, ir_call(ir, callee, arguments));
}

LLVMValueRef scalar_pass_thread(Ir *ir, LLVMValueRef kernel)
{
    Arena arena = {0};
    Map replacements = {0};
    VEC(LLVMValueRef) defined = {0};
    EACH_FUNCTION (function, ir->module)
        if (!LLVMIsDeclaration(function))
            VEC_PUSH(&arena, defined, function);
    VEC_EACH (old, defined)
        map_put(&arena, &replacements, *old, add_thread_parameter(ir, &arena, *old));
    VEC_EACH (old, defined) {
        LLVMValueRef function = map_get(&replacements, *old);
        EACH_USE (use, *old)
            if (ir_callee(LLVMGetUser(use)) == *old)
                redirect_call(ir, &arena, LLVMGetUser(use), function);
        LLVMReplaceAllUsesWith(*old, function);
        LLVMDeleteFunction(*old);
    }
    kernel = map_get(&replacements, kernel);
    arena_free(&arena);
    return kernel;
}

bool scalar_is_service(LLVMValueRef function)
{
    return LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function) && !builtin_of(function) &&
           !vector_math_has(ir_name(function));
}

LLVMValueRef scalar_service_thunk(Ir *ir, LLVMValueRef call)
{
    LLVMValueRef thunk =
        LLVMAddFunction(ir->module, "jit.service", LLVMFunctionType(ir->void_type, &ir->ptr, 1, 0));
    LLVMSetLinkage(thunk, LLVMInternalLinkage);
    LLVMPositionBuilderAtEnd(ir->builder, LLVMAppendBasicBlockInContext(ir->context, thunk, ""));
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);

    LLVMValueRef slots = LLVMGetFirstParam(thunk), copy = LLVMInstructionClone(call);
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++) {
        LLVMValueRef slot = ir_byte_offset(ir, slots, i * sizeof(uint64_t));
        LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(call, i));
        LLVMSetOperand(copy, i, LLVMBuildLoad2(ir->builder, type, slot, ""));
    }
    LLVMInsertIntoBuilder(ir->builder, copy);
    LLVMInstructionSetDebugLoc(copy, NULL);
    if (!ir_is_type(copy, LLVMVoidTypeKind))
        LLVMBuildStore(ir->builder, copy, slots);
    LLVMBuildRetVoid(ir->builder);
    return thunk;
}
