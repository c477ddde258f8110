/* constant.c: an interpreter for the part of the language that can run at compile time.
 * A constexpr function's locals must be scalars. Constant aggregates are read straight from their
 * initializers. Whatever else it meets is simply not constant. */
#include "frontend/native/ast/constant.h"

typedef struct Local {
    const Variable *variable;
    Constant value;
} Local;

enum { MAX_LOCALS = 32 };

typedef struct Frame {
    Local locals[MAX_LOCALS];
    size_t count;
    Constant result;
} Frame;

typedef struct Evaluator {
    Unit *unit;
    Frame *frame;
    unsigned calls, depth;
    uint64_t steps;
} Evaluator;

typedef enum Flow { FLOW_STUCK, FLOW_NEXT, FLOW_BREAK, FLOW_CONTINUE, FLOW_RETURN } Flow;

static bool evaluate(Evaluator *e, const Expr *expr, Constant *value);
static bool load(Evaluator *e, Constant address, const Type *type, Constant *value);
static Flow run(Evaluator *e, const Stmt *stmt);

static Constant *find_local(Frame *frame, const Variable *variable)
{
    for (size_t i = 0; frame && i < frame->count; i++)
        if (frame->locals[i].variable == variable)
            return &frame->locals[i].value;
    return NULL;
}

static bool set_local(Frame *frame, const Variable *variable, Constant value)
{
    Constant *slot = find_local(frame, variable);
    if (!slot && (frame->count == MAX_LOCALS || !type_is_scalar(variable->type)))
        return false;
    if (slot)
        *slot = value;
    else
        frame->locals[frame->count++] = (Local){variable, value};
    return true;
}

/* The address of an lvalue, or of the object behind a record's value. */
static bool locate(Evaluator *e, const Expr *expr, Constant *address)
{
    switch (expr->kind) {
    case EXPR_VARIABLE:
        *address = (Constant){.slot = find_local(e->frame, expr->variable)};
        address->base = address->slot ? NULL : expr;
        return true;
    case EXPR_TEMPORARY:
    case EXPR_FUNCTION:
    case EXPR_STRING:
        *address = (Constant){.base = expr};
        return expr->kind != EXPR_TEMPORARY || !e->frame;
    case EXPR_DEREFERENCE:
        return evaluate(e, expr->left, address);
    case EXPR_LOAD:
        return locate(e, expr->left, address);
    case EXPR_MEMBER:
        if (expr->member->is_bit_field || !locate(e, expr->left, address))
            return false;
        address->integer += expr->member->offset;
        return true;
    default:
        return expr->is_lvalue && evaluate(e, expr, address);
    }
}

static bool read_string(const Expr *string, uint64_t offset, const Type *type, Constant *value)
{
    const char *bytes = string->string.data;
    if (type_size(type) != 1 || offset > string->string.size)
        return false;
    *value = (Constant){.integer = type_wrap(type, bytes[offset])};
    return true;
}

static const Initializer *constant_contents(const Expr *object)
{
    if (object->kind == EXPR_TEMPORARY)
        return &object->initializer;
    bool known = object->kind == EXPR_VARIABLE && object->variable->is_constant;
    return known ? object->variable->initializer : NULL;
}

static bool load_from_store(Evaluator *e, const Store *store, uint64_t offset, const Type *type,
                            Constant *value)
{
    const Expr *stored = store->value;
    if (type_is_scalar(stored->type)) {
        bool same = stored->type->bare == type->bare ||
                    (type_is_address(stored->type) && type_is_address(type));
        return same && !offset && !store->bit_field && evaluate(e, stored, value);
    }
    Constant inner;
    if (!locate(e, stored, &inner))
        return false;
    inner.integer += offset;
    return load(e, inner, type, value);
}

static bool load(Evaluator *e, Constant address, const Type *type, Constant *value)
{
    if (address.slot) {
        *value = *address.slot;
        return address.integer == 0;
    }
    if (!address.base || type->qualifiers & VOLATILE || !type_is_scalar(type))
        return false;
    uint64_t offset = address.integer;
    if (address.base->kind == EXPR_STRING)
        return read_string(address.base, offset, type, value);
    const Initializer *contents = constant_contents(address.base);
    if (!contents || offset >= type_size(address.base->type))
        return false;
    for (size_t i = contents->stores.count; i-- > 0; e->steps++) {
        const Store *store = &contents->stores.items[i];
        if (offset - store->offset < type_size(store->value->type))
            return load_from_store(e, store, offset - store->offset, type, value);
    }
    *value = (Constant){0};
    return contents->clears;
}

static bool assign(Evaluator *e, const Expr *expr, Constant *value)
{
    Constant right, address;
    if (!evaluate(e, expr->right, &right) || !locate(e, expr->left, &address) || !address.slot)
        return false;
    Constant old = *address.slot, new = old;
    const Type *type = expr->left->type;
    if (expr->kind == EXPR_ASSIGN)
        new = right;
    else if (!constant_convert(&new, type, expr->computed) ||
             !constant_binary(expr->op, expr->computed, expr->right->type, &new, &right) ||
             !constant_convert(&new, expr->computed, type))
        return false;
    *address.slot = new;
    *value = expr->is_lvalue ? address : expr->yields_old ? old : new;
    return true;
}

static bool call(Evaluator *e, const Expr *expr, Constant *value)
{
    Constant callee;
    if (!evaluate(e, expr->left, &callee) || !callee.base || callee.base->kind != EXPR_FUNCTION)
        return false;
    const Function *function = callee.base->function;
    const Body *body = function->bodies[function->bodies[HOST] ? HOST : DEVICE];
    if (!(function->flags & FUNCTION_CONSTEXPR) || !body || !body->block ||
        expr->arguments.count != function->type->parameters.count ||
        e->calls == LIMIT_CONSTEXPR_DEPTH)
        return false;

    Frame frame, *caller = e->frame;
    frame.count = 0;
    for (size_t i = 0; i < expr->arguments.count; i++)
        if (!evaluate(e, expr->arguments.items[i], value) ||
            !set_local(&frame, body->parameters[i], *value))
            return false;
    e->frame = &frame;
    e->calls++;
    Flow flow = run(e, body->block);
    e->calls--;
    e->frame = caller;
    if (flow != FLOW_RETURN)
        return false;
    *value = frame.result;
    return (uintptr_t)value->slot - (uintptr_t)&frame >= sizeof frame; /* not a dead local's */
}

static bool evaluate_operator(Evaluator *e, const Expr *expr, Constant *value)
{
    Constant right;
    if (!evaluate(e, expr->kind == EXPR_CONDITIONAL ? expr->test : expr->left, value))
        return false;
    switch (expr->kind) {
    case EXPR_CONVERT:
        return constant_convert(value, expr->left->type, expr->type);
    case EXPR_UNARY:
        return constant_unary(expr->op, expr->left->type, value);
    case EXPR_BINARY:
        return evaluate(e, expr->right, &right) &&
               constant_binary(expr->op, expr->left->type, expr->right->type, value, &right);
    case EXPR_LOGICAL:
        return value->integer == (expr->op == TOKEN_OR) || evaluate(e, expr->right, value);
    case EXPR_CONDITIONAL:
        return evaluate(e, value->integer ? expr->left : expr->right, value);
    default:
        return evaluate(e, expr->right, value);
    }
}

static bool evaluate_kind(Evaluator *e, const Expr *expr, Constant *value)
{
    switch (expr->kind) {
    case EXPR_INTEGER:
        *value = (Constant){.integer = expr->integer};
        return true;
    case EXPR_REAL:
        *value = (Constant){.real = expr->real};
        return true;
    case EXPR_STRING:
    case EXPR_VARIABLE:
    case EXPR_FUNCTION:
    case EXPR_DEREFERENCE:
        return locate(e, expr, value);
    case EXPR_MEMBER:
    case EXPR_TEMPORARY:
        return locate(e, expr, value) && (expr->is_lvalue || load(e, *value, expr->type, value));
    case EXPR_ADDRESS:
        return locate(e, expr->left, value);
    case EXPR_LOAD:
        return locate(e, expr->left, value) && load(e, *value, expr->left->type, value);
    case EXPR_ASSIGN:
    case EXPR_UPDATE:
        return assign(e, expr, value);
    case EXPR_CALL:
        return call(e, expr, value);
    default:
        return expr->kind >= EXPR_CONVERT && expr->kind <= EXPR_COMMA &&
               evaluate_operator(e, expr, value);
    }
}

/* The value of an rvalue, or the address of an lvalue. */
static bool evaluate(Evaluator *e, const Expr *expr, Constant *value)
{
    if (++e->steps > LIMIT_CONSTEXPR_STEPS || e->depth > LIMIT_CHAIN)
        return false;
    e->depth++;
    bool known = evaluate_kind(e, expr, value);
    e->depth--;
    return known;
}

static Flow run_loop(Evaluator *e, const Stmt *loop)
{
    Constant test = {.integer = 1}, ignored;
    for (bool tests = loop->kind != STMT_DO;; tests = true) {
        if (tests && loop->value && !evaluate(e, loop->value, &test))
            return FLOW_STUCK;
        Flow flow = test.integer ? run(e, loop->body) : FLOW_BREAK;
        if (flow != FLOW_NEXT && flow != FLOW_CONTINUE)
            return flow == FLOW_BREAK ? FLOW_NEXT : flow;
        if (loop->step && !evaluate(e, loop->step, &ignored))
            return FLOW_STUCK;
    }
}

static Flow run_declaration(Evaluator *e, const Variable *variable)
{
    Constant value = {0};
    if (variable->is_constant)
        return FLOW_NEXT;
    const Initializer *initializer = variable->initializer;
    if (initializer && initializer->stores.count &&
        !evaluate(e, initializer->stores.items[0].value, &value))
        return FLOW_STUCK;
    return variable->space == SPACE_AUTOMATIC && set_local(e->frame, variable, value) ? FLOW_NEXT
                                                                                      : FLOW_STUCK;
}

static Flow run_block(Evaluator *e, const Stmt *block)
{
    Flow flow =
        ++e->steps > LIMIT_CONSTEXPR_STEPS || e->depth > LIMIT_CHAIN ? FLOW_STUCK : FLOW_NEXT;
    e->depth++;
    for (size_t i = 0; i < block->statements.count && flow == FLOW_NEXT; i++)
        flow = run(e, block->statements.items[i]);
    e->depth--;
    return flow;
}

static Flow run(Evaluator *e, const Stmt *stmt)
{
    Constant value;
    switch (stmt->kind) {
    case STMT_BLOCK:
        return run_block(e, stmt);
    case STMT_DECLARE:
        return run_declaration(e, stmt->variable);
    case STMT_EXPRESSION:
        return evaluate(e, stmt->value, &value) ? FLOW_NEXT : FLOW_STUCK;
    case STMT_IF:
        if (!evaluate(e, stmt->value, &value))
            return FLOW_STUCK;
        return value.integer     ? run(e, stmt->body)
               : stmt->otherwise ? run(e, stmt->otherwise)
                                 : FLOW_NEXT;
    case STMT_FOR:
    case STMT_WHILE:
    case STMT_DO:
        return run_loop(e, stmt);
    case STMT_BREAK:
        return FLOW_BREAK;
    case STMT_CONTINUE:
        return FLOW_CONTINUE;
    case STMT_RETURN:
        return stmt->value && evaluate(e, stmt->value, &e->frame->result) ? FLOW_RETURN
                                                                          : FLOW_STUCK;
    default:
        return FLOW_STUCK;
    }
}

/* The address of something that does not last the whole run is no constant. */
static bool lasts(const Constant *value)
{
    const Expr *base = value->base;
    return !base || (base->kind != EXPR_TEMPORARY &&
                     (base->kind != EXPR_VARIABLE || base->variable->space != SPACE_AUTOMATIC));
}

bool constant_evaluate(Unit *unit, const Expr *expr, Constant *value)
{
    return evaluate(&(Evaluator){.unit = unit}, expr, value) && lasts(value);
}

static bool flatten(Evaluator *e, const Initializer *initializer, uint64_t start,
                    ConstantStores *out)
{
    VEC_EACH (store, initializer->stores) {
        const Expr *value = store->value;
        ConstantStore flat = {start + store->offset, store->bit_field, value->type, {0}};
        if (!(type_is_scalar(value->type) ? evaluate : locate)(e, value, &flat.value))
            return false;
        if (value->type->kind == TYPE_RECORD) {
            const Expr *whole = flat.value.base;
            if (!whole || whole->type->bare != value->type->bare || !constant_contents(whole) ||
                !flatten(e, constant_contents(whole), flat.offset, out))
                return false;
        } else if (!lasts(&flat.value)) {
            return false;
        } else if (out) {
            VEC_PUSH(&e->unit->arena, *out, flat);
        }
    }
    return true;
}

bool constant_initializer(Unit *unit, const Initializer *initializer, ConstantStores *stores)
{
    return flatten(&(Evaluator){.unit = unit}, initializer, 0, stores);
}
