/* gpus.c: `jitcu gpus` prints the table of GPU models, a column for each. */
#include "jitcu_gpu.h"
#include "tools/jitcu/report.h"

#include <math.h>

enum { LABEL_WIDTH = 22, COLUMN_WIDTH = 8 };

typedef struct Figure {
    const char *key, *label;
    double value;
} Figure;

enum { FIGURE_COUNT = 18 };

typedef struct Figures {
    Figure row[FIGURE_COUNT];
} Figures;

static Figures figures_of(const jitcu_gpu *gpu)
{
    return (Figures){{
        {"threads_per_block", "threads per block", gpu->threads_per_block},
        {"threads_per_sm", "threads per SM", 32 * gpu->warps_per_sm},
        {"warps_per_sm", "warps per SM", gpu->warps_per_sm},
        {"blocks_per_sm", "blocks per SM", gpu->blocks_per_sm},
        {"registers_per_sm", "registers per SM", gpu->registers_per_sm},
        {"registers_per_thread", "registers per thread", gpu->registers_per_thread},
        {"shared_per_sm", "shared bytes per SM", gpu->shared_per_sm},
        {"shared_per_block", "shared bytes per block", gpu->shared_per_block},
        {"shared_per_block_opt_in", "  after opting in", gpu->shared_per_block_opt_in},
        {"shared_banks", "shared memory banks", gpu->shared_banks},
        {"constant_memory", "constant bytes", gpu->constant_memory},
        {"sms", "SMs", gpu->sm_count},
        {"cores", "cores", gpu->sm_count * gpu->cores_per_sm},
        {"clock_mhz", "clock, MHz", gpu->clock_khz / 1e3},
        {"memory_mib", "memory, MiB", (double)gpu->memory / (1 << 20)},
        {"l2_cache_kib", "L2 cache, KiB", gpu->l2_cache / 1024.0},
        {"peak_gflops", "peak float GFLOPS", jitcu_gpu_peak_flops(gpu) / 1e9},
        {"peak_gb_per_second", "peak bandwidth, GB/s", jitcu_gpu_peak_bandwidth(gpu) / 1e9},
    }};
}

static void print_table(void)
{
    const jitcu_gpu *gpu;
    for (size_t i = 0; (gpu = jitcu_gpu_at(i)); i++)
        printf("%-7s%-9s%s\n", gpu->arch, gpu->name, gpu->card);
    printf("\n%-*s", LABEL_WIDTH, "");
    for (size_t i = 0; (gpu = jitcu_gpu_at(i)); i++)
        printf("%*s", COLUMN_WIDTH, gpu->arch);
    for (int row = 0; row < FIGURE_COUNT; row++) {
        printf("\n%-*s", LABEL_WIDTH, figures_of(jitcu_gpu_at(0)).row[row].label);
        for (size_t i = 0; (gpu = jitcu_gpu_at(i)); i++)
            printf("%*.0f", COLUMN_WIDTH, figures_of(gpu).row[row].value);
    }
    puts("\n\n--gpu takes any of a model's three names. The default is sm_90.");
}

static void print_json(void)
{
    const jitcu_gpu *gpu;
    json_t *list = json_array();
    for (size_t i = 0; (gpu = jitcu_gpu_at(i)); i++) {
        json_t *entry =
            json_pack("{ssssss}", "arch", gpu->arch, "name", gpu->name, "card", gpu->card);
        Figures figures = figures_of(gpu);
        for (const Figure *figure = figures.row; figure < figures.row + FIGURE_COUNT; figure++)
            json_object_set_new(entry, figure->key, json_integer(llround(figure->value)));
        json_array_append_new(list, entry);
    }
    report_print_json(json_pack("{so}", "gpus", list));
}

static int gpus_main(const Invocation *invocation)
{
    if (invocation->operands.count)
        fail_usage(invocation, "unexpected '%s'", invocation->operands.items[0]);
    if (invocation->as_json)
        print_json();
    else
        print_table();
    return EXIT_SUCCESS;
}

static const Option options[] = {
    {"--json", NULL, OPTION_FLAG, FIELD(as_json), "print JSON"},
    {0},
};

const Subcommand gpus_command = {
    .name = "gpus",
    .usage = "[--json]",
    .summary = "List the GPUs that can be modeled, with their limits and peak rates",
    .options = options,
    .main = gpus_main,
};
