/* entry.c: the program's start-up code. ORC's C API runs no constructors, and the C library keeps
 * atexit in a static archive, so both are written here as IR. */
#include "jit/host/prepare.h"

#include "support/common.h"

#include <llvm-c/Comdat.h>

typedef struct Structor {
    uint64_t priority;
    size_t position;
    LLVMValueRef function;
} Structor;

typedef VEC(Structor) Structors;

static int by_priority(const void *first, const void *second)
{
    const Structor *a = first, *b = second;
    if (a->priority != b->priority)
        return a->priority < b->priority ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

/* Removes llvm.global_ctors or llvm.global_dtors, and returns its functions in order. */
static Structors take_structors(Ir *ir, const char *name, Arena *arena)
{
    Structors structors = {0};
    LLVMValueRef list = LLVMGetNamedGlobal(ir->module, name);
    if (!list)
        return structors;
    LLVMValueRef entries = LLVMGetInitializer(list);
    for (int i = 0; i < LLVMGetNumOperands(entries); i++) {
        LLVMValueRef entry = LLVMGetOperand(entries, i);
        VEC_PUSH(arena, structors,
                 (Structor){LLVMConstIntGetZExtValue(LLVMGetAggregateElement(entry, 0)), i,
                            LLVMGetAggregateElement(entry, 1)});
    }
    LLVMDeleteGlobal(list);
    if (structors.count)
        qsort(structors.items, structors.count, sizeof(Structor), by_priority);
    return structors;
}

static LLVMValueRef register_at_exit(Ir *ir, LLVMValueRef function)
{
    LLVMValueRef arguments[] = {function, LLVMConstNull(ir->ptr),
                                LLVMGetNamedGlobal(ir->module, HOST_HANDLE)};
    return ir_call(ir, ir_declare(ir, "__cxa_atexit", "ippp"), arguments);
}

static void start_body(Ir *ir, LLVMValueRef function)
{
    LLVMPositionBuilderAtEnd(ir->builder, LLVMAppendBasicBlockInContext(ir->context, function, ""));
}

static void define_exit_handling(Ir *ir)
{
    LLVMValueRef handle = LLVMAddGlobal(ir->module, ir->i8, HOST_HANDLE);
    LLVMValueRef dso_handle = LLVMGetNamedGlobal(ir->module, "__dso_handle");
    if (dso_handle) {
        LLVMReplaceAllUsesWith(dso_handle, handle);
        LLVMDeleteGlobal(dso_handle);
    }
    LLVMValueRef at_exit = LLVMGetNamedFunction(ir->module, "atexit");
    if (at_exit && LLVMIsDeclaration(at_exit) && LLVMCountParams(at_exit) == 1) {
        start_body(ir, at_exit);
        LLVMBuildRet(ir->builder, register_at_exit(ir, LLVMGetParam(at_exit, 0)));
    }
}

static void internalize(LLVMValueRef global)
{
    if (LLVMIsDeclaration(global) || starts_with(ir_name(global), "llvm.") ||
        LLVMGetLinkage(global) == LLVMAvailableExternallyLinkage)
        return;
    if (!LLVMIsAGlobalAlias(global))
        LLVMSetComdat(global, NULL);
    if (LLVMGetLinkage(global) != LLVMPrivateLinkage)
        LLVMSetLinkage(global, LLVMInternalLinkage);
}

static void internalize_all(LLVMModuleRef module)
{
    EACH_FUNCTION (function, module)
        internalize(function);
    EACH_GLOBAL (variable, module)
        internalize(variable);
    IR_EACH (LLVMValueRef, alias, LLVMGetFirstGlobalAlias(module), LLVMGetNextGlobalAlias)
        internalize(alias);
}

bool host_add_entry(Ir *ir, Arena *arena, Diagnostics *diag)
{
    LLVMValueRef main_function = LLVMGetNamedFunction(ir->module, "main");
    if (!main_function || LLVMIsDeclaration(main_function) || LLVMCountParams(main_function) > 3) {
        diag_error(diag, NOWHERE, "the program has no function 'main'");
        diag_note(diag, NOWHERE, "'jitcu launch' runs a kernel without one");
        return false;
    }
    Structors constructors = take_structors(ir, "llvm.global_ctors", arena);
    Structors destructors = take_structors(ir, "llvm.global_dtors", arena);
    define_exit_handling(ir);
    internalize_all(ir->module);
    /* Debuggers and profilers should still find it. */
    LLVMSetLinkage(main_function, LLVMExternalLinkage);

    LLVMValueRef entry = ir_declare(ir, HOST_ENTRY, "iipp"), arguments[3];
    LLVMGetParams(entry, arguments);
    start_body(ir, entry);
    VEC_EACH (destructor, destructors)
        register_at_exit(ir, destructor->function);
    VEC_EACH (constructor, constructors)
        LLVMBuildCall2(ir->builder, LLVMFunctionType(ir->void_type, NULL, 0, false),
                       constructor->function, NULL, 0, "");
    LLVMValueRef status = ir_call(ir, main_function, arguments);
    LLVMAddCallSiteAttribute(
        status, LLVMAttributeFunctionIndex,
        LLVMCreateEnumAttribute(
            ir->context, LLVMGetEnumAttributeKindForName("noinline", strlen("noinline")), 0));
    LLVMBuildRet(ir->builder, LLVMTypeOf(status) == ir->i32 ? status : ir_i32(ir, 0));
    return true;
}
