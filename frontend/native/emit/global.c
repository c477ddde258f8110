/* global.c: variables that last the whole run, and string literals. The host has a shadow of each
 * device variable, whose address is the variable's name in the runtime API. */
#include "frontend/native/emit/emitter.h"

enum { GENERIC_SPACE = 0 };

static const unsigned address_spaces[] = {
    [SPACE_HOST] = GENERIC_SPACE, [SPACE_DEVICE] = 1, [SPACE_SHARED] = 3, [SPACE_CONSTANT] = 4};

const char *file_suffix(Emitter *e)
{
    const FrontendInput *input = e->unit->input;
    return input->relocatable
               ? arena_printf(e->arena, "__static__%08x", intern(e->unit, input->path)->hash)
               : "";
}

bool is_registered(const Variable *variable)
{
    return (variable->space == SPACE_DEVICE || variable->space == SPACE_CONSTANT) &&
           variable->is_defined && !variable->owner && variable->at->origin == ORIGIN_USER;
}

const char *variable_symbol(Emitter *e, const Variable *variable)
{
    const char *symbol = mangle_variable(e->unit, variable);
    return variable->is_internal && is_registered(variable)
               ? arena_printf(e->arena, "%s%s", symbol, file_suffix(e))
               : symbol;
}

/* NULL if the object starts as zeros. A shadow needs a value only if the host may read it. */
static const Initializer *initial_data(Emitter *e, const Variable *variable)
{
    bool is_table =
        variable->type->qualifiers == CONST && type_is_arithmetic(type_element(variable->type));
    bool is_shadow = e->side == HOST && variable->space != SPACE_HOST && !variable->is_managed &&
                     !variable->is_constant && !is_table;
    return variable->starts_late || is_shadow ? NULL : variable->initializer;
}

static LLVMLinkage variable_linkage(Emitter *e, const Variable *variable)
{
    const Function *owner = variable->owner;
    if (e->side == DEVICE)
        return is_registered(variable) || (!variable->is_internal && variable->space != SPACE_HOST)
                   ? LLVMExternalLinkage
                   : LLVMInternalLinkage;
    if (owner && !(owner->flags & FUNCTION_INTERNAL) &&
        (owner->pattern || owner->flags & FUNCTION_INLINE))
        return LLVMLinkOnceODRLinkage;
    if (variable->is_internal || (variable->space != SPACE_HOST && !e->unit->input->relocatable))
        return LLVMInternalLinkage;
    return variable->is_inline ? LLVMLinkOnceODRLinkage : LLVMExternalLinkage;
}

static Value declare_global(Emitter *e, Variable *variable)
{
    const char *symbol = variable_symbol(e, variable);
    uint32_t align = MAX(variable->align, type_align(variable->type));
    /* Each kernel may declare the dynamic shared array anew. */
    Value global = variable->is_defined ? NULL : LLVMGetNamedGlobal(e->module, symbol);
    if (global && LLVMIsDeclaration(global) && variable->space == SPACE_SHARED) {
        LLVMSetAlignment(global, MAX(align, LLVMGetAlignment(global)));
        return global;
    }
    unsigned space = e->side == DEVICE ? address_spaces[variable->space] : GENERIC_SPACE;
    global = LLVMAddGlobalInAddressSpace(
        e->module, data_type(e, variable->type, initial_data(e, variable)), symbol, space);
    LLVMSetAlignment(global, align);
    if (variable->is_defined) {
        LLVMSetInitializer(global, LLVMGetUndef(LLVMGlobalGetValueType(global)));
        LLVMSetLinkage(global, variable_linkage(e, variable));
        VEC_PUSH(e->arena, e->pending_variables, variable);
    }
    return global;
}

Value global_pointer(Emitter *e, Variable *variable)
{
    Value global = map_get(&e->globals, variable);
    if (!global)
        map_put(e->arena, &e->globals, variable, global = declare_global(e, variable));
    return LLVMTypeOf(global) == e->ptr ? global : LLVMConstAddrSpaceCast(global, e->ptr);
}

void define_global(Emitter *e, Variable *variable)
{
    Value global = map_get(&e->globals, variable);
    e->at = variable->at;
    if (variable->space != SPACE_SHARED)
        LLVMSetInitializer(
            global, data_constant(e, LLVMGlobalGetValueType(global), initial_data(e, variable)));
    bool is_fixed = variable->is_constant && !variable->is_managed;
    LLVMSetGlobalConstant(global, is_fixed);
    LLVMSetExternallyInitialized(global, e->side == DEVICE && is_registered(variable) && !is_fixed);
    debug_global(e, variable, global);
}

static Value private_constant(Emitter *e, Value data, const char *name, uint32_t align)
{
    Value global = LLVMAddGlobal(e->module, LLVMTypeOf(data), name);
    LLVMSetInitializer(global, data);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetGlobalConstant(global, true);
    LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    LLVMSetAlignment(global, align);
    return global;
}

Value string_pointer(Emitter *e, Bytes text)
{
    Value global = string_map_get(&e->strings, text.data, text.size);
    if (!global) {
        global = private_constant(
            e, LLVMConstStringInContext2(e->context, text.data, text.size, false), ".str", 1);
        string_map_put(e->arena, &e->strings, text.data, text.size, global);
    }
    return global;
}

Value constant_object(Emitter *e, Type *type, const Initializer *initializer, uint32_t align)
{
    if (!constant_initializer(e->unit, initializer, NULL))
        return NULL;
    return private_constant(e, data_constant(e, data_type(e, type, initializer), initializer),
                            ".const", align);
}

Value define_appended_list(Emitter *e, const char *name, Value *entries, size_t count)
{
    Value data = LLVMConstArray2(LLVMTypeOf(entries[0]), entries, count);
    Value list = LLVMAddGlobal(e->module, LLVMTypeOf(data), name);
    LLVMSetInitializer(list, data);
    LLVMSetLinkage(list, LLVMAppendingLinkage);
    return list;
}
