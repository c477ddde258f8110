/* extract.c: copies one kernel, and what it can reach, out of a module's bitcode.
 * LLVM's linker does the work: from a lazy module it reads only those discardable functions that
 * the destination needs, so a kernel costs the same however many others its file has. */
#include "jit/module/module.h"

#include "jit/llvm/session.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/Linker.h>

static void make_discardable(LLVMValueRef global, LLVMLinkage linkage)
{
    LLVMSetComdat(global, NULL);
    LLVMSetLinkage(global, linkage);
}

static void prepare_variable(const JitModule *module, LLVMValueRef global)
{
    if (LLVMGetLinkage(global) == LLVMAppendingLinkage) {
        LLVMDeleteGlobal(global);
        return;
    }
    const Variable *variable = module_variable(module, ir_name(global));
    if (variable && variable->public.space == JIT_SPACE_LITERAL) {
        make_discardable(global, LLVMAvailableExternallyLinkage);
    } else if (!LLVMIsDeclaration(global)) {
        LLVMSetInitializer(global, NULL);
        make_discardable(global, LLVMExternalLinkage);
    }
}

static void ask_for(LLVMModuleRef destination, LLVMModuleRef source, const char *symbol)
{
    LLVMAddFunction(destination, symbol,
                    LLVMGlobalGetValueType(LLVMGetNamedFunction(source, symbol)));
}

static void resolve_aliases(LLVMModuleRef module)
{
    IR_EACH (LLVMValueRef, alias, LLVMGetFirstGlobalAlias(module), LLVMGetNextGlobalAlias) {
        LLVMReplaceAllUsesWith(alias, LLVMAliasGetAliasee(alias));
        LLVMSetLinkage(alias, LLVMInternalLinkage);
    }
}

LLVMModuleRef module_extract(const Kernel *kernel, LLVMContextRef context)
{
    const JitModule *module = kernel->public.module;
    LLVMModuleRef source = llvm_read_lazily(context, module->bitcode);
    if (!source)
        return NULL;
    images_name_anonymous(source);
    EACH_GLOBAL (global, source)
        prepare_variable(module, global);
    EACH_FUNCTION (function, source)
        if (!LLVMIsDeclaration(function))
            make_discardable(function, LLVMLinkOnceODRLinkage);
    IR_EACH (LLVMValueRef, alias, LLVMGetFirstGlobalAlias(source), LLVMGetNextGlobalAlias)
        LLVMSetLinkage(alias, LLVMLinkOnceODRLinkage);

    LLVMModuleRef extracted = LLVMModuleCreateWithNameInContext(kernel->public.readable, context);
    ask_for(extracted, source, kernel->symbol);
    VEC_EACH (callee, kernel->indirect_callees)
        ask_for(extracted, source, *callee);
    if (LLVMLinkModules2(extracted, source))
        return NULL;
    resolve_aliases(extracted);
    return extracted;
}
