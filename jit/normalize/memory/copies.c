/* copies.c: turns memcpy, memmove and memset into loads and stores, which an engine can spread over
 * lanes. Pieces are 4 bytes, the commonest width of a member, if either side is that aligned: clang
 * gives `*((int4 *)halves + i)` the alignment of a half.
 * A short copy is written out. A long one is a loop, made as a function and inlined. */
#include "jit/normalize/unit.h"

#include <stdio.h>

enum { WORD = 4, MAX_UNROLLED_PIECES = 64 };

typedef enum CopyKind { COPY, MOVE, FILL } CopyKind;

typedef struct Copy {
    CopyKind kind;
    LLVMValueRef to, from; /* for a fill, `from` is the byte */
    LLVMValueRef size;
    unsigned alignment; /* of both pointers, up to a word */
    unsigned width;     /* of a piece */
    bool is_volatile;
} Copy;

static unsigned argument_alignment(LLVMValueRef call, unsigned argument)
{
    unsigned kind = LLVMGetEnumAttributeKindForName("align", strlen("align"));
    LLVMAttributeRef align = LLVMGetCallSiteEnumAttribute(call, argument + 1, kind);
    return align ? MIN(LLVMGetEnumAttributeValue(align), WORD) : 1;
}

static LLVMValueRef read_piece(Ir *ir, const Copy *copy, LLVMValueRef offset, unsigned bytes)
{
    LLVMBuilderRef b = ir->builder;
    LLVMTypeRef type = LLVMIntTypeInContext(ir->context, 8 * bytes);
    if (copy->kind == FILL)
        return LLVMBuildMul(b, LLVMBuildZExt(b, copy->from, type, ""),
                            LLVMConstInt(type, 0x01010101U >> (8 * (WORD - bytes)), false), "");
    LLVMValueRef piece = LLVMBuildLoad2(
        b, type, LLVMBuildInBoundsGEP2(b, ir->i8, copy->from, &offset, 1, ""), "piece");
    LLVMSetAlignment(piece, MIN(bytes, copy->alignment));
    LLVMSetVolatile(piece, copy->is_volatile);
    return piece;
}

static void write_piece(Ir *ir, const Copy *copy, LLVMValueRef offset, LLVMValueRef piece)
{
    LLVMValueRef store = LLVMBuildStore(
        ir->builder, piece, LLVMBuildInBoundsGEP2(ir->builder, ir->i8, copy->to, &offset, 1, ""));
    LLVMSetAlignment(store, MIN(ir_size_of(ir, LLVMTypeOf(piece)), copy->alignment));
    LLVMSetVolatile(store, copy->is_volatile);
}

/* All is read before any is written, so the two may overlap. */
static void unroll(Ir *ir, const Copy *copy, uint64_t size)
{
    LLVMValueRef pieces[MAX_UNROLLED_PIECES + 2], offsets[MAX_UNROLLED_PIECES + 2];
    unsigned count = 0, bytes = copy->width;
    for (uint64_t at = 0; at < size; at += bytes, count++) {
        while (at + bytes > size)
            bytes /= 2;
        offsets[count] = ir_i64(ir, (int64_t)at);
        pieces[count] = read_piece(ir, copy, offsets[count], bytes);
    }
    for (unsigned i = 0; i < count; i++)
        write_piece(ir, copy, offsets[i], pieces[i]);
}

/* The body of `void (to, from, size)`, for a size that is a multiple of `bytes`. */
static void build_loop(Ir *ir, LLVMValueRef function, Copy copy, unsigned bytes)
{
    LLVMBuilderRef b = ir->builder;
    copy.to = LLVMGetParam(function, 0);
    copy.from = LLVMGetParam(function, 1);
    copy.size = LLVMGetParam(function, 2);
    LLVMBasicBlockRef entry = LLVMGetInsertBlock(b);
    LLVMBasicBlockRef body = LLVMAppendBasicBlockInContext(ir->context, function, "copy");
    LLVMBasicBlockRef end = LLVMAppendBasicBlockInContext(ir->context, function, "copy.end");
    LLVMBuildCondBr(b, LLVMBuildIsNull(b, copy.size, ""), end, body);

    LLVMPositionBuilderAtEnd(b, body);
    LLVMValueRef done = LLVMBuildPhi(b, ir->i64, "done"), offset = done;
    LLVMValueRef next = LLVMBuildNUWAdd(b, done, ir_i64(ir, bytes), "");
    if (copy.kind == MOVE)
        offset = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntUGT, copy.to, copy.from, "backward"),
                                 LLVMBuildSub(b, copy.size, next, ""), done, "");
    write_piece(ir, &copy, offset, read_piece(ir, &copy, offset, bytes));
    LLVMAddIncoming(done, (LLVMValueRef[]){ir_i64(ir, 0), next}, (LLVMBasicBlockRef[]){entry, body},
                    2);
    LLVMBuildCondBr(b, LLVMBuildICmp(b, LLVMIntULT, next, copy.size, ""), body, end);

    LLVMPositionBuilderAtEnd(b, end);
    LLVMBuildRetVoid(b);
}

static LLVMValueRef loop_function(Unit *unit, const Copy *copy)
{
    Ir *ir = &unit->ir;
    unsigned bytes = LLVMIsAConstantInt(copy->size) ? copy->alignment : 1;
    while (bytes > 1 && LLVMConstIntGetZExtValue(copy->size) % bytes)
        bytes /= 2;
    char name[32];
    snprintf(name, sizeof name, "copy.%d.%u.%d", copy->kind, bytes, copy->is_volatile);
    LLVMValueRef function = LLVMGetNamedFunction(ir->module, name);
    if (function)
        return function;
    LLVMTypeRef params[] = {ir->ptr, LLVMTypeOf(copy->from), ir->i64};
    function = unit_add_helper(unit, name, LLVMFunctionType(ir->void_type, params, 3, false));
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "alwaysinline", 0);
    build_loop(ir, function, *copy, bytes);
    return function;
}

/* A local array that is filled from a literal and never changed may be that literal. */
static bool only_initializes_table(Unit *unit, const Copy *copy, LLVMValueRef call)
{
    Ir *ir = &unit->ir;
    return copy->kind == COPY && !copy->is_volatile && !unit->variant->debug &&
           LLVMIsAAllocaInst(copy->to) && LLVMIsAGlobalVariable(copy->from) &&
           LLVMIsGlobalConstant(copy->from) &&
           ir_alignment_of(ir, copy->from) >= LLVMGetAlignment(copy->to) &&
           is_only_read(copy->to, call);
}

static void expand_copy(Unit *unit, LLVMValueRef call)
{
    if (!LLVMIsAMemIntrinsic(call))
        return;
    Ir *ir = &unit->ir;
    ir_move_before(ir, call);
    Copy copy = {
        .kind = LLVMIsAMemSetInst(call)    ? FILL
                : LLVMIsAMemMoveInst(call) ? MOVE
                                           : COPY,
        .to = LLVMBuildPointerCast(ir->builder, LLVMGetOperand(call, 0), ir->ptr, ""),
        .from = LLVMGetOperand(call, 1),
        .size = LLVMBuildZExt(ir->builder, LLVMGetOperand(call, 2), ir->i64, ""),
        .alignment = argument_alignment(call, 0),
        .width = argument_alignment(call, 0),
        .is_volatile = !LLVMIsNull(LLVMGetOperand(call, 3)),
    };
    if (copy.kind != FILL) {
        copy.from = LLVMBuildPointerCast(ir->builder, copy.from, ir->ptr, "");
        copy.alignment = MIN(copy.alignment, argument_alignment(call, 1));
        copy.width = MAX(copy.width, argument_alignment(call, 1));
    }
    if (only_initializes_table(unit, &copy, call)) {
        LLVMReplaceAllUsesWith(copy.to, copy.from);
    } else if (LLVMIsAConstantInt(copy.size) &&
               LLVMConstIntGetZExtValue(copy.size) / copy.width <= MAX_UNROLLED_PIECES) {
        unroll(ir, &copy, LLVMConstIntGetZExtValue(copy.size));
    } else {
        LLVMValueRef loop = loop_function(unit, &copy);
        ir_move_before(ir, call);
        ir_call(ir, loop, (LLVMValueRef[]){copy.to, copy.from, copy.size});
    }
    LLVMInstructionEraseFromParent(call);
}

void expand_copies(Unit *unit)
{
    LLVMValueRef last = LLVMGetLastFunction(unit->ir.module);
    unit_rewrite(unit, expand_copy);
    if (LLVMGetLastFunction(unit->ir.module) != last)
        ir_run_passes(unit->ir.module, "always-inline", NULL);
}
