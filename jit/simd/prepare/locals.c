/* locals.c: lays out a thread's variables for a whole warp.
 * If every access to an array is in plain sight, its elements are interleaved by lane, so that
 * a[i] with a uniform i is one contiguous vector. An array whose address gets away must look as
 * the program expects, so each lane has a plain copy of its own. */
#include "jit/builtins.h"
#include "jit/simd/analyze/instructions.h"
#include "jit/simd/prepare/prepare.h"
#include "jit/simd/pseudo.h"
#include "support/common.h"

enum { VECTOR_ALIGNMENT = 64 };

typedef struct Local {
    Arena *arena;
    Ir *ir;
    unsigned lanes;
    VEC(LLVMValueRef) accesses, derived; /* `derived` is in an order that is safe to erase back */
    uint64_t smallest, largest;          /* the sizes of the accesses */
    bool escapes;
} Local;

static void note_access(Local *local, LLVMValueRef access)
{
    uint64_t size = ir_size_of(local->ir, accessed_type(access));
    local->escapes |= !is_power_of_two(size) || LLVMGetAlignment(access) < size;
    local->smallest = MIN(local->smallest, size);
    local->largest = MAX(local->largest, size);
    VEC_PUSH(local->arena, local->accesses, access);
}

static void follow_uses(Local *local, LLVMValueRef pointer)
{
    EACH_USE (use, pointer) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = ir_opcode(user);
        GepTerms terms;
        if (opcode == LLVMLoad || (opcode == LLVMStore && LLVMGetOperand(user, 0) != pointer)) {
            note_access(local, user);
        } else if (opcode == LLVMGetElementPtr && gep_terms(local->ir->layout, user, &terms)) {
            VEC_PUSH(local->arena, local->derived, user);
            follow_uses(local, user);
        } else {
            local->escapes = true;
        }
    }
}

static LLVMValueRef times(Ir *ir, LLVMValueRef value, int64_t factor)
{
    return LLVMBuildMul(ir->builder, LLVMBuildIntCast2(ir->builder, value, ir->i64, true, ""),
                        ir_i64(ir, factor), "");
}

/* How far `pointer` is into its variable, times `factor`. */
static LLVMValueRef scaled_offset(Ir *ir, LLVMValueRef pointer, int64_t factor)
{
    int64_t constant = 0;
    LLVMValueRef sum = NULL;
    for (; ir_opcode(pointer) == LLVMGetElementPtr; pointer = LLVMGetOperand(pointer, 0)) {
        GepTerms terms;
        gep_terms(ir->layout, pointer, &terms);
        constant += terms.constant;
        for (unsigned i = 0; i < terms.count; i++) {
            LLVMValueRef term = times(ir, terms.terms[i].index, terms.terms[i].scale * factor);
            sum = sum ? LLVMBuildAdd(ir->builder, sum, term, "") : term;
        }
    }
    LLVMValueRef rest = ir_i64(ir, constant * factor);
    return sum ? LLVMBuildAdd(ir->builder, sum, rest, "") : rest;
}

/* Lanes alternate in cells as wide as the widest access. A narrower one lies within a cell. */
static LLVMValueRef interleaved_offset(const Local *local, LLVMValueRef pointer)
{
    Ir *ir = local->ir;
    if (local->smallest == local->largest)
        return scaled_offset(ir, pointer, local->lanes);
    LLVMValueRef offset = scaled_offset(ir, pointer, 1);
    LLVMValueRef within =
        LLVMBuildAnd(ir->builder, offset, ir_i64(ir, (int64_t)local->largest - 1), "");
    LLVMValueRef cell = LLVMBuildSub(ir->builder, offset, within, "");
    return LLVMBuildAdd(ir->builder, times(ir, cell, local->lanes), within, "");
}

static void interleave(Local *local, LLVMValueRef lane_base)
{
    Ir *ir = local->ir;
    VEC_EACH (access, local->accesses) {
        ir_move_before(ir, *access);
        LLVMValueRef offset = interleaved_offset(local, accessed_address(*access));
        LLVMSetOperand(*access, ir_opcode(*access) == LLVMStore,
                       LLVMBuildGEP2(ir->builder, ir->i8, lane_base, &offset, 1, ""));
        LLVMSetAlignment(*access, ir_size_of(ir, accessed_type(*access)));
    }
    while (local->derived.count)
        LLVMInstructionEraseFromParent(VEC_POP(local->derived));
}

uint64_t size_of_variable(LLVMTargetDataRef layout, LLVMValueRef alloca)
{
    uint64_t count = LLVMConstIntGetZExtValue(LLVMGetOperand(alloca, 0));
    uint64_t size = LLVMABISizeOfType(layout, LLVMGetAllocatedType(alloca)) * count;
    return round_up(MAX(size, 1), MAX(LLVMGetAlignment(alloca), sizeof(uint64_t)));
}

static LLVMValueRef make_room(Ir *ir, uint64_t size, uint64_t alignment, uint64_t *state_bytes)
{
    if (!state_bytes) {
        LLVMValueRef room = LLVMBuildAlloca(ir->builder, LLVMArrayType2(ir->i8, size), "locals");
        LLVMSetAlignment(room, alignment);
        return room;
    }
    uint64_t offset = round_up(*state_bytes, alignment);
    *state_bytes = offset + size;
    return ir_byte_offset(ir, pseudo_call(ir, PSEUDO_WARP_STATE, ir->ptr, NULL, 0), offset);
}

static void widen_local(Arena *arena, Ir *ir, LLVMValueRef alloca, unsigned lanes,
                        uint64_t *state_bytes)
{
    Local local = {.arena = arena, .ir = ir, .lanes = lanes, .smallest = UINT64_MAX};
    follow_uses(&local, alloca);
    uint64_t size = round_up(size_of_variable(ir->layout, alloca), MAX(local.largest, 1));
    ir_move_before(ir, alloca);
    LLVMValueRef room =
        make_room(ir, size * lanes, MAX(LLVMGetAlignment(alloca), VECTOR_ALIGNMENT), state_bytes);
    LLVMValueRef offset = times(ir, builtin_call(ir, BUILTIN_LANE, NULL),
                                (int64_t)(local.escapes ? size : local.largest));
    LLVMValueRef lane_base = LLVMBuildGEP2(ir->builder, ir->i8, room, &offset, 1, ir_name(alloca));
    if (!local.escapes)
        interleave(&local, lane_base);
    ir_replace(alloca, lane_base);
}

uint64_t widen_locals(Arena *arena, Ir *ir, LLVMValueRef function, unsigned lanes, bool is_kernel)
{
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (instruction, block)
            if (is_annotation(instruction) && !LLVMGetFirstUse(instruction))
                LLVMInstructionEraseFromParent(instruction);
    uint64_t state_bytes = 0;
    EACH_INSTRUCTION (instruction, LLVMGetEntryBasicBlock(function))
        if (ir_opcode(instruction) == LLVMAlloca)
            widen_local(arena, ir, instruction, lanes, is_kernel ? &state_bytes : NULL);
    return round_up(state_bytes, VECTOR_ALIGNMENT);
}
