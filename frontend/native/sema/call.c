/* call.c: calls, launches and returns, and which side may call what. */
#include "frontend/native/sema/sema.h"

Expr *build_overloads(Sema *sema, Name *name, const Token *at)
{
    Expr *expr = new_expr(sema, EXPR_OVERLOADS, basic(sema, TYPE_UNTYPED), at, NULL, NULL);
    expr->overloads = ARENA_NEW(sema->arena, Overloads);
    expr->overloads->name = name;
    return expr;
}

static void check_side(Sema *sema, const Function *function, const Token *at)
{
    Side side = sema->context->side;
    if (!(sema->sides & 1 << side))
        return;
    if (function->flags & FUNCTION_KERNEL && side == DEVICE)
        sema_refuse(sema, at, "kernels that launch kernels");
    if (!(function->flags & FUNCTION_KERNEL) && !(function->sides & 1 << side))
        sema_fail(sema, at,
                  side == DEVICE ? "device code cannot call the host function '%s'"
                                 : "host code cannot call the __device__ function '%s'",
                  function->name->text);
}

/* Some bodies cannot wait: they decide a constant, or the function's own type. */
static void parse_if_urgent(Sema *sema, Function *function, const Token *at)
{
    Side side = function->sides == ON_DEVICE ? DEVICE
                : function->sides == ON_HOST ? HOST
                                             : sema->context->side;
    if (function->flags & FUNCTION_CONSTEXPR || function->type->depends)
        sema->deferred->parse_body(sema, function, side);
    if (function->type->depends)
        sema_fail(sema, at, "'%s' is used before its return type is deduced", function->name->text);
}

Expr *build_function(Sema *sema, Function *function, const Token *at)
{
    parse_if_urgent(sema, function, at);
    if (!sema->context->unevaluated) {
        check_side(sema, function, at);
        use_function(sema, function,
                     function->flags & FUNCTION_KERNEL ? DEVICE : sema->context->side);
    }
    Expr *expr = new_expr(sema, EXPR_FUNCTION, function->type, at, NULL, NULL);
    expr->function = function;
    expr->is_lvalue = true;
    return expr;
}

/* `function` is NULL for a call through a pointer. */
static void add_arguments(Sema *sema, Expr *call, const Type *type, Function *function,
                          Exprs arguments)
{
    Types parameters = type->parameters;
    if (!function && (arguments.count < parameters.count ||
                      (arguments.count > parameters.count && !type->is_variadic)))
        sema_fail(sema, call->at, "this function takes %zu arguments, but is given %zu",
                  parameters.count, arguments.count);
    for (size_t i = 0; i < MAX(parameters.count, arguments.count); i++) {
        Expr *argument = i < arguments.count
                             ? arguments.items[i]
                             : sema->deferred->parse_default_argument(sema, function, i);
        expr_add_argument(sema, call,
                          i < parameters.count ? convert(sema, argument, parameters.items[i])
                                               : promote_variadic(sema, argument));
    }
}

static Expr *call_through(Sema *sema, Expr *callee, Function *function, Exprs arguments,
                          const Token *at)
{
    callee = rvalue(sema, callee);
    if (callee->type->kind != TYPE_POINTER || callee->type->base->kind != TYPE_FUNCTION)
        sema_fail(sema, at, "cannot call a value of type '%s'", spelled(sema, callee->type));
    Type *type = callee->type->base, *result = type->base->bare;
    if (result->kind != TYPE_VOID)
        require_complete(sema, result, at);
    if (type->is_variadic && sema->context->side == DEVICE)
        sema_refuse(sema, at, "variadic functions in device code");
    if (function && function->flags & FUNCTION_UNPROTOTYPED && arguments.count)
        sema_refuse(sema, at, "passing arguments to a function without a prototype");

    bool refers = result->kind == TYPE_REFERENCE;
    Expr *call =
        new_expr(sema, EXPR_CALL, refers ? type_pointer(sema->types, result->base) : result, at,
                 callee, NULL);
    add_arguments(sema, call, type, function, arguments);
    return refers ? build_dereference(sema, call, at) : call;
}

static Expr *call_device_printf(Sema *sema, Function *function, Exprs arguments, const Token *at)
{
    Expr *call = new_expr(sema, EXPR_BUILTIN, function->type->base, at, NULL, NULL);
    call->op = BUILTIN_DEVICE_PRINTF;
    add_arguments(sema, call, function->type, function, arguments);
    VEC_EACH (argument, call->arguments)
        if (!type_is_scalar((*argument)->type))
            sema_fail(sema, (*argument)->at, "printf cannot print '%s'",
                      spelled(sema, (*argument)->type));
    return call;
}

static Expr *call_function(Sema *sema, Function *function, Exprs arguments, const Token *at)
{
    const char *name = function->name->text;
    if (function->flags & FUNCTION_KERNEL) {
        unit_report(sema->unit, SEVERITY_ERROR, at->where,
                    "kernel '%s' is called like an ordinary function", name);
        unit_report(sema->unit, SEVERITY_NOTE, at->where,
                    "launch it as %s<<<blocks, threads>>>(...)", name);
        unit_stop(sema->unit);
    }
    if (sema->context->side == DEVICE && function->at->origin == ORIGIN_SYSTEM &&
        text_equal(name, "printf"))
        return call_device_printf(sema, function, arguments, at);
    return call_through(sema, build_function(sema, function, at), function, arguments, at);
}

Expr *build_call(Sema *sema, Expr *callee, Exprs arguments, const Token *at)
{
    if (callee->kind != EXPR_OVERLOADS)
        return call_through(sema, callee, NULL, arguments, at);
    return call_function(sema, choose_overload(sema, callee, arguments, true), arguments,
                         callee->at);
}

Expr *build_library_call(Sema *sema, const char *name, Exprs arguments, const Token *at)
{
    return build_call(sema, build_overloads(sema, intern(sema->unit, name), at), arguments, at);
}

static bool is_user_type(const Expr *operand)
{
    return operand && operand->type->tag;
}

/* With enums alone, the built-in operator is a candidate too, and loses only to an overload that
 * takes one of those enums as it is. */
static bool beats_built_in(const Function *function, Exprs operands)
{
    for (size_t i = 0; i < operands.count; i++) {
        const Type *type = operands.items[i]->type->bare;
        if (type->kind == TYPE_RECORD ||
            (type->tag && type_unreferenced(function->type->parameters.items[i])->bare == type))
            return true;
    }
    return false;
}

Expr *build_operator_call(Sema *sema, TokenKind op, Expr *left, Expr *right, const Token *at)
{
    if (!is_user_type(left) && !is_user_type(right))
        return NULL;
    Exprs operands = EXPRS(left, right);
    operands.count = right ? 2 : 1;
    Expr *name = build_overloads(sema, operator_name(sema, op), at);
    Function *function = choose_overload(sema, name, operands, false);
    if (!function || !beats_built_in(function, operands))
        return NULL;
    return call_function(sema, function, operands, at);
}

static Expr *call_stub(Sema *sema, Expr *kernel, Exprs arguments, const Token *at)
{
    if (kernel->kind != EXPR_OVERLOADS)
        return call_through(sema, kernel, NULL, arguments, at);
    Function *function = choose_overload(sema, kernel, arguments, true);
    if (!(function->flags & FUNCTION_KERNEL))
        sema_fail(sema, kernel->at,
                  "'%s' is not a kernel: only a __global__ function can be launched",
                  function->name->text);
    return call_through(sema, build_function(sema, function, kernel->at), function, arguments,
                        kernel->at);
}

/* k<<<c>>>(a) is: __cudaPushCallConfiguration(c) ? (void)0 : k(a) */
Expr *build_launch(Sema *sema, Expr *kernel, Exprs configuration, Exprs arguments, const Token *at)
{
    if (sema->context->side == DEVICE)
        sema_refuse(sema, at, "kernels that launch kernels");
    if (configuration.count < 2 || configuration.count > 4)
        sema_fail(sema, at,
                  "a launch takes <<<blocks, threads>>>, then perhaps shared bytes and a stream");
    Expr *refused = build_library_call(sema, "__cudaPushCallConfiguration", configuration, at);
    return build_conditional(sema, refused, build_nothing(sema, at),
                             call_stub(sema, kernel, arguments, at), at);
}

Expr *build_return_value(Sema *sema, Expr *value, const Token *at)
{
    Function *function = sema->context->function;
    Type *type = function->type;
    if (type->base->depends) {
        Type *deduced = value ? deduce_auto(sema, type->base, value) : basic(sema, TYPE_VOID);
        type = function->type =
            type_function(sema->types, deduced, type->parameters, type->is_variadic);
    }
    bool is_void = type->base->kind == TYPE_VOID;
    if (!value && !is_void && !sema->unit->is_c)
        sema_fail(sema, at, "'%s' must return a value", function->name->text);
    if (value && is_void && value->type->kind != TYPE_VOID)
        sema_fail(sema, value->at, "'%s' returns void, so it cannot return a value",
                  function->name->text);
    return value && !is_void ? convert(sema, value, type->base) : value;
}
