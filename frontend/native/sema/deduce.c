/* deduce.c: finds template arguments, and what `auto` stands for, by laying a pattern over a type.
 */
#include "frontend/native/sema/sema.h"

typedef struct Deduction {
    Sema *sema;
    Type *arguments[MAX_TEMPLATE_PARAMETERS + 1];
    uint32_t given; /* the parameters that need no deducing */
} Deduction;

static bool unify(Deduction *d, Type *pattern, Type *actual, bool may_add_qualifiers);

static bool bind(Deduction *d, uint64_t index, Type *argument)
{
    Type **slot = &d->arguments[index];
    if (d->given >> index & 1)
        return true;
    if (!*slot)
        *slot = argument;
    if ((*slot)->kind == TYPE_VALUE && argument->kind == TYPE_VALUE)
        return (*slot)->number == argument->number;
    return *slot == argument;
}

static bool unify_lists(Deduction *d, Types patterns, Types actuals)
{
    for (size_t i = 0; i < patterns.count; i++)
        if (patterns.count != actuals.count ||
            !unify(d, patterns.items[i], actuals.items[i], false))
            return false;
    return patterns.count == actuals.count;
}

static bool unify_lengths(Deduction *d, Type *pattern, Type *actual)
{
    if (!pattern->bound)
        return pattern->number == actual->number;
    Type *length = type_value(d->sema->types, basic(d->sema, TYPE_ULONG), actual->number);
    return actual->number != UNKNOWN_LENGTH && !actual->run_time_size &&
           bind(d, pattern->bound->number, actual->bound ? actual->bound : length);
}

static bool unify(Deduction *d, Type *pattern, Type *actual, bool may_add_qualifiers)
{
    if (pattern->qualifiers & ~actual->qualifiers && !may_add_qualifiers)
        return false;
    if (pattern->kind == TYPE_PARAMETER || pattern->kind == TYPE_AUTO)
        return bind(d, pattern->kind == TYPE_AUTO ? OPAQUE_PARAMETER : pattern->number,
                    type_without(d->sema->types, actual, pattern->qualifiers));
    if (!pattern->depends)
        return pattern->bare == actual->bare && !(actual->qualifiers & ~pattern->qualifiers);
    if (pattern->kind != actual->kind)
        return false;
    switch (pattern->kind) {
    case TYPE_RECORD:
        return unify_lists(d, pattern->tag->arguments, actual->tag->arguments);
    case TYPE_FUNCTION:
        return unify_lists(d, pattern->parameters, actual->parameters) &&
               unify(d, pattern->base, actual->base, false);
    case TYPE_ARRAY:
        return unify_lengths(d, pattern, actual) &&
               unify(d, pattern->base, actual->base, may_add_qualifiers);
    default:
        return unify(d, pattern->base, actual->base, may_add_qualifiers);
    }
}

static bool unify_argument(Deduction *d, Type *pattern, Expr *argument)
{
    if (!(pattern->depends & ~d->given) || argument->kind == EXPR_BRACES)
        return true;
    Type *actual = argument->type;
    if (argument->kind == EXPR_OVERLOADS) {
        Function *function = choose_by_type(d->sema, argument, NULL);
        if (!function)
            return true;
        actual = function->type;
    }
    if (pattern->kind == TYPE_REFERENCE)
        return unify(d, pattern->base, actual, true);
    return unify(d, pattern->bare, type_decayed(d->sema->types, actual), true);
}

static bool start(Deduction *d, Sema *sema, const Function *pattern, const Expr *name)
{
    Types given = name->overloads->arguments;
    *d = (Deduction){.sema = sema, .given = 1u << OPAQUE_PARAMETER};
    if (given.count > pattern->template->parameters.count)
        return false;
    for (size_t i = 0; i < given.count; i++) {
        d->arguments[i] = given.items[i];
        d->given |= 1u << i;
    }
    return true;
}

static Function *finish(Deduction *d, Function *pattern, const Token *at)
{
    for (size_t i = 0; i < pattern->template->parameters.count; i++) {
        Type *value_type = pattern->template->parameters.items[i].value_type,
             *argument = d->arguments[i];
        if (!argument)
            continue;
        if ((argument->kind == TYPE_VALUE) != (value_type != NULL) || argument->depends)
            return NULL;
        if (value_type)
            d->arguments[i] =
                type_value(d->sema->types, value_type, type_wrap(value_type, argument->number));
    }
    return d->sema->deferred->instantiate(d->sema, pattern, d->arguments, at);
}

Function *deduce_from_call(Sema *sema, Function *pattern, const Expr *name, Exprs arguments)
{
    Deduction d;
    Types parameters = pattern->type->parameters;
    bool fits = start(&d, sema, pattern, name);
    for (size_t i = 0; fits && i < MIN(parameters.count, arguments.count); i++)
        fits = unify_argument(&d, parameters.items[i], arguments.items[i]);
    return fits ? finish(&d, pattern, name->at) : NULL;
}

Function *deduce_from_type(Sema *sema, Function *pattern, const Expr *name, Type *wanted)
{
    Deduction d;
    if (!start(&d, sema, pattern, name) ||
        (wanted && pattern->type->depends && !unify(&d, pattern->type, wanted, false)))
        return NULL;
    return finish(&d, pattern, name->at);
}

/* Whether `general` accepts whatever `special` does, in their first `count` parameters. */
static bool covers(Sema *sema, const Function *general, const Function *special, size_t count)
{
    Deduction d = {.sema = sema, .given = 1u << OPAQUE_PARAMETER};
    Types wide = general->type->parameters, narrow = special->type->parameters;
    for (size_t i = 0; i < count && i < MIN(wide.count, narrow.count); i++) {
        Type *a = type_unreferenced(wide.items[i]), *b = type_unreferenced(narrow.items[i]);
        /* Of two references that are otherwise alike, const T & is the narrower. */
        bool are_alike = a != wide.items[i] && b != narrow.items[i] && a->depth == b->depth &&
                         a->kind == b->kind;
        if (!unify(&d, a->bare, b->bare, false) || (are_alike && a->qualifiers & ~b->qualifiers))
            return false;
    }
    return true;
}

bool is_more_specialized(Sema *sema, const Function *a, const Function *b, size_t count)
{
    return covers(sema, b, a, count) && !covers(sema, a, b, count);
}

static Type *replace_auto(Sema *sema, Type *declared, Type *deduced, const Token *at)
{
    if (declared->kind == TYPE_REFERENCE)
        return type_reference(sema->types, replace_auto(sema, declared->base, deduced, at));
    if (declared->kind == TYPE_POINTER)
        deduced = type_pointer(sema->types, replace_auto(sema, declared->base, deduced, at));
    else if (declared->kind != TYPE_AUTO)
        sema_refuse(sema, at, "'auto' in this position");
    return type_qualified(sema->types, deduced, declared->qualifiers);
}

Type *deduce_auto(Sema *sema, Type *declared, Expr *initial)
{
    Deduction d = {.sema = sema};
    if (initial->kind == EXPR_BRACES)
        sema_refuse(sema, initial->at, "'auto' with a braced list");
    if (!unify_argument(&d, declared, initial) || !d.arguments[OPAQUE_PARAMETER])
        sema_fail(sema, initial->at, "cannot deduce '%s' from '%s'", spelled(sema, declared),
                  spelled(sema, initial->type));
    return replace_auto(sema, declared, d.arguments[OPAQUE_PARAMETER], initial->at);
}
