/* zeros.c: large variables that start as zeros live outside the program's object. ORC would write
 * to every page of them before main, and could not address more than 2 GiB. */
#include "jit/host/prepare.h"

#include "support/common.h"

#include <inttypes.h>

enum { LARGE = 1 << 20 };

static bool is_large_and_zero(const Ir *ir, LLVMValueRef variable)
{
    return LLVMGetLinkage(variable) == LLVMInternalLinkage && !LLVMIsThreadLocal(variable) &&
           LLVMIsNull(LLVMGetInitializer(variable)) &&
           ir_size_of(ir, LLVMGlobalGetValueType(variable)) >= LARGE &&
           ir_alignment_of(ir, variable) <= HOST_ZEROS_ALIGNMENT;
}

void host_declare_large_zeros(Ir *ir, Arena *arena)
{
    EACH_GLOBAL (variable, ir->module) {
        if (!is_large_and_zero(ir, variable))
            continue;
        LLVMTypeRef type = LLVMGlobalGetValueType(variable);
        const char *name = arena_printf(arena, HOST_ZEROS "%" PRIu64 ".%s", ir_size_of(ir, type),
                                        ir_name(variable));
        LLVMValueRef declaration = LLVMAddGlobal(ir->module, type, name);
        LLVMSetAlignment(declaration, ir_alignment_of(ir, variable));
        LLVMReplaceAllUsesWith(variable, declaration);
        LLVMDeleteGlobal(variable);
    }
}
