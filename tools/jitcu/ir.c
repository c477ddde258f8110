/* ir.c: `jitcu ir` prints a stage of the compiler, or its remarks. */
#include "tools/jitcu/command.h"

#include <stdio.h>

/* In the order of jitcu_stage. */
#define STAGES "frontend|scalar|vector|optimized|asm|ptx"

static void print_stage(jitcu_module *module, jitcu_text_options options, jitcu_stage stage,
                        FILE *out)
{
    char *text;
    options.stage = stage;
    require(jitcu_module_text(module, &options, &text));
    fputs(text, out);
    free(text);
}

static int ir_main(const Invocation *invocation)
{
    if (invocation->operands.count > 1)
        fail_usage(invocation, "ir takes one file");
    jitcu_stage stage = JITCU_STAGE_OPTIMIZED;
    if (invocation->stage)
        stage = choice_index(invocation, "--stage", STAGES, invocation->stage);

    jitcu_kernel *kernel;
    jitcu_module *module = session_module(invocation, session_context(invocation), &kernel);
    if (stage != JITCU_STAGE_FRONTEND)
        require_kernels(invocation, module);
    jitcu_text_options options = {.size = sizeof options, .kernel = kernel};
    memcpy(options.block, invocation->block, sizeof options.block);
    memcpy(options.grid, invocation->grid, sizeof options.grid);

    if (invocation->stage || !invocation->remarks)
        print_stage(module, options, stage, stdout);
    /* Beside a stage, remarks keep out of its way, so that other tools can read it. */
    fflush(stdout);
    if (invocation->remarks)
        print_stage(module, options, JITCU_STAGE_REMARKS, invocation->stage ? stderr : stdout);
    return EXIT_SUCCESS;
}

static const Option options[] = {
    {"--stage", "STAGE", OPTION_TEXT, FIELD(stage), "what to print (default optimized)"},
    {"--kernel", "NAME", OPTION_TEXT, FIELD(kernel), "only this kernel"},
    {"--block", "X[,Y[,Z]]", OPTION_SHAPE, FIELD(block), "the block to compile for (default 256)"},
    {"--grid", "X[,Y[,Z]]", OPTION_SHAPE, FIELD(grid), "also tune for this grid, as a run would"},
    {"--remarks", NULL, OPTION_FLAG, FIELD(remarks), "explain how each line was vectorized"},
    {0},
};

const Subcommand ir_command = {
    .name = "ir",
    .usage = "FILE [--kernel NAME] [--block X[,Y[,Z]]] [--grid X[,Y[,Z]]] [--stage STAGE] "
             "[--remarks]",
    .summary = "Show what the compiler makes of the kernels",
    .details = "Stages:\n"
               "  frontend   LLVM IR as the frontend made it\n"
               "  scalar     normalized, for one thread\n"
               "  vector     for a whole block, 32 lanes at a time\n"
               "  optimized  what the code generator is given\n"
               "  asm        machine code\n"
               "  ptx        what LLVM would make for the GPU\n",
    .options = options,
    .main = ir_main,
};
