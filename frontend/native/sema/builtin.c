/* builtin.c: what the language has and a header cannot declare: threadIdx and its kin, functions
 * that take any type, new and delete. The plainer builtins are in jitcu_prelude.h. */
#include "frontend/native/sema/sema.h"

#include <math.h>

Expr *build_position(Sema *sema, const Token *name, const Token *axis)
{
    static const struct {
        const char *name, *type;
    } positions[] = {
        {"threadIdx", "uint3"}, {"blockIdx", "uint3"}, {"blockDim", "dim3"}, {"gridDim", "dim3"}};
    size_t i = 0;
    while (i < COUNT_OF(positions) && !name_is(name->name, positions[i].name))
        i++;
    if (i == COUNT_OF(positions) || !sema->unit->is_cuda)
        return NULL;
    if (sema->context->side == HOST && !sema->context->unevaluated && sema->sides & ON_HOST)
        sema_fail(sema, name, "'%s' exists only in device code", positions[i].name);
    if (axis && (axis->name->length != 1 || !strchr("xyz", axis->name->text[0])))
        sema_fail(sema, axis, "'%s' has no member '%s'", positions[i].name, axis->name->text);

    Exprs reads = {0};
    for (const char *letter = axis ? axis->name->text : "xyz"; *letter; letter++) {
        const char *reader = arena_printf(sema->arena, "__jitcu_%s_%c", positions[i].name, *letter);
        VEC_PUSH(sema->arena, reads, build_library_call(sema, reader, (Exprs){0}, name));
    }
    if (reads.count == 1)
        return reads.items[0];
    return convert(sema, build_braces(sema, reads, name),
                   library_type(sema, positions[i].type, name));
}

/* A signature is a letter for the result and for each argument: v void, b bool, l unsigned long,
 * m void *, o a memory order, P a pointer to the T of this call, T that type. */
typedef struct BuiltinFunction {
    const char *name, *signature;
    Builtin id;
    bool takes_reals;
} BuiltinFunction;

static const BuiltinFunction builtins[] = {
    {"__builtin_alloca", "ml", BUILTIN_ALLOCA, false},
    {"__atomic_thread_fence", "vo", BUILTIN_ATOMIC_FENCE, false},
    {"__atomic_load_n", "TPo", BUILTIN_ATOMIC_LOAD, true},
    {"__atomic_store_n", "vPTo", BUILTIN_ATOMIC_STORE, true},
    {"__atomic_compare_exchange_n", "bPPTboo", BUILTIN_ATOMIC_COMPARE_EXCHANGE, false},
    {"__atomic_exchange_n", "TPTo", BUILTIN_ATOMIC_EXCHANGE, true},
    {"__atomic_fetch_add", "TPTo", BUILTIN_ATOMIC_ADD, true},
    {"__atomic_fetch_sub", "TPTo", BUILTIN_ATOMIC_SUBTRACT, true},
    {"__atomic_fetch_and", "TPTo", BUILTIN_ATOMIC_AND, false},
    {"__atomic_fetch_or", "TPTo", BUILTIN_ATOMIC_OR, false},
    {"__atomic_fetch_xor", "TPTo", BUILTIN_ATOMIC_XOR, false},
    {"__atomic_fetch_min", "TPTo", BUILTIN_ATOMIC_MIN, true},
    {"__atomic_fetch_max", "TPTo", BUILTIN_ATOMIC_MAX, true},
};

static const BuiltinFunction *find_builtin(const Name *name)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (name_is(name, builtins[i].name))
            return &builtins[i];
    return NULL;
}

bool is_builtin_function(const Name *name)
{
    return find_builtin(name) || name_is(name, "__builtin_nanf") || name_is(name, "__builtin_nan");
}

static Type *atomic_type(Sema *sema, const BuiltinFunction *builtin, Expr *address)
{
    Type *type = build_dereference(sema, address, address->at)->type;
    bool fits = type_is_real(type)           ? builtin->takes_reals
                : type->kind == TYPE_POINTER ? builtin->id <= BUILTIN_ATOMIC_EXCHANGE
                                             : type_is_integer(type) && type->kind != TYPE_BOOL;
    if (!fits || type_size(type) > 8)
        sema_fail(sema, address->at, "'%s' does not apply to '%s'", builtin->name,
                  spelled(sema, type));
    return type;
}

static Type *letter_type(Sema *sema, char letter, Type *generic)
{
    if (letter == 'T')
        return generic->bare;
    if (letter == 'P' || letter == 'm')
        return type_pointer(sema->types, letter == 'P' ? generic : basic(sema, TYPE_VOID));
    return basic(sema, letter == 'v' ? TYPE_VOID : letter == 'b' ? TYPE_BOOL : TYPE_ULONG);
}

static Expr *build_nan(Sema *sema, const Token *name, Exprs arguments)
{
    if (arguments.count != 1 || arguments.items[0]->kind != EXPR_STRING ||
        arguments.items[0]->string.size)
        sema_refuse(sema, name, "a NaN with a payload");
    return build_real(
        sema, basic(sema, ends_with(name->name->text, "f") ? TYPE_FLOAT : TYPE_DOUBLE), NAN, name);
}

Expr *build_builtin_call(Sema *sema, const Token *name, Exprs arguments)
{
    const BuiltinFunction *builtin = find_builtin(name->name);
    if (!builtin)
        return build_nan(sema, name, arguments);
    const char *letters = builtin->signature + 1;
    if (arguments.count != strlen(letters))
        sema_fail(sema, name, "'%s' takes %zu arguments", builtin->name, strlen(letters));
    if (builtin->id == BUILTIN_ALLOCA && sema->context->side == DEVICE)
        sema_refuse(sema, name, "alloca in device code");

    Type *generic =
        *letters == 'P' ? atomic_type(sema, builtin, arguments.items[0]) : basic(sema, TYPE_VOID);
    Expr *call =
        new_expr(sema, EXPR_BUILTIN, letter_type(sema, letters[-1], generic), name, NULL, NULL);
    call->op = builtin->id;
    for (size_t i = 0; i < arguments.count; i++) {
        Expr *argument = convert(sema, arguments.items[i], letter_type(sema, letters[i], generic));
        if (letters[i] == 'o')
            argument = build_integer(sema, argument->type,
                                     integer_constant(sema, argument, "a memory order"), name);
        expr_add_argument(sema, call, argument);
    }
    return call;
}

Expr *build_va_arg(Sema *sema, Expr *list, Type *type, const Token *at)
{
    if (!type_is_scalar(type) || type_size(type) > 8 || type_size(type) < 4 ||
        type->kind == TYPE_FLOAT || type->kind == TYPE_REFERENCE)
        sema_refuse(sema, at, arena_printf(sema->arena, "va_arg of '%s'", spelled(sema, type)));
    Expr *call = new_expr(sema, EXPR_BUILTIN, type->bare, at, NULL, NULL);
    call->op = BUILTIN_VA_ARG;
    expr_add_argument(sema, call,
                      convert(sema, list, type_pointer(sema->types, basic(sema, TYPE_VOID))));
    return call;
}

/* new T(v) is: ({ T *p = memory; *p = v; p; }) */
static Expr *construct_in(Sema *sema, Expr *memory, Expr *initial, const Token *at)
{
    Stmt *block = new_statement(sema, STMT_BLOCK, at);
    Stmts *outer = sema->context->block;
    sema->context->block = &block->statements;
    Variable *pointer = hold_in_variable(sema, memory);
    Expr *object = build_dereference(sema, build_variable(sema, pointer, at), at);
    add_statement(sema, STMT_EXPRESSION, at)->value = new_expr(
        sema, EXPR_ASSIGN, object->type->bare, at, object, convert(sema, initial, object->type));
    sema->context->block = outer;

    Expr *result = rvalue(sema, build_variable(sema, pointer, at));
    Expr *expr = new_expr(sema, EXPR_BLOCK, memory->type, at, result, NULL);
    expr->block = block;
    expr->depth = initial->depth + 1;
    return expr;
}

Expr *build_new(Sema *sema, Type *type, Expr *count, Expr *initial, const Token *at)
{
    Expr *size = build_sizeof(sema, type, at);
    bool is_zeroed = initial && initial->kind == EXPR_BRACES && !initial->arguments.count;
    if (type_align(type) > 16 || type->kind == TYPE_REFERENCE || type->kind == TYPE_VOID ||
        (!count && type->kind == TYPE_ARRAY))
        sema_refuse(sema, at, "'new' of this type");
    if (count && ((initial && !is_zeroed) || type_holds_dim3(type)))
        sema_refuse(sema, at, "'new' of an array with initial values");
    Expr *memory =
        count ? build_library_call(sema, is_zeroed ? "__jitcu_new_zeros" : "__jitcu_new_array",
                                   EXPRS(count, size), at)
              : build_library_call(sema, "__jitcu_new", EXPRS(size), at);
    memory = coerce(sema, memory, type_pointer(sema->types, type));
    if (!count && !initial && type_holds_dim3(type))
        initial = build_braces(sema, (Exprs){0}, at);
    return initial && !count ? construct_in(sema, memory, initial, at) : memory;
}

Expr *build_delete(Sema *sema, Expr *pointer, bool is_array, const Token *at)
{
    pointer = rvalue(sema, pointer);
    if (pointer->type->kind != TYPE_POINTER)
        sema_fail(sema, at, "cannot delete '%s', which is not a pointer",
                  spelled(sema, pointer->type));
    pointer = coerce(sema, pointer, type_pointer(sema->types, basic(sema, TYPE_VOID)));
    return build_library_call(sema, is_array ? "__jitcu_delete_array" : "__jitcu_delete",
                              EXPRS(pointer), at);
}
