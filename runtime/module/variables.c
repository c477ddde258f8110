/* variables.c: a module's __device__ and __constant__ variables. They get their storage as late as
 * possible, so that the host can first place the managed ones. */
#include "runtime/error.h"
#include "runtime/module/module.h"

enum { VARIABLE_KINDS = KIND_BIT(JITCU_MEMORY_VARIABLE) | KIND_BIT(JITCU_MEMORY_CONSTANT) };

static jitcu_error *initialize(jitcu_module *module)
{
    Diagnostics diag = {0};
    if (!jit_module_initialize(module->jit, &diag))
        return error_from_diagnostics(JITCU_ERROR_COMPILE, &diag);
    diag_free(&diag);
    for (size_t i = 0; i < jit_variable_count(module->jit); i++) {
        const JitVariable *variable = jit_variable_at(module->jit, i);
        bool global = variable->space == JIT_SPACE_GLOBAL;
        Allocation allocation = {variable->address, variable->size,
                                 global ? JITCU_MEMORY_VARIABLE : JITCU_MEMORY_CONSTANT,
                                 variable->readable};
        if (variable->size)
            memory_add(&module->context->memory, allocation);
    }
    module->prepared = true;
    return NULL;
}

jitcu_error *module_prepare(jitcu_module *module)
{
    pthread_mutex_lock(&module->lock);
    jitcu_error *error = module->prepared ? NULL : initialize(module);
    pthread_mutex_unlock(&module->lock);
    return error;
}

void module_forget_variables(jitcu_module *module)
{
    if (!module->prepared)
        return;
    for (size_t i = 0; i < jit_variable_count(module->jit); i++) {
        const JitVariable *variable = jit_variable_at(module->jit, i);
        if (variable->size)
            memory_remove(&module->context->memory, variable->address, VARIABLE_KINDS);
    }
}

void module_reset_variables(jitcu_module *module)
{
    if (!module->prepared)
        return;
    module_forget_variables(module);
    jitcu_error *error = initialize(module);
    if (error)
        context_stop(module->context, error);
}

static JitVariable *find(jitcu_module *module, const char *name)
{
    JitVariable *by_source_name = NULL;
    for (size_t i = 0; name && i < jit_variable_count(module->jit); i++) {
        JitVariable *variable = jit_variable_at(module->jit, i);
        if (variable->space == JIT_SPACE_LITERAL)
            continue;
        if (text_equal(variable->name, name))
            return variable;
        if (!by_source_name && text_equal(variable->readable, name))
            by_source_name = variable;
    }
    return by_source_name;
}

static jitcu_error *no_such_variable(const char *name)
{
    return error_new(JITCU_ERROR_NOT_FOUND, "there is no device variable named '%s'",
                     name ? name : "");
}

jitcu_error *jitcu_module_variable(jitcu_module *module, const char *name, size_t *size,
                                   void **address)
{
    *address = NULL;
    const JitVariable *variable = find(module, name);
    jitcu_error *error = variable ? module_prepare(module) : no_such_variable(name);
    if (error)
        return error;
    if (size)
        *size = variable->size;
    *address = variable->address;
    return NULL;
}

jitcu_error *jitcu_module_place_variable(jitcu_module *module, const char *name, void *storage)
{
    JitVariable *variable = find(module, name);
    if (!variable)
        return no_such_variable(name);
    pthread_mutex_lock(&module->lock);
    bool too_late = module->prepared;
    if (!too_late)
        variable->address = storage;
    pthread_mutex_unlock(&module->lock);
    return too_late ? error_new(JITCU_ERROR_ARGUMENT, "'%s' is in use and cannot move", name)
                    : NULL;
}
