/* template.c: function templates. The declaration is parsed once with its parameters unbound,
 * which gives the pattern that deduction works on, and once more for each instance. */
#include "frontend/native/parse/parser.h"

static Type *parse_template_argument(Parser *p)
{
    if (is_type_name(p, p->at))
        return parse_type_name(p);
    const Symbol *symbol = p->at->kind == TOKEN_NAME ? lookup(p->sema, p->at->name, p->at) : NULL;
    if (symbol && symbol->kind == SYMBOL_UNBOUND) {
        advance(p);
        return symbol->type;
    }
    Angles outer = p->angles;
    p->angles = ANGLES_TEMPLATE;
    Expr *value = rvalue(p->sema, parse_conditional(p));
    p->angles = outer;
    return type_value(p->sema->types, value->type,
                      integer_constant(p->sema, value, "a template argument"));
}

/* template-arguments: "<" [argument {"," argument}] ">" */
Types parse_template_arguments(Parser *p)
{
    VEC(Type *) arguments = {0};
    expect(p, '<');
    for (bool more = p->at->kind != '>'; more; more = accept(p, ',')) {
        const Token *at = p->at;
        VEC_PUSH(p->sema->arena, arguments, parse_template_argument(p));
        for (const Type *type = VEC_LAST(arguments); type; type = type->base)
            if (type->run_time_size)
                sema_fail(p->sema, at, "a variable-length array cannot be a template argument");
    }
    expect(p, '>');
    return (Types){arguments.items, arguments.count};
}

static void bind(Sema *sema, const TemplateParameter *parameter, Type *argument)
{
    if (!parameter->name)
        return;
    SymbolKind kind = !parameter->value_type ? SYMBOL_TYPEDEF
                      : argument->depends    ? SYMBOL_UNBOUND
                                             : SYMBOL_CONSTANT;
    Symbol *symbol =
        scope_add(sema, sema->context->scope, kind, parameter->name->name, parameter->name);
    symbol->type = kind == SYMBOL_CONSTANT ? argument->base : argument;
    symbol->value = (int64_t)argument->number;
}

void bind_template_arguments(Sema *sema, const Template *template, Types arguments)
{
    scope_enter(sema);
    for (size_t i = 0; i < arguments.count; i++)
        bind(sema, &template->parameters.items[i], arguments.items[i]);
}

static void skip_default(Parser *p)
{
    while (p->at->kind != ',' && p->at->kind != '>' && p->at->kind != TOKEN_END) {
        if (p->at->kind == '<')
            sema_refuse(p->sema, p->at, "this default for a template parameter");
        p->at = p->at->kind == '(' ? past_brackets(p, p->at) : p->at + 1;
    }
}

/* template-parameter: ("typename" | "class" | integer-type) [NAME] ["=" argument] */
static TemplateParameter parse_template_parameter(Parser *p)
{
    TemplateParameter parameter = {0};
    const Token *first = p->at;
    if (first->kind == TOKEN_TEMPLATE)
        sema_refuse(p->sema, first, "template template parameters");
    if (!accept(p, TOKEN_TYPENAME) && !accept(p, TOKEN_CLASS)) {
        parameter.value_type = parse_specifiers(p).type->bare;
        if (!type_is_integer(parameter.value_type) || type_size(parameter.value_type) > 8 ||
            p->at->kind == '*' || p->at->kind == '(' || p->at->kind == '&')
            sema_refuse(p->sema, first, "template parameters other than types and integers");
    }
    if (p->at->kind == TOKEN_ELLIPSIS)
        sema_refuse(p->sema, p->at, "variadic templates");
    parameter.name = accept(p, TOKEN_NAME);
    if (accept(p, '=')) {
        parameter.default_argument = p->at;
        skip_default(p);
    }
    return parameter;
}

static Function parse_function_head(Parser *p, Overloads *written)
{
    const Token *first = p->at;
    bool is_record =
        first->kind == TOKEN_STRUCT || first->kind == TOKEN_UNION || first->kind == TOKEN_CLASS;
    if (is_record &&
        !(first[1].kind == TOKEN_NAME && (first[2].kind == TOKEN_NAME || first[2].kind == '*')))
        sema_refuse(p->sema, first, "class templates");
    if (first->kind == TOKEN_USING)
        sema_refuse(p->sema, first, "alias templates");
    Specifiers specifiers = parse_specifiers(p);
    Declarator d = parse_declarator(p, &specifiers, NAMED);
    if (d.type->kind != TYPE_FUNCTION)
        sema_refuse(p->sema, d.at, "variable templates");
    *written = d.written;
    Function model = function_model(p, &specifiers, &d);
    model.flags &= ~FUNCTION_EXTERN_C;
    return model;
}

static void parse_primary_template(Parser *p)
{
    Sema *sema = p->sema;
    Template *template = ARENA_NEW(sema->arena, Template);
    scope_enter(sema);
    p->in_pattern = true;
    do {
        size_t index = template->parameters.count;
        if (index == MAX_TEMPLATE_PARAMETERS)
            sema_refuse(sema, p->at, "so many template parameters");
        VEC_PUSH(sema->arena, template->parameters, parse_template_parameter(p));
        bind(sema, &VEC_LAST(template->parameters), type_parameter(sema->types, index));
    } while (accept(p, ','));
    expect(p, '>');
    template->declaration = p->at;
    Overloads written;
    Function model = parse_function_head(p, &written);
    p->in_pattern = false;
    scope_leave(sema);
    if (written.has_arguments)
        sema_fail(sema, model.at, "a function template cannot be partly specialized");

    model.template = template;
    Function *pattern = declare_function(sema, &model);
    if (model.definition)
        define_function(p, pattern);
    else
        expect(p, ';');
}

/* The instance that an explicit specialization or instantiation declares. */
static Function *find_instance(Sema *sema, const Function *model, Overloads written)
{
    Expr *name = build_overloads(sema, model->name, model->at);
    name->overloads->arguments = written.arguments;
    name->overloads->has_arguments = true;
    Function *instance = choose_by_type(sema, name, model->type);
    if (!instance)
        sema_fail(sema, model->at, "no template '%s' has an instance of this type",
                  model->name->text);
    return instance;
}

static void parse_specialization(Parser *p)
{
    Overloads written;
    Function model = parse_function_head(p, &written);
    Function *instance = find_instance(p->sema, &model, written);
    if (model.definition &&
        (instance->definition || instance->bodies[HOST] || instance->bodies[DEVICE]))
        fail_redeclared(p->sema, "already defined", model.name, model.at, instance->at);
    instance->flags = (instance->flags & (FUNCTION_INTERNAL | FUNCTION_KERNEL)) | model.flags |
                      FUNCTION_SPECIALIZED;
    if (model.has_qualifiers)
        instance->sides = model.sides;
    if (!model.definition) {
        expect(p, ';');
        return;
    }
    for (size_t i = 0; i < model.type->parameters.count; i++)
        model.parameters[i].default_argument = instance->parameters[i].default_argument;
    instance->parameters = model.parameters;
    instance->definition = model.definition;
    instance->at = model.at;
    define_function(p, instance);
}

static void parse_instantiation(Parser *p)
{
    Overloads written;
    Function model = parse_function_head(p, &written);
    Function *instance = find_instance(p->sema, &model, written);
    instance->flags |= FUNCTION_INSTANTIATED;
    for (Side side = HOST; side < SIDE_COUNT; side++)
        if (instance->sides & 1 << side)
            use_function(p->sema, instance, side);
    expect(p, ';');
}

/* template: "template" ["<" [template-parameter {"," ...}] ">"] function */
void parse_template(Parser *p)
{
    advance(p);
    if (!accept(p, '<'))
        parse_instantiation(p);
    else if (accept(p, '>'))
        parse_specialization(p);
    else
        parse_primary_template(p);
}

/* Binds the arguments one by one, since a default may use the earlier ones. */
static bool bind_with_defaults(Sema *sema, const Template *template, Type **arguments)
{
    scope_enter(sema);
    for (size_t i = 0; i < template->parameters.count; i++) {
        const TemplateParameter *parameter = &template->parameters.items[i];
        if (!arguments[i] && !parameter->default_argument)
            return false;
        if (!arguments[i]) {
            unit_enter(sema->unit, parameter->default_argument->where);
            arguments[i] =
                parse_template_argument(&(Parser){.sema = sema, .at = parameter->default_argument});
            unit_leave(sema->unit);
            if ((arguments[i]->kind == TYPE_VALUE) != (parameter->value_type != NULL))
                return false;
            if (parameter->value_type)
                arguments[i] = type_value(sema->types, parameter->value_type,
                                          type_wrap(parameter->value_type, arguments[i]->number));
        }
        bind(sema, parameter, arguments[i]);
    }
    return true;
}

static Function *new_instance(Sema *sema, Function *pattern, Types arguments, unsigned depth,
                              const Token *at)
{
    if (depth > LIMIT_TEMPLATE_DEPTH)
        unit_past_limit(sema->unit, at->where, "templates instantiated by one another",
                        LIMIT_TEMPLATE_DEPTH);
    if (++sema->instances > LIMIT_TEMPLATE_INSTANCES)
        unit_past_limit(sema->unit, at->where, "template instances", LIMIT_TEMPLATE_INSTANCES);
    Overloads written;
    Function model = parse_function_head(
        &(Parser){.sema = sema, .at = pattern->template->declaration}, &written);
    Function *instance = arena_copy(sema->arena, &model, sizeof model);
    instance->flags = pattern->flags;
    instance->sides = pattern->sides;
    instance->definition = NULL; /* the pattern's, which may be yet to come */
    instance->pattern = pattern;
    instance->arguments = arguments;
    instance->instance_depth = depth;
    if (instance->type->parameters.count != pattern->type->parameters.count)
        sema_fail(sema, at, "'%s' has no instance for these arguments", pattern->name->text);
    for (size_t i = 0; i < instance->type->parameters.count; i++)
        instance->parameters[i].default_argument = pattern->parameters[i].default_argument;
    return instance;
}

Function *instantiate(Sema *sema, Function *pattern, Type **arguments, const Token *at)
{
    Template *template = pattern->template;
    const Function *user = sema->context->function;
    size_t count = template->parameters.count, size = count * sizeof(Type *);
    Context context;
    context_enter(sema, &context, NULL, pattern->sides == ON_HOST ? HOST : DEVICE);
    bool is_complete = bind_with_defaults(sema, template, arguments);
    Function *instance = string_map_get(&template->instances, (const char *)arguments, size);
    if (is_complete && !instance) {
        Types kept = {arena_copy(sema->arena, arguments, size), count};
        instance = new_instance(sema, pattern, kept, user ? user->instance_depth + 1 : 1, at);
        string_map_put(sema->arena, &template->instances, (const char *)kept.items, size, instance);
    }
    context_leave(sema);
    return instance;
}
