/* declaration.c: declarations of variables, functions and typedefs, in a file or in a block. */
#include "frontend/native/parse/parser.h"

/* static-assert: "static_assert" "(" constant ["," strings] ")" ";" */
static void parse_static_assert(Parser *p)
{
    const Token *keyword = advance(p), *open = expect(p, '(');
    Expr *test = to_condition(p->sema, parse_conditional(p));
    const char *message = accept(p, ',') ? parse_strings(p).data : NULL;
    expect_closer(p, open);
    if (!integer_constant(p->sema, test, "a static assertion"))
        sema_fail(p->sema, keyword, "static assertion failed%s%s", message ? ": " : "",
                  message ? message : "");
}

/* using: "using" ("namespace" "std" | "std" "::" NAME | NAME "=" type-name) ";" */
static void parse_using(Parser *p)
{
    const Token *keyword = advance(p);
    if (p->at->kind == TOKEN_NAMESPACE && is_word(p->at + 1, "std")) {
        p->at += 2;
    } else if (p->at->kind == TOKEN_NAME && p->at[1].kind == '=') {
        const Token *name = p->at;
        p->at += 2;
        declare_typedef(p->sema, name, parse_type_name(p));
    } else if (is_word(p->at, "std") && resolve_path(p, p->at).symbol) {
        p->at = resolve_path(p, p->at).last + 1;
    } else {
        sema_refuse(p->sema, keyword, "namespaces, beyond the C library in std");
    }
}

bool parse_directive_declaration(Parser *p)
{
    if (p->at->kind == TOKEN_STATIC_ASSERT)
        parse_static_assert(p);
    else if (p->at->kind == TOKEN_USING)
        parse_using(p);
    else
        return false;
    expect(p, ';');
    return true;
}

/* Calls of these may return a second time, whatever their headers say. */
static bool returns_twice(const Declarator *d)
{
    return d->at->origin == ORIGIN_SYSTEM &&
           (ends_with(d->name->text, "setjmp") || name_is(d->name, "vfork"));
}

Function function_model(Parser *p, const Specifiers *specifiers, const Declarator *d)
{
    const Attributes *attributes = &d->attributes;
    Function model = {.name = d->name,
                      .at = d->at,
                      .type = d->type,
                      .parameters = d->parameters,
                      .flags = attributes->function_flags,
                      .sides = attributes->sides,
                      .has_qualifiers = attributes->sides,
                      .op = d->op,
                      .symbol = attributes->symbol,
                      .launch_bounds = {attributes->launch_bounds[0], attributes->launch_bounds[1]},
                      .definition = p->at->kind == '{' ? p->at : NULL};
    if (!model.sides)
        model.sides = model.flags & FUNCTION_CONSTEXPR ? ON_BOTH : ON_HOST;
    if (model.flags & FUNCTION_KERNEL)
        model.sides = ON_DEVICE;
    bool has_c_linkage = p->in_extern_c || p->sema->unit->is_c || d->at->origin == ORIGIN_SYSTEM;
    model.flags |= (model.flags & FUNCTION_CONSTEXPR ? FUNCTION_INLINE : 0) |
                   (specifiers->storage == TOKEN_STATIC ? FUNCTION_INTERNAL : 0) |
                   (has_c_linkage && !model.op ? FUNCTION_EXTERN_C : 0) |
                   (d->is_unprototyped && !model.definition ? FUNCTION_UNPROTOTYPED : 0) |
                   (returns_twice(d) ? FUNCTION_RETURNS_TWICE : 0);
    if (!model.parameters) { /* the type came from a typedef */
        Types types = d->type->parameters;
        model.parameters = ARENA_ARRAY(p->sema->arena, Parameter, types.count);
        for (size_t i = 0; i < types.count; i++)
            model.parameters[i].type = types.items[i];
    }
    return model;
}

/* A library's inline function waits until it is used. A user's is checked at once, though only
 * for the host if it is for both sides and may never run on the device. */
void define_function(Parser *p, Function *function)
{
    Sema *sema = p->sema;
    p->at = past_brackets(p, p->at);
    if (function->template)
        return;
    bool is_needed = !function_is_emitted_on_use(function) || function->flags & FUNCTION_KERNEL;
    for (Side side = HOST; side < SIDE_COUNT; side++) {
        if (!(function->sides & 1 << side))
            continue;
        if (is_needed)
            use_function(sema, function, side);
        bool is_checked = is_needed || (function->at->origin == ORIGIN_USER &&
                                        (side == HOST || function->sides == ON_DEVICE));
        if (is_checked && (side == HOST || sema->sides & ON_DEVICE))
            parse_body(sema, function, side);
    }
}

static Space choose_space(Parser *p, const Specifiers *specifiers, const Declarator *d)
{
    const Context *context = p->sema->context;
    if (d->attributes.space)
        return d->attributes.space;
    if (type_is_texture(d->type) && !context->block)
        return SPACE_DEVICE;
    if (context->block && !specifiers->storage)
        return SPACE_AUTOMATIC;
    return context->side == DEVICE && specifiers->storage == TOKEN_STATIC ? SPACE_DEVICE
                                                                          : SPACE_HOST;
}

/* initial: "=" initializer | braced-list | "(" arguments ")" */
static Expr *parse_initial_value(Parser *p, Type *type)
{
    if (accept(p, '=') || p->at->kind == '{')
        return parse_initializer(p);
    if (p->at->kind != '(')
        return NULL;
    const Token *open = p->at;
    Exprs arguments = parse_arguments(p);
    return arguments.count == 1 ? arguments.items[0]
                                : build_construction(p->sema, type, arguments, open);
}

static Variable *parse_variable(Parser *p, const Specifiers *specifiers, const Declarator *d,
                                bool is_extern)
{
    Sema *sema = p->sema;
    Context *context = sema->context;
    bool is_constexpr = d->attributes.function_flags & FUNCTION_CONSTEXPR;
    bool has_value = p->at->kind == '=' || p->at->kind == '{' || p->at->kind == '(';
    Variable model = {.name = d->name,
                      .at = d->at,
                      .type = type_qualified(sema->types, d->type, is_constexpr ? CONST : 0),
                      .space = choose_space(p, specifiers, d),
                      .align = d->attributes.align,
                      .is_defined = !is_extern || has_value,
                      .is_managed = d->attributes.is_managed,
                      .is_inline = d->attributes.function_flags & FUNCTION_INLINE,
                      .symbol = d->attributes.symbol};
    model.is_internal = specifiers->storage == TOKEN_STATIC ||
                        (!is_extern && (context->block || (model.type->qualifiers == CONST &&
                                                           !sema->unit->is_c && !model.is_inline)));
    if (d->op || d->written.has_arguments || d->attributes.function_flags & FUNCTION_KERNEL)
        sema_fail(sema, d->at, "'%s' can only be a function", d->name->text);
    if (context->block && (is_extern ? has_value
                                     : model.space >= SPACE_DEVICE && model.space != SPACE_SHARED &&
                                           context->side == HOST))
        sema_fail(sema, d->at, "'%s' must be defined outside the function", d->name->text);
    Variable *variable = declare_variable(sema, &model);
    if (!model.is_defined)
        return variable;

    Side outer = context->side;
    if (variable->space >= SPACE_DEVICE && !context->block)
        context->side = DEVICE;
    define_variable(sema, variable, parse_initial_value(p, variable->type), is_constexpr);
    context->side = outer;
    return variable;
}

Variable *parse_condition_variable(Parser *p)
{
    Specifiers specifiers = parse_specifiers(p);
    Declarator d = parse_declarator(p, &specifiers, NAMED);
    if (specifiers.storage || d.type->kind == TYPE_FUNCTION)
        fail_expecting(p, "'='");
    return parse_variable(p, &specifiers, &d, false);
}

static void parse_typedef(Parser *p, const Declarator *d)
{
    if (d->op || d->type->depends)
        sema_fail(p->sema, d->at, "this is not a valid typedef");
    if (d->attributes.align > type_align(d->type) && d->at->origin != ORIGIN_SYSTEM)
        sema_refuse(p->sema, d->at, "an alignment on a typedef");
    declare_typedef(p->sema, d->at, d->type);
}

/* Returns whether it was a definition, which ends the declaration. */
static bool parse_function(Parser *p, const Specifiers *specifiers, const Declarator *d)
{
    Function model = function_model(p, specifiers, d);
    if (p->at->kind == '=')
        sema_refuse(p->sema, p->at, "deleted functions");
    if (d->written.has_arguments)
        sema_fail(p->sema, d->at, "a specialization begins with 'template <>'");
    if (model.definition && p->sema->context->block)
        sema_fail(p->sema, d->at, "'%s' is defined inside another function; is a '}' missing?",
                  d->name->text);
    Function *function = declare_function(p->sema, &model);
    if (model.definition)
        define_function(p, function);
    return model.definition;
}

/* declaration: specifiers [declarator [initial] {"," ...}] ";" | specifiers declarator block */
void parse_declaration(Parser *p)
{
    if (parse_directive_declaration(p))
        return;
    bool follows_linkage = p->in_extern_c && p->at[-1].kind == TOKEN_STRING;
    Specifiers specifiers = parse_specifiers(p);
    const Tag *tag = specifiers.type->tag;
    if (p->at->kind == ';' && tag && tag->is_union && !tag->name)
        sema_refuse(p->sema, p->at, "an anonymous union outside a struct");
    if (accept(p, ';'))
        return;
    do {
        Declarator d = parse_declarator(p, &specifiers, NAMED);
        if (specifiers.storage == TOKEN_TYPEDEF)
            parse_typedef(p, &d);
        else if (d.type->kind != TYPE_FUNCTION)
            parse_variable(p, &specifiers, &d,
                           specifiers.storage == TOKEN_EXTERN || follows_linkage);
        else if (parse_function(p, &specifiers, &d))
            return;
    } while (accept(p, ','));
    expect(p, ';');
}
