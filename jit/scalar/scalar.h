/* scalar.h: what the parts of the scalar engine share.
 *
 * The engine runs the kernel as it stands, one thread at a time. If no thread ever has to wait, a
 * block is a plain loop. Otherwise each thread is a fiber, which writes a request into its Thread
 * and switches to the scheduler; the scheduler answers once the threads it waits for have arrived.
 *
 * The fibers' stacks are part of the block's frame, so the engine owns no memory, and a block can
 * be suspended, or abandoned after a fault, at any point. Only the kernel's own code runs on them:
 * the scheduler calls services on the worker's stack.
 *
 * EnginePlan.mode is the size of one stack, or 0 for the plain loop. */
#ifndef JIT_SCALAR_SCALAR_H
#define JIT_SCALAR_SCALAR_H

#include "jit/builtins.h"
#include "jit/engine.h"
#include "jit/lanes.h"
#include "jit/scalar/fiber.h"

/* The helpers that compiled code calls by name. */
#define SCALAR_SWITCH "jit.scalar.switch"
#define SCALAR_EVENT "jit.scalar.event"

typedef enum Request {
    REQUEST_POLL,      /* it may be waiting on memory: give the others a turn */
    REQUEST_SERVICE,   /* call `service` with `arguments` */
    REQUEST_DESCEND,   /* it may be recursing: check its stack */
    REQUEST_CONVERGE,  /* wait for the lanes that are behind, and say which arrived here */
    REQUEST_WARP,      /* do the warp operation `builtin` with `lanes` */
    REQUEST_BARRIER,   /* wait for the block, and count the operands */
    REQUEST_GRID_SYNC, /* wait for the grid */
    REQUEST_EXIT,
    REQUEST_COUNT
} Request;

typedef struct Thread {
    Fiber fiber; /* first, so that compiled code can pass the thread to fiber_switch */
    JitBlock *block;
    uint32_t index[3];
    uint32_t lane, warp;

    Request request;
    uint32_t site; /* where it was made; within a function, sites rise as control moves on */
    Builtin builtin;
    uint32_t lanes, source_lane;
    uint64_t operand;
    void (*service)(uint64_t *arguments);
    uint64_t *arguments;
    uint32_t answer;
} Thread;

/* The type of ENGINE_ENTRY. */
typedef void ThreadEntry(const void *params, Thread *thread);

/* Each thread of a warp is in exactly one of the sets: runnable, or waiting on some request. */
typedef struct Warp {
    Thread threads[WARP_SIZE];
    uint32_t runnable, waiting[REQUEST_COUNT];
    uint32_t polls; /* rounds of polling for which some lane has waited to converge */
    uint32_t stack_size;
    _Alignas(64) char stacks[];
} Warp;

static inline char *warp_stack_top(Warp *warp, unsigned lane)
{
    return warp->stacks + (size_t)(lane + 1) * warp->stack_size;
}

/* How much of its stack a parked thread uses. */
static inline size_t warp_stack_depth(Warp *warp, unsigned lane)
{
    return warp_stack_top(warp, lane) - warp->threads[lane].fiber.parked;
}

/* lower.c */
bool scalar_lower(const EngineJob *job, EnginePlan *plan);

/* calls.c: gives every defined function the Thread as a last parameter. Returns the new kernel. */
LLVMValueRef scalar_pass_thread(Ir *ir, LLVMValueRef kernel);
/* After that, the Thread that an instruction runs for. */
static inline LLVMValueRef scalar_thread_at(LLVMValueRef instruction)
{
    return LLVMGetLastParam(LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction)));
}
/* Whether a declared function is a service, rather than a builtin, an intrinsic or math. */
bool scalar_is_service(LLVMValueRef function);
/* A Thread.service that reads the arguments of `call` from an array and leaves the result first. */
LLVMValueRef scalar_service_thunk(Ir *ir, LLVMValueRef call);

/* warp.c: answers what requests it can among a warp's lanes, and makes those lanes runnable. */
void warp_answer(Warp *warp, bool polled);

#endif
