/* registers.c: estimates how many registers a GPU's compiler would give each thread of a kernel.
 *
 * The base is the most 32-bit words that are live at once in the optimized scalar IR. What a GPU
 * reads from its constant bank or its special registers takes none. The weights below were fitted
 * to ptxas for sm_90; docs/occupancy.md has the error. */
#include "jit/context.h"
#include "jit/instrument/instrument.h"
#include "jit/ir/cfg.h"
#include "jit/llvm/session.h"
#include "jit/passes.h"
#include "jit/pipeline.h"
#include "jit/vector_math.h"

typedef struct Liveness {
    Ir ir;
    Arena *arena;
    const Cfg *cfg;
    Map position;        /* of each instruction, from 1, in the order of the graph's nodes */
    unsigned *node_ends; /* by node: the position of its terminator */
    int *change;         /* by position: in the number of live words */
} Liveness;

static unsigned position_of(const Liveness *live, LLVMValueRef instruction)
{
    return (uintptr_t)map_get(&live->position, instruction);
}

static bool is_argument_load(const Liveness *live, LLVMValueRef value)
{
    if (!LLVMIsALoadInst(value))
        return false;
    LLVMValueRef address = LLVMGetOperand(value, 0);
    while (LLVMIsAGetElementPtrInst(address))
        address = LLVMGetOperand(address, 0);
    return address == LLVMGetParam(live->cfg->function, 0);
}

static unsigned words_of(const Liveness *live, LLVMValueRef value)
{
    Builtin builtin = builtin_of(value);
    bool is_special = builtin >= BUILTIN_BLOCK_DIM_X && builtin <= BUILTIN_DYNAMIC_SHARED;
    if (!LLVMGetFirstUse(value) || is_special || is_argument_load(live, value) ||
        LLVMIsAAllocaInst(value) || LLVMTypeOf(value) == live->ir.i1)
        return 0;
    return divide_up(ir_size_of(&live->ir, LLVMTypeOf(value)), 4);
}

/* A value from outside a loop must last through all of it. */
static unsigned needed_until(const Liveness *live, const Node *home, const Node *node,
                             unsigned position)
{
    for (const Loop *loop = node->loop; loop && !loop_contains(loop, home); loop = loop->parent)
        position = live->node_ends[loop->last->index];
    return position;
}

static unsigned last_use(const Liveness *live, const Node *home, LLVMValueRef value)
{
    unsigned last = position_of(live, value);
    EACH_USE (use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        const Node *node = cfg_node_of(live->cfg, user);
        if (node && !LLVMIsAPHINode(user))
            last = MAX(last, needed_until(live, home, node, position_of(live, user)));
        for (unsigned i = 0; LLVMIsAPHINode(user) && i < LLVMCountIncoming(user); i++) {
            node = cfg_node(live->cfg, LLVMGetIncomingBlock(user, i));
            if (node && LLVMGetIncomingValue(user, i) == value)
                last = MAX(last, needed_until(live, home, node, live->node_ends[node->index]));
        }
    }
    return last;
}

static unsigned most_live_words(LLVMValueRef function, Arena *arena)
{
    const Cfg *cfg = cfg_build(arena, function);
    Liveness live = {.ir = ir_open(LLVMGetGlobalParent(function)), .arena = arena, .cfg = cfg};
    live.node_ends = ARENA_ARRAY(arena, unsigned, cfg->count);
    uintptr_t count = 0;
    for (unsigned i = 0; i < cfg->count; i++) {
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block)
            map_put(arena, &live.position, instruction, (void *)++count);
        live.node_ends[i] = count;
    }
    live.change = ARENA_ARRAY(arena, int, count + 1);
    for (unsigned i = 0; i < cfg->count; i++) {
        EACH_INSTRUCTION (instruction, cfg->nodes[i]->block) {
            int words = (int)words_of(&live, instruction);
            live.change[position_of(&live, instruction)] += words;
            live.change[last_use(&live, cfg->nodes[i], instruction)] -= words;
        }
    }
    ir_close(&live.ir);
    int now = 0, most = 0;
    for (unsigned position = 1; position <= count; position++) {
        now += live.change[position];
        most = MAX(most, now);
    }
    return most;
}

/* Texture fetches and math are instructions or inlined code on a GPU. */
static bool makes_real_calls(LLVMModuleRef module)
{
    EACH_FUNCTION (function, module)
        if (LLVMGetFirstUse(function) && !LLVMGetIntrinsicID(function) && !builtin_of(function) &&
            !is_texture_fetch(function) && !vector_math_has(ir_name(function)))
            return true;
    return false;
}

static unsigned registers_for(LLVMValueRef kernel, Arena *arena)
{
    enum { OVERHEAD = 6, FREE_OF_COST = 32, FOR_A_CALL = 24 };
    unsigned live = most_live_words(kernel, arena), needed = live + OVERHEAD;
    /* Up to 32 registers cost no occupancy, so ptxas spends more to start loads early. */
    unsigned generous = MIN(needed + live / 4, FREE_OF_COST);
    unsigned least = makes_real_calls(LLVMGetGlobalParent(kernel)) ? FOR_A_CALL : 0;
    return MAX(MAX(needed, generous), least);
}

typedef struct Job {
    const Kernel *kernel;
    Diagnostics diag;
    Arena arena;
    unsigned registers;
} Job;

static void estimate(Job *job)
{
    JitVariant variant = {.assume.hot = true, .instrument = JIT_INSTRUMENT_REGISTERS};
    Compilation compilation = {
        .kernel = job->kernel,
        .variant = &variant,
        .context = llvm_open_context(&job->diag),
        .generator =
            machine_open_generator(&job->kernel->public.module->jit->machine, LLVMCodeGenLevelNone),
        .arena = &job->arena,
        .diag = &job->diag,
    };
    if (pipeline_run(&compilation, JIT_STAGE_SCALAR))
        job->registers = registers_for(
            LLVMGetNamedFunction(compilation.module, job->kernel->symbol), &job->arena);
    LLVMContextDispose(compilation.context);
    LLVMDisposeTargetMachine(compilation.generator);
}

/* Libraries such as CUB ask for occupancy before every launch, so the answer is kept on disk. */
static void recall_or_estimate(void *argument)
{
    Job *job = argument;
    Cache *cache = job->kernel->public.module->jit->cache;
    CacheKey key = kernel_key(job->kernel, "registers");
    Bytes kept;
    if (cache_get(cache, key, &job->arena, &kept)) {
        memcpy(&job->registers, kept.data, sizeof job->registers);
        return;
    }
    estimate(job);
    if (job->registers)
        cache_put(cache, key, (Bytes){&job->registers, sizeof job->registers});
}

unsigned jit_kernel_registers(const JitKernel *kernel)
{
    Job job = {.kernel = kernel_of(kernel)};
    jit_protect(recall_or_estimate, &job, &job.diag);
    diag_free(&job.diag);
    arena_free(&job.arena);
    return job.registers;
}
