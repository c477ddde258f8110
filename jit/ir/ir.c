/* ir.c: thin wrappers over LLVM's C API. */
#include "jit/ir/ir.h"

#include "jit/llvm/versions.h"
#include "support/common.h"
#include "support/panic.h"

#include <llvm-c/DebugInfo.h>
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

unsigned ir_alignment_of(const Ir *ir, LLVMValueRef variable)
{
    unsigned stated = LLVMGetAlignment(variable);
    return stated ? stated : LLVMABIAlignmentOfType(ir->layout, LLVMGlobalGetValueType(variable));
}

bool ir_is_compound(LLVMTypeRef type)
{
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    return kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind;
}

unsigned ir_member_count(LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) == LLVMStructTypeKind)
        return LLVMCountStructElementTypes(type);
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind ? LLVMGetArrayLength2(type)
                                                      : LLVMGetVectorSize(type);
}

LLVMTypeRef ir_member_type(LLVMTypeRef type, unsigned index)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind ? LLVMStructGetTypeAtIndex(type, index)
                                                       : LLVMGetElementType(type);
}

uint64_t ir_member_offset(const Ir *ir, LLVMTypeRef type, unsigned index)
{
    return LLVMGetTypeKind(type) == LLVMStructTypeKind
               ? LLVMOffsetOfElement(ir->layout, type, index)
               : index * ir_size_of(ir, LLVMGetElementType(type));
}

bool ir_add_constant_offset(const Ir *ir, LLVMValueRef gep, int64_t *offset)
{
    LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
    uint64_t total = 0;
    for (int i = 1; i < LLVMGetNumOperands(gep); i++) {
        if (!LLVMIsAConstantInt(LLVMGetOperand(gep, i)))
            return false;
        int64_t index = LLVMConstIntGetSExtValue(LLVMGetOperand(gep, i));
        bool is_field = i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind;
        LLVMTypeRef selected = i > 1 ? ir_member_type(type, index) : type;
        total += is_field ? ir_member_offset(ir, type, index) : index * ir_size_of(ir, selected);
        type = selected;
    }
    *offset += (int64_t)total;
    return true;
}

LLVMValueRef ir_base_pointer(LLVMValueRef pointer)
{
    for (;; pointer = LLVMGetOperand(pointer, 0)) {
        LLVMOpcode opcode =
            LLVMIsAConstantExpr(pointer) ? LLVMGetConstOpcode(pointer) : ir_opcode(pointer);
        if (opcode != LLVMGetElementPtr && opcode != LLVMAddrSpaceCast)
            return pointer;
    }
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

LLVMAttributeRef ir_attribute(LLVMValueRef function, LLVMAttributeIndex index, const char *name)
{
    unsigned kind = LLVMGetEnumAttributeKindForName(name, strlen(name));
    return LLVMGetEnumAttributeAtIndex(function, index, kind);
}

LLVMValueRef ir_metadata(LLVMValueRef instruction, const char *kind)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
    return LLVMGetMetadata(instruction, LLVMGetMDKindIDInContext(context, kind, strlen(kind)));
}

bool ir_has_metadata(LLVMValueRef instruction, const char *kind)
{
    return ir_metadata(instruction, kind);
}

void ir_set_metadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef *operands,
                     size_t count)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
    LLVMSetMetadata(instruction, LLVMGetMDKindIDInContext(context, kind, strlen(kind)),
                    LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, operands, count)));
}

void ir_strip_metadata(LLVMValueRef instruction, const char *kept)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(instruction));
    /* Despite its name, this call lists the source line too. */
    unsigned line = LLVMGetMDKindIDInContext(context, "dbg", strlen("dbg"));
    size_t count;
    LLVMValueMetadataEntry *entries =
        LLVMInstructionGetAllMetadataOtherThanDebugLoc(instruction, &count);
    for (size_t i = 0; i < count; i++) {
        unsigned kind = LLVMValueMetadataEntriesGetKind(entries, i);
        if (kind != line &&
            (!kept || kind != LLVMGetMDKindIDInContext(context, kept, strlen(kept))))
            LLVMSetMetadata(instruction, kind, NULL);
    }
    LLVMDisposeValueMetadataEntries(entries);
}

void ir_move_body(LLVMValueRef function, LLVMValueRef replacement)
{
    EACH_BLOCK (block, function) {
        LLVMRemoveBasicBlockFromParent(block);
        LLVMAppendExistingBasicBlock(replacement, block);
    }
    LLVMSetSubprogram(replacement, LLVMGetSubprogram(function));
    unsigned count = LLVMGetAttributeCountAtIndex(function, LLVMAttributeFunctionIndex);
    LLVMAttributeRef *attributes = must_calloc(count, sizeof *attributes);
    LLVMGetAttributesAtIndex(function, LLVMAttributeFunctionIndex, attributes);
    for (unsigned i = 0; i < count; i++)
        LLVMAddAttributeAtIndex(replacement, LLVMAttributeFunctionIndex, attributes[i]);
    free(attributes);
    char *name = must_strdup(ir_name(function));
    ir_set_name(function, "");
    ir_set_name(replacement, name);
    free(name);
}

void ir_run_passes(LLVMModuleRef module, const char *passes, LLVMTargetMachineRef machine)
{
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = version_run_passes(module, passes, machine, options);
    LLVMDisposePassBuilderOptions(options);
    if (!error)
        return;
    char *message = LLVMGetErrorMessage(error);
    Panic copy;
    snprintf(copy.message, sizeof copy.message, "%s", message);
    LLVMDisposeErrorMessage(message);
    panic("%s", copy.message);
}
