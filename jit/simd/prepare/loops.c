/* loops.c: the canonical form of control flow. LLVM does all of it but the empty latch, which is
 * where the lanes that go round again wait for each other. */
#include "jit/ir/edit.h"
#include "jit/simd/prepare/prepare.h"

static void separate_latches(Arena *arena, Ir *ir, LLVMValueRef function)
{
    const Cfg *cfg = cfg_build(arena, function);
    for (unsigned i = 0; i < cfg->count; i++) {
        const Node *node = cfg->nodes[i];
        if (node->successors.count > 1)
            VEC_EACH (target, node->successors)
                if ((*target)->index <= i) {
                    ir_split_edge(ir, node->block, (*target)->block, "again");
                    break;
                }
    }
}

static bool has_irreducible_loop(Arena *arena, LLVMValueRef function)
{
    const Cfg *cfg = cfg_build(arena, function);
    for (unsigned i = 0; i < cfg->count; i++)
        VEC_EACH (target, cfg->nodes[i]->successors)
            if ((*target)->index <= i && !cfg_dominates(*target, cfg->nodes[i]))
                return true;
    return false;
}

void simplify_loops(Arena *arena, Ir *ir)
{
    ir_run_passes(ir->module,
                  "function(lower-switch,unreachableblockelim,mem2reg,instsimplify,dce)", NULL);
    bool irreducible = false;
    EACH_FUNCTION (function, ir->module)
        irreducible |= !LLVMIsDeclaration(function) && has_irreducible_loop(arena, function);
    /* LLVM 22 loses a phi's value when it reroutes only one edge of a branch, so it gets none. */
    if (irreducible)
        ir_run_passes(ir->module, "function(reg2mem,fix-irreducible,mem2reg)", NULL);
    ir_run_passes(ir->module, "function(loop-simplify,lcssa)", NULL);
    EACH_FUNCTION (function, ir->module)
        if (!LLVMIsDeclaration(function))
            separate_latches(arena, ir, function);
}
