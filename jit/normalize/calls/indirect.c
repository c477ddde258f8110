/* indirect.c: makes every call direct.
 * A function's address becomes a token: the address of a variable that the module keeps for it, and
 * so the same in every kernel and after a trip through the host. A call through a pointer, virtual
 * or not, compares it with the token of each function of its type, and traps if none matches. */
#include "jit/normalize/unit.h"

#include "jit/module/reach.h"

static LLVMValueRef token_of(Unit *unit, const char *symbol)
{
    const char *name = arena_printf(unit->arena, ADDRESS_PREFIX "%s", symbol);
    LLVMValueRef token = LLVMGetNamedGlobal(unit->ir.module, name);
    if (!token) {
        token = LLVMAddGlobal(unit->ir.module, unit->ir.i8, name);
        LLVMSetGlobalConstant(token, true);
        /* The lowest bit of a pointer to a member function says whether it is virtual. */
        LLVMSetAlignment(token, 8);
    }
    return token;
}

static void replace_address(Unit *unit, LLVMValueRef function)
{
    Values calls = {0};
    EACH_USE (use, function)
        if (is_direct_call(use))
            VEC_PUSH(unit->arena, calls, LLVMGetUser(use));
    LLVMReplaceAllUsesWith(function, token_of(unit, ir_name(function)));
    VEC_EACH (call, calls)
        LLVMSetOperand(*call, LLVMGetNumOperands(*call) - 1, function);
}

/* Ends the builder's block with a test for `callee`, and leaves it where the test has failed. */
static void add_case(Unit *unit, LLVMValueRef dispatcher, LLVMValueRef callee)
{
    Ir *ir = &unit->ir;
    unsigned count = LLVMCountParams(dispatcher);
    LLVMValueRef *arguments = ARENA_ARRAY(unit->arena, LLVMValueRef, count);
    LLVMGetParams(dispatcher, arguments);
    LLVMBasicBlockRef hit = LLVMAppendBasicBlockInContext(ir->context, dispatcher, "pointer.hit");
    LLVMBasicBlockRef miss = LLVMAppendBasicBlockInContext(ir->context, dispatcher, "pointer.miss");
    LLVMValueRef token = token_of(unit, ir_name(callee));
    LLVMBuildCondBr(ir->builder,
                    LLVMBuildICmp(ir->builder, LLVMIntEQ, arguments[count - 1], token, ""), hit,
                    miss);
    LLVMPositionBuilderAtEnd(ir->builder, hit);
    LLVMValueRef result = ir_call(ir, callee, arguments);
    LLVMBuildRet(ir->builder, LLVMTypeOf(result) == ir->void_type ? NULL : result);
    LLVMPositionBuilderAtEnd(ir->builder, miss);
}

/* A function that takes the arguments of `type`, and then the pointer to call. */
static LLVMValueRef make_dispatcher(Unit *unit, LLVMTypeRef type)
{
    Ir *ir = &unit->ir;
    unsigned count = LLVMCountParamTypes(type);
    LLVMTypeRef *params = ARENA_ARRAY(unit->arena, LLVMTypeRef, count + 1);
    LLVMGetParamTypes(type, params);
    params[count] = ir->ptr;
    LLVMValueRef dispatcher = unit_add_helper(
        unit, "call.pointer", LLVMFunctionType(LLVMGetReturnType(type), params, count + 1, false));
    ir_add_attribute(dispatcher, LLVMAttributeFunctionIndex, "convergent", 0);
    ir_add_attribute(dispatcher, LLVMAttributeFunctionIndex, "null_pointer_is_valid", 0);
    VEC_EACH (symbol, unit->kernel->indirect_callees) {
        LLVMValueRef callee = LLVMGetNamedFunction(ir->module, *symbol);
        if (callee && LLVMGlobalGetValueType(callee) == type)
            add_case(unit, dispatcher, callee);
    }
    ir_intrinsic(ir, "llvm.trap", NULL, 0, NULL);
    LLVMBuildUnreachable(ir->builder);
    return dispatcher;
}

static void dispatch(Unit *unit, Map *dispatchers, LLVMValueRef call)
{
    LLVMTypeRef type = LLVMGetCalledFunctionType(call);
    if (LLVMIsFunctionVarArg(type)) {
        unit_refuse(unit, call, "calls through pointers to variadic functions");
        return;
    }
    LLVMValueRef dispatcher = map_get(dispatchers, type);
    if (!dispatcher) {
        dispatcher = make_dispatcher(unit, type);
        map_put(unit->arena, dispatchers, type, dispatcher);
    }
    /* A call's operands are its arguments and then its callee, just as the dispatcher wants. */
    int count = LLVMGetNumOperands(call);
    LLVMValueRef *operands = ARENA_ARRAY(unit->arena, LLVMValueRef, count);
    for (int i = 0; i < count; i++)
        operands[i] = LLVMGetOperand(call, i);
    ir_move_before(&unit->ir, call);
    ir_replace(call, ir_call(&unit->ir, dispatcher, operands));
}

void lower_indirect_calls(Unit *unit)
{
    EACH_FUNCTION (function, unit->ir.module)
        if (is_address_taken(function))
            replace_address(unit, function);
    Map dispatchers = {0};
    EACH_FUNCTION (function, unit->ir.module)
        EACH_BLOCK (block, function)
            EACH_INSTRUCTION (call, block)
                if (LLVMIsACallInst(call) && !ir_callee(call) &&
                    !LLVMIsAInlineAsm(LLVMGetCalledValue(call)))
                    dispatch(unit, &dispatchers, call);
}
