/* fallback.c: looks for the three things that the SIMD engine cannot run: a lane that spins until
 * another lane of its warp acts, a warp operation that joins lanes from different paths, and a
 * barrier, exit or wait in a function that stays a function. */
#include "jit/scalar/fallback.h"

#include "jit/builtins.h"
#include "jit/scalar/waits.h"
#include "support/common.h"

static const char SPINS[] = "lanes of one warp may wait for each other in a loop";
static const char MEETS[] = "lanes on different paths meet in one warp operation";
static const char NESTED_BARRIER[] = "a barrier is in a function that cannot be inlined";
static const char NESTED_EXIT[] = "a thread exits from a function that cannot be inlined";
static const char NESTED_WAIT[] = "a thread waits in a function that cannot be inlined";

typedef struct Finder {
    Arena arena;
    LLVMValueRef kernel;
    const uint32_t *block;
} Finder;

/* For each warp operation, the lanes that its constant masks name in some part of a function. */
typedef struct Masks {
    uint32_t named[BUILTIN_COUNT];
    LLVMValueRef example[BUILTIN_COUNT];
} Masks;

static uint32_t constant_mask(LLVMValueRef instruction)
{
    Builtin builtin = builtin_of(instruction);
    if (builtin_effect(builtin) != EFFECT_WARP || builtin == BUILTIN_EVENT)
        return 0;
    LLVMValueRef mask = LLVMIsAConstantInt(LLVMGetOperand(instruction, 0));
    return mask ? LLVMConstIntGetZExtValue(mask) : 0;
}

static void add_mask(Masks *masks, Builtin builtin, uint32_t named, LLVMValueRef example)
{
    masks->named[builtin] |= named;
    if (named)
        masks->example[builtin] = example;
}

/* The masks in all that each node dominates, or NULL if fewer than two nodes have any. */
static Masks *collect_masks(Arena *arena, const Cfg *cfg)
{
    Masks *below = ARENA_ARRAY(arena, Masks, cfg->count);
    unsigned nodes = 0;
    for (unsigned i = cfg->count; i--;) {
        const Node *node = cfg->nodes[i];
        uint32_t any = 0;
        EACH_INSTRUCTION (instruction, node->block) {
            any |= constant_mask(instruction);
            add_mask(&below[i], builtin_of(instruction), constant_mask(instruction), instruction);
        }
        nodes += any != 0;
        for (Builtin builtin = 0; node->dominator && builtin < BUILTIN_COUNT; builtin++)
            add_mask(&below[node->dominator->index], builtin, below[i].named[builtin],
                     below[i].example[builtin]);
    }
    return nodes < 2 ? NULL : below;
}

/* The way out of a loop is no arm: a loop that holds a warp operation is all but always uniform. */
static LLVMValueRef meeting_in_arms(const Node *branch, const Masks *below)
{
    Masks earlier = {0};
    VEC_EACH (successor, branch->successors) {
        const Node *arm = *successor;
        if (!node_is_arm(arm) || arm->dominator != branch || !loop_contains(branch->loop, arm))
            continue;
        for (Builtin builtin = 0; builtin < BUILTIN_COUNT; builtin++) {
            if (earlier.named[builtin] & below[arm->index].named[builtin])
                return below[arm->index].example[builtin];
            earlier.named[builtin] |= below[arm->index].named[builtin];
        }
    }
    return NULL;
}

/* Also finds arms that are written as two statements: `if (lane < 16) ...; if (lane >= 16) ...`. */
static LLVMValueRef find_meeting(const Cfg *cfg, const Lanes *lanes, const Masks *below)
{
    uint32_t kept_waiting[BUILTIN_COUNT] = {0}, present = lanes_at(lanes, cfg->nodes[0]);
    for (unsigned i = 0; i < cfg->count; i++) {
        const Node *node = cfg->nodes[i];
        uint32_t here = lanes_at(lanes, node);
        EACH_INSTRUCTION (instruction, node->block) {
            uint32_t absent = here ? constant_mask(instruction) & present & ~here : 0;
            uint32_t *waiting = &kept_waiting[builtin_of(instruction)];
            if (absent & *waiting && !(here & *waiting))
                return instruction;
            *waiting |= absent ? here : 0;
        }
        LLVMValueRef meeting = lanes_diverge(lanes, node) ? meeting_in_arms(node, below) : NULL;
        if (meeting)
            return meeting;
    }
    return NULL;
}

/* Whether only the kernel calls a function, and from places that lanes reach one at a time. */
static bool called_by_one_lane(const Finder *finder, Arena *arena, LLVMValueRef function,
                               unsigned warp)
{
    const Cfg *cfg = cfg_build(arena, finder->kernel);
    const Lanes *lanes = lanes_analyze(arena, cfg, true, finder->block, warp);
    EACH_USE (use, function) {
        const Node *node = ir_callee(LLVMGetUser(use)) ? cfg_node_of(cfg, LLVMGetUser(use)) : NULL;
        if (!node || !lanes_alone(lanes, node))
            return false;
    }
    return true;
}

static Fallback examine_warp(const Finder *finder, const Cfg *cfg, Waits waits, const Masks *masks,
                             unsigned warp)
{
    Arena arena = {0};
    bool is_kernel = cfg->function == finder->kernel;
    const Lanes *lanes = lanes_analyze(&arena, cfg, is_kernel, finder->block, warp);
    Fallback found = {0};
    LLVMValueRef meeting = masks ? find_meeting(cfg, lanes, masks) : NULL;
    if (meeting)
        found = (Fallback){MEETS, ir_place(meeting)};
    VEC_EACH (wait, waits)
        if (!found.reason && wait_needs_own_warp(&arena, cfg, lanes, *wait, is_kernel))
            found = (Fallback){SPINS, ir_place(wait->poll)};
    if (found.reason && !is_kernel && called_by_one_lane(finder, &arena, cfg->function, warp))
        found = (Fallback){0};
    arena_free(&arena);
    return found;
}

static Fallback examine_function(Finder *finder, LLVMValueRef function)
{
    const Cfg *cfg = cfg_build(&finder->arena, function);
    Waits waits = waits_find(&finder->arena, cfg);
    const Masks *masks = collect_masks(&finder->arena, cfg);
    unsigned warps = divide_up(finder->block[0] * finder->block[1] * finder->block[2], WARP_SIZE);
    /* A warp cannot give way from inside a call. With a lock it need not: the holder runs on. */
    VEC_EACH (wait, waits)
        if (function != finder->kernel && !wait_is_for_lock(*wait))
            return (Fallback){NESTED_WAIT, ir_place(wait->poll)};
    Fallback found = {0};
    for (unsigned warp = 0; (waits.count || masks) && warp < warps && !found.reason; warp++)
        found = examine_warp(finder, cfg, waits, masks, warp);
    return found;
}

static Fallback find_nested_stop(LLVMModuleRef module, LLVMValueRef kernel)
{
    EACH_FUNCTION (function, module) {
        Builtin builtin = builtin_of(function);
        if (builtin_effect(builtin) != EFFECT_BLOCK)
            continue;
        EACH_USE (use, function)
            if (LLVMGetBasicBlockParent(LLVMGetInstructionParent(LLVMGetUser(use))) != kernel)
                return (Fallback){builtin == BUILTIN_EXIT ? NESTED_EXIT : NESTED_BARRIER,
                                  ir_place(LLVMGetUser(use))};
    }
    return (Fallback){0};
}

Fallback fallback_find(LLVMModuleRef module, LLVMValueRef kernel, const uint32_t block[3])
{
    static const uint32_t usual_block[3] = {256, 1, 1};
    Finder finder = {.kernel = kernel, .block = block[0] ? block : usual_block};
    Fallback found = find_nested_stop(module, kernel);
    EACH_FUNCTION (function, module)
        if (!found.reason && !LLVMIsDeclaration(function))
            found = examine_function(&finder, function);
    arena_free(&finder.arena);
    return found;
}
