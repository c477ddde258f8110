/* driver.c: the frame around the vectorizer's work. In lockstep, each region becomes a loop over
 * the block's warps followed by a jump to the next region, so a barrier costs nothing. Otherwise
 * the entry is a switch over the regions, for the scheduler to call. */
#include "jit/simd/driver.h"

#include "jit/ir/edit.h"
#include "jit/simd/emit/emit.h"
#include "jit/simd/pseudo.h"
#include "jit/simd/remarks.h"
#include "jit/simd/scheduler.h"
#include "support/common.h"

#include <llvm-c/DebugInfo.h>

enum { ENTRY_LANES = CONTEXT_COUNT, ENTRY_REGION, ENTRY_PARAMS, NO_REGION = -1 };

typedef struct Driver {
    const Program *program;
    Output out;
    Map vector_functions;
    uint64_t warp_states;       /* where the first is, in the block's state */
    LLVMBasicBlockRef *regions; /* where each begins */
    LLVMBasicBlockRef end;
    LLVMTypeRef bits;   /* an integer with a bit for each lane */
    LLVMValueRef alive; /* a bit for each lane of each warp, if lanes can be lost */
} Driver;

static const char *const param_names[ENTRY_PARAMS] = {"block", "params", "shared", "state",
                                                      "span",  "warp",   "lanes",  "region"};

/* A function that takes the context and the lanes, and then `extra`. */
static LLVMValueRef add_function(Driver *d, const char *name, LLVMTypeRef result,
                                 const LLVMTypeRef *extra, unsigned extra_count)
{
    Ir *ir = d->out.ir;
    unsigned count = ENTRY_LANES + 1 + extra_count;
    LLVMTypeRef *types = ARENA_ARRAY(d->out.arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++)
        types[i] = i < CONTEXT_SPAN   ? ir->ptr
                   : i < ENTRY_LANES  ? ir->i32
                   : i == ENTRY_LANES ? ir->i64
                                      : extra[i - ENTRY_LANES - 1];
    LLVMValueRef function =
        LLVMAddFunction(ir->module, name, LLVMFunctionType(result, types, count, false));
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "nounwind", 0);
    /* A store through a null pointer must fault, not become an assumption that it never is. */
    ir_add_attribute(function, LLVMAttributeFunctionIndex, "null_pointer_is_valid", 0);
    for (unsigned i = 0; i <= ENTRY_LANES; i++)
        ir_set_name(LLVMGetParam(function, i), param_names[i]);
    return function;
}

/* The new function takes over the old one's source lines. */
static void begin_function(Driver *d, LLVMValueRef function, LLVMValueRef scalar)
{
    Output *out = &d->out;
    *out = (Output){.arena = out->arena,
                    .ir = out->ir,
                    .job = d->program->job,
                    .vector_functions = &d->vector_functions,
                    .function = function};
    for (unsigned i = 0; i < CONTEXT_COUNT; i++)
        out->context[i] = LLVMGetParam(function, i);
    LLVMSetSubprogram(function, LLVMGetSubprogram(scalar));
    LLVMSetSubprogram(scalar, NULL);
    LLVMPositionBuilderAtEnd(out->ir->builder, new_block(out, "entry"));
    LLVMSetCurrentDebugLocation2(out->ir->builder, NULL);
}

static LLVMValueRef vectorize(Driver *d, LLVMValueRef scalar, AnalysisRules rules,
                              LLVMValueRef lanes, const LLVMValueRef *arguments)
{
    Arena arena = {0};
    Analysis *analysis = analyze(&arena, scalar, rules);
    if (d->program->job->remarks)
        explain(analysis, d->program->job->remarks);
    lanes = LLVMBuildTrunc(d->out.ir->builder, lanes, d->bits, "");
    LLVMValueRef result = emit_function(&d->out, analysis, lanes, arguments);
    arena_free(&arena);
    return result;
}

static void declare_vector_function(Driver *d, LLVMValueRef scalar)
{
    unsigned count = LLVMCountParams(scalar), lanes = d->program->layout.lanes;
    LLVMTypeRef *types = ARENA_ARRAY(d->out.arena, LLVMTypeRef, count);
    for (unsigned i = 0; i < count; i++)
        types[i] = LLVMVectorType(LLVMTypeOf(LLVMGetParam(scalar, i)), lanes);
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(scalar));
    LLVMValueRef function = add_function(
        d, arena_printf(d->out.arena, "%s.warp", ir_name(scalar)),
        result == d->out.ir->void_type ? result : LLVMVectorType(result, lanes), types, count);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    map_put(d->out.arena, &d->vector_functions, scalar, function);
}

static void write_vector_function(Driver *d, LLVMValueRef scalar)
{
    LLVMValueRef function = map_get(&d->vector_functions, scalar);
    begin_function(d, function, scalar);
    LLVMValueRef *params = ARENA_ARRAY(d->out.arena, LLVMValueRef, LLVMCountParams(function));
    LLVMGetParams(function, params);
    AnalysisRules rules = d->program->rules;
    rules.varying_arguments = true;
    LLVMValueRef result =
        vectorize(d, scalar, rules, params[ENTRY_LANES], params + ENTRY_LANES + 1);
    if (result)
        LLVMBuildRet(d->out.ir->builder, result);
    else
        LLVMBuildRetVoid(d->out.ir->builder);
}

/* With no cuts, each warp is done before the next begins, so they all use the same state. */
static uint64_t warp_state_stride(const Regions *regions)
{
    return regions->list.count > 1 ? regions->warp_state_bytes : 0;
}

static void write_region(Driver *d, unsigned number, LLVMValueRef lanes)
{
    Output *out = &d->out;
    Ir *ir = out->ir;
    const Regions *regions = &d->program->regions;
    LLVMValueRef warp = LLVMBuildZExt(ir->builder, out->context[CONTEXT_WARP], ir->i64, "");
    LLVMValueRef offset =
        LLVMBuildNUWMul(ir->builder, warp, ir_i64(ir, (int64_t)warp_state_stride(regions)), "");
    LLVMValueRef first = ir_byte_offset(ir, out->context[CONTEXT_STATE], d->warp_states);
    out->warp_state = LLVMBuildInBoundsGEP2(ir->builder, ir->i8, first, &offset, 1, "warp.state");
    AnalysisRules rules = d->program->rules;
    rules.slots = regions->slot_shapes;
    vectorize(d, regions->list.items[number].function, rules, lanes, &out->context[CONTEXT_PARAMS]);
}

/* Runs the region for the lanes of this warp that are still alive, and notes which still are. */
static void write_warp(Driver *d, unsigned number)
{
    Output *out = &d->out;
    Ir *ir = out->ir;
    LLVMBuilderRef b = ir->builder;
    LLVMValueRef lanes = LLVMConstAllOnes(d->bits), place = NULL;
    LLVMBasicBlockRef next = new_block(out, "next.warp");
    LLVMBuildStore(b, LLVMConstNull(d->bits), out->arrived);
    if (d->alive)
        place = LLVMBuildInBoundsGEP2(b, d->bits, d->alive, &out->context[CONTEXT_WARP], 1, "");
    if (d->alive && number > 0) {
        LLVMBasicBlockRef body = new_block(out, "warp.alive");
        lanes = LLVMBuildLoad2(b, d->bits, place, "alive");
        LLVMBuildCondBr(b, LLVMBuildIsNotNull(b, lanes, ""), body, next);
        LLVMPositionBuilderAtEnd(b, body);
    }
    write_region(d, number, lanes);
    if (place)
        LLVMBuildStore(b, LLVMBuildLoad2(b, d->bits, out->arrived, ""), place);
    LLVMBuildBr(b, next);
    LLVMMoveBasicBlockAfter(next, LLVMGetLastBasicBlock(out->function));
    LLVMPositionBuilderAtEnd(b, next);
}

/* Unrolling the loop over the warps lets LLVM drop those that a guard such as `tid < 32` keeps out.
 * But it would also try to hold every warp's slots in registers. */
static bool gains_by_unrolling(const Regions *regions, unsigned number)
{
    bool branches = false;
    EACH_BLOCK (block, regions->list.items[number].function)
        EACH_INSTRUCTION (instruction, block) {
            Pseudo pseudo = pseudo_of(instruction);
            if ((pseudo == PSEUDO_SAVE || pseudo == PSEUDO_RESTORE) &&
                !regions->slots.items[pseudo_number(instruction)].per_block)
                return false;
            branches |= LLVMIsABranchInst(instruction) && LLVMIsConditional(instruction);
        }
    return branches && number > 0;
}

static void write_warp_loop(Driver *d, unsigned number)
{
    Output *out = &d->out;
    Ir *ir = out->ir;
    LLVMBuilderRef b = ir->builder;
    LLVMBasicBlockRef before = LLVMGetInsertBlock(b), body = new_block(out, "each.warp");
    LLVMBuildBr(b, body);
    LLVMPositionBuilderAtEnd(b, body);
    LLVMValueRef warp = out->context[CONTEXT_WARP] = LLVMBuildPhi(b, ir->i32, "warp");
    write_warp(d, number);
    LLVMValueRef next = LLVMBuildNUWAdd(b, warp, ir_i32(ir, 1), "");
    LLVMAddIncoming(warp, (LLVMValueRef[]){ir_i32(ir, 0), next},
                    (LLVMBasicBlockRef[]){before, LLVMGetInsertBlock(b)}, 2);
    LLVMValueRef more = LLVMBuildICmp(b, LLVMIntNE, next, ir_i32(ir, d->program->layout.warps), "");
    LLVMBasicBlockRef done = new_block(out, "barrier");
    LLVMValueRef again = LLVMBuildCondBr(b, more, body, done);
    if (!gains_by_unrolling(out->regions, number))
        ir_forbid_unrolling(ir, again);
    LLVMPositionBuilderAtEnd(b, done);
}

static void write_jump_to_next(Driver *d, unsigned number)
{
    Ir *ir = d->out.ir;
    LLVMValueRef next = LLVMBuildLoad2(ir->builder, ir->i32, d->out.next_region, "next.region");
    LLVMValueRef jump = LLVMBuildSwitch(ir->builder, next, d->end, 0);
    Map added = {0};
    EACH_BLOCK (block, d->program->regions.list.items[number].function)
        EACH_INSTRUCTION (call, block) {
            if (pseudo_of(call) != PSEUDO_SUSPEND || map_get(&added, LLVMGetOperand(call, 0)))
                continue;
            map_put(d->out.arena, &added, LLVMGetOperand(call, 0), call);
            LLVMAddCase(jump, LLVMGetOperand(call, 0), d->regions[pseudo_number(call)]);
        }
}

static void write_lockstep_region(Driver *d, unsigned number)
{
    Output *out = &d->out;
    LLVMBuilderRef b = out->ir->builder;
    LLVMBuildStore(b, ir_i32(out->ir, NO_REGION), out->next_region);
    out->saved_slots.count = 0;
    write_warp_loop(d, number);
    VEC_EACH (slot, out->saved_slots) {
        LLVMValueRef next = out->slot_next[*slot];
        LLVMBuildStore(b, LLVMBuildLoad2(b, LLVMGetAllocatedType(next), next, ""),
                       out->slot_current[*slot]);
    }
    write_jump_to_next(d, number);
}

static void add_lockstep_variables(Driver *d)
{
    Output *out = &d->out;
    Ir *ir = out->ir;
    const Regions *regions = out->regions;
    out->next_region = ir_variable(ir, ir->i32, "next.region");
    out->arrived = ir_variable(ir, d->bits, "arrived");
    if (regions->loses_lanes)
        d->alive = ir_variable(ir, LLVMArrayType2(d->bits, d->program->layout.warps), "alive");
    out->slot_current = ARENA_ARRAY(out->arena, LLVMValueRef, regions->slots.count);
    out->slot_next = ARENA_ARRAY(out->arena, LLVMValueRef, regions->slots.count);
    for (size_t i = 0; i < regions->slots.count; i++) {
        const Slot *slot = &regions->slots.items[i];
        if (slot->per_block) {
            out->slot_current[i] = ir_variable(ir, slot->type, slot->name);
            out->slot_next[i] = ir_variable(ir, slot->type, slot->name);
        }
    }
}

static void write_lockstep_start(Driver *d)
{
    /* Nothing else reaches this memory while a block runs, and no pointer into it outlives that. */
    for (unsigned i = CONTEXT_PARAMS; i <= CONTEXT_STATE; i++)
        ir_add_attribute(d->out.function, i + 1, "noalias", 0);
    add_lockstep_variables(d);
    LLVMBuildBr(d->out.ir->builder, d->regions[0]);
}

static void write_scheduled_start(Driver *d, size_t count)
{
    Ir *ir = d->out.ir;
    LLVMValueRef region = LLVMGetParam(d->out.function, ENTRY_REGION);
    LLVMValueRef jump = LLVMBuildSwitch(ir->builder, region, d->regions[0], count);
    for (size_t i = 1; i < count; i++)
        LLVMAddCase(jump, ir_i32(ir, (int64_t)i), d->regions[i]);
}

static void write_entry(Driver *d)
{
    Ir *ir = d->out.ir;
    const Regions *regions = &d->program->regions;
    LLVMValueRef entry = add_function(d, ENGINE_ENTRY, ir->void_type, &ir->i32, 1);
    ir_set_name(LLVMGetParam(entry, ENTRY_REGION), param_names[ENTRY_REGION]);
    ir_add_attribute(entry, CONTEXT_BLOCK + 1, "dereferenceable", sizeof(JitBlock));
    /* Only an event's hook looks at the block behind the kernel's back. */
    ir_add_attribute(entry, CONTEXT_BLOCK + 1, "noalias", 0);
    begin_function(d, entry, d->program->job->kernel);
    d->out.regions = regions;
    d->out.interchanged = d->program->tuning.interchanged;
    d->regions = ARENA_ARRAY(d->out.arena, LLVMBasicBlockRef, regions->list.count);
    for (size_t i = 0; i < regions->list.count; i++)
        d->regions[i] = new_block(&d->out, arena_printf(d->out.arena, "region.%zu", i));
    d->end = new_block(&d->out, "end");
    if (regions->lockstep)
        write_lockstep_start(d);
    else
        write_scheduled_start(d, regions->list.count);

    for (unsigned i = 0; i < regions->list.count; i++) {
        LLVMMoveBasicBlockAfter(d->regions[i], LLVMGetLastBasicBlock(entry));
        LLVMPositionBuilderAtEnd(ir->builder, d->regions[i]);
        if (regions->lockstep) {
            write_lockstep_region(d, i);
        } else {
            write_region(d, i, i ? LLVMGetParam(entry, ENTRY_LANES) : ir_i64(ir, -1));
            LLVMBuildBr(ir->builder, d->end);
        }
    }
    LLVMMoveBasicBlockAfter(d->end, LLVMGetLastBasicBlock(entry));
    LLVMPositionBuilderAtEnd(ir->builder, d->end);
    LLVMBuildRetVoid(ir->builder);
}

EnginePlan write_program(Arena *arena, Ir *ir, const Program *program)
{
    const Regions *regions = &program->regions;
    uint32_t warps = program->layout.warps;
    uint64_t header = sizeof(BlockState) + (regions->lockstep ? 0 : warps * sizeof(WarpQueue));
    Driver d = {.program = program,
                .out = {.arena = arena, .ir = ir},
                .bits = LLVMIntTypeInContext(ir->context, program->layout.lanes),
                .warp_states = round_up(header, CACHE_LINE) + PRIVATE_MARGIN};
    VEC_EACH (function, program->functions)
        declare_vector_function(&d, *function);
    write_entry(&d);
    VEC_EACH (function, program->functions)
        write_vector_function(&d, *function);

    SimdMode mode = {{.lockstep = regions->lockstep,
                      .streams = program->tuning.streams,
                      .holds_sums = program->tuning.holds_sums,
                      .warps = warps}};
    uint64_t warp_states = warp_state_stride(regions) * (warps - 1) + regions->warp_state_bytes;
    return (EnginePlan){.state_bytes = d.warp_states + warp_states + PRIVATE_MARGIN,
                        .span = program->layout.span,
                        .mode = mode.bits};
}
