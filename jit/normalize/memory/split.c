/* split.c: splits the structs, arrays and vectors that are still values into their scalars.
 * SROA leaves those that are loaded and stored whole, that meet in a phi, or that an intrinsic
 * returns. Each is split when something first asks for a scalar of it, and then dies. */
#include "jit/normalize/unit.h"

typedef struct Leaf {
    LLVMTypeRef type;
    uint64_t offset;
} Leaf;

typedef VEC(Leaf) Leaves;

typedef struct Splitter {
    Unit *unit;
    Ir *ir;
    Map scalars;      /* of each compound value, an array with one for each leaf */
    Map replacements; /* of each sink */
    Values open_phis;
} Splitter;

static void add_leaves(Splitter *splitter, LLVMTypeRef type, uint64_t offset, Leaves *leaves)
{
    if (!ir_is_compound(type)) {
        VEC_PUSH(splitter->unit->arena, *leaves, (Leaf){type, offset});
        return;
    }
    for (unsigned i = 0; i < ir_member_count(type); i++)
        add_leaves(splitter, ir_member_type(type, i),
                   offset + ir_member_offset(splitter->ir, type, i), leaves);
}

static Leaves leaves_of(Splitter *splitter, LLVMTypeRef type)
{
    Leaves leaves = {0};
    add_leaves(splitter, type, 0, &leaves);
    return leaves;
}

static size_t count_leaves(LLVMTypeRef type)
{
    if (!ir_is_compound(type))
        return 1;
    if (LLVMGetTypeKind(type) != LLVMStructTypeKind)
        return ir_member_count(type) * count_leaves(LLVMGetElementType(type));
    size_t count = 0;
    for (unsigned i = 0; i < ir_member_count(type); i++)
        count += count_leaves(ir_member_type(type, i));
    return count;
}

/* The first leaf of the member that an insertvalue or extractvalue names. */
static size_t first_leaf(LLVMValueRef instruction)
{
    LLVMTypeRef type = LLVMTypeOf(LLVMGetOperand(instruction, 0));
    size_t first = 0;
    for (unsigned level = 0; level < LLVMGetNumIndices(instruction); level++) {
        unsigned index = LLVMGetIndices(instruction)[level];
        for (unsigned i = 0; i < index; i++)
            first += count_leaves(ir_member_type(type, i));
        type = ir_member_type(type, index);
    }
    return first;
}

static LLVMValueRef *scalars_of(Splitter *splitter, LLVMValueRef value);

static LLVMValueRef *split_constant(LLVMValueRef constant, LLVMValueRef *out)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    if (!ir_is_compound(type)) {
        *out = constant;
        return out + 1;
    }
    for (unsigned i = 0; i < ir_member_count(type); i++)
        out = split_constant(LLVMGetAggregateElement(constant, i), out);
    return out;
}

/* Makes a piece of an access as volatile as the whole, and as aligned as its offset allows. */
static LLVMValueRef like_access(LLVMValueRef piece, LLVMValueRef whole, uint64_t offset)
{
    LLVMSetAlignment(piece, 1U << __builtin_ctzll(offset | LLVMGetAlignment(whole)));
    LLVMSetVolatile(piece, LLVMGetVolatile(whole));
    return piece;
}

static void split_load(Splitter *splitter, LLVMValueRef load, LLVMValueRef *out)
{
    Ir *ir = splitter->ir;
    Leaves leaves = leaves_of(splitter, LLVMTypeOf(load));
    VEC_EACH (leaf, leaves) {
        LLVMValueRef address = ir_byte_offset(ir, LLVMGetOperand(load, 0), leaf->offset);
        *out++ =
            like_access(LLVMBuildLoad2(ir->builder, leaf->type, address, ""), load, leaf->offset);
    }
    LLVMSetVolatile(load, false);
}

static void split_store(Splitter *splitter, LLVMValueRef store)
{
    Ir *ir = splitter->ir;
    LLVMValueRef *scalars = scalars_of(splitter, LLVMGetOperand(store, 0));
    Leaves leaves = leaves_of(splitter, LLVMTypeOf(LLVMGetOperand(store, 0)));
    ir_move_before(ir, store);
    VEC_EACH (leaf, leaves) {
        LLVMValueRef address = ir_byte_offset(ir, LLVMGetOperand(store, 1), leaf->offset);
        like_access(LLVMBuildStore(ir->builder, *scalars++, address), store, leaf->offset);
    }
}

/* The new phis get their incoming values later, since those may depend on them. */
static void split_phi(Splitter *splitter, LLVMValueRef phi, LLVMValueRef *out)
{
    Leaves leaves = leaves_of(splitter, LLVMTypeOf(phi));
    for (size_t leaf = 0; leaf < leaves.count; leaf++)
        out[leaf] = LLVMBuildPhi(splitter->ir->builder, leaves.items[leaf].type, ir_name(phi));
    VEC_PUSH(splitter->unit->arena, splitter->open_phis, phi);
}

static void close_phi(Splitter *splitter, LLVMValueRef phi)
{
    LLVMValueRef *phis = scalars_of(splitter, phi);
    size_t count = count_leaves(LLVMTypeOf(phi));
    for (unsigned i = 0; i < LLVMCountIncoming(phi); i++) {
        LLVMValueRef *incoming = scalars_of(splitter, LLVMGetIncomingValue(phi, i));
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
        for (size_t leaf = 0; leaf < count; leaf++)
            LLVMAddIncoming(phis[leaf], &incoming[leaf], &from, 1);
    }
}

/* llvm.sadd.with.overflow and its kin, done in twice the width. */
static void split_checked_arithmetic(Ir *ir, LLVMValueRef call, LLVMValueRef *out)
{
    LLVMBuilderRef b = ir->builder;
    const char *name = ir_name(ir_callee(call)) + strlen("llvm.");
    LLVMOpcode extend = *name == 's' ? LLVMSExt : LLVMZExt;
    LLVMOpcode opcode = starts_with(name + 1, "add")   ? LLVMAdd
                        : starts_with(name + 1, "sub") ? LLVMSub
                                                       : LLVMMul;
    LLVMValueRef x = LLVMGetOperand(call, 0), y = LLVMGetOperand(call, 1);
    LLVMTypeRef wide = LLVMIntTypeInContext(ir->context, 2 * LLVMGetIntTypeWidth(LLVMTypeOf(x)));
    LLVMValueRef exact = LLVMBuildBinOp(b, opcode, LLVMBuildCast(b, extend, x, wide, ""),
                                        LLVMBuildCast(b, extend, y, wide, ""), "");
    out[0] = LLVMBuildBinOp(b, opcode, x, y, "");
    out[1] =
        LLVMBuildICmp(b, LLVMIntNE, LLVMBuildCast(b, extend, out[0], wide, ""), exact, "overflow");
}

/* All the bits of a value as one integer, its first leaf lowest. */
static LLVMValueRef join_bits(Splitter *splitter, LLVMValueRef value)
{
    Ir *ir = splitter->ir;
    LLVMBuilderRef b = ir->builder;
    LLVMValueRef *scalars = scalars_of(splitter, value);
    size_t count = count_leaves(LLVMTypeOf(value));
    unsigned bits = LLVMSizeOfTypeInBits(ir->layout, LLVMTypeOf(scalars[0]));
    LLVMTypeRef piece = LLVMIntTypeInContext(ir->context, bits);
    LLVMTypeRef whole = LLVMIntTypeInContext(ir->context, bits * count);
    LLVMValueRef joined = LLVMConstNull(whole);
    for (size_t i = 0; i < count; i++) {
        LLVMValueRef wide = LLVMBuildZExt(b, LLVMBuildBitCast(b, scalars[i], piece, ""), whole, "");
        joined = LLVMBuildOr(b, LLVMBuildShl(b, wide, LLVMConstInt(whole, i * bits, false), ""),
                             joined, "");
    }
    return joined;
}

static void split_bitcast(Splitter *splitter, LLVMValueRef cast, LLVMValueRef *out)
{
    Ir *ir = splitter->ir;
    LLVMValueRef joined = join_bits(splitter, LLVMGetOperand(cast, 0));
    Leaves leaves = leaves_of(splitter, LLVMTypeOf(cast));
    for (size_t i = 0; i < leaves.count; i++) {
        unsigned bits = LLVMSizeOfTypeInBits(ir->layout, leaves.items[i].type);
        LLVMValueRef moved = LLVMBuildLShr(ir->builder, joined,
                                           LLVMConstInt(LLVMTypeOf(joined), i * bits, false), "");
        LLVMValueRef piece =
            LLVMBuildTrunc(ir->builder, moved, LLVMIntTypeInContext(ir->context, bits), "");
        out[i] = LLVMBuildBitCast(ir->builder, piece, leaves.items[i].type, "");
    }
}

/* `chosen` if a vector's index, which need not be constant, is `element`; else `other`. */
static LLVMValueRef select_element(Ir *ir, LLVMValueRef index, size_t element, LLVMValueRef chosen,
                                   LLVMValueRef other)
{
    if (LLVMIsAConstantInt(index))
        return LLVMConstIntGetZExtValue(index) == element ? chosen : other;
    LLVMValueRef is_it = LLVMBuildICmp(ir->builder, LLVMIntEQ, index,
                                       LLVMConstInt(LLVMTypeOf(index), element, false), "");
    return LLVMBuildSelect(ir->builder, is_it, chosen, other, "");
}

/* Splits an instruction whose operands are split. False if it is of no kind that can be. */
static bool split_instruction(Splitter *splitter, LLVMValueRef instruction, LLVMValueRef **in,
                              LLVMValueRef *out)
{
    Ir *ir = splitter->ir;
    size_t count = count_leaves(LLVMTypeOf(instruction));
    switch (ir_opcode(instruction)) {
    case LLVMLoad:
        split_load(splitter, instruction, out);
        return true;
    case LLVMPHI:
        split_phi(splitter, instruction, out);
        return true;
    case LLVMBitCast:
        split_bitcast(splitter, instruction, out);
        return true;
    case LLVMExtractValue:
        memcpy(out, in[0] + first_leaf(instruction), count * sizeof *out);
        return true;
    case LLVMInsertValue:
        memcpy(out, in[0], count * sizeof *out);
        memcpy(out + first_leaf(instruction), in[1],
               count_leaves(LLVMTypeOf(LLVMGetOperand(instruction, 1))) * sizeof *out);
        return true;
    case LLVMExtractElement:
        *out = in[0][0];
        for (size_t i = 1; i < count_leaves(LLVMTypeOf(LLVMGetOperand(instruction, 0))); i++)
            *out = select_element(ir, *in[1], i, in[0][i], *out);
        return true;
    case LLVMInsertElement:
        for (size_t i = 0; i < count; i++)
            out[i] = select_element(ir, *in[2], i, *in[1], in[0][i]);
        return true;
    case LLVMSelect:
        for (size_t i = 0; i < count; i++)
            out[i] = LLVMBuildSelect(ir->builder, *in[0], in[1][i], in[2][i], "");
        return true;
    case LLVMFreeze:
        for (size_t i = 0; i < count; i++)
            out[i] = LLVMBuildFreeze(ir->builder, in[0][i], "");
        return true;
    case LLVMAtomicCmpXchg:
        ir_move_before(ir, LLVMGetNextInstruction(instruction));
        for (size_t i = 0; i < count; i++)
            out[i] = LLVMBuildExtractValue(ir->builder, instruction, i, "");
        return true;
    default:
        if (!ir_calls(instruction, "llvm.") ||
            !strstr(ir_name(ir_callee(instruction)), ".with.overflow.i"))
            return false;
        split_checked_arithmetic(ir, instruction, out);
        return true;
    }
}

static LLVMValueRef *split(Splitter *splitter, LLVMValueRef instruction)
{
    LLVMTypeRef type = LLVMTypeOf(instruction);
    LLVMValueRef *in[3] = {0};
    for (int i = 0; i < MIN(LLVMGetNumOperands(instruction), 3) && !LLVMIsAPHINode(instruction);
         i++)
        in[i] = scalars_of(splitter, LLVMGetOperand(instruction, i));
    LLVMValueRef *out = ARENA_ARRAY(splitter->unit->arena, LLVMValueRef, count_leaves(type));
    ir_move_before(splitter->ir, instruction);
    if (!split_instruction(splitter, instruction, in, out)) {
        unit_refuse(splitter->unit, instruction, "%s that return a struct or a vector",
                    ir_callee(instruction) ? "external functions" : "such operations");
        split_constant(LLVMConstNull(type), out);
    }
    return out;
}

/* A scalar is its own only leaf. */
static LLVMValueRef *scalars_of(Splitter *splitter, LLVMValueRef value)
{
    Arena *arena = splitter->unit->arena;
    LLVMValueRef *scalars = map_get(&splitter->scalars, value);
    if (scalars)
        return scalars;
    if (LLVMIsAInstruction(value) && ir_is_compound(LLVMTypeOf(value))) {
        scalars = split(splitter, value);
    } else {
        scalars = ARENA_ARRAY(arena, LLVMValueRef, count_leaves(LLVMTypeOf(value)));
        split_constant(value, scalars);
    }
    map_put(arena, &splitter->scalars, value, scalars);
    return scalars;
}

/* Whether an instruction is no compound, but takes one apart. */
static bool is_sink(LLVMValueRef instruction)
{
    LLVMOpcode opcode = ir_opcode(instruction);
    if (opcode != LLVMStore && opcode != LLVMExtractValue && opcode != LLVMExtractElement &&
        opcode != LLVMBitCast)
        return false;
    LLVMValueRef source = LLVMGetOperand(instruction, 0);
    return !ir_is_compound(LLVMTypeOf(instruction)) && ir_is_compound(LLVMTypeOf(source)) &&
           !(opcode == LLVMExtractValue && LLVMIsAAtomicCmpXchgInst(source));
}

static Values find_sinks(Unit *unit, bool *has_vectors)
{
    Values sinks = {0};
    EACH_FUNCTION (function, unit->ir.module) {
        EACH_BLOCK (block, function) {
            EACH_INSTRUCTION (instruction, block) {
                *has_vectors |= ir_is_type(instruction, LLVMVectorTypeKind);
                if (is_sink(instruction))
                    VEC_PUSH(unit->arena, sinks, instruction);
            }
        }
    }
    return sinks;
}

void split_compounds(Unit *unit)
{
    bool has_vectors = false;
    Values sinks = find_sinks(unit, &has_vectors);
    if (has_vectors) {
        /* This does the arithmetic and the shuffles, and leaves loads, stores and some casts. */
        ir_run_passes(unit->ir.module, "function(scalarizer)", NULL);
        sinks = find_sinks(unit, &has_vectors);
    }
    if (!sinks.count)
        return;
    Splitter splitter = {.unit = unit, .ir = &unit->ir};
    VEC_EACH (sink, sinks) {
        if (LLVMIsAStoreInst(*sink))
            split_store(&splitter, *sink);
        else
            map_put(unit->arena, &splitter.replacements, *sink, *split(&splitter, *sink));
    }
    while (splitter.open_phis.count)
        close_phi(&splitter, VEC_POP(splitter.open_phis));
    /* Only now, since a sink may itself be a leaf of what was split later. */
    VEC_EACH (sink, sinks) {
        LLVMValueRef scalar = map_get(&splitter.replacements, *sink);
        while (scalar && map_get(&splitter.replacements, scalar))
            scalar = map_get(&splitter.replacements, scalar);
        if (scalar)
            LLVMReplaceAllUsesWith(*sink, scalar);
        else
            LLVMInstructionEraseFromParent(*sink);
    }
    ir_run_passes(unit->ir.module, "function(adce)", NULL);
}
