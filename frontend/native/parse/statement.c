/* statement.c: statements and function bodies. Each parser appends to the current block. */
#include "frontend/native/parse/parser.h"

static void parse_statement(Parser *p);

typedef struct OpenBlock {
    Stmt *block;
    Stmts *outer;
    bool outer_no_contraction;
    const Token *outer_sized;
} OpenBlock;

static OpenBlock open_block(Parser *p)
{
    Context *context = p->sema->context;
    OpenBlock open = {new_statement(p->sema, STMT_BLOCK, p->at), context->block,
                      context->no_contraction, context->newest_sized};
    context->block = &open.block->statements;
    scope_enter(p->sema);
    return open;
}

static Stmt *close_block(Parser *p, OpenBlock open)
{
    scope_leave(p->sema);
    p->sema->context->block = open.outer;
    p->sema->context->no_contraction = open.outer_no_contraction;
    p->sema->context->newest_sized = open.outer_sized;
    open.block->end = p->at - 1;
    return open.block;
}

static void add_block(Parser *p, OpenBlock open)
{
    Stmt *block = close_block(p, open);
    VEC_PUSH(p->sema->arena, *p->sema->context->block, block);
}

static void parse_braced_statements(Parser *p)
{
    const Token *open = expect(p, '{');
    while (p->at->kind != '}' && p->at->kind != TOKEN_END)
        parse_statement(p);
    expect_closer(p, open);
}

static void parse_block(Parser *p)
{
    OpenBlock open = open_block(p);
    parse_braced_statements(p);
    add_block(p, open);
}

/* The body of an if or a loop is a block, with or without braces. */
static Stmt *parse_substatement(Parser *p)
{
    OpenBlock open = open_block(p);
    if (p->at->kind == '{')
        parse_braced_statements(p);
    else
        parse_statement(p);
    return close_block(p, open);
}

static void parse_simple_statement(Parser *p)
{
    const Token *first = p->at;
    if (accept(p, ';'))
        return;
    if (starts_declaration(p, first) || first->kind == TOKEN_STATIC_ASSERT ||
        first->kind == TOKEN_USING) {
        parse_declaration(p);
        return;
    }
    Expr *value = discard(p->sema, parse_expression(p));
    add_statement(p->sema, STMT_EXPRESSION, first)->value = value;
    expect(p, ';');
}

static bool has_init_statement(Parser *p)
{
    const Token *at = p->at;
    while (at->kind != ';' && at->kind != ')' && at->kind != TOKEN_END)
        at = at->kind == '(' || at->kind == '{' ? past_brackets(p, at) : at + 1;
    return at->kind == ';';
}

/* head: "(" [simple-statement] (expression | variable) ")" */
static Expr *parse_head(Parser *p)
{
    const Token *open = expect(p, '(');
    if (has_init_statement(p))
        parse_simple_statement(p);
    const Token *first = p->at;
    Expr *value = is_type_name(p, first)
                      ? build_variable(p->sema, parse_condition_variable(p), first)
                      : parse_expression(p);
    expect_closer(p, open);
    return value;
}

/* The branch that `if constexpr` discards need not be valid for this instance. */
static void skip_statement(Parser *p)
{
    const Token *first = p->at;
    unit_enter(p->sema->unit, first->where);
    if (first->kind == TOKEN_IF || first->kind == TOKEN_FOR || first->kind == TOKEN_WHILE ||
        first->kind == TOKEN_SWITCH) {
        advance(p);
        accept(p, TOKEN_CONSTEXPR);
        p->at = past_brackets(p, expect(p, '('));
        skip_statement(p);
        if (first->kind == TOKEN_IF && accept(p, TOKEN_ELSE))
            skip_statement(p);
    } else if (first->kind == '{') {
        p->at = past_brackets(p, first);
    } else if (first->kind == TOKEN_PRAGMA) {
        parse_pragma(p);
        skip_statement(p);
    } else {
        if (accept(p, TOKEN_DO))
            skip_statement(p);
        while (p->at->kind != ';' && p->at->kind != TOKEN_END)
            p->at = p->at->kind == '{' ? past_brackets(p, p->at) : p->at + 1;
        expect(p, ';');
    }
    unit_leave(p->sema->unit);
}

static void parse_constexpr_if(Parser *p)
{
    bool holds = integer_constant(p->sema, to_condition(p->sema, parse_head(p)), "this condition");
    (holds ? parse_statement : skip_statement)(p);
    if (accept(p, TOKEN_ELSE))
        (holds ? skip_statement : parse_statement)(p);
}

/* if: "if" ["constexpr"] head statement ["else" statement] */
static void parse_if(Parser *p)
{
    OpenBlock open = open_block(p);
    const Token *keyword = advance(p);
    if (accept(p, TOKEN_CONSTEXPR)) {
        parse_constexpr_if(p);
    } else {
        Expr *test = to_condition(p->sema, parse_head(p));
        Stmt *stmt = add_statement(p->sema, STMT_IF, keyword);
        stmt->value = test;
        stmt->body = parse_substatement(p);
        stmt->otherwise = accept(p, TOKEN_ELSE) ? parse_substatement(p) : NULL;
    }
    add_block(p, open);
}

static Stmt *parse_breakable(Parser *p, bool is_loop)
{
    bool could_break = p->can_break, could_continue = p->can_continue;
    p->can_break = true;
    p->can_continue |= is_loop;
    Stmt *body = parse_substatement(p);
    p->can_break = could_break;
    p->can_continue = could_continue;
    return body;
}

static Expr *parse_loop_test(Parser *p)
{
    if (is_type_name(p, p->at))
        sema_refuse(p->sema, p->at, "a declaration as a loop's condition");
    return to_condition(p->sema, parse_expression(p));
}

static void parse_while_head(Parser *p, Stmt *loop)
{
    const Token *open = expect(p, '(');
    loop->value = parse_loop_test(p);
    expect_closer(p, open);
}

/* for-head: "(" simple-statement [expression] ";" [expression] ")" */
static void parse_for_head(Parser *p, Stmt *loop)
{
    const Token *open = expect(p, '(');
    if (starts_declaration(p, p->at) && !has_init_statement(p))
        sema_refuse(p->sema, loop->at, "range-based for");
    parse_simple_statement(p);
    if (p->at->kind != ';')
        loop->value = parse_loop_test(p);
    expect(p, ';');
    if (p->at->kind != ')')
        loop->step = discard(p->sema, parse_expression(p));
    expect_closer(p, open);
}

static bool starts_loop(const Token *token)
{
    return token->kind == TOKEN_FOR || token->kind == TOKEN_WHILE || token->kind == TOKEN_DO;
}

static void parse_loop(Parser *p, int unroll)
{
    OpenBlock open = open_block(p);
    const Token *keyword = advance(p);
    StmtKind kind = keyword->kind == TOKEN_FOR  ? STMT_FOR
                    : keyword->kind == TOKEN_DO ? STMT_DO
                                                : STMT_WHILE;
    Stmt *loop = new_statement(p->sema, kind, keyword);
    loop->unroll = unroll;
    if (kind != STMT_DO)
        (kind == STMT_FOR ? parse_for_head : parse_while_head)(p, loop);
    loop->body = parse_breakable(p, true);
    if (kind == STMT_DO) {
        expect(p, TOKEN_WHILE);
        parse_while_head(p, loop);
        expect(p, ';');
    }
    VEC_PUSH(p->sema->arena, open.block->statements, loop);
    add_block(p, open);
}

static void parse_switch(Parser *p)
{
    OpenBlock open = open_block(p);
    const Token *keyword = advance(p);
    Expr *value = promote(p->sema, parse_head(p));
    if (!type_is_integer(value->type))
        sema_fail(p->sema, value->at, "a switch needs an integer, not '%s'",
                  spelled(p->sema, value->type));
    Switch inner = {.stmt = add_statement(p->sema, STMT_SWITCH, keyword)}, *outer = p->inner_switch;
    inner.stmt->value = value;
    p->inner_switch = &inner;
    inner.stmt->body = parse_breakable(p, false);
    p->inner_switch = outer;
    add_block(p, open);
}

static Label *parse_case(Parser *p)
{
    Sema *sema = p->sema;
    Switch *owner = p->inner_switch;
    Label *label = ARENA_NEW(sema->arena, Label);
    label->at = advance(p);
    label->is_default = label->at->kind == TOKEN_DEFAULT;
    if (!owner)
        sema_fail(sema, label->at, "'%s' is not inside a switch", token_spelling(label->at));
    if (!label->is_default)
        label->value = type_wrap(owner->stmt->value->type,
                                 integer_constant(sema, parse_conditional(p), "a case"));
    if (p->at->kind == TOKEN_ELLIPSIS)
        sema_refuse(sema, p->at, "ranges of cases");
    size_t key_size = label->is_default ? 1 : sizeof label->value;
    if (string_map_get(&owner->seen, (const char *)&label->value, key_size))
        sema_fail(sema, label->at, "this switch already has this case");
    string_map_put(sema->arena, &owner->seen, (const char *)&label->value, key_size, label);
    VEC_PUSH(sema->arena, owner->stmt->cases, label);
    return label;
}

static Label *find_label(Parser *p, const Token *name)
{
    Label *label = map_get(&p->labels_by_name, name->name);
    if (label)
        return label;
    label = ARENA_NEW(p->sema->arena, Label);
    *label = (Label){.name = name->name, .at = name};
    map_put(p->sema->arena, &p->labels_by_name, name->name, label);
    VEC_PUSH(p->sema->arena, p->labels, label);
    return label;
}

/* `passed` is how far the code at the jump is known to have come. */
static void check_jump(Parser *p, const Label *label, const Token *passed, const Token *at)
{
    if (label->newest_sized && (!passed || passed < label->newest_sized))
        sema_fail(p->sema, at, "a jump cannot enter the scope of a variable-length array");
}

static bool parse_label(Parser *p)
{
    const Token *first = p->at;
    bool is_named = first->kind == TOKEN_NAME && first[1].kind == ':';
    if (!is_named && first->kind != TOKEN_CASE && first->kind != TOKEN_DEFAULT)
        return false;
    Label *label = is_named ? find_label(p, advance(p)) : parse_case(p);
    if (label->is_placed)
        fail_redeclared(p->sema, "already a label", label->name, first, label->at);
    label->is_placed = true;
    label->newest_sized = p->sema->context->newest_sized;
    check_jump(p, label, is_named ? label->at : p->inner_switch->stmt->at, first);
    expect(p, ':');
    add_statement(p->sema, STMT_LABEL, first)->label = label;
    return true;
}

static void parse_jump(Parser *p)
{
    Sema *sema = p->sema;
    const Token *keyword = advance(p);
    if (keyword->kind == TOKEN_GOTO) {
        Label *label = find_label(p, expect(p, TOKEN_NAME));
        check_jump(p, label, sema->context->newest_sized, keyword);
        add_statement(sema, STMT_GOTO, keyword)->label = label;
    } else if (keyword->kind == TOKEN_RETURN) {
        Expr *value = p->at->kind == ';'   ? NULL
                      : p->at->kind == '{' ? parse_initializer(p)
                                           : parse_expression(p);
        value = build_return_value(sema, value, keyword);
        add_statement(sema, STMT_RETURN, keyword)->value = value;
    } else if (keyword->kind == TOKEN_BREAK ? p->can_break : p->can_continue) {
        add_statement(sema, keyword->kind == TOKEN_BREAK ? STMT_BREAK : STMT_CONTINUE, keyword);
    } else {
        sema_fail(sema, keyword, "'%s' is not inside a loop", token_spelling(keyword));
    }
    expect(p, ';');
}

/* Takes labels, pragmas and attributes such as [[fallthrough]]. Returns a loop's unroll count. */
static int parse_statement_prefix(Parser *p)
{
    for (int unroll = 0;;) {
        if (p->at->kind == TOKEN_PRAGMA)
            unroll = parse_pragma(p);
        else if (p->at->kind == '[' && starts_attribute(p->at) &&
                 !starts_declaration(p, past_brackets(p, p->at)))
            p->at = past_brackets(p, p->at);
        else if (p->at->kind == TOKEN_ATTRIBUTE && p->at[1].kind == '(' &&
                 past_brackets(p, p->at + 1)->kind == ';')
            p->at = past_brackets(p, p->at + 1);
        else if (!parse_label(p))
            return unroll;
    }
}

static void parse_statement(Parser *p)
{
    const Token *first = p->at;
    unit_enter(p->sema->unit, first->where);
    int unroll = parse_statement_prefix(p);
    TokenKind kind = p->at->kind;
    if (kind == '{')
        parse_block(p);
    else if (kind == TOKEN_IF)
        parse_if(p);
    else if (starts_loop(p->at))
        parse_loop(p, unroll);
    else if (kind == TOKEN_SWITCH)
        parse_switch(p);
    else if (kind == TOKEN_GOTO || kind == TOKEN_RETURN || kind == TOKEN_BREAK ||
             kind == TOKEN_CONTINUE)
        parse_jump(p);
    else if (kind == TOKEN_ASM)
        sema_refuse(p->sema, p->at, "inline assembly");
    else if (kind != '}' || p->at == first)
        parse_simple_statement(p);
    unit_leave(p->sema->unit);
}

/* No jump may enter it, so it has labels of its own. */
Expr *parse_statement_expression(Parser *p)
{
    Sema *sema = p->sema;
    if (!sema->context->block)
        sema_fail(sema, p->at, "a statement expression can only be inside a function");
    Parser inner = {
        .sema = sema, .at = p->at, .can_break = p->can_break, .can_continue = p->can_continue};
    uint32_t outer_depth = sema->deepest;
    sema->deepest = 0;
    OpenBlock open = open_block(&inner);
    parse_braced_statements(&inner);
    if (inner.labels.count)
        sema_refuse(sema, inner.labels.items[0]->at, "labels and goto in a statement expression");
    Stmts *statements = &open.block->statements;
    bool has_value = statements->count && VEC_LAST(*statements)->kind == STMT_EXPRESSION;
    Expr *value =
        has_value ? rvalue(sema, VEC_POP(*statements)->value) : build_nothing(sema, p->at);
    Expr *expr = new_expr(sema, EXPR_BLOCK, value->type, p->at, value, NULL);
    expr->block = close_block(&inner, open);
    expr->depth = sema->deepest + 1;
    sema->deepest = MAX(expr->depth, outer_depth);
    p->at = inner.at;
    return expr;
}

static Variable **declare_parameters(Sema *sema, const Function *function, const Function *definer)
{
    size_t count = function->type->parameters.count;
    Variable **variables = ARENA_ARRAY(sema->arena, Variable *, count);
    for (size_t i = 0; i < count; i++) {
        const Token *name = definer->parameters[i].name;
        Type *type = function->parameters[i].type;
        Variable model = {.name = name ? name->name : NULL,
                          .at = name ? name : function->at,
                          .type = type,
                          .is_defined = true};
        require_complete(sema, type, model.at);
        model.align = type_align(type);
        variables[i] =
            name ? declare_variable(sema, &model) : arena_copy(sema->arena, &model, sizeof model);
        variables[i]->is_defined = true;
    }
    return variables;
}

static void finish_body(Parser *p, Function *function)
{
    Sema *sema = p->sema;
    VEC_EACH (label, p->labels)
        if (!(*label)->is_placed)
            sema_fail(sema, (*label)->at, "there is no label '%s' in this function",
                      (*label)->name->text);
    if (function->type->base->depends)
        build_return_value(sema, NULL, p->at - 1);
    if (function->type->base->kind != TYPE_VOID)
        require_complete(sema, function->type->base, function->at);
    if (function->type->is_variadic && sema->context->side == DEVICE)
        sema_refuse(sema, function->at, "variadic functions in device code");
}

void parse_body(Sema *sema, Function *function, Side side)
{
    bool follows_pattern = function->pattern && !(function->flags & FUNCTION_SPECIALIZED);
    const Function *definer = follows_pattern ? function->pattern : function;
    if (function->bodies[side] || !definer->definition)
        return;
    Body *body = function->bodies[side] = ARENA_NEW(sema->arena, Body);
    Context context;
    context_enter(sema, &context, function, side);
    if (follows_pattern)
        bind_template_arguments(sema, definer->template, function->arguments);

    Parser p = {.sema = sema, .at = definer->definition};
    OpenBlock open = open_block(&p);
    body->parameters = declare_parameters(sema, function, definer);
    parse_braced_statements(&p);
    finish_body(&p, function);
    body->block = close_block(&p, open);
    context_leave(sema);
}
