/* module.c: loads and frees a module, and finds things in it. */
#include "jit/module/module.h"

#include "jit/context.h"
#include "jit/llvm/session.h"
#include "jit/module/reach.h"
#include "support/panic.h"

static void make_tokens(Loader *loader)
{
    JitModule *module = loader->module;
    EACH_FUNCTION (function, loader->ir.module) {
        if (!is_address_taken(function))
            continue;
        const char *symbol = arena_strdup(&module->arena, ir_name(function));
        string_map_put(&module->arena, &module->token_of, symbol, strlen(symbol),
                       arena_alloc(&module->arena, 1));
    }
    VEC_EACH (kernel, module->kernels)
        string_map_put(&module->arena, &module->token_of, (*kernel)->symbol,
                       strlen((*kernel)->symbol), &(*kernel)->public);
}

static void load(void *argument)
{
    Loader *loader = argument;
    JitModule *module = loader->module = must_calloc(1, sizeof *module);
    module->services = loader->input->services;
    LLVMContextRef context = llvm_open_context(loader->diag);
    LLVMModuleRef linked = images_link(loader, context);
    if (linked) {
        cache_key_add(&module->key, module->bitcode.data, module->bitcode.size);
        loader->ir = ir_open(linked);
        variables_describe(loader);
        kernels_describe(loader);
        make_tokens(loader);
        ir_close(&loader->ir);
    }
    LLVMContextDispose(context);
}

JitModule *jit_module_load(Jit *jit, const JitModuleInput *input, Diagnostics *diag)
{
    Loader loader = {.input = input, .diag = diag};
    bool loaded = jit_protect(load, &loader, diag);
    arena_free(&loader.scratch);
    if (!loaded) {
        jit_module_free(loader.module);
        return NULL;
    }
    loader.module->jit = jit;
    return loader.module;
}

void jit_module_free(JitModule *module)
{
    if (!module)
        return;
    VEC_EACH (variable, module->variables)
        free((*variable)->storage);
    arena_free(&module->arena);
    free(module);
}

size_t jit_kernel_count(const JitModule *module)
{
    return module->kernels.count;
}

const JitKernel *jit_kernel_at(const JitModule *module, size_t index)
{
    return &module->kernels.items[index]->public;
}

size_t jit_variable_count(const JitModule *module)
{
    return module->variables.count;
}

JitVariable *jit_variable_at(JitModule *module, size_t index)
{
    return &module->variables.items[index]->public;
}

const JitKernel *jit_find_kernel(const JitModule *module, size_t image, const char *name)
{
    const JitKernel *found = NULL;
    VEC_EACH (item, module->kernels) {
        const Kernel *kernel = *item;
        bool own = kernel->public.image == image;
        if (text_equal(kernel->public.name, name) && (own || (!kernel->is_static && !found)))
            found = &kernel->public;
    }
    return found;
}

JitVariable *jit_find_variable(JitModule *module, size_t image, const char *name)
{
    JitVariable *found = NULL;
    VEC_EACH (item, module->variables) {
        Variable *variable = *item;
        bool own = variable->public.image == image;
        if (text_equal(variable->public.name, name) && (own || (!variable->is_static && !found)))
            found = &variable->public;
    }
    return found;
}

CacheKey kernel_key(const Kernel *kernel, const char *kind)
{
    const JitModule *module = kernel->public.module;
    CacheKey key = jit_code_key(module->jit, kind);
    cache_key_add(&key, &module->key, sizeof module->key);
    cache_key_add_text(&key, kernel->symbol);
    return key;
}

const Variable *module_variable(const JitModule *module, const char *symbol)
{
    return string_map_get(&module->variable_of, symbol, strlen(symbol));
}

void *module_resolve(const JitModule *module, const char *symbol)
{
    const Variable *variable = module_variable(module, symbol);
    if (variable)
        return variable->public.address;
    if (starts_with(symbol, ADDRESS_PREFIX)) {
        const char *function = symbol + strlen(ADDRESS_PREFIX);
        return string_map_get(&module->token_of, function, strlen(function));
    }
    return module->services.find ? module->services.find(module->services.user, symbol) : NULL;
}
