/* spaces.c: a CPU has one address space. This moves every pointer into it, and answers the tests
 * such as __isShared by comparing addresses. */
#include "jit/normalize/unit.h"

#include "jit/ir/edit.h"

static unsigned space_of(LLVMValueRef value)
{
    return ir_is_type(value, LLVMPointerTypeKind) ? LLVMGetPointerAddressSpace(LLVMTypeOf(value))
                                                  : 0;
}

static LLVMValueRef generic(Ir *ir, LLVMValueRef pointer)
{
    if (ir_opcode(pointer) == LLVMAddrSpaceCast && !space_of(LLVMGetOperand(pointer, 0)))
        return LLVMGetOperand(pointer, 0);
    if (LLVMIsNull(pointer))
        return LLVMConstNull(ir->ptr);
    return LLVMBuildPointerCast(ir->builder, pointer, ir->ptr, "");
}

static LLVMValueRef generic_phi(Ir *ir, LLVMValueRef phi)
{
    LLVMValueRef twin = LLVMBuildPhi(ir->builder, ir->ptr, "");
    Arena arena = {0};
    Map incoming = {0}; /* a block that comes in twice must bring the same value */
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        ir_move_before(ir, LLVMGetBasicBlockTerminator(from));
        LLVMValueRef value = map_get(&incoming, from);
        value = value ? value : generic(ir, LLVMGetIncomingValue(phi, i));
        map_put(&arena, &incoming, from, value);
        LLVMAddIncoming(twin, &value, &from, 1);
    }
    arena_free(&arena);
    ir_move_before(ir, ir_first_after_phis(LLVMGetInstructionParent(phi)));
    return twin;
}

/* The same computation in address space 0, or NULL if it has no such form. */
static LLVMValueRef generic_twin(Unit *unit, LLVMValueRef instruction)
{
    Ir *ir = &unit->ir;
    int count = LLVMGetNumOperands(instruction);
    if (LLVMIsAPHINode(instruction))
        return generic_phi(ir, instruction);
    LLVMValueRef *operands = ARENA_ARRAY(unit->arena, LLVMValueRef, count);
    for (int i = 0; i < count; i++) {
        operands[i] = LLVMGetOperand(instruction, i);
        operands[i] = space_of(operands[i]) ? generic(ir, operands[i]) : operands[i];
    }
    switch (ir_opcode(instruction)) {
    case LLVMGetElementPtr:
        return LLVMBuildGEP2(ir->builder, LLVMGetGEPSourceElementType(instruction), operands[0],
                             operands + 1, count - 1, "");
    case LLVMSelect:
        return LLVMBuildSelect(ir->builder, operands[0], operands[1], operands[2], "");
    case LLVMIntToPtr:
        return LLVMBuildIntToPtr(ir->builder, operands[0], ir->ptr, "");
    case LLVMLoad:
        return LLVMBuildLoad2(ir->builder, ir->ptr, operands[0], "");
    default:
        return NULL;
    }
}

/* Computes a pointer in address space 0 and casts it back, for its users to see through. */
static void flatten_result(Unit *unit, LLVMValueRef instruction)
{
    if (!space_of(instruction) || LLVMIsAAddrSpaceCastInst(instruction))
        return;
    Ir *ir = &unit->ir;
    ir_move_before(ir, instruction);
    LLVMValueRef twin = generic_twin(unit, instruction);
    if (twin)
        ir_replace(instruction,
                   LLVMBuildPointerCast(ir->builder, twin, LLVMTypeOf(instruction), ""));
}

static void flatten_operands(Unit *unit, LLVMValueRef instruction)
{
    static const bool takes_any_space[] = {[LLVMLoad] = true,      [LLVMStore] = true,
                                           [LLVMAtomicRMW] = true, [LLVMAtomicCmpXchg] = true,
                                           [LLVMPtrToInt] = true,  [LLVMICmp] = true};
    LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode >= COUNT_OF(takes_any_space) || !takes_any_space[opcode])
        return;
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        if (space_of(LLVMGetOperand(instruction, i))) {
            ir_move_before(&unit->ir, instruction);
            LLVMSetOperand(instruction, i, generic(&unit->ir, LLVMGetOperand(instruction, i)));
        }
    }
}

static void cancel_cast(Unit *unit, LLVMValueRef cast)
{
    if (!LLVMIsAAddrSpaceCastInst(cast) || space_of(cast))
        return;
    LLVMValueRef source = LLVMGetOperand(cast, 0);
    while (LLVMIsAAddrSpaceCastInst(source) && space_of(source))
        source = LLVMGetOperand(source, 0);
    if (!space_of(source) || LLVMIsAConstant(source))
        ir_replace(cast, LLVMIsAConstant(source) ? generic(&unit->ir, source) : source);
}

void flatten_address_spaces(Unit *unit)
{
    expand_constant_expressions(unit);
    unit_rewrite(unit, flatten_result);
    unit_rewrite(unit, flatten_operands);
    unit_rewrite(unit, cancel_cast);
}

/* `found`, or whether `pointer` lies within the `size` bytes at `start`. */
static LLVMValueRef or_within(Ir *ir, LLVMValueRef found, LLVMValueRef pointer, LLVMValueRef start,
                              LLVMValueRef size)
{
    LLVMBuilderRef b = ir->builder;
    LLVMValueRef offset = LLVMBuildSub(b, LLVMBuildPtrToInt(b, pointer, ir->i64, ""),
                                       LLVMBuildPtrToInt(b, start, ir->i64, ""), "");
    return LLVMBuildOr(b, LLVMBuildICmp(b, LLVMIntULT, offset, size, ""), found, "");
}

static LLVMValueRef or_shared(Unit *unit, LLVMValueRef found, LLVMValueRef pointer)
{
    Ir *ir = &unit->ir;
    LLVMValueRef size = LLVMBuildAdd(ir->builder, builtin_call(ir, BUILTIN_DYNAMIC_SHARED, NULL),
                                     ir_i32(ir, unit->kernel->public.dynamic_shared_offset), "");
    return or_within(ir, found, pointer, builtin_call(ir, BUILTIN_SHARED, NULL),
                     LLVMBuildZExt(ir->builder, size, ir->i64, ""));
}

static LLVMValueRef or_constant(Unit *unit, LLVMValueRef found, LLVMValueRef pointer)
{
    Ir *ir = &unit->ir;
    VEC_EACH (item, unit->kernel->public.module->variables) {
        const Variable *variable = *item;
        if (variable->public.space != JIT_SPACE_CONSTANT)
            continue;
        LLVMValueRef global = LLVMGetNamedGlobal(ir->module, variable->symbol);
        global = global ? global : LLVMAddGlobal(ir->module, ir->i8, variable->symbol);
        found = or_within(ir, found, pointer, global, ir_i64(ir, (int64_t)variable->public.size));
    }
    return found;
}

static LLVMValueRef or_local(Unit *unit, LLVMValueRef found, LLVMValueRef pointer)
{
    Ir *ir = &unit->ir;
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInsertBlock(ir->builder));
    for (LLVMValueRef local = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
         LLVMIsAAllocaInst(local); local = LLVMGetNextInstruction(local))
        found = or_within(ir, found, pointer, local,
                          ir_i64(ir, (int64_t)ir_size_of(ir, LLVMGetAllocatedType(local))));
    return found;
}

static void lower_space_test(Unit *unit, LLVMValueRef call)
{
    static const struct {
        const char *name;
        LLVMValueRef (*test)(Unit *, LLVMValueRef, LLVMValueRef);
    } spaces[] = {{"llvm.nvvm.isspacep.shared", or_shared},
                  {"llvm.nvvm.isspacep.const", or_constant},
                  {"llvm.nvvm.isspacep.local", or_local}};
    if (!ir_calls(call, "llvm.nvvm.isspacep."))
        return;
    Ir *ir = &unit->ir;
    ir_move_before(ir, call);
    /* Global memory is all that is none of the others. */
    bool is_global = ir_calls(call, "llvm.nvvm.isspacep.global");
    LLVMValueRef found = LLVMConstNull(ir->i1);
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (is_global || ir_calls(call, spaces[i].name))
            found = spaces[i].test(unit, found, LLVMGetOperand(call, 0));
    ir_replace(call, is_global ? LLVMBuildNot(ir->builder, found, "") : found);
}

void lower_space_tests(Unit *unit)
{
    unit_rewrite(unit, lower_space_test);
}
