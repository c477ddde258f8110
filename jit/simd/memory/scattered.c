/* scattered.c: accesses whose addresses are known only at run time: gathers and scatters.
 * Indices are kept to 32 bits where that is safe, which halves the work. In a hot kernel the
 * addresses are first tested for being neighbours after all, as an index modulo a size is for
 * nearly every warp. */
#include "jit/llvm/versions.h"
#include "jit/simd/memory/memory.h"

#include "jit/simd/pseudo.h"

enum { LARGEST_UNIT = 8 };

/* The low 32 bits of an index: a vector, unless it is uniform. */
static LLVMValueRef narrow_index(Emitter *e, LLVMValueRef index)
{
    bool is_signed = ir_opcode(index) != LLVMZExt;
    if (ir_opcode(index) == LLVMSExt || ir_opcode(index) == LLVMZExt)
        index = LLVMGetOperand(index, 0);
    LLVMTypeRef type = is_uniform(e->analysis, index) ? e->ir->i32 : warp_type(e, e->ir->i32);
    return LLVMBuildIntCast2(e->builder, narrowest_of(e, index), type, is_signed, "");
}

/* The largest unit that every term of the address is a multiple of; 0 if they cannot be read. */
static unsigned common_unit(Emitter *e, LLVMValueRef address)
{
    uint64_t bits = LARGEST_UNIT;
    for (; ir_opcode(address) == LLVMGetElementPtr; address = LLVMGetOperand(address, 0)) {
        GepTerms terms;
        if (!gep_terms(e->ir->layout, address, &terms))
            return 0;
        bits |= terms.constant;
        for (unsigned i = 0; i < terms.count; i++)
            bits |= terms.terms[i].scale;
    }
    return bits & -bits;
}

static LLVMValueRef sum_indices(Emitter *e, LLVMValueRef address, unsigned unit)
{
    LLVMBuilderRef b = e->builder;
    LLVMValueRef sums[2] = {LLVMConstNull(warp_type(e, e->ir->i32)), ir_i32(e->ir, 0)};
    for (; ir_opcode(address) == LLVMGetElementPtr; address = LLVMGetOperand(address, 0)) {
        GepTerms terms;
        gep_terms(e->ir->layout, address, &terms);
        sums[1] = LLVMBuildAdd(b, sums[1], ir_i32(e->ir, terms.constant / unit), "");
        for (unsigned i = 0; i < terms.count; i++) {
            LLVMValueRef term = narrow_index(e, terms.terms[i].index);
            LLVMValueRef factor = ir_i32(e->ir, terms.terms[i].scale / unit);
            bool uniform = !ir_is_type(term, LLVMVectorTypeKind);
            if (terms.terms[i].scale != unit)
                term = LLVMBuildMul(b, term, uniform ? factor : splat(e, factor, e->lanes), "");
            sums[uniform] =
                LLVMIsNull(sums[uniform]) ? term : LLVMBuildAdd(b, sums[uniform], term, "");
        }
    }
    return LLVMIsNull(sums[1]) ? sums[0]
                               : LLVMBuildAdd(b, sums[0], splat(e, sums[1], e->lanes), "");
}

/* Offsets that are known need no arithmetic at all. Returns false if they do not fit. */
static bool use_known_offsets(Emitter *e, LLVMValueRef address, Addresses *addresses)
{
    const Shape *shape = shape_of(e->analysis, address);
    uint64_t bits = LARGEST_UNIT;
    bool fits = shape->kind == SHAPE_OFFSETS && !shape->by_run;
    FOR_LANES (lane, e->lanes) {
        bits |= shape->offsets[lane];
        fits &= shape->offsets[lane] == (int32_t)shape->offsets[lane];
    }
    if (!fits)
        return false;
    int64_t unit = (int64_t)(bits & -bits), indices[MAX_LANES];
    FOR_LANES (lane, e->lanes)
        indices[lane] = shape->offsets[lane] / unit;
    *addresses = (Addresses){lane_address(e, &(Access){.address = address, .shape = shape}, 0),
                             constant_vector(e->ir->i32, indices, e->lanes), e->ir->i32, unit};
    return true;
}

/* Every active lane is in the root's object, so in a small one the whole offset fits 32 bits. */
Addresses find_addresses(Emitter *e, LLVMValueRef address)
{
    Addresses known;
    if (use_known_offsets(e, address, &known))
        return known;
    LLVMValueRef root = ir_base_pointer(address);
    unsigned unit = common_unit(e, address);
    if (!unit || !is_uniform(e->analysis, root) ||
        !(e->analysis->rules.small_allocations || is_private(root)))
        return (Addresses){.indices = vector_of(e, address), .index_type = e->ir->ptr, .unit = 1};
    return (Addresses){scalar_of(e, root), sum_indices(e, address, unit), e->ir->i32, unit};
}

LLVMValueRef address_at(Emitter *e, const Addresses *addresses, LLVMValueRef index)
{
    if (!addresses->base)
        return index;
    LLVMTypeRef element = LLVMIntTypeInContext(e->ir->context, 8 * addresses->unit);
    return LLVMBuildGEP2(e->builder, element, addresses->base, &index, 1, "");
}

LLVMValueRef gather_or_scatter(Emitter *e, const Access *access)
{
    bool native = access->stored ? e->target->has_scatter : e->target->has_gather;
    uint64_t bits = LLVMSizeOfTypeInBits(e->ir->layout, access->type);
    if (!native || (bits != 32 && bits != 64))
        return emit_lane_by_lane(e, access->instruction);
    Addresses addresses = find_addresses(e, access->address);
    return version_masked_access(
        e->ir, address_at(e, &addresses, addresses.indices), warp_type(e, access->type),
        access->stored ? vector_of(e, access->stored) : NULL, e->mask, access->alignment);
}

/* Whether a value comes from data that each lane has loaded, and so is unlikely to be in order. */
static bool comes_from_data(Emitter *e, LLVMValueRef value)
{
    LLVMValueRef cause = shape_of(e->analysis, value)->cause;
    return cause && accessed_address(cause);
}

static bool may_be_contiguous(Emitter *e, const Access *access)
{
    return e->hot && access->shape->kind == SHAPE_VARYING && can_mask(e, access) &&
           LLVMSizeOfTypeInBits(e->ir->layout, access->type) == 8 * access->size &&
           pseudo_of(ir_base_pointer(access->address)) != PSEUDO_WARP_STATE &&
           !comes_from_data(e, access->address);
}

LLVMValueRef emit_scattered(Emitter *e, const Access *access)
{
    LLVMBuilderRef b = e->builder;
    if (!may_be_contiguous(e, access))
        return gather_or_scatter(e, access);
    Addresses addresses = find_addresses(e, access->address);
    if (access->size % addresses.unit)
        return gather_or_scatter(e, access);

    /* Each lane works out where the first would be; they are neighbours if they all agree. */
    int64_t back[MAX_LANES];
    FOR_LANES (lane, e->lanes)
        back[lane] = -(int64_t)(lane * access->size / addresses.unit);
    LLVMValueRef steps = constant_vector(e->ir->i32, back, e->lanes);
    LLVMValueRef firsts = addresses.base
                              ? LLVMBuildAdd(b, addresses.indices, steps, "")
                              : LLVMBuildGEP2(b, e->ir->i8, addresses.indices, &steps, 1, "");
    LLVMValueRef first = LLVMBuildExtractElement(b, firsts, first_active(e, 0, e->lanes), "");
    LLVMValueRef agree = LLVMBuildICmp(b, LLVMIntEQ, firsts, splat(e, first, e->lanes), "");
    Choice choice = choice_begin(
        e, all_lanes(e, where_active(e, agree, LLVMConstAllOnes(LLVMTypeOf(agree)))), "neighbours");
    LLVMValueRef value = access->stored ? vector_of(e, access->stored) : NULL;
    choice_otherwise(e, &choice,
                     move_neighbours(e, access, address_at(e, &addresses, first), value, e->mask));
    return choice_end(e, &choice, load_nearby_or_gather(e, access));
}
