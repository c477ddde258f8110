/* arithmetic.c: conversions and operators on scalar values. */
#include "frontend/native/emit/emitter.h"

typedef enum Domain { SIGNED, UNSIGNED, REAL } Domain;

/* Opcodes, or for a comparison predicates, by domain. */
static const struct {
    const char *name;
    int code[3];
} instructions[] = {
    ['+'] = {"add", {LLVMAdd, LLVMAdd, LLVMFAdd}},
    ['-'] = {"sub", {LLVMSub, LLVMSub, LLVMFSub}},
    ['*'] = {"mul", {LLVMMul, LLVMMul, LLVMFMul}},
    ['/'] = {"div", {LLVMSDiv, LLVMUDiv, LLVMFDiv}},
    ['%'] = {"rem", {LLVMSRem, LLVMURem}},
    ['&'] = {"and", {LLVMAnd, LLVMAnd}},
    ['|'] = {"or", {LLVMOr, LLVMOr}},
    ['^'] = {"xor", {LLVMXor, LLVMXor}},
    [TOKEN_SHIFT_LEFT] = {"shl", {LLVMShl, LLVMShl}},
    [TOKEN_SHIFT_RIGHT] = {"shr", {LLVMAShr, LLVMLShr}},
    ['<'] = {"cmp", {LLVMIntSLT, LLVMIntULT, LLVMRealOLT}},
    ['>'] = {"cmp", {LLVMIntSGT, LLVMIntUGT, LLVMRealOGT}},
    [TOKEN_LESS_EQUAL] = {"cmp", {LLVMIntSLE, LLVMIntULE, LLVMRealOLE}},
    [TOKEN_GREATER_EQUAL] = {"cmp", {LLVMIntSGE, LLVMIntUGE, LLVMRealOGE}},
    [TOKEN_EQUAL] = {"cmp", {LLVMIntEQ, LLVMIntEQ, LLVMRealOEQ}},
    [TOKEN_NOT_EQUAL] = {"cmp", {LLVMIntNE, LLVMIntNE, LLVMRealUNE}},
};

static Domain domain_of(const Type *type)
{
    return type_is_real(type) ? REAL : type_is_signed(type) ? SIGNED : UNSIGNED;
}

/* LLVM's builder folds 1 / 0 and its kin to poison, before the JIT can give them the GPU's meaning.
 * It leaves an operation alone if an operand is frozen. */
static Value unfoldable(Emitter *e, Value constant)
{
    return LLVMBuildFreeze(e->builder, constant, "");
}

static Value real_to_integer(Emitter *e, Value value, const Type *to)
{
    LLVMOpcode opcode = type_is_signed(to) ? LLVMFPToSI : LLVMFPToUI;
    Value result = LLVMBuildCast(e->builder, opcode, value, value_type(e, to), "");
    if (LLVMIsUndef(result))
        return LLVMBuildCast(e->builder, opcode, unfoldable(e, value), value_type(e, to), "");
    return result;
}

Value emit_conversion(Emitter *e, Value value, const Type *from, const Type *to)
{
    LLVMBuilderRef b = e->builder;
    LLVMTypeRef target = value_type(e, to);
    if (LLVMTypeOf(value) == target)
        return value;
    if (to->kind == TYPE_BOOL && type_is_real(from))
        return LLVMBuildFCmp(b, LLVMRealUNE, value, LLVMConstNull(LLVMTypeOf(value)), "");
    if (to->kind == TYPE_BOOL)
        return LLVMBuildIsNotNull(b, value, "");
    if (type_is_real(from))
        return type_is_real(to) ? LLVMBuildFPCast(b, value, target, "")
                                : real_to_integer(e, value, to);
    if (type_is_real(to))
        return LLVMBuildCast(b, type_is_signed(from) ? LLVMSIToFP : LLVMUIToFP, value, target, "");
    if (type_is_address(from))
        return LLVMBuildPtrToInt(b, value, target, "");
    if (type_is_address(to))
        return LLVMBuildIntToPtr(b, LLVMBuildIntCast2(b, value, e->i64, type_is_signed(from), ""),
                                 target, "");
    return LLVMBuildIntCast2(b, value, target, type_is_signed(from), "");
}

/* nvcc does not optimize host code by default, so programs get away with overflow there. */
static bool may_assume_no_overflow(const Emitter *e, const Type *type)
{
    return e->side == DEVICE && domain_of(type) == SIGNED;
}

/* Only device code fuses multiplies and adds. */
static Value allow_contraction(Emitter *e, const Expr *expr, Value value)
{
    if (e->side == DEVICE && expr->contracts && LLVMIsAInstruction(value))
        LLVMSetFastMathFlags(value, LLVMFastMathAllowContract);
    return value;
}

Value emit_unary(Emitter *e, const Expr *expr, Value operand)
{
    if (expr->op != '-')
        return LLVMBuildNot(e->builder, operand, "not");
    if (type_is_real(expr->type))
        return allow_contraction(e, expr, LLVMBuildFNeg(e->builder, operand, "neg"));
    return (may_assume_no_overflow(e, expr->type) ? LLVMBuildNSWNeg : LLVMBuildNeg)(e->builder,
                                                                                    operand, "neg");
}

static Value run_time_size(Emitter *e, const Type *type)
{
    Value slot = map_get(&e->frame.locals, type->run_time_size);
    return LLVMBuildLoad2(e->builder, e->i64, slot, "size");
}

static Value offset_pointer(Emitter *e, const Type *target, Value pointer, Value index)
{
    if (target->run_time_size)
        index = LLVMBuildNSWMul(e->builder, index, run_time_size(e, target), "");
    LLVMTypeRef step = target->run_time_size ? e->i8 : memory_type(e, target);
    bool is_offsetof = LLVMIsConstant(pointer) && (LLVMIsNull(pointer) || LLVMIsConstant(index));
    return (is_offsetof ? LLVMBuildGEP2 : LLVMBuildInBoundsGEP2)(e->builder, step, pointer, &index,
                                                                 1, "element");
}

static Value subtract_pointers(Emitter *e, const Type *target, Value left, Value right)
{
    left = LLVMBuildPtrToInt(e->builder, left, e->i64, "");
    right = LLVMBuildPtrToInt(e->builder, right, e->i64, "");
    Value size = target->run_time_size ? run_time_size(e, target)
                                       : constant_i64(e, MAX(type_size(target), 1));
    return LLVMBuildExactSDiv(e->builder, LLVMBuildSub(e->builder, left, right, ""), size,
                              "distance");
}

Value emit_binary(Emitter *e, const Expr *expr, const Type *type, Value left, Value right)
{
    LLVMBuilderRef b = e->builder;
    Domain domain = domain_of(type);
    const char *name = instructions[expr->op].name;
    int code = instructions[expr->op].code[domain];
    if (is_comparison(expr->op))
        return domain == REAL ? LLVMBuildFCmp(b, code, left, right, name)
                              : LLVMBuildICmp(b, code, left, right, name);
    if (type->kind == TYPE_POINTER && expr->right->type->kind == TYPE_POINTER)
        return subtract_pointers(e, type->base, left, right);
    if (type->kind == TYPE_POINTER)
        return offset_pointer(e, type->base, left,
                              expr->op == '-' ? LLVMBuildNeg(b, right, "") : right);
    if (is_shift(expr->op))
        right = LLVMBuildIntCast2(b, right, LLVMTypeOf(left), false, "");

    Value result = LLVMBuildBinOp(b, code, left, right, name);
    if (LLVMIsUndef(result))
        result = LLVMBuildBinOp(b, code, unfoldable(e, left), right, name);
    if (may_assume_no_overflow(e, type) &&
        (code == LLVMAdd || code == LLVMSub || code == LLVMMul) && LLVMIsAInstruction(result))
        LLVMSetNSW(result, true);
    return domain == REAL ? allow_contraction(e, expr, result) : result;
}
