/* compute.c: arithmetic, casts, comparisons and pure calls, on whichever form the result takes. */
#include "jit/ir/edit.h"
#include "jit/simd/emit/emitter.h"
#include "jit/vector_math.h"

/* The intrinsics that have a vector form. `overloads` lists the types that complete the name, as
 * r for the result or a digit for an argument. The arguments from `vectors` on stay scalar. */
typedef struct Intrinsic {
    const char *name, *overloads;
    unsigned vectors;
} Intrinsic;

static const Intrinsic intrinsics[] = {
    {"llvm.abs", "r", 1},         {"llvm.bitreverse", "r", 1},  {"llvm.bswap", "r", 1},
    {"llvm.ceil", "r", 1},        {"llvm.copysign", "r", 2},    {"llvm.ctlz", "r", 1},
    {"llvm.ctpop", "r", 1},       {"llvm.cttz", "r", 1},        {"llvm.fabs", "r", 1},
    {"llvm.floor", "r", 1},       {"llvm.fma", "r", 3},         {"llvm.fmuladd", "r", 3},
    {"llvm.fptosi.sat", "r0", 1}, {"llvm.fptoui.sat", "r0", 1}, {"llvm.fshl", "r", 3},
    {"llvm.fshr", "r", 3},        {"llvm.is.fpclass", "0", 1},  {"llvm.maximum", "r", 2},
    {"llvm.maximumnum", "r", 2},  {"llvm.maxnum", "r", 2},      {"llvm.minimum", "r", 2},
    {"llvm.minimumnum", "r", 2},  {"llvm.minnum", "r", 2},      {"llvm.nearbyint", "r", 1},
    {"llvm.rint", "r", 1},        {"llvm.round", "r", 1},       {"llvm.roundeven", "r", 1},
    {"llvm.sadd.sat", "r", 2},    {"llvm.scmp", "r0", 2},       {"llvm.smax", "r", 2},
    {"llvm.smin", "r", 2},        {"llvm.sqrt", "r", 1},        {"llvm.ssub.sat", "r", 2},
    {"llvm.trunc", "r", 1},       {"llvm.uadd.sat", "r", 2},    {"llvm.ucmp", "r0", 2},
    {"llvm.umax", "r", 2},        {"llvm.umin", "r", 2},        {"llvm.usub.sat", "r", 2},
};

static const Intrinsic *find_intrinsic(LLVMValueRef call)
{
    const char *name = ir_name(ir_callee(call));
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++)
        if (starts_with(name, intrinsics[i].name) && name[strlen(intrinsics[i].name)] == '.')
            return &intrinsics[i];
    return NULL;
}

/* The instruction's type, widened if its first operand has been. */
static LLVMTypeRef result_type(const Emitter *e, LLVMValueRef instruction,
                               const LLVMValueRef *operands)
{
    LLVMTypeRef type = LLVMTypeOf(instruction);
    return ir_is_type(operands[0], LLVMVectorTypeKind) ? warp_type(e, type) : type;
}

static LLVMValueRef call_again(Emitter *e, LLVMValueRef call, LLVMValueRef *operands)
{
    const Intrinsic *intrinsic = find_intrinsic(call);
    if (!intrinsic) {
        const char *name = ir_name(ir_callee(call));
        return vector_math_has(name) ? vector_math_call(e->ir, e->target, name, operands)
                                     : copy_with(e, call, operands);
    }
    LLVMTypeRef overloads[2];
    size_t count = 0;
    for (const char *letter = intrinsic->overloads; *letter; letter++)
        overloads[count++] =
            *letter == 'r' ? result_type(e, call, operands) : LLVMTypeOf(operands[*letter - '0']);
    /* The flag of abs, ctlz and cttz is one more promise that an idle lane may break. */
    if (operand_count(call) == 2 && LLVMTypeOf(operands[1]) == e->ir->i1 && intrinsic->vectors == 1)
        operands[1] = LLVMConstNull(e->ir->i1);
    return ir_intrinsic(e->ir, intrinsic->name, overloads, count, operands);
}

LLVMValueRef recompute(Emitter *e, LLVMValueRef instruction, LLVMValueRef *operands)
{
    LLVMBuilderRef b = e->builder;
    LLVMOpcode opcode = arithmetic_opcode(instruction);
    switch (opcode) {
    case LLVMICmp:
        return LLVMBuildICmp(b, LLVMGetICmpPredicate(instruction), operands[0], operands[1], "");
    case LLVMFCmp:
        return LLVMBuildFCmp(b, LLVMGetFCmpPredicate(instruction), operands[0], operands[1], "");
    case LLVMFNeg:
        return LLVMBuildFNeg(b, operands[0], "");
    case LLVMSelect:
        return LLVMBuildSelect(b, operands[0], operands[1], operands[2], "");
    case LLVMFreeze:
        return LLVMBuildFreeze(b, operands[0], "");
    case LLVMGetElementPtr:
        return LLVMBuildGEP2(b, LLVMGetGEPSourceElementType(instruction), operands[0], operands + 1,
                             operand_count(instruction) - 1, "");
    case LLVMCall:
        return call_again(e, instruction, operands);
    default:
        if (LLVMIsACastInst(instruction))
            return LLVMBuildCast(b, opcode, operands[0], result_type(e, instruction, operands), "");
        return LLVMBuildBinOp(b, opcode, operands[0], operands[1], "");
    }
}

LLVMValueRef copy_with(Emitter *e, LLVMValueRef instruction, const LLVMValueRef *operands)
{
    LLVMValueRef copy = LLVMInstructionClone(instruction);
    for (unsigned i = 0; i < operand_count(instruction); i++)
        LLVMSetOperand(copy, i, operands[i]);
    ir_insert(e->ir, copy, "");
    return copy;
}

static LLVMValueRef compute_vector(Emitter *e, LLVMValueRef instruction, LLVMValueRef *operands)
{
    if (is_hard_division(e, instruction))
        return emit_division(e, instruction);
    if (is_root_by_newton(e, instruction))
        return emit_root_by_newton(e, instruction);
    LLVMOpcode opcode = ir_opcode(instruction);
    unsigned count = operand_count(instruction), vectors = count;
    if (ir_calls(instruction, "llvm.")) {
        const Intrinsic *intrinsic = find_intrinsic(instruction);
        if (!intrinsic)
            return emit_lane_by_lane(e, instruction);
        vectors = intrinsic->vectors;
    }
    for (unsigned i = 0; i < count; i++) {
        bool may_be_scalar =
            i >= vectors || opcode == LLVMGetElementPtr || (opcode == LLVMSelect && i == 0);
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        operands[i] = may_be_scalar ? narrowest_of(e, operand) : vector_of(e, operand);
    }
    return recompute(e, instruction, operands);
}

/* Whether an address or a branch of its own block depends on a value, which then is poison in no
 * active lane. LLVM may have hoisted any other out of a branch, and its flags, such as a promise
 * not to overflow, hold only in the lanes that go on to take that branch. */
static bool is_needed_here(LLVMValueRef value, unsigned depth)
{
    EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMGetInstructionParent(user) != LLVMGetInstructionParent(value))
            continue;
        if (accessed_address(user) == value || LLVMIsABranchInst(user))
            return true;
        bool passes_poison = LLVMIsABinaryOperator(user) || LLVMIsACastInst(user) ||
                             LLVMIsAGetElementPtrInst(user) || LLVMIsAICmpInst(user);
        if (depth && passes_poison && is_needed_here(user, depth - 1))
            return true;
    }
    return false;
}

static LLVMValueRef compute_first_lane(Emitter *e, LLVMValueRef instruction, unsigned run,
                                       LLVMValueRef *operands)
{
    enum { PATIENCE = 5 };
    bool all_uniform = true, all_constant = true;
    for (unsigned i = 0; i < operand_count(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        operands[i] = lane_of(e, operand, run, ir_i32(e->ir, run * e->run));
        all_uniform &= is_uniform(e->analysis, operand);
        all_constant &= LLVMIsConstant(operands[i]) != 0;
    }
    bool keeps_promises = all_uniform || (e->full && is_needed_here(instruction, PATIENCE));
    if (keeps_promises && !all_constant && ir_opcode(instruction) != LLVMCall)
        return copy_with(e, instruction, operands);
    return recompute(e, instruction, operands);
}

void emit_computation(Emitter *e, LLVMValueRef instruction)
{
    const Shape *shape = shape_of(e->analysis, instruction);
    if (is_made_on_demand(e, instruction))
        return;
    LLVMValueRef *operands = ARENA_ARRAY(e->arena, LLVMValueRef, operand_count(instruction));
    Form form = {0};
    for (unsigned run = 0; run < part_count(e, shape); run++)
        form.parts[run] = shape->kind == SHAPE_VARYING
                              ? compute_vector(e, instruction, operands)
                              : compute_first_lane(e, instruction, run, operands);
    if (shape->kind == SHAPE_VARYING)
        define_as(e, instruction, form.parts[0]);
    else
        define(e, instruction, form);
}
