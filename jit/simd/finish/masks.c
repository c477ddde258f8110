/* masks.c: before AVX-512, a comparison gives a 32-bit word for each lane, and a blend takes one.
 * But LLVM keeps a vector of i1 as bytes, and in a divergent loop packing and unpacking those is
 * half the work. So each mask gets a twin made of words, on which all the logic is done. */
#include "jit/simd/finish/finish.h"

#include "jit/ir/cfg.h"
#include "jit/ir/edit.h"

typedef struct Widener {
    Arena *arena;
    Ir *ir;
    unsigned register_lanes;
    Map twins;
} Widener;

static bool is_mask(const Widener *w, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind && LLVMGetElementType(type) == w->ir->i1 &&
           LLVMGetVectorSize(type) >= w->register_lanes;
}

static LLVMTypeRef twin_type(const Widener *w, LLVMValueRef mask)
{
    return LLVMVectorType(w->ir->i32, LLVMGetVectorSize(LLVMTypeOf(mask)));
}

static LLVMValueRef twin_of(Widener *w, LLVMValueRef mask)
{
    LLVMValueRef twin = map_get(&w->twins, mask);
    return twin ? twin : LLVMBuildSExt(w->ir->builder, mask, twin_type(w, mask), "");
}

static LLVMValueRef signs_of(Widener *w, LLVMValueRef twin)
{
    return LLVMBuildICmp(w->ir->builder, LLVMIntSLT, twin, LLVMConstNull(LLVMTypeOf(twin)), "");
}

/* The same logic on twins; NULL for what is no logic. */
static LLVMValueRef logic_on_twins(Widener *w, LLVMValueRef mask)
{
    LLVMBuilderRef b = w->ir->builder;
    LLVMOpcode opcode = ir_opcode(mask);
    if (opcode == LLVMPHI)
        return LLVMBuildPhi(b, twin_type(w, mask), ir_name(mask));
    if (opcode != LLVMAnd && opcode != LLVMOr && opcode != LLVMXor &&
        !(opcode == LLVMSelect && is_mask(w, LLVMGetOperand(mask, 0))))
        return NULL;
    LLVMValueRef x = twin_of(w, LLVMGetOperand(mask, 0)), y = twin_of(w, LLVMGetOperand(mask, 1));
    if (opcode != LLVMSelect)
        return LLVMBuildBinOp(b, opcode, x, y, "");
    LLVMValueRef otherwise = twin_of(w, LLVMGetOperand(mask, 2));
    otherwise = LLVMBuildAnd(b, LLVMBuildNot(b, x, ""), otherwise, "");
    return LLVMBuildOr(b, LLVMBuildAnd(b, x, y, ""), otherwise, "");
}

static LLVMValueRef half_of(Widener *w, LLVMValueRef vector, unsigned half)
{
    unsigned count = LLVMGetVectorSize(LLVMTypeOf(vector)) / 2;
    LLVMValueRef *indices = ARENA_ARRAY(w->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        indices[i] = ir_i32(w->ir, half * count + i);
    return LLVMBuildShuffleVector(w->ir->builder, vector, LLVMGetPoison(LLVMTypeOf(vector)),
                                  LLVMConstVector(indices, count), "");
}

/* Whether any lane is on, or all are, needs the bits of only one register. */
static bool shorten_test(Widener *w, LLVMValueRef test)
{
    LLVMBuilderRef b = w->ir->builder;
    if (ir_opcode(test) != LLVMICmp || ir_opcode(LLVMGetOperand(test, 0)) != LLVMBitCast ||
        LLVMGetICmpPredicate(test) > LLVMIntNE)
        return false;
    LLVMValueRef mask = LLVMGetOperand(LLVMGetOperand(test, 0), 0), bound = LLVMGetOperand(test, 1);
    bool asks_any = LLVMIsNull(bound);
    if (!is_mask(w, mask) || !(asks_any || bound == LLVMConstAllOnes(LLVMTypeOf(bound))))
        return false;
    LLVMValueRef twin = twin_of(w, mask);
    while (LLVMGetVectorSize(LLVMTypeOf(twin)) > w->register_lanes)
        twin = LLVMBuildBinOp(b, asks_any ? LLVMOr : LLVMAnd, half_of(w, twin, 0),
                              half_of(w, twin, 1), "");
    LLVMTypeRef type = LLVMIntTypeInContext(w->ir->context, w->register_lanes);
    LLVMValueRef bits = LLVMBuildBitCast(b, signs_of(w, twin), type, "");
    LLVMReplaceAllUsesWith(
        test, LLVMBuildICmp(b, LLVMGetICmpPredicate(test), bits,
                            asks_any ? LLVMConstNull(type) : LLVMConstAllOnes(type), ""));
    return true;
}

/* Others read a twin's signs, right where they need them. Comparisons close by need no twin. */
static void use_twins(Widener *w, LLVMValueRef user)
{
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
        LLVMValueRef mask = LLVMGetOperand(user, i), twin = map_get(&w->twins, mask);
        if (twin && !(LLVMIsACmpInst(mask) &&
                      LLVMGetInstructionParent(mask) == LLVMGetInstructionParent(user)))
            LLVMSetOperand(user, i, signs_of(w, twin));
    }
}

static void widen(Widener *w, LLVMValueRef instruction)
{
    ir_move_before(w->ir, instruction);
    bool is_logic = false;
    if (is_mask(w, instruction)) {
        LLVMValueRef twin = logic_on_twins(w, instruction);
        is_logic = twin != NULL;
        if (!is_logic) {
            ir_move_before(w->ir, LLVMGetNextInstruction(instruction));
            twin = twin_of(w, instruction);
            ir_move_before(w->ir, instruction);
        }
        map_put(w->arena, &w->twins, instruction, twin);
    }
    if (!is_logic && !LLVMIsAPHINode(instruction) && !shorten_test(w, instruction))
        use_twins(w, instruction);
}

static void fill_twin_phis(Widener *w, LLVMBasicBlockRef block)
{
    LLVMValueRef phi = LLVMGetFirstInstruction(block);
    for (; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi))
        for (unsigned i = 0; is_mask(w, phi) && i < LLVMCountIncoming(phi); i++) {
            LLVMBasicBlockRef from = LLVMGetIncomingBlock(phi, i);
            ir_move_before(w->ir, LLVMGetBasicBlockTerminator(from));
            LLVMValueRef twin = twin_of(w, LLVMGetIncomingValue(phi, i));
            LLVMAddIncoming(map_get(&w->twins, phi), &twin, &from, 1);
        }
}

void widen_masks(Ir *ir, LLVMValueRef function, const Target *target)
{
    if (target->vector_bits != 256)
        return;
    Arena arena = {0};
    Widener w = {.arena = &arena, .ir = ir, .register_lanes = target->vector_bits / 32};
    const Cfg *cfg = cfg_build(&arena, function);
    for (unsigned i = 0; i < cfg->count; i++)
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block)
            widen(&w, instruction);
    for (unsigned i = 0; i < cfg->count; i++)
        fill_twin_phis(&w, cfg->nodes[i]->block);
    arena_free(&arena);
}
