/* ptx.c: finds the asm statements of a module and translates each in place.
 * Every operand and register becomes a variable, for the later promotion to SSA to remove. This
 * file handles scopes, labels, branches and guards; the tables beside it handle the rest. */
#include "jit/ptx/ptx.h"

#include "jit/ir/edit.h"
#include "jit/ptx/translator.h"

#include <ctype.h>

static const struct {
    const Instruction *rows;
    bool pure;
} tables[] = {
    {integer_instructions, true}, {bit_instructions, true},     {float_instructions, true},
    {move_instructions, true},    {memory_instructions, false}, {warp_instructions, false},
};

static LLVMValueRef asm_of(LLVMValueRef instruction)
{
    return LLVMIsACallInst(instruction) ? LLVMIsAInlineAsm(LLVMGetCalledValue(instruction)) : NULL;
}

/* ---- Statements ---- */

/* New blocks go before the one that the asm statement ends in. */
static LLVMBasicBlockRef new_block(Translator *t, const char *name)
{
    return LLVMInsertBasicBlockInContext(t->ir.context, LLVMGetInstructionParent(t->call), name);
}

static void continue_in(Translator *t, LLVMBasicBlockRef block)
{
    LLVMBuildBr(t->ir.builder, block);
    LLVMPositionBuilderAtEnd(t->ir.builder, block);
}

static LLVMBasicBlockRef find_label(Translator *t, const char *name)
{
    return name ? string_map_get(&t->labels, name, strlen(name)) : NULL;
}

static LLVMValueRef read_guard(Translator *t)
{
    const Operand *guard = &t->statement->guard;
    return guard->name ? read_operand(t, guard, TYPE_PRED) : NULL;
}

static void translate_branch(Translator *t)
{
    take(t, "uni");
    LLVMBasicBlockRef target = find_label(t, operand_at(t, 0)->name);
    if (!target) {
        refuse(t, "'bra' must name a label of the same asm statement");
        return;
    }
    LLVMValueRef guard = read_guard(t);
    LLVMBasicBlockRef next = new_block(t, "ptx.next");
    LLVMBuildCondBr(t->ir.builder, guard ? guard : LLVMConstAllOnes(t->ir.i1), target, next);
    LLVMPositionBuilderAtEnd(t->ir.builder, next);
}

/* A guarded instruction that only writes registers needs no branch. */
static void translate_guarded(Translator *t, bool pure)
{
    LLVMValueRef guard = read_guard(t);
    t->guard = pure ? guard : NULL;
    if (pure || !guard) {
        t->instruction->translate(t);
        return;
    }
    LLVMBasicBlockRef then = new_block(t, "ptx.guarded"), next = new_block(t, "ptx.next");
    LLVMBuildCondBr(t->ir.builder, guard, then, next);
    LLVMPositionBuilderAtEnd(t->ir.builder, then);
    t->instruction->translate(t);
    continue_in(t, next);
}

static void translate_by_table(Translator *t)
{
    t->type = take_type(t);
    t->second_type = take_type(t);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const Instruction *row = tables[i].rows; row->name; row++) {
            if (!text_equal(row->name, t->statement->name) || !(row->classes & t->type.class))
                continue;
            if (operand_count(t) < row->min_operands || operand_count(t) > row->max_operands)
                refuse(t, "'%s' is not supported with %zu operands", t->statement->spelling,
                       operand_count(t));
            t->instruction = row;
            translate_guarded(t, tables[i].pure);
            return;
        }
    }
    refuse_instruction(t);
}

static void declare_registers(Translator *t)
{
    PtxType type = take_type(t);
    if (type.class == UNTYPED)
        refuse_instruction(t);
    VEC_EACH (operand, t->statement->operands)
        VEC_PUSH(&t->arena, t->registers,
                 {operand->name, ir_variable(&t->ir, llvm_type(t, type), operand->name)});
}

static void close_scope(Translator *t)
{
    while (t->registers.count)
        if (!VEC_POP(t->registers).name)
            return;
    refuse(t, "'}' closes no block");
}

static void translate_statement(Translator *t, Statement *statement)
{
    t->statement = statement;
    if (statement->kind == STATEMENT_OPEN)
        VEC_PUSH(&t->arena, t->registers, {0});
    else if (statement->kind == STATEMENT_CLOSE)
        close_scope(t);
    else if (statement->kind == STATEMENT_LABEL)
        continue_in(t, find_label(t, statement->name));
    else if (statement->kind == STATEMENT_REGISTERS)
        declare_registers(t);
    else if (text_equal(statement->name, "bra"))
        translate_branch(t);
    else
        translate_by_table(t);
    if (statement->modifiers.count)
        refuse_instruction(t);
}

static void create_labels(Translator *t, const Statements *statements)
{
    t->labels = (StringMap){0};
    VEC_EACH (statement, *statements) {
        const char *name = statement->name;
        if (statement->kind != STATEMENT_LABEL)
            continue;
        if (find_label(t, name))
            refuse(t, "the label '%s' is defined twice", name);
        string_map_put(&t->arena, &t->labels, name, strlen(name), new_block(t, name));
    }
}

/* ---- The asm statement's operands ---- */

/* The call's results are $0 and on, and its arguments follow. */
static unsigned output_count(LLVMValueRef call)
{
    if (ir_is_type(call, LLVMStructTypeKind))
        return LLVMCountStructElementTypes(LLVMTypeOf(call));
    return !ir_is_type(call, LLVMVoidTypeKind);
}

/* The constraint of operand $index, up to a comma. */
static const char *constraint_at(Translator *t, size_t index)
{
    size_t length;
    const char *constraint = LLVMGetInlineAsmConstraintString(asm_of(t->call), &length);
    for (; index > 0 && strchr(constraint, ','); index--)
        constraint = strchr(constraint, ',') + 1;
    return constraint;
}

static void bind_arguments(Translator *t)
{
    LLVMTypeRef results = LLVMTypeOf(t->call);
    unsigned outputs = output_count(t->call);
    t->arguments.count = 0;
    for (unsigned i = 0; i < outputs; i++) {
        LLVMTypeRef type = outputs > 1 ? LLVMStructGetTypeAtIndex(results, i) : results;
        VEC_PUSH(&t->arena, t->arguments, ir_variable(&t->ir, type, "ptx.out"));
    }
    for (unsigned i = 0; i < LLVMGetNumArgOperands(t->call); i++) {
        const char *constraint = constraint_at(t, outputs + i);
        LLVMValueRef value = LLVMGetOperand(t->call, i);
        if (constraint[strspn(constraint, "=&")] == '*')
            refuse(t, "operands in memory are not supported");
        /* An input whose constraint is a number is also that output, as "+r" makes it. */
        size_t tied = isdigit((unsigned char)*constraint) ? strtoul(constraint, NULL, 10) : outputs;
        VEC_PUSH(&t->arena, t->arguments,
                 tied < outputs ? t->arguments.items[tied]
                                : ir_variable(&t->ir, LLVMTypeOf(value), "ptx.in"));
        LLVMBuildStore(t->ir.builder, value, VEC_LAST(t->arguments));
    }
}

static LLVMValueRef gather_outputs(Translator *t)
{
    unsigned outputs = output_count(t->call);
    LLVMValueRef all = LLVMGetPoison(LLVMTypeOf(t->call));
    for (unsigned i = 0; i < outputs; i++) {
        LLVMValueRef variable = t->arguments.items[i];
        LLVMValueRef one =
            LLVMBuildLoad2(t->ir.builder, LLVMGetAllocatedType(variable), variable, "");
        all = outputs > 1 ? LLVMBuildInsertValue(t->ir.builder, all, one, i, "") : one;
    }
    return all;
}

/* A constant with the constraint "n" is part of the text, as in `[%1 + %2]`. */
static void expand_operand(Translator *t, size_t index, Text *text)
{
    size_t argument = index - output_count(t->call);
    bool immediate = argument < LLVMGetNumArgOperands(t->call) &&
                     strchr("ni", *constraint_at(t, index)) &&
                     LLVMIsAConstantInt(LLVMGetOperand(t->call, argument));
    if (immediate)
        text_printf(text, "%lld", LLVMConstIntGetSExtValue(LLVMGetOperand(t->call, argument)));
    else
        text_printf(text, "$%zu", index);
}

/* Undoes LLVM's escapes: $1, ${1} and ${1:x} name an operand, and $( $| $) $$ stand for { | } $. */
static const char *expand_template(Translator *t)
{
    static const char escaped[] = "(|)$", plain[] = "{|}$";
    size_t length;
    const char *at = LLVMGetInlineAsmAsmString(asm_of(t->call), &length);
    Text text = {0};
    while (*at) {
        if (*at != '$' || !at[1]) {
            text_add_char(&text, *at++);
        } else if (strchr(escaped, at[1])) {
            text_add_char(&text, plain[strchr(escaped, at[1]) - escaped]);
            at += 2;
        } else {
            bool braced = at[1] == '{';
            char *end;
            expand_operand(t, strtoul(at + 1 + braced, &end, 10), &text);
            at = braced && strchr(end, '}') ? strchr(end, '}') + 1 : end;
        }
    }
    const char *expanded = arena_strdup(&t->arena, text.chars ? text.chars : "");
    text_free(&text);
    return expanded;
}

/* ---- Functions ---- */

static void translate_asm(Translator *t, LLVMValueRef call)
{
    t->call = call;
    Statements statements = {0};
    const char *error = ptx_parse(&t->arena, expand_template(t), &statements);
    if (error) {
        refuse(t, "%s", error);
        return;
    }
    /* The code goes between the halves of the block, and may branch. */
    LLVMBasicBlockRef head = ir_split_before(&t->ir, call, "ptx.end");
    ir_move_before(&t->ir, call);
    LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(head));
    LLVMPositionBuilderAtEnd(t->ir.builder, head);
    bind_arguments(t);
    create_labels(t, &statements);
    for (size_t i = 0; i < statements.count && !t->failed; i++)
        translate_statement(t, &statements.items[i]);
    LLVMBuildBr(t->ir.builder, LLVMGetInstructionParent(call));

    ir_move_before(&t->ir, call);
    if (output_count(call))
        LLVMReplaceAllUsesWith(call, gather_outputs(t));
    LLVMInstructionEraseFromParent(call);
}

static void translate_function(Translator *t, LLVMValueRef function)
{
    t->registers.count = 0;
    t->carry = NULL;
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (instruction, block)
            if (!t->failed && asm_of(instruction))
                translate_asm(t, instruction);
}

/* ---- The carry flag between functions ---- */

typedef enum CarryUse { CARRY_UNUSED, CARRY_SET_FIRST, CARRY_READ_FIRST } CarryUse;

static CarryUse carry_use_of_text(const char *text)
{
    static const char *const readers[] = {"addc.", "subc.", "madc."};
    const char *set = strstr(text, ".cc");
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        const char *read = strstr(text, readers[i]);
        if (read && (!set || read < set))
            return CARRY_READ_FIRST;
    }
    return set ? CARRY_SET_FIRST : CARRY_UNUSED;
}

static CarryUse carry_use(LLVMValueRef function)
{
    EACH_BLOCK (block, function) {
        EACH_INSTRUCTION (instruction, block) {
            size_t length;
            LLVMValueRef code = asm_of(instruction);
            CarryUse use = code ? carry_use_of_text(LLVMGetInlineAsmAsmString(code, &length)) : 0;
            if (use != CARRY_UNUSED)
                return use;
        }
    }
    return CARRY_UNUSED;
}

/* Big-number code wraps add.cc and addc in a function each, and counts on their being inlined. */
static void inline_carry_wrappers(LLVMModuleRef module)
{
    bool needed = false;
    EACH_FUNCTION (function, module)
        needed |= carry_use(function) == CARRY_READ_FIRST;
    if (!needed)
        return;
    EACH_FUNCTION (function, module) {
        if (carry_use(function) != CARRY_UNUSED && LLVMGetFirstUse(function) &&
            LLVMGetFunctionCallConv(function) != LLVMPTXKernelCallConv) {
            ir_add_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline", 0);
            LLVMSetLinkage(function, LLVMInternalLinkage);
        }
    }
    ir_run_passes(module, "always-inline", NULL);
}

bool ptx_translate(LLVMModuleRef module, Diagnostics *diag)
{
    inline_carry_wrappers(module);
    Translator translator = {.ir = ir_open(module), .diag = diag};
    EACH_FUNCTION (function, module)
        translate_function(&translator, function);
    ir_close(&translator.ir);
    arena_free(&translator.arena);
    return !translator.failed;
}
