/* cfg.c: holds dominators, loops and the block order against their definitions, on random graphs.
 */
#include "jit/ir/cfg.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { BLOCKS = 12, TRIALS = 2000 };

static LLVMValueRef random_function(Ir *ir, unsigned short *seed)
{
    LLVMValueRef function =
        LLVMAddFunction(ir->module, "f", LLVMFunctionType(ir->void_type, &ir->i1, 1, false));
    LLVMBasicBlockRef blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++)
        blocks[i] = LLVMAppendBasicBlockInContext(ir->context, function, "");
    for (int i = 0; i < BLOCKS - 1; i++) {
        LLVMPositionBuilderAtEnd(ir->builder, blocks[i]);
        long near = i + 1 + nrand48(seed) % 2 * (i < BLOCKS - 2),
             any = 1 + nrand48(seed) % (BLOCKS - 1);
        LLVMBuildCondBr(ir->builder, LLVMGetParam(function, 0), blocks[near],
                        blocks[nrand48(seed) % 2 ? any : i + 1]);
    }
    LLVMPositionBuilderAtEnd(ir->builder, blocks[BLOCKS - 1]);
    LLVMBuildRetVoid(ir->builder);
    return function;
}

/* A bit for each block that can be reached from `from` without entering `avoided`. */
static unsigned reach(const Node *from, const Node *avoided, unsigned seen)
{
    if (from == avoided || seen >> from->index & 1)
        return seen;
    seen |= 1U << from->index;
    VEC_EACH (next, from->successors)
        seen = reach(*next, avoided, seen);
    return seen;
}

/* Returns whether the graph is reducible. */
static bool check_dominators(const Cfg *cfg)
{
    bool reducible = true;
    for (unsigned i = 0; i < cfg->count; i++) {
        const Node *node = cfg->nodes[i];
        unsigned without = reach(cfg->nodes[0], node, 0), cycle = 0;
        for (unsigned j = 0; j < cfg->count; j++)
            assert_int_equal(cfg_dominates(node, cfg->nodes[j]), !(without >> j & 1));
        VEC_EACH (next, node->successors)
            if ((*next)->index <= i && !cfg_dominates(*next, node))
                cycle |= reach(*next, NULL, 0);
        /* Only an edge that closes a cycle may go backward. */
        assert_true(!cycle || cycle >> i & 1);
        reducible &= !cycle;
    }
    return reducible;
}

static void check_loop(const Cfg *cfg, const Loop *loop)
{
    unsigned latches = 0;
    VEC_EACH (from, loop->header->predecessors)
        latches |= (unsigned)cfg_dominates(loop->header, *from) << (*from)->index;
    for (unsigned i = 0; i < cfg->count; i++) {
        const Node *node = cfg->nodes[i];
        bool inside = node == loop->header || (reach(node, loop->header, 0) & latches);
        assert_int_equal(loop_contains(loop, node), inside);
        assert_int_equal(i >= loop->header->index && i <= loop->last->index, inside);
    }
}

static void random_graphs_meet_the_definitions(void **state)
{
    (void)state;
    unsigned short seed[3] = {4, 5, 6};
    unsigned loops = 0;
    LLVMContextRef context = LLVMContextCreate();
    Ir ir = ir_open(LLVMModuleCreateWithNameInContext("graphs", context));
    for (int trial = 0; trial < TRIALS; trial++) {
        Arena arena = {0};
        const Cfg *cfg = cfg_build(&arena, random_function(&ir, seed));
        for (unsigned i = check_dominators(cfg) ? 0 : cfg->count; i < cfg->count; i++)
            if (cfg->nodes[i]->loop && cfg->nodes[i]->loop->header->index == i) {
                check_loop(cfg, cfg->nodes[i]->loop);
                loops++;
            }
        arena_free(&arena);
    }
    assert_true(loops > TRIALS / 10);
    ir_close(&ir);
    LLVMContextDispose(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(random_graphs_meet_the_definitions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
