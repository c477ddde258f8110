/* expression.c: evaluates expressions, for a value, an address, a branch or only their effects. */
#include "frontend/native/emit/emitter.h"

static Address address_at(Value pointer, Type *type)
{
    return (Address){pointer, type, type_align(type), NULL};
}

static Address variable_address(Emitter *e, Variable *variable)
{
    Value pointer = variable->space == SPACE_AUTOMATIC ? map_get(&e->frame.locals, variable)
                                                       : global_pointer(e, variable);
    if (!pointer)
        unit_unsupported(e->unit, variable->at->where,
                         "using this variable from outside its function");
    return (Address){pointer, variable->type, MAX(variable->align, type_align(variable->type)),
                     NULL};
}

static void name_after_target(Value value, const Expr *target)
{
    if (target->kind == EXPR_VARIABLE && LLVMIsAInstruction(value) && !LLVMIsAAllocaInst(value))
        name_value(value, target->variable->name);
}

/* The right side goes first, as C++17 asks. Returns the value, for a scalar. */
static Value emit_assignment(Emitter *e, const Expr *expr, Address *target)
{
    if (type_is_aggregate(expr->type)) {
        Address source = emit_address(e, expr->right);
        *target = emit_address(e, expr->left);
        debug_at(e, expr->at);
        copy_object(e, *target, source);
        return NULL;
    }
    Value value = emit_value(e, expr->right), old = NULL;
    *target = emit_address(e, expr->left);
    debug_at(e, expr->at);
    if (expr->kind == EXPR_UPDATE) {
        old = emit_load(e, *target);
        value = emit_binary(e, expr, expr->computed,
                            emit_conversion(e, old, target->type, expr->computed), value);
        value = emit_conversion(e, value, expr->computed, target->type);
    }
    name_after_target(value, expr->left);
    value = emit_store(e, *target, value);
    return expr->yields_old ? old : value;
}

void emit_branch(Emitter *e, const Expr *test, Block yes, Block no)
{
    if (test->kind == EXPR_UNARY) {
        emit_branch(e, test->left, no, yes);
    } else if (test->kind == EXPR_LOGICAL) {
        bool is_and = test->op == TOKEN_AND;
        Block rest = append_block(e, is_and ? "and.right" : "or.right");
        emit_branch(e, test->left, is_and ? rest : yes, is_and ? no : rest);
        start_block(e, rest);
        emit_branch(e, test->right, yes, no);
    } else {
        Value value = emit_value(e, test);
        LLVMBuildCondBr(e->builder, value, yes, no);
    }
}

static Value merge(Emitter *e, Value values[2], Block blocks[2], const char *name)
{
    Value phi = LLVMBuildPhi(e->builder, LLVMTypeOf(values[0]), name);
    LLVMAddIncoming(phi, values, blocks, 2);
    return phi;
}

static Value emit_logical(Emitter *e, const Expr *expr)
{
    bool is_and = expr->op == TOKEN_AND;
    Value values[2] = {LLVMConstInt(e->i1, !is_and, false), NULL}, left = emit_value(e, expr->left);
    Block from[2] = {LLVMGetInsertBlock(e->builder), NULL};
    Block rest = append_block(e, is_and ? "and.right" : "or.right"),
          end = append_block(e, is_and ? "and.end" : "or.end");
    LLVMBuildCondBr(e->builder, left, is_and ? rest : end, is_and ? end : rest);
    start_block(e, rest);
    values[1] = emit_value(e, expr->right);
    from[1] = LLVMGetInsertBlock(e->builder);
    start_block(e, end);
    return merge(e, values, from, is_and ? "and" : "or");
}

typedef Value Arm(Emitter *e, const Expr *arm, Address *result);

static Value arm_value(Emitter *e, const Expr *arm, Address *result)
{
    (void)result;
    return emit_value(e, arm);
}

static Value arm_address(Emitter *e, const Expr *arm, Address *result)
{
    Address address = emit_address(e, arm);
    result->align = MIN(result->align, address.align);
    return address.pointer;
}

static Value arm_copy(Emitter *e, const Expr *arm, Address *result)
{
    copy_object(e, *result, emit_address(e, arm));
    return NULL;
}

static Value emit_choice(Emitter *e, const Expr *expr, Arm *emit_arm, Address *result)
{
    Block blocks[2] = {append_block(e, "cond.true"), append_block(e, "cond.false")},
          end = append_block(e, "cond.end");
    Value values[2];
    emit_branch(e, expr->test, blocks[0], blocks[1]);
    for (int i = 0; i < 2; i++) {
        start_block(e, blocks[i]);
        values[i] = emit_arm(e, i ? expr->right : expr->left, result);
        blocks[i] = LLVMGetInsertBlock(e->builder);
        emit_jump(e, end);
    }
    start_block(e, end);
    return values[0] ? merge(e, values, blocks, "cond") : NULL;
}

static Address conditional_address(Emitter *e, const Expr *expr)
{
    Address result =
        expr->is_lvalue ? address_at(NULL, expr->type) : new_object(e, expr->type, "cond");
    Value chosen = emit_choice(e, expr, expr->is_lvalue ? arm_address : arm_copy, &result);
    result.pointer = chosen ? chosen : result.pointer;
    return result;
}

static Address member_address(Emitter *e, const Expr *expr)
{
    Address object = emit_address(e, expr->left);
    debug_at(e, expr->at);
    Address member = offset_address(e, object, expr->member->offset, expr->type);
    if (member.pointer != object.pointer)
        name_value(member.pointer, expr->member->name);
    member.bit_field = expr->member->is_bit_field ? expr->member : NULL;
    return member;
}

/* Runs what comes before the value of a comma or of a statement expression, and returns the rest.
 */
static const Expr *emit_prelude(Emitter *e, const Expr *expr)
{
    if (expr->kind == EXPR_COMMA) {
        emit_effects(e, expr->left);
        return expr->right;
    }
    emit_statement(e, expr->block);
    if (!block_is_open(e))
        start_block(e, append_block(e, "unreachable"));
    return expr->left;
}

Address emit_address(Emitter *e, const Expr *expr)
{
    Address address;
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return variable_address(e, expr->variable);
    case EXPR_FUNCTION:
        return address_at(function_pointer(e, expr->function), expr->type);
    case EXPR_STRING:
        return address_at(string_pointer(e, expr->string), expr->type);
    case EXPR_DEREFERENCE:
        return address_at(emit_value(e, expr->left), expr->type);
    case EXPR_CALL:
        return address_at(emit_call(e, expr), expr->type);
    case EXPR_MEMBER:
        return member_address(e, expr);
    case EXPR_CONDITIONAL:
        return conditional_address(e, expr);
    case EXPR_TEMPORARY:
        address = new_object(e, expr->type, "temporary");
        emit_initializer(e, address, &expr->initializer);
        return address;
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
        emit_assignment(e, expr, &address);
        return address;
    case EXPR_COMMA:
    case EXPR_BLOCK:
        return emit_address(e, emit_prelude(e, expr));
    default:
        return emit_address(e, expr->left); /* an aggregate is loaded by whoever copies it */
    }
}

static Value emit_operator(Emitter *e, const Expr *expr)
{
    if (expr->type->kind == TYPE_VOID) {
        emit_effects(e, expr->left);
        return NULL;
    }
    Value left = emit_value(e, expr->left), right = expr->right ? emit_value(e, expr->right) : NULL;
    debug_at(e, expr->at);
    if (expr->kind == EXPR_CONVERT)
        return emit_conversion(e, left, expr->left->type, expr->type);
    return right ? emit_binary(e, expr, expr->left->type, left, right) : emit_unary(e, expr, left);
}

static Value read_object(Emitter *e, const Expr *expr)
{
    Address address = emit_address(e, expr);
    debug_at(e, expr->at);
    return emit_load(e, address);
}

Value emit_value(Emitter *e, const Expr *expr)
{
    Address ignored;
    switch (expr->kind) {
    case EXPR_INTEGER:
        return scalar_constant(e, expr->type, &(Constant){.integer = expr->integer});
    case EXPR_REAL:
        return scalar_constant(e, expr->type, &(Constant){.real = expr->real});
    case EXPR_ADDRESS:
        return emit_address(e, expr->left).pointer;
    case EXPR_LOAD:
        return emit_value(e, expr->left);
    case EXPR_CONVERT:
    case EXPR_UNARY:
    case EXPR_BINARY:
        return emit_operator(e, expr);
    case EXPR_LOGICAL:
        return emit_logical(e, expr);
    case EXPR_CONDITIONAL:
        return emit_choice(e, expr, arm_value, NULL);
    case EXPR_COMMA:
    case EXPR_BLOCK:
        return emit_value(e, emit_prelude(e, expr));
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
        return emit_assignment(e, expr, &ignored);
    case EXPR_CALL:
        return emit_call(e, expr);
    case EXPR_BUILTIN:
        return emit_builtin(e, expr);
    default:
        return read_object(e, expr);
    }
}

void emit_effects(Emitter *e, const Expr *expr)
{
    if (expr->is_lvalue || type_is_aggregate(expr->type))
        emit_address(e, expr);
    else
        emit_value(e, expr);
}
