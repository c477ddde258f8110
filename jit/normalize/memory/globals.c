/* globals.c: the last word on variables. While LLVM optimized, each shared array was a variable of
 * its own, so that it knew them apart and still saw a barrier touch them all. Now they become
 * offsets from `jit.shared`. */
#include "jit/normalize/unit.h"

/* The builder would fold an operation on constants into a constant again. So it is built on a
 * stand-in, and given its real first operand afterwards. */
static LLVMValueRef as_instruction(Unit *unit, LLVMValueRef constant)
{
    if (!LLVMIsAConstantExpr(constant))
        return constant;
    LLVMBuilderRef b = unit->ir.builder;
    int count = LLVMGetNumOperands(constant);
    LLVMValueRef *operands = ARENA_ARRAY(unit->arena, LLVMValueRef, count);
    for (int i = 0; i < count; i++)
        operands[i] = as_instruction(unit, LLVMGetOperand(constant, i));
    LLVMValueRef stand_in = LLVMBuildFreeze(b, operands[0], "");
    LLVMOpcode opcode = LLVMGetConstOpcode(constant);
    LLVMValueRef instruction =
        opcode == LLVMGetElementPtr ? LLVMBuildGEP2(b, LLVMGetGEPSourceElementType(constant),
                                                    stand_in, operands + 1, count - 1, "")
        : count == 1                ? LLVMBuildCast(b, opcode, stand_in, LLVMTypeOf(constant), "")
                                    : LLVMBuildBinOp(b, opcode, stand_in, operands[1], "");
    ir_replace(stand_in, operands[0]);
    return instruction;
}

/* A block that comes into a phi twice must bring the same value. */
static void expand_incoming(Unit *unit, LLVMValueRef phi, unsigned index)
{
    LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, index);
    ir_move_before(&unit->ir, LLVMGetBasicBlockTerminator(from));
    LLVMValueRef value = as_instruction(unit, LLVMGetIncomingValue(phi, index));
    for (unsigned i = index; i < LLVMCountIncoming(phi); i++)
        if (LLVMGetIncomingBlock(phi, i) == from)
            LLVMSetOperand(phi, i, value);
}

static void expand_operands(Unit *unit, LLVMValueRef instruction)
{
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        if (!LLVMIsAConstantExpr(LLVMGetOperand(instruction, i)))
            continue;
        if (LLVMIsAPHINode(instruction)) {
            expand_incoming(unit, instruction, i);
        } else {
            ir_move_before(&unit->ir, instruction);
            LLVMSetOperand(instruction, i, as_instruction(unit, LLVMGetOperand(instruction, i)));
        }
    }
}

void expand_constant_expressions(Unit *unit)
{
    unit_rewrite(unit, expand_operands);
}

static void place_variable(Unit *unit, const char *symbol, const JitSharedArray *array)
{
    Ir *ir = &unit->ir;
    LLVMValueRef variable = LLVMGetNamedGlobal(ir->module, symbol);
    if (!variable)
        return;
    Values users = {0};
    EACH_USE (use, variable)
        if (LLVMIsAInstruction(LLVMGetUser(use)))
            VEC_PUSH(unit->arena, users, LLVMGetUser(use));
    Map addresses = {0}; /* by function */
    VEC_EACH (user, users) {
        LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(*user));
        LLVMValueRef address = map_get(&addresses, function);
        if (!address) {
            unit_move_to_start(unit, function);
            address = ir_byte_offset(ir, builtin_call(ir, BUILTIN_SHARED, NULL), array->offset);
            ir_set_name(address, array->name);
            map_put(unit->arena, &addresses, function, address);
        }
        for (int i = 0; i < LLVMGetNumOperands(*user); i++)
            if (LLVMGetOperand(*user, i) == variable)
                LLVMSetOperand(*user, i, address);
    }
    LLVMReplaceAllUsesWith(variable, LLVMGetPoison(ir->ptr));
    LLVMDeleteGlobal(variable);
}

void place_shared_variables(Unit *unit)
{
    const Kernel *kernel = unit->kernel;
    for (size_t i = 0; i < kernel->public.shared_array_count; i++)
        place_variable(unit,
                       i < kernel->shared_symbols.count ? kernel->shared_symbols.items[i]
                                                        : DYNAMIC_SHARED_VARIABLE,
                       &kernel->public.shared_arrays[i]);
}
