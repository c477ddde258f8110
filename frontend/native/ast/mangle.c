/* mangle.c: symbol names by the Itanium C++ ABI, so that our objects link with clang's and gcc's.
 */
#include "frontend/native/ast/ast.h"

typedef struct Mangler {
    Arena *arena;
    Text out;
    VEC(const void *) seen; /* what a later mention abbreviates */
} Mangler;

static void add_type(Mangler *m, const Type *type);

static bool abbreviate(Mangler *m, const void *thing)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t index = 0;
    while (index < m->seen.count && m->seen.items[index] != thing)
        index++;
    if (index == m->seen.count)
        return false;
    size_t unit = 1;
    while (index > unit * 36)
        unit *= 36;
    text_add_char(&m->out, 'S');
    for (; index > 0 && unit > 0; unit /= 36)
        text_add_char(&m->out, digits[(index - 1) / unit % 36]);
    text_add_char(&m->out, '_');
    return true;
}

static void add_name(Mangler *m, const char *prefix, const char *name)
{
    text_printf(&m->out, "%zu%s%s", strlen(prefix) + strlen(name), prefix, name);
}

static void add_arguments(Mangler *m, Types arguments)
{
    text_add_char(&m->out, 'I');
    for (size_t i = 0; i < arguments.count; i++)
        add_type(m, arguments.items[i]);
    text_add_char(&m->out, 'E');
}

static void add_parameters(Mangler *m, const Type *function)
{
    for (size_t i = 0; i < function->parameters.count; i++)
        add_type(m, function->parameters.items[i]);
    if (function->is_variadic || !function->parameters.count)
        text_add_char(&m->out, function->is_variadic ? 'z' : 'v');
}

/* A type without linkage only needs a name that is unique in its file. */
static void add_tag_path(Mangler *m, const Tag *tag)
{
    if (tag->parent && !abbreviate(m, tag->parent->type)) {
        add_tag_path(m, tag->parent);
        VEC_PUSH(m->arena, m->seen, tag->parent->type);
    }
    if (tag->name && !tag->local_id)
        add_name(m, "", tag->name->text);
    else
        add_name(m, tag->name ? tag->name->text : "",
                 arena_printf(m->arena, "$_%u", tag->local_id ? tag->local_id : tag->at->where));
}

static void add_tag(Mangler *m, const Tag *tag)
{
    if (tag->arguments.count) {
        if (!abbreviate(m, tag->name)) {
            add_name(m, "", tag->name->text);
            VEC_PUSH(m->arena, m->seen, tag->name);
        }
        add_arguments(m, tag->arguments);
        return;
    }
    text_add(&m->out, tag->parent ? "N" : "");
    add_tag_path(m, tag);
    text_add(&m->out, tag->parent ? "E" : "");
}

static void add_parameter_index(Mangler *m, uint64_t index)
{
    text_add(&m->out, index ? arena_printf(m->arena, "T%u_", (unsigned)index - 1) : "T_");
}

static void add_array(Mangler *m, const Type *array)
{
    text_add_char(&m->out, 'A');
    if (array->bound)
        add_parameter_index(m, array->bound->number);
    else if (array->number != UNKNOWN_LENGTH)
        text_printf(&m->out, "%llu", (unsigned long long)array->number);
    text_add_char(&m->out, '_');
    add_type(m, array->base);
}

static void add_derived(Mangler *m, const Type *type)
{
    if (type->kind == TYPE_ARRAY) {
        add_array(m, type);
    } else if (type->qualifiers) {
        text_add(&m->out, type->qualifiers & VOLATILE ? "V" : "");
        text_add(&m->out, type->qualifiers & CONST ? "K" : "");
        add_type(m, type->bare);
    } else if (type->kind == TYPE_FUNCTION) {
        text_add_char(&m->out, 'F');
        add_type(m, type->base);
        add_parameters(m, type);
        text_add_char(&m->out, 'E');
    } else if (type->kind == TYPE_PARAMETER) {
        add_parameter_index(m, type->number);
    } else if (type->tag) {
        add_tag(m, type->tag);
    } else {
        text_add_char(&m->out, type->kind == TYPE_POINTER ? 'P' : 'R');
        add_type(m, type->base);
    }
}

static void add_type(Mangler *m, const Type *type)
{
    if (type->kind == TYPE_VALUE) {
        bool negative = type_is_signed(type->base) && (int64_t)type->number < 0;
        text_add_char(&m->out, 'L');
        add_type(m, type->base);
        text_printf(&m->out, "%s%lluE", negative ? "n" : "",
                    (unsigned long long)(negative ? -type->number : type->number));
    } else if (type->kind < BASIC_TYPE_COUNT && !type->qualifiers) {
        text_add(&m->out, type_code(type));
    } else if (!abbreviate(m, type)) {
        add_derived(m, type);
        VEC_PUSH(m->arena, m->seen, type);
    }
}

static bool keeps_plain_name(const Function *function)
{
    return function->flags & FUNCTION_EXTERN_C || name_is(function->name, "main");
}

static void add_function(Mangler *m, const Function *function, const char *prefix)
{
    const Operator *op = operator_of(function->op);
    if (function->op) {
        text_add(&m->out, function->type->parameters.count == 1 ? op->unary_code : op->binary_code);
    } else {
        text_add(&m->out, function->flags & FUNCTION_INTERNAL ? "L" : "");
        add_name(m, prefix, function->name->text);
    }
    const Type *type = function->type;
    if (function->pattern) {
        VEC_PUSH(m->arena, m->seen, function->pattern);
        add_arguments(m, function->arguments);
        /* Expressions in a signature are not kept, so such an instance goes by its own types. */
        if (!(function->pattern->type->depends >> OPAQUE_PARAMETER))
            type = function->pattern->type;
        add_type(m, type->base);
    }
    add_parameters(m, type);
}

static const char *finish(Mangler *m)
{
    const char *symbol = arena_strdup(m->arena, m->out.chars);
    text_free(&m->out);
    return symbol;
}

const char *mangle_function(Unit *unit, const Function *function, const char *prefix)
{
    if (function->symbol || keeps_plain_name(function))
        return arena_printf(&unit->arena, "%s%s", prefix,
                            (function->symbol ? function->symbol : function->name)->text);
    Mangler m = {.arena = &unit->arena};
    text_add(&m.out, "_Z");
    add_function(&m, function, prefix);
    return finish(&m);
}

const char *mangle_variable(Unit *unit, const Variable *variable)
{
    if (variable->symbol)
        return variable->symbol->text;
    if (!variable->owner && (!variable->is_internal || unit->is_c))
        return variable->name->text;
    Mangler m = {.arena = &unit->arena};
    text_add(&m.out, variable->owner ? "_ZZ" : "_ZL");
    if (variable->owner && keeps_plain_name(variable->owner))
        add_name(&m, "", variable->owner->name->text);
    else if (variable->owner)
        add_function(&m, variable->owner, "");
    text_add(&m.out, variable->owner ? "E" : "");
    add_name(&m, "", variable->name->text);
    if (variable->occurrence)
        text_printf(&m.out, variable->occurrence > 10 ? "__%u_" : "_%u", variable->occurrence - 1);
    return finish(&m);
}
