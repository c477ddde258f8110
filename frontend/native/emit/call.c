/* call.c: both ends of a call: passing arguments and receiving them, returning a result. */
#include "frontend/native/emit/emitter.h"

static Address piece_address(Emitter *e, Address object, unsigned piece)
{
    return offset_address(e, object, 8 * piece, object.type);
}

static void load_pieces(Emitter *e, const Passing *passing, Address object, Value *pieces)
{
    for (unsigned i = 0; i < passing->count; i++)
        pieces[i] = load_as(e, piece_address(e, object, i), passing->pieces[i]);
}

static void pass_argument(Emitter *e, const Passing *passing, const Expr *argument, Value *out)
{
    if (passing->kind == PASS_SCALAR) {
        *out = emit_value(e, argument);
        return;
    }
    Address object = emit_address(e, argument);
    debug_at(e, argument->at);
    if (passing->kind == PASS_IN_PIECES) {
        load_pieces(e, passing, object, out);
        return;
    }
    if (argument->kind != EXPR_TEMPORARY && argument->kind != EXPR_CALL) {
        Address copy = new_object(e, passing->type, "argument");
        copy_object(e, copy, object);
        object = copy;
    }
    *out = object.pointer;
}

/* C++ leaves the order open, and programs come to rely on their compiler's. nvcc goes from the left
 * in device code and for operators. It hands host code to gcc, which goes from the right. */
static void pass_arguments(Emitter *e, const Expr *call, const Signature *signature, Value *first,
                           Value *end)
{
    const Expr *callee = call->left->left;
    bool is_operator = callee && callee->kind == EXPR_FUNCTION && callee->function->op;
    if (e->side == DEVICE || is_operator) {
        for (size_t i = 0; i < signature->count; first += signature->arguments[i++].count)
            pass_argument(e, &signature->arguments[i], call->arguments.items[i], first);
        return;
    }
    for (size_t i = signature->count; i-- > 0;)
        pass_argument(e, &signature->arguments[i], call->arguments.items[i],
                      end -= signature->arguments[i].count);
}

Value emit_call(Emitter *e, const Expr *call)
{
    Signature signature = lower_signature(e, call->left->type->base, &call->arguments);
    const Passing *result = &signature.result;
    Address object =
        result->kind == PASS_SCALAR ? (Address){0} : new_object(e, result->type, "result");
    unsigned hidden = result->kind == PASS_IN_MEMORY, count = hidden;
    for (size_t i = 0; i < signature.count; i++)
        count += signature.arguments[i].count;
    Value *arguments = ARENA_ARRAY(e->arena, Value, count + 1), callee = emit_value(e, call->left);
    arguments[0] = object.pointer;
    pass_arguments(e, call, &signature, arguments + hidden, arguments + count);

    debug_at(e, call->at);
    Value value = LLVMBuildCall2(e->builder, signature.type, callee, arguments, count, "");
    add_passing_attributes(e, &signature, value);
    if (e->side == DEVICE && !LLVMIsAFunction(callee))
        LLVMAddCallSiteAttribute(value, LLVMAttributeFunctionIndex,
                                 named_attribute(e, "convergent", 0));
    if (result->kind == PASS_SCALAR)
        return result->count ? value : NULL;
    for (unsigned i = 0; result->kind == PASS_IN_PIECES && i < result->count; i++)
        store_as(e, piece_address(e, object, i),
                 result->count == 1 ? value : LLVMBuildExtractValue(e->builder, value, i, ""));
    return object.pointer;
}

Address receive_parameter(Emitter *e, const Passing *passing, const Name *name, unsigned *next)
{
    Value first = passing->count ? LLVMGetParam(e->frame.function, *next) : NULL;
    Address home = {first, passing->type, type_align(passing->type), NULL};
    if (passing->kind != PASS_IN_PIECES)
        name_value(first, name);
    if (passing->kind != PASS_IN_MEMORY)
        home =
            new_object(e, passing->type, name ? arena_printf(e->arena, "%s.addr", name->text) : "");
    for (unsigned i = 0; passing->kind != PASS_IN_MEMORY && i < passing->count; i++)
        emit_store(e, piece_address(e, home, i), LLVMGetParam(e->frame.function, *next + i));
    *next += passing->count;
    return home;
}

static void return_record(Emitter *e, const Passing *result, Address object)
{
    Value pieces[2];
    if (result->kind == PASS_IN_MEMORY)
        copy_object(e,
                    (Address){LLVMGetParam(e->frame.function, 0), result->type,
                              type_align(result->type), NULL},
                    object);
    else
        load_pieces(e, result, object, pieces);
    if (result->kind == PASS_IN_MEMORY || !result->count)
        LLVMBuildRetVoid(e->builder);
    else if (result->count == 1)
        LLVMBuildRet(e->builder, pieces[0]);
    else
        LLVMBuildAggregateRet(e->builder, pieces, 2);
}

void emit_return(Emitter *e, const Expr *value)
{
    const Passing *result = &e->frame.result;
    LLVMTypeRef type = LLVMGetReturnType(LLVMGlobalGetValueType(e->frame.function));
    if (!value) {
        LLVMBuildRet(e->builder, type == e->void_type ? NULL : LLVMConstNull(type));
    } else if (result->kind == PASS_SCALAR) {
        Value scalar = emit_value(e, value);
        LLVMBuildRet(e->builder, scalar);
    } else {
        Address object = emit_address(e, value);
        if (value->kind == EXPR_LOAD && e->side == DEVICE) { /* one access of the source's width */
            Address copy = new_object(e, result->type, "result");
            copy_object(e, copy, object);
            object = copy;
        }
        return_record(e, result, object);
    }
}
