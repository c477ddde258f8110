/* pseudo.c: names the engine's private calls. One declaration serves every type. */
#include "jit/simd/pseudo.h"

#include "support/common.h"

static const char *const names[PSEUDO_COUNT] = {
    [PSEUDO_WARP] = "simd.warp",       [PSEUDO_WARP_STATE] = "simd.warp.state",
    [PSEUDO_TALLY] = "simd.tally",     [PSEUDO_SPAN] = "simd.span",
    [PSEUDO_ACTIVE] = "simd.active",   [PSEUDO_YIELD] = "simd.yield",
    [PSEUDO_RESTORE] = "simd.restore", [PSEUDO_SAVE] = "simd.save",
    [PSEUDO_SUSPEND] = "simd.suspend",
};

Pseudo pseudo_of(LLVMValueRef value)
{
    LLVMValueRef function = LLVMIsAFunction(value) ? value : ir_callee(value);
    if (function && starts_with(ir_name(function), "simd."))
        for (Pseudo pseudo = NOT_PSEUDO + 1; pseudo < PSEUDO_COUNT; pseudo++)
            if (text_equal(ir_name(function), names[pseudo]))
                return pseudo;
    return NOT_PSEUDO;
}

bool pseudo_is_pure(Pseudo pseudo)
{
    return pseudo >= PSEUDO_WARP && pseudo <= PSEUDO_SPAN;
}

LLVMValueRef pseudo_call(Ir *ir, Pseudo pseudo, LLVMTypeRef result, LLVMValueRef *arguments,
                         unsigned count)
{
    LLVMTypeRef types[2] = {0};
    for (unsigned i = 0; i < count; i++)
        types[i] = LLVMTypeOf(arguments[i]);
    LLVMTypeRef type = LLVMFunctionType(result, types, count, false);
    LLVMValueRef function = LLVMGetNamedFunction(ir->module, names[pseudo]);
    if (!function) {
        function = LLVMAddFunction(ir->module, names[pseudo], type);
        ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind", 0);
        if (pseudo_is_pure(pseudo)) {
            ir_add_attribute(function, LLVMAttributeFunctionIndex, "willreturn", 0);
            ir_add_attribute(function, LLVMAttributeFunctionIndex, "memory", IR_MEMORY_NONE);
        }
    }
    return LLVMBuildCall2(ir->builder, type, function, arguments, count, "");
}

unsigned pseudo_number(LLVMValueRef call)
{
    return LLVMConstIntGetZExtValue(LLVMGetOperand(call, 0));
}
