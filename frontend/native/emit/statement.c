/* statement.c: control flow and local variables. Blocks are named after their statements. */
#include "frontend/native/emit/emitter.h"

#include <llvm-c/DebugInfo.h>

/* Frees the variable-length arrays that are newer than the first `kept`. */
static void release_stack(Emitter *e, size_t kept)
{
    if (kept < e->frame.stack_marks.count && block_is_open(e))
        CALL_SYMBOL(e, "llvm.stackrestore.p0", e->void_type,
                    LLVMBuildLoad2(e->builder, e->ptr, e->frame.stack_marks.items[kept], ""));
}

static void emit_block(Emitter *e, const Stmt *block)
{
    size_t marks = e->frame.stack_marks.count;
    LLVMMetadataRef outer = e->frame.scope;
    debug_enter_block(e, block->at);
    VEC_EACH (stmt, block->statements)
        emit_statement(e, *stmt);
    release_stack(e, marks);
    e->frame.stack_marks.count = marks;
    e->frame.scope = outer;
}

static Value allocate_variable_array(Emitter *e, const Variable *variable)
{
    Value mark = new_slot(e, e->ptr, sizeof(void *), "stack");
    LLVMBuildStore(e->builder, call_symbol(e, "llvm.stacksave.p0", e->ptr, NULL, 0), mark);
    VEC_PUSH(e->arena, e->frame.stack_marks, mark);
    Value size = LLVMBuildLoad2(e->builder, e->i64,
                                map_get(&e->frame.locals, variable->type->run_time_size), "");
    Value array = LLVMBuildArrayAlloca(e->builder, e->i8, size, variable->name->text);
    LLVMSetAlignment(array, MAX(variable->align, 16));
    if (variable->initializer)
        LLVMBuildMemSet(e->builder, array, LLVMConstNull(e->i8), size, variable->align);
    return array;
}

/* C++ initializes a static local once, when the first thread gets to it. */
static void initialize_once(Emitter *e, Variable *variable)
{
    Value object = global_pointer(e, variable);
    Value guard = LLVMAddGlobal(e->module, e->i64,
                                arena_printf(e->arena, "_ZGV%s", variable_symbol(e, variable) + 2));
    LLVMSetInitializer(guard, constant_i64(e, 0));
    LLVMSetLinkage(guard, LLVMGetLinkage(object));
    Block first = append_block(e, "static.first"), end = append_block(e, "static.end");
    Value is_first =
        LLVMBuildIsNotNull(e->builder, CALL_SYMBOL(e, "__cxa_guard_acquire", e->i32, guard), "");
    LLVMBuildCondBr(e->builder, is_first, first, end);
    start_block(e, first);
    emit_initializer(e, (Address){object, variable->type, variable->align, NULL},
                     variable->initializer);
    CALL_SYMBOL(e, "__cxa_guard_release", e->void_type, guard);
    start_block(e, end);
}

/* Optimization will drop the variable, and keep only the value. */
static void name_initial_value(Emitter *e, const Variable *variable)
{
    Value last = LLVMGetLastInstruction(LLVMGetInsertBlock(e->builder));
    Value value =
        type_is_scalar(variable->type) && LLVMIsAStoreInst(last) ? LLVMGetOperand(last, 0) : NULL;
    if (value && LLVMIsAInstruction(value) && !LLVMIsAAllocaInst(value))
        name_value(value, variable->name);
}

static void emit_declaration(Emitter *e, Variable *variable)
{
    if (variable->space != SPACE_AUTOMATIC) {
        if (variable->starts_late)
            initialize_once(e, variable);
        return;
    }
    Address object = {.type = variable->type, .align = variable->align};
    bool is_table = variable->is_constant && variable->type->kind == TYPE_ARRAY;
    if (is_table) /* all threads can share one copy */
        object.pointer = constant_object(e, variable->type, variable->initializer, variable->align);
    else if (variable->type->run_time_size)
        object.pointer = allocate_variable_array(e, variable);
    else
        object.pointer = new_slot(e, memory_type(e, variable->type), variable->align,
                                  variable->name ? variable->name->text : "");
    map_put(e->arena, &e->frame.locals, variable, object.pointer);
    debug_local(e, variable, object.pointer, 0);
    if (variable->initializer && !is_table) {
        emit_initializer(e, object, variable->initializer);
        name_initial_value(e, variable);
    }
}

static void emit_if(Emitter *e, const Stmt *stmt)
{
    Block then = append_block(e, "if.then"), end = append_block(e, "if.end");
    Block otherwise = stmt->otherwise ? append_block(e, "if.else") : end;
    emit_branch(e, stmt->value, then, otherwise);
    start_block(e, then);
    emit_statement(e, stmt->body);
    emit_jump(e, end);
    if (stmt->otherwise) {
        start_block(e, otherwise);
        emit_statement(e, stmt->otherwise);
    }
    start_block(e, end);
}

/* A loop's metadata must name itself first, which makes it unique. */
static void mark_unrolling(Emitter *e, Value back_edge, int count)
{
    const char *name = count == UNROLL_FULLY ? "llvm.loop.unroll.enable"
                       : count == 1          ? "llvm.loop.unroll.disable"
                                             : "llvm.loop.unroll.count";
    LLVMMetadataRef hint[] = {LLVMMDStringInContext2(e->context, name, strlen(name)),
                              LLVMValueAsMetadata(constant_i32(e, count))};
    LLVMMetadataRef parts[] = {LLVMTemporaryMDNode(e->context, NULL, 0),
                               LLVMMDNodeInContext2(e->context, hint, count > 1 ? 2 : 1)};
    LLVMMetadataRef loop = LLVMMDNodeInContext2(e->context, parts, 2);
    LLVMMetadataReplaceAllUsesWith(parts[0], loop);
    LLVMSetMetadata(back_edge,
                    LLVMGetMDKindIDInContext(e->context, "llvm.loop", strlen("llvm.loop")),
                    LLVMMetadataAsValue(e->context, loop));
}

static void emit_breakable(Emitter *e, const Stmt *body, Block break_to, Block continue_to)
{
    JumpTarget outer_break = e->frame.break_to, outer_continue = e->frame.continue_to;
    e->frame.break_to = (JumpTarget){break_to, e->frame.stack_marks.count};
    if (continue_to)
        e->frame.continue_to = (JumpTarget){continue_to, e->frame.stack_marks.count};
    emit_statement(e, body);
    e->frame.break_to = outer_break;
    e->frame.continue_to = outer_continue;
}

static void emit_loop(Emitter *e, const Stmt *loop)
{
    static const char *const names[][4] = {
        [STMT_FOR] = {"for.cond", "for.body", "for.inc", "for.end"},
        [STMT_WHILE] = {"while.cond", "while.body", "while.next", "while.end"},
        [STMT_DO] = {NULL, "do.body", "do.cond", "do.end"},
    };
    const char *const *name = names[loop->kind];
    Block body = append_block(e, name[1]), next = append_block(e, name[2]),
          end = append_block(e, name[3]);
    Block top = loop->kind != STMT_DO && loop->value ? append_block(e, name[0]) : body;
    if (top != body) {
        start_block(e, top);
        emit_branch(e, loop->value, body, end);
    }
    start_block(e, body);
    emit_breakable(e, loop->body, end, next);
    start_block(e, next);
    debug_at(e, loop->at);
    if (loop->step)
        emit_effects(e, loop->step);
    Value again = loop->kind == STMT_DO ? emit_value(e, loop->value) : NULL;
    Value back_edge =
        again ? LLVMBuildCondBr(e->builder, again, top, end) : LLVMBuildBr(e->builder, top);
    if (loop->unroll)
        mark_unrolling(e, back_edge, loop->unroll);
    start_block(e, end);
}

static Block label_block(Emitter *e, const Label *label)
{
    Block block = map_get(&e->frame.locals, label);
    if (!block) {
        block = append_block(e, label->name         ? label->name->text
                                : label->is_default ? "switch.default"
                                                    : "switch.case");
        map_put(e->arena, &e->frame.locals, label, block);
    }
    return block;
}

static void emit_switch(Emitter *e, const Stmt *stmt)
{
    Value value = emit_value(e, stmt->value);
    Block end = append_block(e, "switch.end"), otherwise = end;
    VEC_EACH (label, stmt->cases)
        if ((*label)->is_default)
            otherwise = label_block(e, *label);
    Value dispatch = LLVMBuildSwitch(e->builder, value, otherwise, stmt->cases.count);
    VEC_EACH (label, stmt->cases)
        if (!(*label)->is_default)
            LLVMAddCase(
                dispatch,
                scalar_constant(e, stmt->value->type, &(Constant){.integer = (*label)->value}),
                label_block(e, *label));
    emit_breakable(e, stmt->body, end, NULL);
    start_block(e, end);
}

static void leave_to(Emitter *e, JumpTarget target)
{
    release_stack(e, target.stack_marks);
    emit_jump(e, target.block);
}

void emit_statement(Emitter *e, const Stmt *stmt)
{
    if (stmt->kind != STMT_BLOCK && stmt->kind != STMT_LABEL) {
        /* A label further on may still lead into this code, or use what it declares. */
        if (!block_is_open(e))
            start_block(e, append_block(e, "unreachable"));
        debug_at(e, stmt->at);
    }
    switch (stmt->kind) {
    case STMT_BLOCK:
        emit_block(e, stmt);
        break;
    case STMT_DECLARE:
        emit_declaration(e, stmt->variable);
        break;
    case STMT_EXPRESSION:
        emit_effects(e, stmt->value);
        break;
    case STMT_IF:
        emit_if(e, stmt);
        break;
    case STMT_SWITCH:
        emit_switch(e, stmt);
        break;
    case STMT_LABEL:
        start_block(e, label_block(e, stmt->label));
        break;
    case STMT_GOTO:
        emit_jump(e, label_block(e, stmt->label));
        break;
    case STMT_BREAK:
    case STMT_CONTINUE:
        leave_to(e, stmt->kind == STMT_BREAK ? e->frame.break_to : e->frame.continue_to);
        break;
    case STMT_RETURN:
        emit_return(e, stmt->value);
        break;
    default:
        emit_loop(e, stmt);
    }
}
