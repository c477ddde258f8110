/* occupancy.c: `jitcu occupancy`, for a kernel in a file or for bare numbers. */
#include "support/text.h"
#include "tools/jitcu/gpu/ptxas.h"
#include "tools/jitcu/report.h"

enum { WARP = 32, BAR_WIDTH = 32 };

/* What a block asks of an SM, whatever its size. */
typedef struct Demand {
    const jitcu_gpu *gpu;
    const char *kernel; /* NULL without a file */
    unsigned registers;
    const char *register_source; /* "given", "estimate" or "ptxas" */
    size_t shared;
    unsigned max_threads;
} Demand;

static jitcu_kernel *only_kernel(const Invocation *invocation, jitcu_module *module)
{
    if (!jitcu_module_kernel_at(module, 0))
        fail("%s has no kernel", invocation->operands.items[0]);
    if (!jitcu_module_kernel_at(module, 1))
        return jitcu_module_kernel_at(module, 0);
    Text names = {0};
    const jitcu_kernel *kernel;
    for (size_t i = 0; (kernel = jitcu_module_kernel_at(module, i)); i++)
        text_printf(&names, "%s%s", i ? ", " : "", jitcu_kernel_describe(kernel)->name);
    fail_usage(invocation, "choose a kernel with --kernel: %s", names.chars);
}

static void add_kernel(const Invocation *invocation, jitcu_context *context, Demand *demand)
{
    jitcu_kernel *kernel;
    jitcu_module *module = session_module(invocation, context, &kernel);
    if (!kernel)
        kernel = only_kernel(invocation, module);
    const jitcu_kernel_info *info = jitcu_kernel_describe(kernel);
    demand->kernel = info->name;
    demand->shared += info->shared_bytes;
    demand->max_threads = info->max_block_threads;
    if (demand->registers)
        return;
    demand->register_source = invocation->ptxas ? "ptxas" : "estimate";
    demand->registers = invocation->ptxas
                            ? ptxas_registers(invocation->ptxas, demand->gpu, module, kernel)
                            : jitcu_kernel_registers(kernel);
}

static jitcu_occupancy occupancy_at(const Demand *demand, unsigned threads)
{
    if (threads > demand->max_threads && threads <= demand->gpu->threads_per_block)
        return (jitcu_occupancy){.limiter = "launch bounds"};
    return jitcu_gpu_occupancy(demand->gpu, threads, demand->registers, demand->shared);
}

static json_t *occupancy_json(const Demand *demand, unsigned threads)
{
    jitcu_occupancy occupancy = occupancy_at(demand, threads);
    return json_pack("{sIsisisisfss}", "block", (json_int_t)threads, "blocks_per_sm",
                     occupancy.blocks_per_sm, "warps_per_sm", occupancy.warps_per_sm,
                     "threads_per_sm", occupancy.blocks_per_sm * threads, "occupancy",
                     occupancy.fraction, "limiter", occupancy.limiter);
}

static void print_json(const Demand *demand, unsigned threads, unsigned best)
{
    json_t *sweep = json_array(), *answer = occupancy_json(demand, threads);
    for (unsigned size = WARP; size <= demand->max_threads; size += WARP)
        json_array_append_new(sweep, occupancy_json(demand, size));
    json_object_update_new(
        answer, json_pack("{sssosIsssIsiso}", "gpu", demand->gpu->arch, "kernel",
                          json_text(demand->kernel), "registers", (json_int_t)demand->registers,
                          "registers_from", demand->register_source, "shared_bytes",
                          (json_int_t)demand->shared, "best_block", best, "sweep", sweep));
    report_print_json(answer);
}

static void print_demand(const Demand *demand)
{
    printf("%s%s%s (%s)\n", demand->kernel ? demand->kernel : "", demand->kernel ? " on " : "",
           demand->gpu->arch, demand->gpu->card);
    if (!demand->registers)
        puts("  registers      not counted; --regs gives them");
    else if (text_equal(demand->register_source, "estimate"))
        printf("  registers      %u per thread (an estimate; --regs or --ptxas replaces it)\n",
               demand->registers);
    else
        printf("  registers      %u per thread (%s)\n", demand->registers, demand->register_source);
    printf("  shared memory  %zu bytes per block%s\n\n", demand->shared,
           demand->shared > demand->gpu->shared_per_block ? ", more than the default limit" : "");
}

static void print_answer(const Demand *demand, unsigned threads)
{
    jitcu_occupancy occupancy = occupancy_at(demand, threads);
    if (!occupancy.blocks_per_sm) {
        printf("A block of %u threads cannot launch: limited by %s.\n", threads, occupancy.limiter);
        return;
    }
    printf("A block of %u threads gives %.0f%% occupancy, limited by %s:\n"
           "%u block%s, %u threads and %u of %u warps per SM.\n",
           threads, 100 * occupancy.fraction, occupancy.limiter, occupancy.blocks_per_sm,
           occupancy.blocks_per_sm == 1 ? "" : "s", occupancy.blocks_per_sm * threads,
           occupancy.warps_per_sm, demand->gpu->warps_per_sm);
}

/* Shows the sizes that people use, each a power of two or three times one, and the best. */
static void print_sweep(const Demand *demand, unsigned best)
{
    static const char bar[BAR_WIDTH + 1] = "################################";
    printf("\n  block  blocks/SM  %-*s  limited by\n", BAR_WIDTH + 5, "occupancy");
    for (unsigned size = WARP; size <= demand->max_threads; size += WARP) {
        if (size != best && !is_power_of_two(size % 3 ? size : size / 3))
            continue;
        jitcu_occupancy occupancy = occupancy_at(demand, size);
        printf("  %5u  %9u  %3.0f%% %-*.*s  %s\n", size, occupancy.blocks_per_sm,
               100 * occupancy.fraction, BAR_WIDTH, (int)(occupancy.fraction * BAR_WIDTH), bar,
               occupancy.limiter);
    }
    if (best)
        printf("\nThe best block size is %u: the largest that reaches %.0f%%.\n", best,
               100 * occupancy_at(demand, best).fraction);
    else
        puts("\nNo block size can launch.");
}

static int occupancy_main(const Invocation *invocation)
{
    bool has_file = invocation->operands.count > 0;
    if (invocation->operands.count > 1)
        fail_usage(invocation, "give one file, not %zu", invocation->operands.count);
    if (!has_file && (invocation->kernel || invocation->ptxas))
        fail_usage(invocation, "--kernel and --ptxas need a file");
    if (!has_file && !invocation->registers && !invocation->block[0])
        fail_usage(invocation, "give a file, or --regs and --block");
    jitcu_context *context = session_context(invocation);
    const jitcu_gpu *gpu = jitcu_context_gpu(context);
    Demand demand = {gpu,
                     NULL,
                     invocation->registers,
                     "given",
                     invocation->shared_bytes,
                     gpu->threads_per_block};
    if (has_file)
        add_kernel(invocation, context, &demand);

    unsigned best = jitcu_gpu_best_block(gpu, demand.max_threads, demand.registers, demand.shared);
    const unsigned *block = invocation->block;
    double given = (double)block[0] * block[1] * block[2];
    unsigned threads = given ? (unsigned)MIN(given, UINT32_MAX) : MAX(best, WARP);
    if (invocation->as_json) {
        print_json(&demand, threads, best);
    } else {
        print_demand(&demand);
        print_answer(&demand, threads);
        print_sweep(&demand, best);
    }
    return EXIT_SUCCESS;
}

static const Option options[] = {
    {"--kernel", "NAME", OPTION_TEXT, FIELD(kernel), "the kernel, if the file has several"},
    {"--block", "X[,Y[,Z]]", OPTION_SHAPE, FIELD(block), "threads in a block (default: the best)"},
    {"--regs", "N", OPTION_NUMBER, FIELD(registers), "registers per thread"},
    {"--smem", "BYTES", OPTION_NUMBER, FIELD(shared_bytes),
     "shared memory, beyond a kernel's static"},
    {"--ptxas", "PATH", OPTION_TEXT, FIELD(ptxas), "have NVIDIA's ptxas count the registers"},
    {"--json", NULL, OPTION_FLAG, FIELD(as_json), "print JSON"},
    {0},
};

const Subcommand occupancy_command = {
    .name = "occupancy",
    .usage = "(FILE [--kernel K] | --regs R --smem BYTES) [--block N] [--json]",
    .summary = "Tell how full a kernel keeps a GPU, what limits it, and the best block size",
    .details = "A shape that cannot launch is an answer, 0 blocks, and not an error.\n",
    .options = options,
    .main = occupancy_main,
};
