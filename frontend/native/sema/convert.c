/* convert.c: implicit conversions, how good each is for overloading, and casts. */
#include "frontend/native/sema/sema.h"

static const Match no_match = {.rank = RANK_NONE};

Expr *coerce(Sema *sema, Expr *value, Type *to)
{
    if (value->type->bare == to->bare)
        return value;
    return new_expr(sema, EXPR_CONVERT, to->bare, value->at, value, NULL);
}

static Expr *resolve_function(Sema *sema, Expr *name, Type *wanted)
{
    Function *function = choose_by_type(sema, name, wanted);
    if (!function)
        sema_fail(sema, name->at, "cannot tell which '%s' is meant here",
                  name->overloads->name->text);
    return build_function(sema, function, name->at);
}

/* Reading a constant needs no object, which lets device code use the host's constants. */
static Expr *fold_load(Sema *sema, Expr *load)
{
    const Expr *object = load->left;
    Constant value;
    if (object->kind != EXPR_VARIABLE || !object->variable->is_constant ||
        !(type_is_integer(load->type) || type_is_real(load->type)) ||
        !constant_evaluate(sema->unit, load, &value))
        return load;
    return type_is_real(load->type) ? build_real(sema, load->type, value.real, load->at)
                                    : build_integer(sema, load->type, value.integer, load->at);
}

Expr *rvalue(Sema *sema, Expr *expr)
{
    if (expr->kind == EXPR_OVERLOADS)
        expr = resolve_function(sema, expr, NULL);
    if (expr->type->kind == TYPE_UNTYPED)
        sema_fail(sema, expr->at, "a braced list cannot be used here");
    Type *type = type_decayed(sema->types, expr->type);
    if (expr->type->kind == TYPE_ARRAY || expr->type->kind == TYPE_FUNCTION)
        return new_expr(sema, EXPR_ADDRESS, type, expr->at, expr, NULL);
    if (!expr->is_lvalue && expr->kind != EXPR_MEMBER)
        return expr;
    require_complete(sema, type, expr->at);
    return fold_load(sema, new_expr(sema, EXPR_LOAD, type, expr->at, expr, NULL));
}

Expr *discard(Sema *sema, Expr *expr)
{
    bool reads = expr->type->qualifiers & VOLATILE && expr->kind != EXPR_ASSIGN &&
                 expr->kind != EXPR_UPDATE && type_is_scalar(expr->type);
    return reads || expr->type->kind == TYPE_UNTYPED ? rvalue(sema, expr) : expr;
}

Expr *to_condition(Sema *sema, Expr *expr)
{
    expr = rvalue(sema, expr);
    if (!type_is_scalar(expr->type) || type_is_scoped_enum(expr->type))
        sema_fail(sema, expr->at, "'%s' cannot be a condition", spelled(sema, expr->type));
    return coerce(sema, expr, basic(sema, TYPE_BOOL));
}

Type *promoted_type(Sema *sema, const Expr *expr)
{
    Type *type = expr->type->bare;
    const Member *field = bit_field_of(expr);
    if (!type_is_integer(type) || type_is_scoped_enum(type))
        return type;
    if (type->kind == TYPE_ENUM)
        return type->tag->promoted;
    if (field && field->bit_width <= 32)
        return basic(sema, field->bit_width < 32 || type_is_signed(type) ? TYPE_INT : TYPE_UINT);
    return type->kind < TYPE_INT ? basic(sema, TYPE_INT) : type;
}

Expr *promote(Sema *sema, Expr *expr)
{
    expr = rvalue(sema, expr);
    return coerce(sema, expr, promoted_type(sema, expr));
}

Expr *promote_variadic(Sema *sema, Expr *expr)
{
    expr = promote(sema, expr);
    require_complete(sema, expr->type, expr->at);
    return expr->type->kind == TYPE_FLOAT ? coerce(sema, expr, basic(sema, TYPE_DOUBLE)) : expr;
}

bool is_null_constant(const Expr *expr)
{
    bool literal = expr->at->kind == TOKEN_NUMBER || expr->at->kind == TOKEN_NULL;
    return expr->type->kind == TYPE_NULLPTR ||
           (expr->kind == EXPR_INTEGER && literal && !expr->integer);
}

/* Whether a pointer to `from` becomes a pointer to `to` just by gaining qualifiers. */
static bool only_gains_qualifiers(const Type *from, const Type *to)
{
    while (!(from->qualifiers & ~to->qualifiers)) {
        if (from->bare == to->bare)
            return true;
        if (from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY &&
            (from->run_time_size || to->run_time_size))
            return only_gains_qualifiers(from->base, to->base);
        if (from->kind != TYPE_POINTER || to->kind != TYPE_POINTER || !(to->qualifiers & CONST))
            return false;
        from = from->base;
        to = to->base;
    }
    return false;
}

/* A texture<...> is a textureReference, as a derived class is its base. */
static bool derives_from(const Type *from, const Type *to)
{
    return type_is_texture(from) && from->tag->members.items[0].type == to->bare &&
           !(from->qualifiers & ~to->qualifiers);
}

static Match match_pointer(Sema *sema, const Expr *expr, const Type *from, const Type *to)
{
    if (is_null_constant(expr))
        return (Match){.rank = RANK_CONVERSION};
    if (from->kind != TYPE_POINTER)
        return no_match;
    const Type *source = from->base, *target = to->base;
    unsigned gained = __builtin_popcount(target->qualifiers & ~source->qualifiers);
    if (only_gains_qualifiers(source, target))
        return (Match){.rank = RANK_EXACT, .detour = MAX(gained, 1)};
    if (derives_from(source, target))
        return (Match){.rank = RANK_CONVERSION, .detour = gained};
    if (target->kind == TYPE_VOID && source->kind != TYPE_FUNCTION &&
        !(source->qualifiers & ~target->qualifiers))
        return (Match){.rank = RANK_CONVERSION, .detour = 3 + gained};
    /* C converts any pointer, and compilers let C++ point a char * at a literal. */
    if (sema->unit->is_c || (expr->kind == EXPR_STRING && target->kind == TYPE_CHAR))
        return (Match){.rank = RANK_CONVERSION};
    return no_match;
}

static Match match_arithmetic(Sema *sema, const Expr *expr, const Type *from, const Type *to)
{
    if (from->kind == TYPE_POINTER && to->kind == TYPE_BOOL)
        return (Match){.rank = RANK_CONVERSION, .detour = 6};
    if (!type_is_arithmetic(from) || (to->kind == TYPE_ENUM && !sema->unit->is_c))
        return no_match;
    if (from->kind == TYPE_ENUM && from->tag->is_fixed && to == from->tag->underlying)
        return (Match){.rank = RANK_PROMOTION};
    if (to == promoted_type(sema, expr) || (from->kind == TYPE_FLOAT && to->kind == TYPE_DOUBLE))
        return (Match){.rank = RANK_PROMOTION, .detour = from->kind == TYPE_ENUM};
    return (Match){.rank = RANK_CONVERSION};
}

static bool is_uint3(const Type *type)
{
    return type->kind == TYPE_RECORD && name_is(type->tag->name, "uint3");
}

static bool is_constructible(const Type *from, const Type *to)
{
    if (type_is_dim3(to))
        return type_is_arithmetic(from) || is_uint3(from);
    return type_is_dim3(from) && is_uint3(to);
}

static Match match_braces(Sema *sema, Expr *list, Type *to)
{
    size_t count = list->arguments.count;
    if (type_is_aggregate(to))
        return (Match){.rank = RANK_USER};
    if (count == 1 && list->arguments.items[0]->kind != EXPR_BRACES)
        return match_conversion(sema, list->arguments.items[0], to);
    return count || !type_is_scalar(to) ? no_match : (Match){.rank = RANK_EXACT};
}

static bool binds_directly(const Expr *from, const Type *target)
{
    if (!from->is_lvalue || bit_field_of(from))
        return false;
    return derives_from(from->type, target) ||
           (from->type->bare == target->bare && !(from->type->qualifiers & ~target->qualifiers));
}

static Match match_reference(Sema *sema, Expr *from, Type *target)
{
    Match match = no_match;
    if (from->kind == EXPR_OVERLOADS && target->kind == TYPE_FUNCTION)
        match.rank = choose_by_type(sema, from, target) ? RANK_EXACT : RANK_NONE;
    else if (binds_directly(from, target))
        match.rank = from->type->bare == target->bare ? RANK_EXACT : RANK_CONVERSION;
    else if (target->qualifiers == CONST && target->kind != TYPE_ARRAY)
        match = match_conversion(sema, from, target);
    match.bound = target;
    return match;
}

Match match_conversion(Sema *sema, Expr *from, Type *to)
{
    to = to->bare;
    if (to->kind == TYPE_REFERENCE)
        return match_reference(sema, from, to->base);
    if (from->kind == EXPR_BRACES)
        return match_braces(sema, from, to);
    if (from->kind == EXPR_OVERLOADS) {
        bool found = to->kind == TYPE_POINTER &&
                     choose_by_type(sema, from, sema->unit->is_c ? NULL : to->base);
        return found ? (Match){.rank = RANK_EXACT} : no_match;
    }
    Type *type = type_decayed(sema->types, from->type);
    if (type == to && to->kind != TYPE_VOID)
        return (Match){.rank = RANK_EXACT};
    if (to->kind == TYPE_POINTER)
        return match_pointer(sema, from, type, to);
    if (type_is_arithmetic(to))
        return match_arithmetic(sema, from, type, to);
    if (derives_from(type, to))
        return (Match){.rank = RANK_CONVERSION};
    return is_constructible(type, to) ? (Match){.rank = RANK_USER} : no_match;
}

static Expr *bind_reference(Sema *sema, Expr *from, Type *target)
{
    if (from->kind == EXPR_OVERLOADS && target->kind == TYPE_FUNCTION) {
        from = resolve_function(sema, from, target);
    } else if (!binds_directly(from, target)) {
        from = convert(sema, from, target);
        if (from->kind == EXPR_LOAD || type_is_scalar(target))
            from = build_temporary(sema, target->bare, from, from->at);
    }
    return new_expr(sema, EXPR_ADDRESS, type_pointer(sema->types, target), from->at, from, NULL);
}

static Expr *convert_record(Sema *sema, Expr *from, Type *to)
{
    if (from->type->bare == to)
        return rvalue(sema, from);
    if (type_is_texture(from->type))
        return rvalue(sema, select_member(sema, from, from->type->tag->members.items, from->at));
    if (type_is_arithmetic(from->type))
        return build_temporary(sema, to, build_braces(sema, EXPRS(from), from->at), from->at);
    /* dim3 and uint3 are laid out alike. */
    Expr *address =
        new_expr(sema, EXPR_ADDRESS, type_pointer(sema->types, to), from->at, from, NULL);
    return rvalue(sema, build_dereference(sema, address, from->at));
}

static _Noreturn void fail_to_convert(Sema *sema, Expr *from, Type *to)
{
    Type *type = from->kind == EXPR_OVERLOADS ? rvalue(sema, from)->type : from->type;
    bool wants_cast = type->kind == TYPE_POINTER && to->kind == TYPE_POINTER;
    sema_fail(sema, from->at, "cannot convert '%s' to '%s'%s", spelled(sema, type),
              spelled(sema, to), wants_cast ? " without a cast" : "");
}

Expr *convert(Sema *sema, Expr *from, Type *to)
{
    to = to->bare;
    if (match_conversion(sema, from, to).rank == RANK_NONE)
        fail_to_convert(sema, from, to);
    if (to->kind == TYPE_REFERENCE)
        return bind_reference(sema, from, to->base);
    if (from->kind == EXPR_BRACES && type_is_aggregate(to))
        return build_temporary(sema, to, from, from->at);
    if (from->kind == EXPR_BRACES)
        return from->arguments.count
                   ? convert(sema, from->arguments.items[0], to)
                   : coerce(sema, build_integer(sema, basic(sema, TYPE_INT), 0, from->at), to);
    if (from->kind == EXPR_OVERLOADS)
        from = resolve_function(sema, from, sema->unit->is_c ? NULL : to->base);
    return to->kind == TYPE_RECORD ? convert_record(sema, from, to)
                                   : coerce(sema, rvalue(sema, from), to);
}

static Expr *cast_to_reference(Sema *sema, Type *to, Expr *from, const Token *at)
{
    bool reinterprets =
        from->is_lvalue && at->kind != TOKEN_STATIC_CAST &&
        (at->kind == TOKEN_REINTERPRET_CAST || match_conversion(sema, from, to).rank == RANK_NONE);
    Expr *address = reinterprets ? build_address(sema, from, at) : convert(sema, from, to);
    return build_dereference(sema, coerce(sema, address, type_pointer(sema->types, to->base)), at);
}

static bool casts_to_scalar(const Type *from, const Type *to)
{
    if (!type_is_scalar(from) || !type_is_scalar(to))
        return false;
    return !(type_is_real(from) && type_is_address(to)) &&
           !(type_is_address(from) && type_is_real(to));
}

Expr *build_cast(Sema *sema, Type *to, Expr *from, const Token *at)
{
    to = to->bare;
    if (to->kind == TYPE_VOID)
        return new_expr(sema, EXPR_CONVERT, to, at, discard(sema, from), NULL);
    if (to->kind == TYPE_REFERENCE)
        return cast_to_reference(sema, to, from, at);
    if (at->kind != TOKEN_REINTERPRET_CAST && match_conversion(sema, from, to).rank != RANK_NONE)
        from = convert(sema, from, to);
    from = rvalue(sema, from);
    if (to->kind == TYPE_RECORD && from->type->bare == to)
        return from;
    bool has_address = type_is_address(from->type) || type_is_address(to);
    if (!casts_to_scalar(from->type, to) ||
        (at->kind == TOKEN_REINTERPRET_CAST && !has_address && from->type != to))
        sema_fail(sema, at, "cannot cast '%s' to '%s'", spelled(sema, from->type),
                  spelled(sema, to));
    return new_expr(sema, EXPR_CONVERT, to, at, from, NULL);
}
