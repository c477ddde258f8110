/* builder.c: blocks, functions and other everyday words for building IR. */
#include "frontend/native/emit/emitter.h"

Value constant_i32(Emitter *e, uint64_t value)
{
    return LLVMConstInt(e->i32, value & UINT32_MAX, false);
}

Value constant_i64(Emitter *e, uint64_t value)
{
    return LLVMConstInt(e->i64, value, false);
}

Block append_block(Emitter *e, const char *name)
{
    return LLVMAppendBasicBlockInContext(e->context, e->frame.function, name);
}

bool block_is_open(Emitter *e)
{
    return !LLVMGetBasicBlockTerminator(LLVMGetInsertBlock(e->builder));
}

void emit_jump(Emitter *e, Block target)
{
    if (block_is_open(e))
        LLVMBuildBr(e->builder, target);
}

void start_block(Emitter *e, Block block)
{
    emit_jump(e, block);
    LLVMMoveBasicBlockAfter(block, LLVMGetInsertBlock(e->builder));
    LLVMPositionBuilderAtEnd(e->builder, block);
}

void name_value(Value value, const Name *name)
{
    if (name && !LLVMIsConstant(value))
        LLVMSetValueName2(value, name->text, name->length);
}

Value call_symbol(Emitter *e, const char *symbol, LLVMTypeRef result, Value *arguments,
                  size_t count)
{
    LLVMTypeRef *types = ARENA_ARRAY(e->arena, LLVMTypeRef, count);
    for (size_t i = 0; i < count; i++)
        types[i] = LLVMTypeOf(arguments[i]);
    LLVMTypeRef type = LLVMFunctionType(result, types, count, false);
    Value function = LLVMGetNamedFunction(e->module, symbol);
    if (!function)
        function = LLVMAddFunction(e->module, symbol, type);
    return LLVMBuildCall2(e->builder, type, function, arguments, count, "");
}

LLVMAttributeRef named_attribute(Emitter *e, const char *name, uint64_t value)
{
    return LLVMCreateEnumAttribute(e->context, LLVMGetEnumAttributeKindForName(name, strlen(name)),
                                   value);
}

void begin_function(Emitter *e, Value function)
{
    e->frame = (Frame){.function = function};
    LLVMPositionBuilderAtEnd(e->builder, append_block(e, "entry"));
    LLVMSetCurrentDebugLocation2(e->builder, NULL);
    e->frame.alloca_point = LLVMBuildAlloca(e->builder, e->i8, "");
    LLVMPositionBuilderBefore(e->alloca_builder, e->frame.alloca_point);
}

void end_function(Emitter *e)
{
    LLVMInstructionEraseFromParent(e->frame.alloca_point);
}
