/* lower.c: turns normalized IR into the function that runs one thread.
 * Builtins become reads of the Thread, or requests to the scheduler; the rest stays as it is. */
#include "jit/scalar/scalar.h"

#include "jit/ir/cfg.h"
#include "jit/vector_math.h"
#include "support/common.h"

#include <stddef.h>

enum {
    /* For math routines, the dynamic linker and the application's signal handlers. */
    STACK_SLACK = 24 << 10,
    /* A bound on the spills that one instruction causes. */
    STACK_PER_INSTRUCTION = 16,
    /* A GPU allows 1 KiB unless it is asked for more, but its frames are smaller. */
    STACK_FOR_RECURSION = 128 << 10,
};

typedef struct Lowering {
    Ir ir;
    const EngineJob *job;
    bool fibers;         /* some thread may have to wait */
    bool converges;      /* the kernel can tell which lanes run together */
    bool nested_calls;   /* a function besides the kernel calls one, so it may be recursive */
    LLVMValueRef thread; /* of the function being lowered */
    uint32_t site;
} Lowering;

/* Where each builtin that only reads a number finds it. */
typedef enum Holder { NO_HOLDER, IN_THREAD, IN_BLOCK, IN_LAUNCH } Holder;
static const struct {
    Holder holder;
    size_t offset;
} fields[BUILTIN_COUNT] = {
    [BUILTIN_THREAD_X] = {IN_THREAD, offsetof(Thread, index[0])},
    [BUILTIN_THREAD_Y] = {IN_THREAD, offsetof(Thread, index[1])},
    [BUILTIN_THREAD_Z] = {IN_THREAD, offsetof(Thread, index[2])},
    [BUILTIN_LANE] = {IN_THREAD, offsetof(Thread, lane)},
    [BUILTIN_BLOCK_X] = {IN_BLOCK, offsetof(JitBlock, index[0])},
    [BUILTIN_BLOCK_Y] = {IN_BLOCK, offsetof(JitBlock, index[1])},
    [BUILTIN_BLOCK_Z] = {IN_BLOCK, offsetof(JitBlock, index[2])},
    [BUILTIN_SHARED] = {IN_BLOCK, offsetof(JitBlock, shared)},
    [BUILTIN_BLOCK_DIM_X] = {IN_LAUNCH, offsetof(JitLaunch, block[0])},
    [BUILTIN_BLOCK_DIM_Y] = {IN_LAUNCH, offsetof(JitLaunch, block[1])},
    [BUILTIN_BLOCK_DIM_Z] = {IN_LAUNCH, offsetof(JitLaunch, block[2])},
    [BUILTIN_GRID_DIM_X] = {IN_LAUNCH, offsetof(JitLaunch, grid[0])},
    [BUILTIN_GRID_DIM_Y] = {IN_LAUNCH, offsetof(JitLaunch, grid[1])},
    [BUILTIN_GRID_DIM_Z] = {IN_LAUNCH, offsetof(JitLaunch, grid[2])},
    [BUILTIN_DYNAMIC_SHARED] = {IN_LAUNCH, offsetof(JitLaunch, dynamic_shared)},
};

/* ---- What the kernel needs ---- */

/* Whether another thread should get a turn first: this one may be polling, or, with volatile,
 * counting on its warp to take each step together. */
static bool polls(LLVMValueRef instruction)
{
    switch (ir_opcode(instruction)) {
    case LLVMLoad:
        return LLVMGetVolatile(instruction) ||
               LLVMGetOrdering(instruction) != LLVMAtomicOrderingNotAtomic;
    case LLVMStore:
        return LLVMGetVolatile(instruction);
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
        return LLVMGetFirstUse(instruction) != NULL;
    default:
        return ir_opcode(instruction) == LLVMFence;
    }
}

static bool calls_defined_function(LLVMValueRef instruction)
{
    LLVMValueRef callee = ir_callee(instruction);
    return callee && !LLVMIsDeclaration(callee);
}

/* Notes what an instruction needs of the engine, and returns a bound on its need for stack. */
static uint64_t survey(Lowering *lowering, LLVMValueRef function, LLVMValueRef instruction)
{
    Builtin builtin = builtin_of(instruction);
    bool waits = builtin_effect(builtin) != EFFECT_PURE && builtin != BUILTIN_EVENT;
    lowering->fibers |= waits || polls(instruction);
    lowering->converges |= builtin == BUILTIN_ACTIVE_MASK;
    lowering->nested_calls |=
        function != lowering->job->kernel && calls_defined_function(instruction);
    if (!LLVMIsAAllocaInst(instruction))
        return STACK_PER_INSTRUCTION;
    uint64_t count = LLVMConstIntGetZExtValue(LLVMGetOperand(instruction, 0));
    return count * ir_size_of(&lowering->ir, LLVMGetAllocatedType(instruction)) +
           LLVMGetAlignment(instruction);
}

/* Recursion may use half of a stack, which leaves room for the frames below the last check. */
static uint64_t survey_module(Lowering *lowering)
{
    uint64_t stack = STACK_SLACK;
    EACH_FUNCTION (function, lowering->ir.module)
        EACH_BLOCK (block, function)
            EACH_INSTRUCTION (instruction, block)
                stack += survey(lowering, function, instruction);
    if (lowering->nested_calls)
        stack = 2 * (stack + STACK_FOR_RECURSION);
    /* An odd number of cache lines, or the tops of all the stacks would share one cache set. */
    return round_up(stack, 128) + 64;
}

/* ---- Talking to the scheduler ---- */

static LLVMValueRef load_field(Ir *ir, LLVMTypeRef type, LLVMValueRef holder, size_t offset)
{
    return LLVMBuildLoad2(ir->builder, type, ir_byte_offset(ir, holder, offset), "");
}

static void set_field(Lowering *lowering, size_t offset, LLVMValueRef value)
{
    Ir *ir = &lowering->ir;
    LLVMBuildStore(ir->builder, value, ir_byte_offset(ir, lowering->thread, offset));
}

static void set_operand(Lowering *lowering, LLVMValueRef value)
{
    Ir *ir = &lowering->ir;
    set_field(lowering, offsetof(Thread, operand), LLVMBuildZExt(ir->builder, value, ir->i64, ""));
}

static void request(Lowering *lowering, Request kind)
{
    Ir *ir = &lowering->ir;
    set_field(lowering, offsetof(Thread, request), ir_i32(ir, kind));
    if (kind == REQUEST_CONVERGE || kind == REQUEST_WARP)
        set_field(lowering, offsetof(Thread, site), ir_i32(ir, lowering->site++));
    ir_call(ir, ir_declare(ir, SCALAR_SWITCH, "vp"), &lowering->thread);
}

/* ---- Instructions ---- */

static LLVMValueRef read_builtin(Lowering *lowering, Builtin builtin, LLVMTypeRef type)
{
    Ir *ir = &lowering->ir;
    LLVMValueRef holder = lowering->thread;
    if (fields[builtin].holder >= IN_BLOCK)
        holder = load_field(ir, ir->ptr, holder, offsetof(Thread, block));
    if (fields[builtin].holder == IN_LAUNCH)
        holder = load_field(ir, ir->ptr, holder, offsetof(JitBlock, launch));
    return load_field(ir, type, holder, fields[builtin].offset);
}

static void describe_warp_operation(Lowering *lowering, LLVMValueRef call, Builtin builtin)
{
    set_field(lowering, offsetof(Thread, builtin), ir_i32(&lowering->ir, builtin));
    set_field(lowering, offsetof(Thread, lanes), LLVMGetOperand(call, 0));
    if (builtin != BUILTIN_SYNC_WARP)
        set_operand(lowering, LLVMGetOperand(call, 1));
    if (builtin == BUILTIN_SHUFFLE)
        set_field(lowering, offsetof(Thread, source_lane), LLVMGetOperand(call, 2));
}

static Request describe_request(Lowering *lowering, LLVMValueRef call, Builtin builtin)
{
    switch (builtin) {
    case BUILTIN_BARRIER:
        set_operand(lowering, ir_i64(&lowering->ir, 0));
        return REQUEST_BARRIER;
    case BUILTIN_BARRIER_COUNT:
        set_operand(lowering, LLVMGetOperand(call, 0));
        return REQUEST_BARRIER;
    case BUILTIN_GRID_SYNC:
        return REQUEST_GRID_SYNC;
    case BUILTIN_EXIT:
        return REQUEST_EXIT;
    case BUILTIN_ACTIVE_MASK:
        return REQUEST_CONVERGE;
    default:
        describe_warp_operation(lowering, call, builtin);
        return REQUEST_WARP;
    }
}

static void lower_service(Lowering *lowering, LLVMValueRef call)
{
    Ir *ir = &lowering->ir;
    LLVMValueRef thunk = scalar_service_thunk(ir, call);
    ir_move_before(ir, call);
    unsigned count = LLVMGetNumArgOperands(call);
    LLVMValueRef slots = ir_variable(ir, LLVMArrayType2(ir->i64, MAX(count, 1)), "jit.arguments");
    for (unsigned i = 0; i < count; i++)
        LLVMBuildStore(ir->builder, LLVMGetOperand(call, i),
                       ir_byte_offset(ir, slots, i * sizeof(uint64_t)));
    set_field(lowering, offsetof(Thread, service), thunk);
    set_field(lowering, offsetof(Thread, arguments), slots);
    request(lowering, REQUEST_SERVICE);
    if (!ir_is_type(call, LLVMVoidTypeKind))
        LLVMReplaceAllUsesWith(call, load_field(ir, LLVMTypeOf(call), slots, 0));
    LLVMInstructionEraseFromParent(call);
}

static void lower_event(Lowering *lowering, LLVMValueRef call)
{
    Ir *ir = &lowering->ir;
    LLVMValueRef arguments[] = {lowering->thread, LLVMGetOperand(call, 0), LLVMGetOperand(call, 1),
                                LLVMGetOperand(call, 2)};
    LLVMValueRef event = ir_call(ir, ir_declare(ir, SCALAR_EVENT, "lpill"), arguments);
    ir_replace(call, event);
    if (lowering->fibers)
        lower_service(lowering, event);
}

static void lower_builtin(Lowering *lowering, LLVMValueRef call, Builtin builtin)
{
    Ir *ir = &lowering->ir;
    if (fields[builtin].holder) {
        ir_replace(call, read_builtin(lowering, builtin, LLVMTypeOf(call)));
    } else if (builtin == BUILTIN_EVENT) {
        lower_event(lowering, call);
    } else {
        request(lowering, describe_request(lowering, call, builtin));
        if (!ir_is_type(call, LLVMVoidTypeKind))
            LLVMReplaceAllUsesWith(
                call, load_field(ir, ir->i32, lowering->thread, offsetof(Thread, answer)));
        LLVMInstructionEraseFromParent(call);
    }
}

static void lower_math(Lowering *lowering, LLVMValueRef call)
{
    LLVMValueRef arguments[4] = {0};
    for (unsigned i = 0; i < MIN(LLVMGetNumArgOperands(call), COUNT_OF(arguments)); i++)
        arguments[i] = LLVMGetOperand(call, i);
    ir_replace(call, vector_math_call(&lowering->ir, lowering->job->target,
                                      ir_name(ir_callee(call)), arguments));
}

static void lower_instruction(Lowering *lowering, LLVMValueRef instruction)
{
    LLVMValueRef callee = ir_callee(instruction);
    if (!callee && !polls(instruction))
        return;
    ir_move_before(&lowering->ir, instruction);
    if (!callee)
        request(lowering, REQUEST_POLL);
    else if (builtin_of(callee))
        lower_builtin(lowering, instruction, builtin_of(callee));
    else if (vector_math_has(ir_name(callee)))
        lower_math(lowering, instruction);
    else if (lowering->fibers && scalar_is_service(callee))
        lower_service(lowering, instruction);
    else if (lowering->fibers && lowering->nested_calls && !LLVMIsDeclaration(callee))
        request(lowering, REQUEST_DESCEND);
}

/* ---- Functions ---- */

/* Goes through the blocks in an order that finishes each loop before leaving it, so that a lower
 * site is further behind. Lanes wait at the end of a loop, so that none gets a turn ahead. */
static void lower_function(Lowering *lowering, LLVMValueRef function, bool is_kernel)
{
    Arena arena = {0};
    Cfg *cfg = cfg_build(&arena, function);
    lowering->thread = LLVMGetLastParam(function);
    for (unsigned i = 0; i < cfg->count; i++) {
        const Node *node = cfg->nodes[i];
        EACH_INSTRUCTION (instruction, node->block)
            lower_instruction(lowering, instruction);
        LLVMValueRef end = LLVMGetBasicBlockTerminator(node->block);
        ir_move_before(&lowering->ir, end);
        if (lowering->converges && node->loop && node->loop->last == node)
            request(lowering, REQUEST_CONVERGE);
        if (lowering->fibers && is_kernel && ir_opcode(end) == LLVMRet)
            request(lowering, REQUEST_EXIT);
    }
    arena_free(&arena);
}

bool scalar_lower(const EngineJob *job, EnginePlan *plan)
{
    Lowering lowering = {.ir = ir_open(job->module), .job = job};
    uint64_t stack = survey_module(&lowering);
    *plan = (EnginePlan){0};
    if (lowering.fibers) {
        plan->mode = stack;
        plan->warp_state_bytes = sizeof(Warp) + WARP_SIZE * stack;
    }
    ir_run_passes(job->module,
                  lowering.converges
                      ? "function(unreachableblockelim,fix-irreducible,loop-simplify)"
                      : "function(unreachableblockelim)",
                  NULL);

    LLVMValueRef kernel = scalar_pass_thread(&lowering.ir, job->kernel);
    LLVMValueRef last = LLVMGetLastFunction(job->module);
    EACH_FUNCTION (function, job->module) {
        if (!LLVMIsDeclaration(function))
            lower_function(&lowering, function, function == kernel);
        if (function == last)
            break; /* what follows was made by lowering */
    }
    ir_set_name(kernel, ENGINE_ENTRY);
    LLVMSetLinkage(kernel, LLVMExternalLinkage);
    ir_close(&lowering.ir);
    return true;
}
