/* thread_local.c: the program's own thread-local variables are emulated by libgcc, which gives each
 * thread a copy on first use. Those of a library are looked up by name. */
#include "jit/host/prepare.h"

#include "support/common.h"

static LLVMValueRef add_private(Ir *ir, LLVMValueRef value, const char *name)
{
    LLVMValueRef global = LLVMAddGlobal(ir->module, LLVMTypeOf(value), name);
    LLVMSetInitializer(global, value);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    return global;
}

/* libgcc's __emutls_object: size, alignment, an index of its own, and the first value. */
static LLVMValueRef control_of(Ir *ir, LLVMValueRef variable)
{
    LLVMValueRef initial = LLVMGetInitializer(variable), none = LLVMConstNull(ir->ptr);
    LLVMValueRef fields[] = {
        ir_i64(ir, (int64_t)ir_size_of(ir, LLVMTypeOf(initial))),
        ir_i64(ir, ir_alignment_of(ir, variable)),
        none,
        LLVMIsNull(initial) ? none : add_private(ir, initial, "thread.initial"),
    };
    return add_private(ir, LLVMConstStructInContext(ir->context, fields, COUNT_OF(fields), false),
                       "thread.control");
}

static LLVMValueRef name_of(Ir *ir, LLVMValueRef variable)
{
    const char *name = ir_name(variable);
    return add_private(ir, LLVMConstStringInContext(ir->context, name, strlen(name), false),
                       "thread.name");
}

static void lower_variable(Ir *ir, LLVMValueRef variable, Arena *arena)
{
    bool is_own = !LLVMIsDeclaration(variable);
    LLVMValueRef argument = is_own ? control_of(ir, variable) : name_of(ir, variable);
    LLVMValueRef find =
        ir_declare(ir, is_own ? "__emutls_get_address" : HOST_FIND_THREAD_LOCAL, "pp");
    Values users = {0};
    EACH_USE (use, variable)
        if (LLVMIsAInstruction(LLVMGetUser(use)))
            VEC_PUSH(arena, users, LLVMGetUser(use));
    VEC_EACH (user, users) {
        if (ir_calls(*user, "llvm.threadlocal.address")) {
            ir_move_before(ir, *user);
            ir_replace(*user, ir_call(ir, find, &argument));
            continue;
        }
        /* A use that does not say when it takes the address may take it on entry. */
        LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(*user));
        ir_move_before(ir, LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
        for (int i = 0; i < LLVMGetNumOperands(*user); i++)
            if (LLVMGetOperand(*user, i) == variable)
                LLVMSetOperand(*user, i, ir_call(ir, find, &argument));
    }
}

void host_lower_thread_locals(Ir *ir, Arena *arena)
{
    EACH_GLOBAL (variable, ir->module)
        if (LLVMIsThreadLocal(variable))
            lower_variable(ir, variable, arena);
}
