/* emit.c: one side's module, from its roots to its bitcode. */
#include "frontend/native/emit/emit.h"

#include "frontend/native/emit/emitter.h"

#include <llvm-c/BitWriter.h>

static const struct {
    const char *triple, *layout;
} targets[] = {
    [HOST] = {"x86_64-pc-linux-gnu",
              "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"},
    [DEVICE] = {"nvptx64-nvidia-cuda", "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"},
};

static void open_module(Emitter *e)
{
    LLVMContextRef context = e->context = LLVMContextCreate();
    /* Only device code is ever printed for people to read. */
    LLVMContextSetDiscardValueNames(context, e->side == HOST);
    e->module = LLVMModuleCreateWithNameInContext(e->unit->input->path, context);
    LLVMSetTarget(e->module, targets[e->side].triple);
    LLVMSetDataLayout(e->module, targets[e->side].layout);
    e->layout = LLVMGetModuleDataLayout(e->module);
    e->builder = LLVMCreateBuilderInContext(context);
    e->alloca_builder = LLVMCreateBuilderInContext(context);
    e->void_type = LLVMVoidTypeInContext(context);
    e->i1 = LLVMInt1TypeInContext(context);
    e->i8 = LLVMInt8TypeInContext(context);
    e->i32 = LLVMInt32TypeInContext(context);
    e->i64 = LLVMInt64TypeInContext(context);
    e->ptr = LLVMPointerTypeInContext(context, 0);
}

static void close_module(Emitter *e)
{
    debug_finish(e);
    LLVMDisposeBuilder(e->builder);
    LLVMDisposeBuilder(e->alloca_builder);
    LLVMDisposeModule(e->module);
    LLVMContextDispose(e->context);
}

/* What other files, or the runtime, can ask for by name. */
static void declare_roots(Emitter *e)
{
    VEC_EACH (item, e->program->functions) {
        Function *function = *item;
        bool is_kernel = function->flags & FUNCTION_KERNEL;
        e->at = function->at;
        if (has_definition(function) && (is_kernel || (function->used_on & 1 << e->side &&
                                                       !function_is_emitted_on_use(function))))
            function_pointer(e, function);
    }
    VEC_EACH (item, e->program->variables) {
        Variable *variable = *item;
        e->at = variable->at;
        if (e->side == DEVICE ? is_registered(variable)
                              : variable->space == SPACE_HOST && !variable->is_internal)
            global_pointer(e, variable);
    }
}

static void define_pending(Emitter *e)
{
    size_t functions = 0, variables = 0;
    while (functions < e->pending_functions.count || variables < e->pending_variables.count) {
        if (functions < e->pending_functions.count)
            define_function_body(e, e->pending_functions.items[functions++]);
        else
            define_global(e, e->pending_variables.items[variables++]);
    }
}

/* As clang records annotate("managed"). */
static void annotate_managed_variables(Emitter *e)
{
    VEC(Value) entries = {0};
    Value null = LLVMConstNull(e->ptr);
    VEC_EACH (variable, e->program->variables) {
        if (!(*variable)->is_managed)
            continue;
        Value fields[] = {global_pointer(e, *variable),
                          string_pointer(e, (Bytes){"managed", strlen("managed")}), null,
                          constant_i32(e, 0), null};
        VEC_PUSH(e->arena, entries,
                 LLVMConstStructInContext(e->context, fields, COUNT_OF(fields), false));
    }
    if (entries.count)
        LLVMSetSection(
            define_appended_list(e, "llvm.global.annotations", entries.items, entries.count),
            "llvm.metadata");
}

static void fill_module(Unit *unit, void *emitter)
{
    (void)unit;
    Emitter *e = emitter;
    debug_open(e);
    declare_roots(e);
    if (e->side == HOST)
        emit_host_constructor(e);
    else
        annotate_managed_variables(e);
    define_pending(e);
    debug_finish(e);
}

bool emit_program(Unit *unit, Program *program, Side side, Bytes *bitcode)
{
    Emitter e = {.unit = unit, .arena = &unit->arena, .program = program, .side = side};
    open_module(&e);
    bool emitted = unit_run(unit, fill_module, &e);
    if (emitted) {
        LLVMMemoryBufferRef buffer = LLVMWriteBitcodeToMemoryBuffer(e.module);
        size_t size = LLVMGetBufferSize(buffer);
        *bitcode =
            (Bytes){arena_copy(&unit->output->arena, LLVMGetBufferStart(buffer), size), size};
        LLVMDisposeMemoryBuffer(buffer);
    }
    close_module(&e);
    return emitted;
}
