/* pattern.c: reads an access's pattern off the shape of its address. */
#include "jit/simd/memory/pattern.h"

#include "jit/builtins.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/pseudo.h"

bool is_private(LLVMValueRef address)
{
    LLVMValueRef root = ir_base_pointer(address);
    return builtin_of(root) == BUILTIN_SHARED || pseudo_of(root) == PSEUDO_WARP_STATE ||
           pseudo_of(root) == PSEUDO_TALLY;
}

static bool is_extension_of_int(LLVMValueRef value)
{
    return (ir_opcode(value) == LLVMSExt || ir_opcode(value) == LLVMZExt) &&
           LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(value, 0))) == 32;
}

AddressKey address_key(Analysis *analysis, LLVMValueRef address)
{
    AddressKey key = {.pointer = address};
    GepTerms terms;
    while (ir_opcode(key.pointer) == LLVMGetElementPtr &&
           gep_terms(analysis->layout, key.pointer, &terms) && terms.count <= !key.index) {
        key.pointer = LLVMGetOperand(key.pointer, 0);
        key.constant += terms.constant;
        if (terms.count) {
            key.index = terms.terms[0].index;
            key.scale = terms.terms[0].scale;
        }
    }
    while (key.index) {
        /* In a small object, two indices cannot be on different sides of a wrap. */
        bool extends = analysis->rules.small_allocations && is_extension_of_int(key.index);
        if (!extends && !(arithmetic_opcode(key.index) == LLVMAdd &&
                          LLVMIsAConstantInt(LLVMGetOperand(key.index, 1))))
            break;
        if (!extends)
            key.constant =
                (int64_t)(key.constant + (uint64_t)key.scale * LLVMConstIntGetSExtValue(
                                                                   LLVMGetOperand(key.index, 1)));
        key.index = LLVMGetOperand(key.index, 0);
    }
    return key;
}

/* The longest pieces within which each lane is `step` after the one before, or 0. */
static unsigned piece_with_step(const AnalysisRules *rules, const Shape *shape, int64_t step)
{
    unsigned piece = shape->by_run ? rules->run : rules->lanes;
    for (unsigned lane = 1; lane < rules->lanes; lane++)
        while (lane % piece &&
               shape->offsets[lane] - (uint64_t)shape->offsets[lane - 1] != (uint64_t)step)
            piece /= 2;
    return piece >= SHORTEST_PIECE ? piece : 0;
}

static bool counts_lanes(Analysis *analysis, LLVMValueRef value)
{
    const Shape *shape = shape_of(analysis, value);
    unsigned lanes = analysis->rules.lanes;
    return shape->kind == SHAPE_OFFSETS && !shape->wraps &&
           shape->known >= (unsigned)__builtin_ctz(lanes) && shape->low % lanes == 0 &&
           piece_with_step(&analysis->rules, shape, 1) == lanes;
}

/* Recognizes p[index ^ flip], the partner's element in a sorting network or an FFT. */
static Pattern find_butterfly(Analysis *analysis, LLVMValueRef address, uint64_t size)
{
    Pattern scattered = {.kind = PATTERN_SCATTERED};
    GepTerms terms;
    if (size != sizeof(uint32_t) || ir_opcode(address) != LLVMGetElementPtr ||
        !is_uniform(analysis, LLVMGetOperand(address, 0)) ||
        !gep_terms(analysis->layout, address, &terms) || terms.count != 1 ||
        terms.terms[0].scale != (int64_t)size)
        return scattered;
    LLVMValueRef index = terms.terms[0].index;
    if (is_extension_of_int(index))
        index = LLVMGetOperand(index, 0);
    for (unsigned side = 0; ir_opcode(index) == LLVMXor && side < 2; side++) {
        LLVMValueRef lanes = LLVMGetOperand(index, side), flip = LLVMGetOperand(index, !side);
        if (counts_lanes(analysis, lanes) && is_uniform(analysis, flip))
            return (Pattern){PATTERN_BUTTERFLY, analysis->rules.lanes, lanes, flip};
    }
    return scattered;
}

Pattern find_pattern(Analysis *analysis, LLVMValueRef access)
{
    LLVMValueRef address = accessed_address(access);
    const Shape *shape = shape_of(analysis, address);
    uint64_t size = LLVMABISizeOfType(analysis->layout, accessed_type(access));
    if (shape->kind == SHAPE_UNIFORM)
        return (Pattern){.kind = PATTERN_UNIFORM};
    /* Vectors pack elements by their bits, and memory by their size. */
    if (LLVMSizeOfTypeInBits(analysis->layout, accessed_type(access)) != 8 * size)
        return (Pattern){.kind = PATTERN_SCATTERED};
    if (shape->kind == SHAPE_VARYING)
        return find_butterfly(analysis, address, size);
    unsigned piece = piece_with_step(&analysis->rules, shape, (int64_t)size);
    if (piece)
        return (Pattern){.kind = PATTERN_CONTIGUOUS, .piece = piece};
    piece = piece_with_step(&analysis->rules, shape, 0);
    return (Pattern){.kind = piece ? PATTERN_BROADCAST : PATTERN_SPACED, .piece = piece};
}
