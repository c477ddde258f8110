/* unit.c: what the normalizing steps share. */
#include "jit/normalize/unit.h"

void unit_rewrite(Unit *unit, void (*rewrite)(Unit *unit, LLVMValueRef instruction))
{
    EACH_FUNCTION (function, unit->ir.module)
        EACH_BLOCK (block, function)
            EACH_INSTRUCTION (instruction, block)
                rewrite(unit, instruction);
}

void unit_refuse(Unit *unit, LLVMValueRef instruction, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *what = arena_vprintf(unit->arena, format, arguments);
    va_end(arguments);
    Place place = ir_place(instruction);
    diag_error(unit->diag, place.line ? place : unit->kernel->public.place,
               "%s are not supported in device code", what);
}

LLVMValueRef unit_add_helper(Unit *unit, const char *name, LLVMTypeRef type)
{
    Ir *ir = &unit->ir;
    LLVMValueRef helper = LLVMAddFunction(ir->module, name, type);
    LLVMSetLinkage(helper, LLVMInternalLinkage);
    LLVMPositionBuilderAtEnd(ir->builder,
                             LLVMAppendBasicBlockInContext(ir->context, helper, "entry"));
    LLVMSetCurrentDebugLocation2(ir->builder, NULL);
    return helper;
}

void unit_move_to_start(Unit *unit, LLVMValueRef function)
{
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    while (LLVMIsAAllocaInst(first))
        first = LLVMGetNextInstruction(first);
    LLVMPositionBuilderBeforeInstrAndDbgRecords(unit->ir.builder, first);
    LLVMSetCurrentDebugLocation2(unit->ir.builder, NULL);
}

bool is_only_read(LLVMValueRef pointer, LLVMValueRef except)
{
    EACH_USE (use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        bool copies = LLVMIsAMemCpyInst(user) && LLVMGetOperand(user, 0) != pointer;
        if (user == except || copies || LLVMIsALoadInst(user))
            continue;
        if (!LLVMIsAGetElementPtrInst(user) || !is_only_read(user, except))
            return false;
    }
    return true;
}
