/* declare.c: enters functions, variables and typedefs into scopes, and reconciles each with the
 * earlier declarations of its name. */
#include "frontend/native/sema/sema.h"

void use_function(Sema *sema, Function *function, Side side)
{
    if (function->used_on & 1 << side)
        return;
    if (!function->used_on)
        VEC_PUSH(sema->arena, sema->program->functions, function);
    function->used_on |= 1 << side;
    VEC_PUSH(sema->arena, sema->uses, (Use){function, side});
}

static void check_function(Sema *sema, const Function *function)
{
    const Operator *op = operator_of(function->op);
    size_t count = function->type->parameters.count;
    if (function->op &&
        (count < 1 || count > 2 || !(count == 1 ? op->unary_code : op->binary_code)))
        sema_refuse(sema, function->at, "overloading this operator");
    if (!(function->flags & FUNCTION_KERNEL))
        return;
    if (function->type->base->kind != TYPE_VOID)
        sema_fail(sema, function->at,
                  "kernel '%s' must return void; pass results through a pointer",
                  function->name->text);
    if (function->type->is_variadic || function->op || name_is(function->name, "main"))
        sema_fail(sema, function->at, "a kernel cannot be variadic, an operator or 'main'");
}

static bool same_template_parameters(const Template *a, const Template *b)
{
    if (!a || !b || a->parameters.count != b->parameters.count)
        return a == b;
    for (size_t i = 0; i < a->parameters.count; i++)
        if (a->parameters.items[i].value_type != b->parameters.items[i].value_type)
            return false;
    return true;
}

static bool same_signature(Sema *sema, const Function *a, const Function *b)
{
    Types first = a->type->parameters, second = b->type->parameters;
    if (sema->unit->is_c)
        return true;
    if (first.count != second.count || a->type->is_variadic != b->type->is_variadic ||
        !same_template_parameters(a->template, b->template) || (a->template && a->type != b->type))
        return false;
    return memcmp(first.items, second.items, first.count * sizeof(Type *)) == 0;
}

/* A library may have one function for each side, and a user's definition replaces a library's. */
static bool stands_apart(Function *old, const Function *new)
{
    if (old->at->origin == ORIGIN_USER && new->at->origin == ORIGIN_USER)
        return false;
    if (old->definition && new->at->origin == ORIGIN_USER)
        old->sides &= ~new->sides;
    return !(old->sides & new->sides);
}

static void merge_template(Template *old, const Template *new, bool defines)
{
    for (size_t i = 0; i < old->parameters.count; i++) {
        TemplateParameter *kept = &old->parameters.items[i];
        if (defines)
            kept->name = new->parameters.items[i].name;
        if (!kept->default_argument)
            kept->default_argument = new->parameters.items[i].default_argument;
    }
    if (defines)
        old->declaration = new->declaration;
}

static void merge_parameters(Function *old, const Function *new)
{
    for (size_t i = 0; i < old->type->parameters.count; i++) {
        const Token *earlier = old->parameters[i].default_argument;
        const Token *later = new->parameters[i].default_argument;
        if (new->definition)
            old->parameters[i] = new->parameters[i];
        old->parameters[i].default_argument = later ? later : earlier;
    }
}

static void merge_function(Sema *sema, Function *old, const Function *new)
{
    if (old->definition && new->definition)
        fail_redeclared(sema, "already defined", new->name, new->at, old->at);
    if (old->flags & FUNCTION_UNPROTOTYPED && old->type->base == new->type->base) {
        old->type = new->type;
        old->parameters = new->parameters;
        old->flags &= ~FUNCTION_UNPROTOTYPED;
    }
    if (new->flags & FUNCTION_UNPROTOTYPED && old->type->base == new->type->base)
        return;
    if (old->type != new->type ||
        (new->flags & ~old->flags & FUNCTION_KERNEL && (old->used_on || old->definition)))
        fail_redeclared(sema, "declared with two different types", new->name, new->at, old->at);

    merge_parameters(old, new);
    old->flags |= new->flags & ~FUNCTION_EXTERN_C;
    if (new->has_qualifiers)
        old->sides = old->flags & FUNCTION_KERNEL
                         ? ON_DEVICE
                         : new->sides | (old->has_qualifiers ? old->sides : 0);
    old->has_qualifiers |= new->has_qualifiers;
    if (new->symbol)
        old->symbol = new->symbol;
    if (new->launch_bounds[0])
        memcpy(old->launch_bounds, new->launch_bounds, sizeof old->launch_bounds);
    if (old->template)
        merge_template(old->template, new->template, new->definition);
    if (new->definition) {
        old->definition = new->definition;
        old->at = new->at;
    }
}

Function *declare_function(Sema *sema, const Function *model)
{
    check_function(sema, model);
    for (Symbol *symbol = model->name->global; symbol; symbol = symbol->shadowed) {
        if (symbol->kind == SYMBOL_TAG)
            continue;
        if (symbol->kind != SYMBOL_FUNCTION)
            fail_redeclared(sema, "already declared as something else", model->name, model->at,
                            symbol->at);
        if (same_signature(sema, symbol->function, model) &&
            !stands_apart(symbol->function, model)) {
            merge_function(sema, symbol->function, model);
            return symbol->function;
        }
    }
    Symbol *symbol = scope_add(sema, &sema->file_scope, SYMBOL_FUNCTION, model->name, model->at);
    return symbol->function = arena_copy(sema->arena, model, sizeof *model);
}

void declare_typedef(Sema *sema, const Token *name, Type *type)
{
    Scope *scope = sema->context->scope;
    Symbol *old = scope_find(scope, name->name, false);
    if (old && (old->kind != SYMBOL_TYPEDEF || old->type != type))
        fail_redeclared(sema, "already declared as something else", name->name, name, old->at);
    if (type->tag && !type->tag->name)
        type->tag->name = name->name;
    if (!old)
        scope_add(sema, scope, SYMBOL_TYPEDEF, name->name, name)->type = type;
}

static bool is_open_array_of(const Type *open, const Type *other)
{
    return open->kind == TYPE_ARRAY && other->kind == TYPE_ARRAY && open->base == other->base &&
           open->number == UNKNOWN_LENGTH;
}

static Variable *merge_variable(Sema *sema, Symbol *symbol, const Variable *new)
{
    if (symbol->kind != SYMBOL_VARIABLE)
        fail_redeclared(sema, "already declared as something else", new->name, new->at, symbol->at);
    Variable *old = symbol->variable;
    bool is_local = symbol->scope->parent;
    if (is_local ? old->is_defined || new->is_defined
                 : old->is_defined && new->is_defined && !sema->unit->is_c)
        fail_redeclared(sema, "already defined", new->name, new->at, old->at);
    if (is_open_array_of(old->type, new->type))
        old->type = new->type;
    else if (old->type != new->type && !is_open_array_of(new->type, old->type))
        fail_redeclared(sema, "declared with two different types", new->name, new->at, old->at);
    if (!old->is_defined)
        old->space = MAX(old->space, new->space);
    old->align = MAX(old->align, new->align);
    old->is_managed |= new->is_managed;
    if (new->is_defined)
        old->at = new->at;
    return old;
}

static Variable *declare_in(Sema *sema, Scope *scope, const Variable *model)
{
    Symbol *old = scope_find(scope, model->name, false);
    if (old)
        return merge_variable(sema, old, model);
    Variable *variable = arena_copy(sema->arena, model, sizeof *model);
    variable->is_defined = false;
    return scope_add(sema, scope, SYMBOL_VARIABLE, model->name, model->at)->variable = variable;
}

/* The model's `is_defined` says that a call of define_variable follows. */
Variable *declare_variable(Sema *sema, const Variable *model)
{
    Scope *scope = sema->context->scope;
    if (model->type->kind == TYPE_VOID)
        sema_fail(sema, model->at, "variable '%s' cannot be void", model->name->text);
    if (model->is_defined || !scope->parent || model->space == SPACE_SHARED)
        return declare_in(sema, scope, model);
    Variable *outer = declare_in(sema, &sema->file_scope, model);
    return scope_add(sema, scope, SYMBOL_VARIABLE, model->name, model->at)->variable = outer;
}

static bool points_to_temporary(const Initializer *initializer)
{
    VEC_EACH (store, initializer->stores) {
        const Expr *value = store->value;
        while (value->kind == EXPR_CONVERT)
            value = value->left;
        if (value->kind == EXPR_ADDRESS &&
            (!value->left->is_lvalue || value->left->kind == EXPR_TEMPORARY))
            return true;
    }
    return false;
}

static void check_lasting_variable(Sema *sema, const Variable *variable)
{
    const char *name = variable->name->text;
    if (variable->type->run_time_size)
        sema_fail(sema, variable->at, "the size of '%s' must be known at compile time", name);
    if (variable->space == SPACE_SHARED && variable->initializer)
        sema_fail(sema, variable->at, "__shared__ variable '%s' cannot have an initializer", name);
    if (variable->starts_late && variable->space != SPACE_HOST)
        sema_fail(sema, variable->at,
                  "the initial value of device variable '%s' must be a constant", name);
    if (variable->starts_late && points_to_temporary(variable->initializer))
        sema_refuse(sema, variable->at, "a static variable that refers to a temporary");
}

static void place_local(Sema *sema, Variable *variable)
{
    Context *context = sema->context;
    if (variable->space != SPACE_AUTOMATIC) {
        variable->owner = context->function;
        VEC_EACH (earlier, context->statics)
            variable->occurrence += (*earlier)->name == variable->name;
        VEC_PUSH(sema->arena, context->statics, variable);
    }
    add_statement(sema, STMT_DECLARE, variable->at)->variable = variable;
}

/* A constant's later readers need not work it out again. */
static void fold_scalar(Sema *sema, Variable *variable)
{
    Expr **value = &variable->initializer->stores.items[0].value;
    Constant known;
    constant_evaluate(sema->unit, *value, &known);
    *value = type_is_real(variable->type)
                 ? build_real(sema, (*value)->type, known.real, (*value)->at)
                 : build_integer(sema, (*value)->type, known.integer, (*value)->at);
}

static void evaluate_initializer(Sema *sema, Variable *variable, bool is_constexpr)
{
    bool lasts = variable->space != SPACE_AUTOMATIC;
    /* The host may overwrite a table in device memory, whatever its type says. */
    bool is_fixed =
        variable->type->qualifiers == CONST &&
        (variable->space <= SPACE_HOST || type_is_scalar(variable->type) || is_constexpr);
    bool known =
        (lasts || is_fixed) && constant_initializer(sema->unit, variable->initializer, NULL);
    if (is_constexpr && !known && type_is_scalar(variable->type))
        sema_fail(sema, variable->at, "the value of constexpr '%s' is not known at compile time",
                  variable->name->text);
    variable->is_constant = is_fixed && known;
    variable->starts_late = lasts && !known;
    if (variable->is_constant && type_is_scalar(variable->type) && !type_is_address(variable->type))
        fold_scalar(sema, variable);
}

void define_variable(Sema *sema, Variable *variable, Expr *initial, bool is_constexpr)
{
    if (!initial && (variable->type->depends || variable->type->kind == TYPE_REFERENCE))
        sema_fail(sema, variable->at, "'%s' needs an initializer", variable->name->text);
    if (initial && variable->initializer)
        sema_fail(sema, variable->at, "'%s' is already defined", variable->name->text);
    if (variable->type->depends)
        variable->type = deduce_auto(sema, variable->type, initial);
    if (initial || (variable->space != SPACE_SHARED && !variable->initializer))
        variable->initializer = build_initializer(sema, &variable->type, initial, variable->at);
    require_complete(sema, variable->type, variable->at);
    variable->align = MAX(variable->align, type_align(variable->type));
    if (variable->initializer)
        evaluate_initializer(sema, variable, is_constexpr);
    if (variable->space != SPACE_AUTOMATIC)
        check_lasting_variable(sema, variable);

    if (sema->context->block)
        place_local(sema, variable);
    else if (!variable->is_defined)
        VEC_PUSH(sema->arena, sema->program->variables, variable);
    variable->is_defined = true;
}
