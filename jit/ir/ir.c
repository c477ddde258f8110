/* ir.c: thin wrappers over LLVM's C API. */
#include "jit/ir/ir.h"

#include "support/common.h"
#include "support/panic.h"

#include <llvm-c/DebugInfo.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>

enum { MAX_SIGNATURE = 16 };

Ir ir_open(LLVMModuleRef module)
{
    LLVMContextRef context = LLVMGetModuleContext(module);
    return (Ir){
        .context = context,
        .module = module,
        .builder = LLVMCreateBuilderInContext(context),
        .layout = LLVMGetModuleDataLayout(module),
        .void_type = LLVMVoidTypeInContext(context),
        .i1 = LLVMInt1TypeInContext(context),
        .i8 = LLVMInt8TypeInContext(context),
        .i16 = LLVMInt16TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .i64 = LLVMInt64TypeInContext(context),
        .f32 = LLVMFloatTypeInContext(context),
        .f64 = LLVMDoubleTypeInContext(context),
        .ptr = LLVMPointerTypeInContext(context, 0),
    };
}

void ir_close(Ir *ir)
{
    LLVMDisposeBuilder(ir->builder);
}

const char *ir_name(LLVMValueRef value)
{
    size_t length;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

LLVMOpcode ir_opcode(LLVMValueRef value)
{
    return LLVMGetInstructionOpcode(value);
}

LLVMValueRef ir_callee(LLVMValueRef value)
{
    return LLVMIsACallInst(value) ? LLVMIsAFunction(LLVMGetCalledValue(value)) : NULL;
}

bool ir_calls(LLVMValueRef value, const char *prefix)
{
    LLVMValueRef callee = ir_callee(value);
    return callee && starts_with(ir_name(callee), prefix);
}

bool ir_is_type(LLVMValueRef value, LLVMTypeKind kind)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == kind;
}

uint64_t ir_size_of(const Ir *ir, LLVMTypeRef type)
{
    return LLVMABISizeOfType(ir->layout, type);
}

Place ir_place(LLVMValueRef instruction)
{
    if (!LLVMInstructionGetDebugLoc(instruction))
        return NOWHERE;
    unsigned length;
    const char *file = LLVMGetDebugLocFilename(instruction, &length);
    return (Place){.file = length ? file : NULL,
                   .line = LLVMGetDebugLocLine(instruction),
                   .column = LLVMGetDebugLocColumn(instruction)};
}

LLVMValueRef ir_i32(const Ir *ir, int64_t value)
{
    return LLVMConstInt(ir->i32, (uint32_t)value, false);
}

LLVMValueRef ir_i64(const Ir *ir, int64_t value)
{
    return LLVMConstInt(ir->i64, value, false);
}

void ir_set_name(LLVMValueRef value, const char *name)
{
    LLVMSetValueName2(value, name, strlen(name));
}

static LLVMTypeRef type_of_letter(const Ir *ir, char letter)
{
    static const char letters[] = "vbcsilfdp";
    LLVMTypeRef types[] = {ir->void_type, ir->i1,  ir->i8,  ir->i16, ir->i32,
                           ir->i64,       ir->f32, ir->f64, ir->ptr};
    return types[strchr(letters, letter) - letters];
}

LLVMValueRef ir_declare(Ir *ir, const char *name, const char *signature)
{
    LLVMValueRef function = LLVMGetNamedFunction(ir->module, name);
    if (function)
        return function;
    LLVMTypeRef types[MAX_SIGNATURE] = {0};
    unsigned count = 0;
    for (; signature[count]; count++)
        types[count] = type_of_letter(ir, signature[count]);
    return LLVMAddFunction(ir->module, name, LLVMFunctionType(types[0], types + 1, count - 1, 0));
}

LLVMValueRef ir_call(Ir *ir, LLVMValueRef function, LLVMValueRef *arguments)
{
    LLVMTypeRef type = LLVMGlobalGetValueType(function);
    return LLVMBuildCall2(ir->builder, type, function, arguments, LLVMCountParamTypes(type), "");
}

LLVMValueRef ir_intrinsic(Ir *ir, const char *name, LLVMTypeRef *overloads, size_t overload_count,
                          LLVMValueRef *arguments)
{
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    if (!id)
        panic("LLVM has no intrinsic %s", name);
    return ir_call(ir, LLVMGetIntrinsicDeclaration(ir->module, id, overloads, overload_count),
                   arguments);
}

LLVMValueRef ir_simple_intrinsic(Ir *ir, const char *name, LLVMValueRef *arguments)
{
    LLVMTypeRef overload = LLVMTypeOf(arguments[0]);
    return ir_intrinsic(ir, name, &overload, 1, arguments);
}

LLVMValueRef ir_byte_offset(Ir *ir, LLVMValueRef pointer, uint64_t bytes)
{
    LLVMValueRef offset = ir_i64(ir, (int64_t)bytes);
    return bytes ? LLVMBuildGEP2(ir->builder, ir->i8, pointer, &offset, 1, "") : pointer;
}

void ir_move_before(Ir *ir, LLVMValueRef instruction)
{
    LLVMPositionBuilderBefore(ir->builder, instruction);
    LLVMSetCurrentDebugLocation2(ir->builder, LLVMInstructionGetDebugLoc(instruction));
}

void ir_replace(LLVMValueRef instruction, LLVMValueRef replacement)
{
    LLVMReplaceAllUsesWith(instruction, replacement);
    LLVMInstructionEraseFromParent(instruction);
}

LLVMValueRef ir_variable(Ir *ir, LLVMTypeRef type, const char *name)
{
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(ir->builder));
    LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(function);
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(ir->context);
    LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
    LLVMValueRef variable = LLVMBuildAlloca(builder, type, name);
    LLVMDisposeBuilder(builder);
    return variable;
}

void ir_add_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name,
                      uint64_t value)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    LLVMAddAttributeAtIndex(function, index, LLVMCreateEnumAttribute(context, kind, value));
}

void ir_run_passes(LLVMModuleRef module, const char *passes, LLVMTargetMachineRef machine)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module, passes, machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (!error)
        return;
    char *message = LLVMGetErrorMessage(error);
    Panic copy;
    snprintf(copy.message, sizeof copy.message, "%s", message);
    LLVMDisposeErrorMessage(message);
    panic("%s", copy.message);
}
