/* builtin.c: the builtins that are instructions or take any type. */
#include "frontend/native/emit/emitter.h"

/* vprintf takes the arguments as one struct. */
static Value emit_device_printf(Emitter *e, Value *arguments, size_t count)
{
    Value buffer = LLVMConstNull(e->ptr);
    if (count > 1) {
        LLVMTypeRef *types = ARENA_ARRAY(e->arena, LLVMTypeRef, count - 1);
        for (size_t i = 1; i < count; i++)
            types[i - 1] = LLVMTypeOf(arguments[i]);
        LLVMTypeRef layout = LLVMStructTypeInContext(e->context, types, count - 1, false);
        buffer = new_slot(e, layout, MAX(LLVMABIAlignmentOfType(e->layout, layout), 8),
                          "printf.arguments");
        for (size_t i = 1; i < count; i++)
            LLVMBuildStore(e->builder, arguments[i],
                           LLVMBuildStructGEP2(e->builder, layout, buffer, i - 1, ""));
    }
    return CALL_SYMBOL(e, "vprintf", e->i32, arguments[0], buffer);
}

/* An order that the operation cannot have is made the strongest. */
static LLVMAtomicOrdering ordering(const Expr *order, bool reads, bool writes)
{
    switch ((int)order->integer) {
    case __ATOMIC_RELAXED:
        return LLVMAtomicOrderingMonotonic;
    case __ATOMIC_CONSUME:
    case __ATOMIC_ACQUIRE:
        return reads ? LLVMAtomicOrderingAcquire : LLVMAtomicOrderingSequentiallyConsistent;
    case __ATOMIC_RELEASE:
        return writes ? LLVMAtomicOrderingRelease : LLVMAtomicOrderingSequentiallyConsistent;
    case __ATOMIC_ACQ_REL:
        return reads && writes ? LLVMAtomicOrderingAcquireRelease
                               : LLVMAtomicOrderingSequentiallyConsistent;
    default:
        return LLVMAtomicOrderingSequentiallyConsistent;
    }
}

static Value emit_read_modify_write(Emitter *e, const Expr *call, Value *arguments)
{
    /* For signed, unsigned and real operands. */
    static const LLVMAtomicRMWBinOp operations[][3] = {
        [BUILTIN_ATOMIC_EXCHANGE] = {LLVMAtomicRMWBinOpXchg, LLVMAtomicRMWBinOpXchg,
                                     LLVMAtomicRMWBinOpXchg},
        [BUILTIN_ATOMIC_ADD] = {LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpAdd,
                                LLVMAtomicRMWBinOpFAdd},
        [BUILTIN_ATOMIC_SUBTRACT] = {LLVMAtomicRMWBinOpSub, LLVMAtomicRMWBinOpSub,
                                     LLVMAtomicRMWBinOpFSub},
        [BUILTIN_ATOMIC_AND] = {LLVMAtomicRMWBinOpAnd, LLVMAtomicRMWBinOpAnd},
        [BUILTIN_ATOMIC_OR] = {LLVMAtomicRMWBinOpOr, LLVMAtomicRMWBinOpOr},
        [BUILTIN_ATOMIC_XOR] = {LLVMAtomicRMWBinOpXor, LLVMAtomicRMWBinOpXor},
        [BUILTIN_ATOMIC_MIN] = {LLVMAtomicRMWBinOpMin, LLVMAtomicRMWBinOpUMin,
                                LLVMAtomicRMWBinOpFMin},
        [BUILTIN_ATOMIC_MAX] = {LLVMAtomicRMWBinOpMax, LLVMAtomicRMWBinOpUMax,
                                LLVMAtomicRMWBinOpFMax},
    };
    int column = type_is_real(call->type) ? 2 : !type_is_signed(call->type);
    return LLVMBuildAtomicRMW(e->builder, operations[call->op][column], arguments[0], arguments[1],
                              ordering(VEC_LAST(call->arguments), true, true), false);
}

static Value emit_compare_exchange(Emitter *e, const Expr *call, Value *arguments)
{
    enum { ADDRESS, EXPECTED, DESIRED, WEAK, ON_SUCCESS, ON_FAILURE };
    Expr **given = call->arguments.items;
    Value expected =
        LLVMBuildLoad2(e->builder, LLVMTypeOf(arguments[DESIRED]), arguments[EXPECTED], "");
    Value pair = LLVMBuildAtomicCmpXchg(e->builder, arguments[ADDRESS], expected,
                                        arguments[DESIRED], ordering(given[ON_SUCCESS], true, true),
                                        ordering(given[ON_FAILURE], true, false), false);
    LLVMBuildStore(e->builder, LLVMBuildExtractValue(e->builder, pair, 0, ""), arguments[EXPECTED]);
    return LLVMBuildExtractValue(e->builder, pair, 1, "");
}

static Value emit_atomic(Emitter *e, const Expr *call, Value *arguments)
{
    const Expr *order = VEC_LAST(call->arguments);
    Value access;
    switch (call->op) {
    case BUILTIN_ATOMIC_FENCE:
        if (order->integer != __ATOMIC_RELAXED)
            LLVMBuildFence(e->builder, ordering(order, true, true), false, "");
        return NULL;
    case BUILTIN_ATOMIC_LOAD:
        access = LLVMBuildLoad2(e->builder, value_type(e, call->type), arguments[0], "");
        LLVMSetOrdering(access, ordering(order, true, false));
        return access;
    case BUILTIN_ATOMIC_STORE:
        LLVMSetOrdering(LLVMBuildStore(e->builder, arguments[1], arguments[0]),
                        ordering(order, false, true));
        return NULL;
    case BUILTIN_ATOMIC_COMPARE_EXCHANGE:
        return emit_compare_exchange(e, call, arguments);
    default:
        return emit_read_modify_write(e, call, arguments);
    }
}

Value emit_builtin(Emitter *e, const Expr *call)
{
    enum { STACK_ALIGNMENT = 16 };
    Value *arguments = ARENA_ARRAY(e->arena, Value, call->arguments.count), memory;
    for (size_t i = 0; i < call->arguments.count; i++)
        arguments[i] = emit_value(e, call->arguments.items[i]);
    debug_at(e, call->at);
    switch (call->op) {
    case BUILTIN_ALLOCA:
        memory = LLVMBuildArrayAlloca(e->builder, e->i8, arguments[0], "");
        LLVMSetAlignment(memory, STACK_ALIGNMENT);
        return memory;
    case BUILTIN_VA_ARG:
        return LLVMBuildVAArg(e->builder, arguments[0], value_type(e, call->type), "");
    case BUILTIN_DEVICE_PRINTF:
        return emit_device_printf(e, arguments, call->arguments.count);
    default:
        return emit_atomic(e, call, arguments);
    }
}
