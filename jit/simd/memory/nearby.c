/* nearby.c: a load whose lanes are not neighbours may still stay close, as when an image is resized
 * or an index is clamped. If each register's lanes lie within two registers' worth of memory, from
 * its first lane to its last, AVX-512 loads all of that and permutes it. */
#include "jit/llvm/versions.h"
#include "jit/simd/memory/memory.h"

enum { WORD = sizeof(uint32_t), WORDS = 16 /* in a register */, WINDOW = 2 * WORDS * WORD };

static LLVMValueRef each(Emitter *e, int64_t constant, unsigned lanes)
{
    return splat(e, ir_i32(e->ir, constant), lanes);
}

/* Gives all the lanes of each register the value of the one at `place` in it. */
static LLVMValueRef spread(Emitter *e, LLVMValueRef vector, unsigned place)
{
    int from[MAX_LANES];
    FOR_LANES (lane, e->lanes)
        from[lane] = (int)(lane - lane % WORDS + place);
    return shuffle(e, vector, NULL, from, e->lanes);
}

/* Two registers of words. What lies beyond element `last` may not exist, and is not read. */
static LLVMValueRef load_window(Emitter *e, const Access *access, LLVMValueRef start,
                                LLVMValueRef last)
{
    LLVMBuilderRef b = e->builder;
    unsigned count = WINDOW / access->size;
    LLVMTypeRef element = LLVMIntTypeInContext(e->ir->context, 8 * access->size);
    int64_t numbers[WINDOW];
    for (unsigned i = 0; i < count; i++)
        numbers[i] = i;
    LLVMValueRef mask = LLVMBuildICmp(b, LLVMIntULE, constant_vector(element, numbers, count),
                                      splat(e, LLVMBuildTrunc(b, last, element, ""), count), "");
    LLVMValueRef window = version_masked_access(e->ir, start, LLVMVectorType(element, count), NULL,
                                                mask, access->alignment);
    return LLVMBuildBitCast(b, window, LLVMVectorType(e->ir->i32, 2 * WORDS), "");
}

static LLVMValueRef load_and_permute(Emitter *e, const Access *access, const Addresses *addresses,
                                     LLVMValueRef places)
{
    LLVMBuilderRef b = e->builder;
    LLVMValueRef bytes = LLVMBuildMul(b, places, each(e, access->size, e->lanes), "");
    LLVMValueRef words = LLVMBuildUDiv(b, bytes, each(e, WORD, e->lanes), "");
    LLVMValueRef pieces[MAX_REGISTERS];
    for (unsigned first = 0; first < e->lanes; first += WORDS) {
        LLVMValueRef low = LLVMBuildExtractElement(b, addresses->indices, ir_i32(e->ir, first), "");
        LLVMValueRef last =
            LLVMBuildExtractElement(b, places, ir_i32(e->ir, first + WORDS - 1), "");
        LLVMValueRef window = load_window(e, access, address_at(e, addresses, low), last);
        LLVMValueRef arguments[] = {slice(e, window, 0, WORDS), slice(e, words, first, WORDS),
                                    slice(e, window, WORDS, WORDS)};
        pieces[first / WORDS] =
            ir_intrinsic(e->ir, "llvm.x86.avx512.vpermi2var.d.512", NULL, 0, arguments);
    }
    LLVMValueRef within = LLVMBuildURem(b, bytes, each(e, WORD, e->lanes), "");
    LLVMValueRef found = LLVMBuildLShr(b, concatenate(e, pieces, e->lanes / WORDS),
                                       LLVMBuildMul(b, within, each(e, 8, e->lanes), ""), "");
    LLVMTypeRef element = LLVMIntTypeInContext(e->ir->context, 8 * access->size);
    return LLVMBuildBitCast(b, LLVMBuildTrunc(b, found, warp_type(e, element), ""),
                            warp_type(e, access->type), "");
}

LLVMValueRef load_nearby_or_gather(Emitter *e, const Access *access)
{
    LLVMBuilderRef b = e->builder;
    if (access->stored || !e->full || register_lanes(e) != WORDS || e->lanes < WORDS ||
        access->size > WORD)
        return gather_or_scatter(e, access);
    Addresses addresses = find_addresses(e, access->address);
    if (!addresses.base || addresses.unit != access->size)
        return gather_or_scatter(e, access);

    LLVMValueRef places = LLVMBuildSub(b, addresses.indices, spread(e, addresses.indices, 0), "");
    LLVMValueRef ends[] = {spread(e, places, WORDS - 1),
                           each(e, WINDOW / access->size - 1, e->lanes)};
    LLVMValueRef inside =
        LLVMBuildICmp(b, LLVMIntULE, places, ir_simple_intrinsic(e->ir, "llvm.umin", ends), "");
    Choice choice = choice_begin(e, all_lanes(e, inside), "nearby");
    choice_otherwise(e, &choice, load_and_permute(e, access, &addresses, places));
    return choice_end(e, &choice, gather_or_scatter(e, access));
}
