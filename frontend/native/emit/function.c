/* function.c: declares and defines functions. On the host, a kernel is its launch stub. */
#include "frontend/native/emit/emitter.h"

bool has_definition(const Function *function)
{
    if (function->pattern && !(function->flags & FUNCTION_SPECIALIZED))
        return function->pattern->definition;
    return function->definition;
}

const char *kernel_symbol(Emitter *e, const Function *kernel)
{
    const char *symbol = mangle_function(e->unit, kernel, "");
    return kernel->flags & FUNCTION_INTERNAL
               ? arena_printf(e->arena, "%s%s", symbol, file_suffix(e))
               : symbol;
}

static const char *function_symbol(Emitter *e, const Function *function)
{
    if (!(function->flags & FUNCTION_KERNEL))
        return mangle_function(e->unit, function, "");
    return e->side == DEVICE ? kernel_symbol(e, function)
                             : mangle_function(e->unit, function, "__device_stub__");
}

static void add_function_attributes(Emitter *e, const Function *function, Value value)
{
    static const struct {
        unsigned flag;
        const char *name;
    } attributes[] = {{FUNCTION_ALWAYS_INLINE, "alwaysinline"},
                      {FUNCTION_NO_INLINE, "noinline"},
                      {FUNCTION_NO_RETURN, "noreturn"},
                      {FUNCTION_RETURNS_TWICE, "returns_twice"},
                      {FUNCTION_PURE, "memory"},
                      {FUNCTION_PURE, "willreturn"}};
    unsigned flags = function->flags;
    if (flags & FUNCTION_NO_INLINE)
        flags &= ~FUNCTION_ALWAYS_INLINE;
    if (has_definition(function) || function->type->base->kind == TYPE_RECORD)
        flags &= ~FUNCTION_PURE;
    for (size_t i = 0; i < COUNT_OF(attributes); i++)
        if (flags & attributes[i].flag)
            LLVMAddAttributeAtIndex(value, LLVMAttributeFunctionIndex,
                                    named_attribute(e, attributes[i].name, 0));
    if (e->side == DEVICE && !(flags & FUNCTION_PURE))
        LLVMAddAttributeAtIndex(value, LLVMAttributeFunctionIndex,
                                named_attribute(e, "convergent", 0));
    if (e->side == DEVICE || flags & FUNCTION_PURE)
        LLVMAddAttributeAtIndex(value, LLVMAttributeFunctionIndex,
                                named_attribute(e, "nounwind", 0));
}

/* As a demangler prints it: float const*. */
static const char *demangled_type(Emitter *e, const Type *type)
{
    const char *bare = type->kind == TYPE_POINTER
                           ? arena_printf(e->arena, "%s*", demangled_type(e, type->base))
                           : type_text(e->arena, type->bare);
    return arena_printf(e->arena, "%s%s%s", bare, type->qualifiers & CONST ? " const" : "",
                        type->qualifiers & VOLATILE ? " volatile" : "");
}

/* An extern "C" name does not tell the types, which a launch from outside is checked against. */
static void record_parameter_types(Emitter *e, const Function *kernel, Value value)
{
    static const char key[] = "jitcu.type";
    for (size_t i = 0; i < kernel->type->parameters.count; i++) {
        const char *text = demangled_type(e, kernel->type->parameters.items[i]);
        LLVMAddAttributeAtIndex(
            value, i + 1,
            LLVMCreateStringAttribute(e->context, key, strlen(key), text, strlen(text)));
    }
}

static void mark_kernel(Emitter *e, const Function *kernel, Value value)
{
    static const char *const bounds[] = {"nvvm.maxntid", "nvvm.minctasm"};
    LLVMSetFunctionCallConv(value, LLVMPTXKernelCallConv);
    if (kernel->flags & FUNCTION_EXTERN_C)
        record_parameter_types(e, kernel, value);
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        if (kernel->launch_bounds[i])
            LLVMAddTargetDependentFunctionAttr(
                value, bounds[i], arena_printf(e->arena, "%u", kernel->launch_bounds[i]));
}

Value function_pointer(Emitter *e, Function *function)
{
    Value value = map_get(&e->globals, function);
    if (value)
        return value;
    const char *symbol = function_symbol(e, function);
    Signature signature = lower_signature(e, function->type, NULL);
    value = LLVMGetNamedFunction(e->module, symbol);
    if (value && has_definition(function) && LLVMGlobalGetValueType(value) != signature.type)
        unit_fail(e->unit, function->at->where, "another function already has the symbol '%s'",
                  symbol);
    if (!value)
        value = LLVMAddFunction(e->module, symbol, signature.type);
    if (!starts_with(symbol, "llvm.") && LLVMGlobalGetValueType(value) == signature.type) {
        add_passing_attributes(e, &signature, value);
        add_function_attributes(e, function, value);
    }
    map_put(e->arena, &e->globals, function, value);
    if (has_definition(function))
        VEC_PUSH(e->arena, e->pending_functions, function);
    return value;
}

static LLVMLinkage function_linkage(Emitter *e, const Function *function)
{
    bool is_kernel = function->flags & FUNCTION_KERNEL;
    if (function->flags & FUNCTION_INTERNAL)
        return is_kernel && e->side == DEVICE ? LLVMExternalLinkage : LLVMInternalLinkage;
    if (!function_is_emitted_on_use(function))
        return function->flags & FUNCTION_INSTANTIATED ? LLVMWeakODRLinkage : LLVMExternalLinkage;
    return is_kernel ? LLVMWeakODRLinkage : LLVMLinkOnceODRLinkage;
}

static void emit_body(Emitter *e, const Function *function, const Body *body,
                      const Signature *signature)
{
    debug_function(e, function);
    unsigned next = signature->result.kind == PASS_IN_MEMORY;
    for (size_t i = 0; i < signature->count; i++) {
        const Variable *variable = body->parameters[i];
        if (function->parameters[i].is_restrict && variable->type->kind == TYPE_POINTER)
            LLVMAddAttributeAtIndex(e->frame.function, next + 1, named_attribute(e, "noalias", 0));
        Value home = receive_parameter(e, &signature->arguments[i], variable->name, &next).pointer;
        map_put(e->arena, &e->frame.locals, variable, home);
        debug_local(e, variable, home, i + 1);
    }
    VEC_EACH (stmt, body->block->statements)
        emit_statement(e, *stmt);
    debug_at(e, body->block->end);
    if (block_is_open(e))
        emit_return(e, NULL);
}

void define_function_body(Emitter *e, Function *function)
{
    Value value = function_pointer(e, function);
    const Body *body = function->bodies[e->side];
    bool is_kernel = function->flags & FUNCTION_KERNEL, is_stub = is_kernel && e->side == HOST;
    if (!body && !is_stub)
        return;
    if (!LLVMIsDeclaration(value) || starts_with(function_symbol(e, function), "llvm."))
        unit_fail(e->unit, function->at->where, "another function already has the symbol of '%s'",
                  function->name->text);
    e->at = function->at;
    Signature signature = lower_signature(e, function->type, NULL);
    LLVMSetLinkage(value, function_linkage(e, function));
    if (e->side == HOST)
        LLVMAddAttributeAtIndex(value, LLVMAttributeFunctionIndex,
                                named_attribute(e, "uwtable", 2));
    else if (is_kernel)
        mark_kernel(e, function, value);

    begin_function(e, value);
    e->frame.result = signature.result;
    if (is_stub)
        define_launch_stub(e, &signature);
    else
        emit_body(e, function, body, &signature);
    end_function(e);
}
