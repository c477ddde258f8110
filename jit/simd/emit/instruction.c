/* instruction.c: hands each instruction to the part that knows it, and writes the calls. */
#include "jit/simd/emit/emitter.h"
#include "jit/simd/memory/memory.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/scheduler.h"
#include "jit/simd/tune/tune.h"

#include <stddef.h>

static LLVMValueRef block_field(Emitter *e, size_t offset, LLVMTypeRef type)
{
    LLVMValueRef place = ir_byte_offset(e->ir, e->out->context[CONTEXT_BLOCK], offset);
    return LLVMBuildLoad2(e->builder, type, place, "");
}

LLVMValueRef launch_field(Emitter *e, size_t offset, LLVMTypeRef type)
{
    Ir *ir = e->ir;
    LLVMValueRef launch = block_field(e, offsetof(JitBlock, launch), ir->ptr);
    LLVMValueRef field = LLVMBuildLoad2(e->builder, type, ir_byte_offset(ir, launch, offset), "");
    ir_set_metadata(field, "invariant.load", NULL, 0);
    return field;
}

/* The layout has replaced the thread's indices, and the first lane is lane 0. */
static LLVMValueRef launch_fact(Emitter *e, Builtin builtin)
{
    LLVMTypeRef i32 = e->ir->i32;
    if (builtin >= BUILTIN_BLOCK_X && builtin <= BUILTIN_BLOCK_Z)
        return block_field(e, offsetof(JitBlock, index[builtin - BUILTIN_BLOCK_X]), i32);
    if (builtin >= BUILTIN_GRID_DIM_X && builtin <= BUILTIN_GRID_DIM_Z)
        return launch_field(e, offsetof(JitLaunch, grid[builtin - BUILTIN_GRID_DIM_X]), i32);
    if (builtin >= BUILTIN_BLOCK_DIM_X && builtin <= BUILTIN_BLOCK_DIM_Z)
        return launch_field(e, offsetof(JitLaunch, block[builtin - BUILTIN_BLOCK_DIM_X]), i32);
    if (builtin == BUILTIN_DYNAMIC_SHARED)
        return launch_field(e, offsetof(JitLaunch, dynamic_shared), i32);
    return builtin == BUILTIN_SHARED ? e->out->context[CONTEXT_SHARED] : ir_i32(e->ir, 0);
}

static LLVMValueRef warp_fact(Emitter *e, Pseudo pseudo)
{
    const LLVMValueRef *context = e->out->context;
    if (pseudo == PSEUDO_TALLY)
        return ir_byte_offset(e->ir, context[CONTEXT_STATE], offsetof(BlockState, tally));
    if (pseudo == PSEUDO_WARP_STATE)
        return e->out->warp_state;
    return context[pseudo == PSEUDO_WARP ? CONTEXT_WARP : CONTEXT_SPAN];
}

static LLVMValueRef call_vector_function(Emitter *e, LLVMValueRef call, LLVMValueRef function)
{
    unsigned count = operand_count(call);
    LLVMValueRef *arguments = ARENA_ARRAY(e->arena, LLVMValueRef, CONTEXT_COUNT + 1 + count);
    memcpy(arguments, e->out->context, sizeof e->out->context);
    arguments[CONTEXT_COUNT] = LLVMBuildZExt(e->builder, active_bits(e), e->ir->i64, "");
    for (unsigned i = 0; i < count; i++)
        arguments[CONTEXT_COUNT + 1 + i] = vector_of(e, LLVMGetOperand(call, i));
    return ir_call(e->ir, function, arguments);
}

/* It is only a hint, and not worth a loop over the lanes. */
static void emit_prefetch(Emitter *e, LLVMValueRef call)
{
    if (is_uniform(e->analysis, LLVMGetOperand(call, 0)))
        prefetch(e->ir, scalar_of(e, LLVMGetOperand(call, 0)), 0);
}

static void emit_call(Emitter *e, LLVMValueRef call)
{
    Builtin builtin = builtin_of(call);
    Pseudo pseudo = pseudo_of(call);
    LLVMValueRef vector_function = map_get(e->out->vector_functions, ir_callee(call));
    if (builtin && builtin_effect(builtin) == EFFECT_PURE) {
        define(e, call, (Form){{launch_fact(e, builtin)}});
    } else if (builtin) {
        emit_warp_operation(e, call, builtin);
    } else if (pseudo_is_pure(pseudo)) {
        define_as(e, call, warp_fact(e, pseudo));
    } else if (pseudo == PSEUDO_ACTIVE) {
        define_as(e, call, LLVMBuildZExt(e->builder, active_bits(e), e->ir->i64, ""));
    } else if (pseudo) {
        emit_slot_call(e, call);
    } else if (is_computation(call)) {
        emit_computation(e, call);
    } else if (ir_calls(call, "llvm.prefetch")) {
        emit_prefetch(e, call);
    } else if (!is_annotation(call)) {
        LLVMValueRef result = vector_function ? call_vector_function(e, call, vector_function)
                                              : emit_lane_by_lane(e, call);
        if (LLVMGetFirstUse(call))
            define_as(e, call, result);
    }
}

static void emit_alloca(Emitter *e, LLVMValueRef alloca)
{
    LLVMValueRef room = ir_variable(e->ir, LLVMGetAllocatedType(alloca), ir_name(alloca));
    LLVMSetAlignment(room, LLVMGetAlignment(alloca));
    define_as(e, alloca, room);
}

void emit_instruction(Emitter *e, LLVMValueRef instruction)
{
    e->scratch_used = 0;
    e->rarely = false;
    switch (ir_opcode(instruction)) {
    case LLVMCall:
        emit_call(e, instruction);
        break;
    case LLVMLoad:
    case LLVMStore:
        emit_access(e, instruction);
        break;
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        emit_atomic(e, instruction);
        break;
    case LLVMExtractValue:
        emit_swap_half(e, instruction);
        break;
    case LLVMFence:
        copy_with(e, instruction, NULL);
        break;
    case LLVMAlloca:
        emit_alloca(e, instruction);
        break;
    default:
        emit_computation(e, instruction);
    }
}
