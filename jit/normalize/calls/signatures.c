/* signatures.c: a function that was not inlined takes and returns its structs and vectors through
 * the caller's memory, so that only scalars cross a call. */
#include "jit/normalize/unit.h"

static LLVMTypeRef result_type(LLVMValueRef function)
{
    return LLVMGetReturnType(LLVMGlobalGetValueType(function));
}

static bool passes_compounds(LLVMValueRef function)
{
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        if (ir_is_compound(LLVMTypeOf(LLVMGetParam(function, i))))
            return true;
    return ir_is_compound(result_type(function));
}

/* The place for a compound result is one more parameter, the last. */
static LLVMTypeRef scalar_signature(Unit *unit, LLVMValueRef function)
{
    Ir *ir = &unit->ir;
    unsigned count = LLVMCountParams(function);
    LLVMTypeRef *params = ARENA_ARRAY(unit->arena, LLVMTypeRef, count + 1);
    for (unsigned i = 0; i < count; i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(function, i));
        params[i] = ir_is_compound(type) ? ir->ptr : type;
    }
    params[count] = ir->ptr;
    bool in_memory = ir_is_compound(result_type(function));
    return LLVMFunctionType(in_memory ? ir->void_type : result_type(function), params,
                            count + in_memory, false);
}

static void rewrite_body(Unit *unit, LLVMValueRef old, LLVMValueRef function)
{
    Ir *ir = &unit->ir;
    unit_move_to_start(unit, function);
    for (unsigned i = 0; i < LLVMCountParams(old); i++) {
        LLVMValueRef argument = LLVMGetParam(old, i), value = LLVMGetParam(function, i);
        ir_set_name(value, ir_name(argument));
        if (ir_is_compound(LLVMTypeOf(argument)))
            value = LLVMBuildLoad2(ir->builder, LLVMTypeOf(argument), value, "");
        LLVMReplaceAllUsesWith(argument, value);
    }
    if (!ir_is_compound(result_type(old)))
        return;
    EACH_BLOCK (block, function) {
        LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
        if (!LLVMIsAReturnInst(end))
            continue;
        ir_move_before(ir, end);
        LLVMBuildStore(ir->builder, LLVMGetOperand(end, 0), LLVMGetLastParam(function));
        LLVMBuildRetVoid(ir->builder);
        LLVMInstructionEraseFromParent(end);
    }
}

static void rewrite_call(Unit *unit, LLVMValueRef call, LLVMValueRef function)
{
    Ir *ir = &unit->ir;
    unsigned count = LLVMGetNumArgOperands(call);
    LLVMValueRef *arguments = ARENA_ARRAY(unit->arena, LLVMValueRef, count + 1);
    ir_move_before(ir, call);
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef value = arguments[i] = LLVMGetOperand(call, i);
        if (ir_is_compound(LLVMTypeOf(value))) {
            arguments[i] = ir_variable(ir, LLVMTypeOf(value), "argument");
            LLVMBuildStore(ir->builder, value, arguments[i]);
        }
    }
    LLVMTypeRef type = LLVMTypeOf(call);
    if (ir_is_compound(type))
        arguments[count] = ir_variable(ir, type, "result");
    LLVMValueRef result = ir_call(ir, function, arguments);
    ir_replace(call, ir_is_compound(type) ? LLVMBuildLoad2(ir->builder, type, arguments[count], "")
                                          : result);
}

void pass_compounds_in_memory(Unit *unit)
{
    EACH_FUNCTION (old, unit->ir.module) {
        if (LLVMIsDeclaration(old) || !passes_compounds(old))
            continue;
        LLVMValueRef function = LLVMAddFunction(unit->ir.module, "", scalar_signature(unit, old));
        LLVMSetLinkage(function, LLVMInternalLinkage);
        ir_move_body(old, function);
        rewrite_body(unit, old, function);
        EACH_USE (use, old)
            rewrite_call(unit, LLVMGetUser(use), function);
        LLVMDeleteFunction(old);
    }
}
