/* builtins.c: the table of builtins, and their declarations. */
#include "jit/builtins.h"

#include "support/common.h"

static const struct {
    const char *name, *signature;
    Effect effect;
} builtins[BUILTIN_COUNT] = {
#define BUILTIN(id, name, signature, effect) [BUILTIN_##id] = {name, signature, EFFECT_##effect},
#include "jit/builtins.def"
#undef BUILTIN
};

Builtin builtin_of(LLVMValueRef value)
{
    LLVMValueRef function = LLVMIsAFunction(value) ? value : ir_callee(value);
    if (!function || !starts_with(ir_name(function), "jit."))
        return NOT_BUILTIN;
    const char *name = ir_name(function);
    for (Builtin builtin = NOT_BUILTIN + 1; builtin < BUILTIN_COUNT; builtin++)
        if (text_equal(name, builtins[builtin].name))
            return builtin;
    return NOT_BUILTIN;
}

const char *builtin_name(Builtin builtin)
{
    return builtins[builtin].name;
}

Effect builtin_effect(Builtin builtin)
{
    return builtins[builtin].effect;
}

static void describe_effect(LLVMValueRef function, Builtin builtin)
{
    Effect effect = builtins[builtin].effect;
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind", 0);
    ir_add_attribute(function, LLVMAttributeFunctionIndex,
                     effect == EFFECT_PURE ? "speculatable" : "convergent", 0);
    if (effect == EFFECT_PURE || effect == EFFECT_LANES) {
        ir_add_attribute(function, LLVMAttributeFunctionIndex, "willreturn", 0);
        ir_add_attribute(function, LLVMAttributeFunctionIndex, "memory",
                         effect == EFFECT_PURE ? IR_MEMORY_NONE : IR_MEMORY_INACCESSIBLE);
    }
    /* Two barriers, or two votes, in the arms of a branch are not one. */
    if (effect != EFFECT_PURE)
        ir_add_attribute(function, LLVMAttributeFunctionIndex, "nomerge", 0);
    if (builtin == BUILTIN_EXIT)
        ir_add_attribute(function, LLVMAttributeFunctionIndex, "noreturn", 0);
}

LLVMValueRef builtin_declare(Ir *ir, Builtin builtin)
{
    LLVMValueRef function = LLVMGetNamedFunction(ir->module, builtins[builtin].name);
    if (!function) {
        function = ir_declare(ir, builtins[builtin].name, builtins[builtin].signature);
        describe_effect(function, builtin);
    }
    return function;
}

LLVMValueRef builtin_call(Ir *ir, Builtin builtin, LLVMValueRef *arguments)
{
    return ir_call(ir, builtin_declare(ir, builtin), arguments);
}
