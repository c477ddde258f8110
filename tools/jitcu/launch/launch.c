/* launch.c: `jitcu launch` runs one kernel on numbers and NumPy arrays. */
#include "tools/jitcu/launch/argument.h"

static jitcu_kernel *choose_kernel(const Invocation *invocation, jitcu_context *context)
{
    jitcu_kernel *kernel;
    jitcu_module *module = session_module(invocation, context, &kernel);
    if (kernel)
        return kernel;
    require_kernels(invocation, module);
    if (jitcu_module_kernel_at(module, 1))
        fail_usage(invocation, "'%s' has several kernels; choose one with --kernel",
                   invocation->operands.items[0]);
    return jitcu_module_kernel_at(module, 0);
}

static Words argument_words(const Invocation *invocation, Arena *arena)
{
    Words words = {0};
    for (size_t i = 1; i < invocation->operands.count; i++)
        words_add(arena, &words, invocation->operands.items[i]);
    VEC_EACH (word, invocation->arguments)
        words_add(arena, &words, *word);
    return words;
}

static void launch(const Invocation *invocation, jitcu_kernel *kernel, const jitcu_arg *args,
                   size_t count)
{
    jitcu_launch_options options = {.size = sizeof options,
                                    .shared_bytes = invocation->shared_bytes,
                                    .cooperative = invocation->cooperative};
    memcpy(options.grid, invocation->grid, sizeof options.grid);
    memcpy(options.block, invocation->block, sizeof options.block);
    require(jitcu_kernel_allow_shared(kernel, options.shared_bytes));
    require(jitcu_launch(kernel, &options, args, count));
}

static int launch_main(const Invocation *invocation)
{
    if (invocation->operands.count && (!invocation->grid[0] || !invocation->block[0]))
        fail_usage(invocation, "launch needs --grid and --block");
    jitcu_context *context = session_context(invocation);
    jitcu_kernel *kernel = choose_kernel(invocation, context);
    const jitcu_kernel_info *info = jitcu_kernel_describe(kernel);

    Arena arena = {0};
    Words words = argument_words(invocation, &arena);
    if (words.count != info->param_count)
        fail("%s takes %zu argument%s, but was given %zu", info->signature, info->param_count,
             info->param_count == 1 ? "" : "s", words.count);
    Argument *arguments = ARENA_ARRAY(&arena, Argument, words.count);
    jitcu_arg *args = ARENA_ARRAY(&arena, jitcu_arg, words.count);
    for (size_t i = 0; i < words.count; i++) {
        arguments[i] = (Argument){.arena = &arena,
                                  .context = context,
                                  .kernel = kernel,
                                  .index = i,
                                  .word = words.items[i]};
        argument_prepare(&arguments[i]);
        args[i] = (jitcu_arg){arguments[i].value, arguments[i].param->size};
    }

    launch(invocation, kernel, args, words.count);
    for (size_t i = 0; i < words.count; i++)
        argument_finish(&arguments[i]);
    if (invocation->report)
        summary_print(context);
    arena_free(&arena);
    return EXIT_SUCCESS;
}

static const Option options[] = {
    {"--kernel", "NAME", OPTION_TEXT, FIELD(kernel), "the kernel, unless the file has only one"},
    {"--grid", "X[,Y[,Z]]", OPTION_SHAPE, FIELD(grid), "how many blocks"},
    {"--block", "X[,Y[,Z]]", OPTION_SHAPE, FIELD(block), "how many threads in each"},
    {"--shared", "BYTES", OPTION_NUMBER, FIELD(shared_bytes), "dynamic shared memory for each"},
    {"--cooperative", NULL, OPTION_FLAG, FIELD(cooperative), "let the grid synchronize"},
    {"--report", NULL, OPTION_FLAG, FIELD(report), "afterwards, print its time and occupancy"},
    {0},
};

const Subcommand launch_command = {
    .name = "launch",
    .usage = "FILE --kernel NAME --grid X[,Y[,Z]] --block X[,Y[,Z]] ARG...",
    .summary = "Run one kernel on numbers and NumPy arrays",
    .details = "There is one ARG for each of the kernel's parameters:\n"
               "  42  -1.5  true  1,2,3    a number, or the components of a vector such as int3\n"
               "  x.npy  or  in:x.npy      an array that is read; for a struct, its bytes\n"
               "  inout:y.npy              an array that is read, and saved afterwards\n"
               "  out:z.npy:64x32[:int32]  a new array of zeros, saved afterwards\n"
               "  null                     a null pointer\n",
    .options = options,
    .main = launch_main,
};
