/* access.c: chooses how a warp's load or store is done. */
#include "jit/simd/memory/memory.h"

Access read_access(Emitter *e, LLVMValueRef instruction)
{
    LLVMValueRef address = accessed_address(instruction);
    LLVMTypeRef type = accessed_type(instruction);
    unsigned size = ir_size_of(e->ir, type);
    return (Access){
        .instruction = instruction,
        .address = address,
        .stored = ir_opcode(instruction) == LLVMStore ? LLVMGetOperand(instruction, 0) : NULL,
        .type = type,
        .size = size,
        .alignment = MIN(LLVMGetAlignment(instruction), size),
        .shape = shape_of(e->analysis, address),
        .pattern = find_pattern(e->analysis, instruction),
    };
}

LLVMValueRef move(Emitter *e, const Access *access, LLVMValueRef address, LLVMTypeRef type,
                  LLVMValueRef value)
{
    LLVMValueRef instruction = value ? LLVMBuildStore(e->builder, value, address)
                                     : LLVMBuildLoad2(e->builder, type, address, "");
    LLVMSetAlignment(instruction, access->alignment);
    return value ? NULL : instruction;
}

/* When lanes store to one address, the last of them wins. */
static LLVMValueRef last_active_value(Emitter *e, LLVMValueRef value)
{
    if (is_uniform(e->analysis, value))
        return scalar_of(e, value);
    LLVMValueRef lane = LLVMConstInt(LLVMTypeOf(every_bit(e)), e->lanes - 1, false);
    if (!e->full) {
        LLVMValueRef arguments[] = {mask_to_bits(e, e->mask), LLVMConstAllOnes(e->ir->i1)};
        lane =
            LLVMBuildSub(e->builder, lane, ir_simple_intrinsic(e->ir, "llvm.ctlz", arguments), "");
    }
    return LLVMBuildExtractElement(e->builder, vector_of(e, value), lane, "");
}

static LLVMValueRef emit_uniform(Emitter *e, const Access *access)
{
    LLVMValueRef address = scalar_of(e, access->address);
    if (!access->stored)
        return copy_with(e, access->instruction, &address);
    copy_with(e, access->instruction,
              (LLVMValueRef[]){last_active_value(e, access->stored), address});
    return NULL;
}

static LLVMValueRef emit_by_pattern(Emitter *e, const Access *access)
{
    PatternKind kind = access->pattern.kind;
    if (kind == PATTERN_UNIFORM)
        return emit_uniform(e, access);
    if (LLVMGetOrdering(access->instruction) != LLVMAtomicOrderingNotAtomic)
        return emit_lane_by_lane(e, access->instruction);
    if (kind == PATTERN_CONTIGUOUS || (kind == PATTERN_BROADCAST && !access->stored))
        return emit_pieces(e, access);
    if (kind == PATTERN_BUTTERFLY && register_lanes(e) >= 8 && register_lanes(e) <= e->lanes)
        return emit_butterfly(e, access);
    LLVMValueRef loaded;
    if (e->hot && emit_clamped(e, access, &loaded))
        return loaded;
    return emit_scattered(e, access);
}

/* Masked and wide accesses cannot be volatile, so they are fenced in against the optimizer. */
static void keep_in_place(Emitter *e, const Access *access)
{
    if (LLVMGetVolatile(access->instruction) && !is_private(access->address))
        LLVMBuildFence(e->builder, LLVMAtomicOrderingSequentiallyConsistent, true, "");
}

void emit_access(Emitter *e, LLVMValueRef instruction)
{
    if (continue_group(e, instruction))
        return;
    Access access = read_access(e, instruction);
    if (access.pattern.kind == PATTERN_SPACED && e->hot && may_ignore_mask(e, &access) &&
        !is_communication(instruction)) {
        emit_spaced(e, &access);
        return;
    }
    keep_in_place(e, &access);
    LLVMValueRef loaded = emit_by_pattern(e, &access);
    keep_in_place(e, &access);
    if (loaded)
        define_as(e, instruction, loaded);
}
