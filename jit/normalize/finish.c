/* finish.c: holds the module to the promises of engine.h, and refuses by name what breaks them. */
#include "jit/normalize/unit.h"

#include "jit/module/names.h"

static const struct {
    const char *prefix, *what;
} refused_intrinsics[] = {
    {"llvm.va_", "variadic functions"},
    {"llvm.stack", "arrays of variable length"},
    {"llvm.nvvm.barrier", "barriers for part of a block"},
    {"llvm.nvvm.", NULL},
    {"llvm.x86.", NULL},
    {"llvm.vector.", NULL},
    {"llvm.masked.", NULL},
    {"llvm.frameaddress", NULL},
    {"llvm.returnaddress", NULL},
    {"llvm.threadlocal.", "thread-local variables"},
};

static void check_call(Unit *unit, LLVMValueRef call)
{
    LLVMValueRef callee = ir_callee(call);
    if (!callee) {
        unit_refuse(unit, call, "such assembly statements");
        return;
    }
    for (size_t i = 0; i < COUNT_OF(refused_intrinsics); i++) {
        if (!starts_with(ir_name(callee), refused_intrinsics[i].prefix))
            continue;
        const char *what = refused_intrinsics[i].what;
        unit_refuse(unit, call, "%s%s", what ? what : "calls of ", what ? "" : ir_name(callee));
        return;
    }
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (ir_is_compound(LLVMTypeOf(LLVMGetOperand(call, i))))
            unit_refuse(unit, call, "external functions that take a struct, as '%s' does,",
                        name_demangled(unit->arena, ir_name(callee)));
}

/* One whose size is fixed may move to the entry block: no two of its lives overlap. */
static void check_alloca(Unit *unit, LLVMValueRef alloca)
{
    LLVMBasicBlockRef block = LLVMGetInstructionParent(alloca);
    LLVMValueRef function = LLVMGetBasicBlockParent(block), count = LLVMGetOperand(alloca, 0);
    if (!LLVMIsAConstantInt(count)) {
        unit_refuse(unit, alloca, "arrays of variable length");
    } else if (block != LLVMGetEntryBasicBlock(function) || LLVMConstIntGetZExtValue(count) != 1) {
        unit_move_to_start(unit, function);
        LLVMTypeRef type =
            LLVMArrayType2(LLVMGetAllocatedType(alloca), LLVMConstIntGetZExtValue(count));
        LLVMValueRef fixed = ir_variable(&unit->ir, type, ir_name(alloca));
        LLVMSetAlignment(fixed, LLVMGetAlignment(alloca));
        ir_replace(alloca, fixed);
    }
}

static void check(Unit *unit, LLVMValueRef instruction)
{
    switch (ir_opcode(instruction)) {
    case LLVMCall:
        /* LLVM's passes leave some assumptions of their own. */
        if (ir_calls(instruction, "llvm.assume"))
            LLVMInstructionEraseFromParent(instruction);
        else
            check_call(unit, instruction);
        break;
    case LLVMAlloca:
        check_alloca(unit, instruction);
        break;
    case LLVMAddrSpaceCast:
        if (LLVMGetFirstUse(instruction))
            unit_refuse(unit, instruction, "such casts between address spaces");
        else
            LLVMInstructionEraseFromParent(instruction);
        break;
    case LLVMInvoke:
        unit_refuse(unit, instruction, "exceptions");
        break;
    case LLVMIndirectBr:
    case LLVMCallBr:
        unit_refuse(unit, instruction, "computed jumps");
        break;
    case LLVMVAArg:
        unit_refuse(unit, instruction, "variadic functions");
        break;
    default:
        break;
    }
}

static uint64_t local_bytes_of(const Ir *ir, LLVMValueRef function)
{
    uint64_t bytes = 0;
    EACH_INSTRUCTION (instruction, LLVMGetEntryBasicBlock(function))
        if (LLVMIsAAllocaInst(instruction))
            bytes += ir_size_of(ir, LLVMGetAllocatedType(instruction));
    return bytes;
}

uint64_t finish_normalizing(Unit *unit)
{
    unit_rewrite(unit, check);
    /* Literals have been folded where they could be. The module has their storage. */
    EACH_GLOBAL (variable, unit->ir.module) {
        if (LLVMGetLinkage(variable) == LLVMAvailableExternallyLinkage) {
            LLVMSetInitializer(variable, NULL);
            LLVMSetLinkage(variable, LLVMExternalLinkage);
        }
    }
    uint64_t local_bytes = 0;
    EACH_FUNCTION (function, unit->ir.module) {
        if (!LLVMIsDeclaration(function))
            local_bytes += local_bytes_of(&unit->ir, function);
        else if (!LLVMGetFirstUse(function))
            LLVMDeleteFunction(function);
    }
    return local_bytes;
}
