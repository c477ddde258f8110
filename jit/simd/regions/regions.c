/* regions.c: the steps of cutting a kernel, in order. */
#include "jit/builtins.h"
#include "jit/simd/regions/plan.h"

static bool has_warp_operation(LLVMValueRef function)
{
    EACH_BLOCK (block, function)
        EACH_INSTRUCTION (instruction, block) {
            Builtin builtin = builtin_of(instruction);
            LLVMValueRef callee = ir_callee(instruction);
            if ((builtin_effect(builtin) == EFFECT_WARP && builtin != BUILTIN_EVENT) ||
                (callee && !LLVMIsDeclaration(callee)))
                return true;
        }
    return false;
}

Regions cut_into_regions(Arena *arena, Ir *ir, LLVMValueRef kernel, AnalysisRules rules,
                         uint64_t local_bytes)
{
    Plan plan = {.arena = arena, .ir = ir, .kernel = kernel};
    plan.regions.warp_state_bytes = local_bytes;
    if (!place_cuts(&plan, rules)) {
        VEC_PUSH(arena, plan.regions.list, {kernel, 0});
        plan.regions.lockstep = true;
        return plan.regions;
    }
    find_survivors(&plan);
    VEC_EACH (start, plan.starts) {
        LLVMValueRef function = clone_region(&plan, *start);
        Resume resume = make_resume((*start)->region, has_warp_operation(function), (*start)->stop);
        VEC_PUSH(arena, plan.regions.list, {function, resume});
    }
    return plan.regions;
}
