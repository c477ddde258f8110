/* inline.c: decides what to inline, which is nearly everything, and has LLVM do it.
 * Two kinds of function stay: one on each cycle of calls, and a large one with so many callers that
 * copies of copies would grow without bound. The second never holds a barrier or a warp operation,
 * since the engines find those cheapest in the kernel itself. */
#include "jit/normalize/unit.h"

/* In instructions. */
enum { ALWAYS_WORTH_IT = 400, MAX_GROWTH = 40000, MAX_SIZE = 5000000 };

typedef struct Callee {
    uint64_t size; /* with all that is inlined into it */
    bool is_open;  /* its callees are being visited */
    bool synchronizes, stays;
} Callee;

typedef struct Inliner {
    Unit *unit;
    Map callees;
} Inliner;

static uint64_t count_uses(LLVMValueRef function)
{
    uint64_t count = 0;
    EACH_USE (use, function)
        count++;
    return count;
}

static const Callee *visit(Inliner *inliner, LLVMValueRef function);

static void add_instruction(Inliner *inliner, Callee *caller, LLVMValueRef instruction)
{
    LLVMValueRef function = ir_callee(instruction);
    caller->size++;
    if (!function)
        return;
    if (LLVMIsDeclaration(function)) {
        caller->synchronizes |= builtin_effect(builtin_of(function)) != EFFECT_PURE;
        return;
    }
    const Callee *callee = visit(inliner, function);
    caller->synchronizes |= callee->synchronizes;
    if (!callee->stays)
        caller->size = MIN(caller->size + callee->size, MAX_SIZE);
}

static const Callee *visit(Inliner *inliner, LLVMValueRef function)
{
    Callee *callee = map_get(&inliner->callees, function);
    if (callee) {
        callee->stays |= callee->is_open;
        return callee;
    }
    callee = ARENA_NEW(inliner->unit->arena, Callee);
    map_put(inliner->unit->arena, &inliner->callees, function, callee);
    callee->is_open = true;
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (instruction, block)
            add_instruction(inliner, callee, instruction);
    callee->is_open = false;

    uint64_t uses = count_uses(function), growth = uses ? callee->size * (uses - 1) : 0;
    callee->stays |= ir_attribute(function, LLVMAttributeFunctionIndex, "noinline") != NULL;
    callee->stays |= !callee->synchronizes && callee->size > ALWAYS_WORTH_IT && growth > MAX_GROWTH;
    if (function != inliner->unit->function)
        ir_add_attribute(function, LLVMAttributeFunctionIndex,
                         callee->stays ? "noinline" : "alwaysinline", 0);
    return callee;
}

/* Notes to the optimizer, which no engine should have to know. */
static void drop_hint(Unit *unit, LLVMValueRef instruction)
{
    static const char *const hints[] = {"llvm.lifetime.",
                                        "llvm.assume",
                                        "llvm.prefetch",
                                        "llvm.sideeffect",
                                        "llvm.var.annotation",
                                        "llvm.donothing",
                                        "llvm.experimental.noalias.scope.decl"};
    (void)unit;
    if (!ir_calls(instruction, "llvm."))
        return;
    for (size_t i = 0; i < COUNT_OF(hints); i++) {
        if (ir_calls(instruction, hints[i])) {
            LLVMInstructionEraseFromParent(instruction);
            return;
        }
    }
}

void inline_calls(Unit *unit)
{
    Inliner inliner = {.unit = unit};
    if (visit(&inliner, unit->function)->size >= MAX_SIZE) {
        diag_error(unit->diag, unit->kernel->public.place,
                   "kernel '%s' is too large: inlined, it has over %d instructions",
                   unit->kernel->public.readable, MAX_SIZE);
        return;
    }
    ir_run_passes(unit->ir.module, "always-inline,globaldce", NULL);
    unit_rewrite(unit, drop_hint);
}
