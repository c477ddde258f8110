/* summary.c: the table of --report. */
#include "jitcu_gpu.h"
#include "tools/jitcu/command.h"

#include <inttypes.h>
#include <stdio.h>

enum { WIDEST_NAME = 48 };

typedef struct Row {
    jitcu_kernel *kernel;
    jitcu_kernel_stats stats;
} Row;

typedef VEC(Row) Rows;

static Rows launched_kernels(jitcu_context *context)
{
    Rows rows = {0};
    jitcu_module *module;
    for (size_t m = 0; (module = jitcu_context_module_at(context, m)); m++) {
        Row row = {.stats.size = sizeof row.stats};
        for (size_t k = 0; (row.kernel = jitcu_module_kernel_at(module, k)); k++) {
            jitcu_kernel_get_stats(row.kernel, &row.stats);
            if (row.stats.launches)
                VEC_PUSH(NULL, rows, row);
        }
    }
    return rows;
}

static void print_row(const jitcu_gpu *gpu, const Row *row, int name_width)
{
    const jitcu_kernel_info *info = jitcu_kernel_describe(row->kernel);
    const jitcu_kernel_stats *stats = &row->stats;
    unsigned threads = stats->block[0] * stats->block[1] * stats->block[2];
    jitcu_occupancy occupancy =
        jitcu_gpu_occupancy(gpu, threads, jitcu_kernel_registers(row->kernel),
                            info->shared_bytes + stats->shared_bytes);
    fprintf(stderr, "%-*s %9" PRIu64 " %10.3f %11.1f  %-7s %8.0f%%  %s\n", name_width, info->name,
            stats->launches, 1e3 * stats->run_seconds, 1e3 * stats->compile_seconds,
            stats->engine == JITCU_ENGINE_SIMD ? "simd" : "scalar", 100 * occupancy.fraction,
            occupancy.limiter);
    if (stats->fallback_reason)
        fprintf(stderr, "  fell back to the scalar engine: %s\n", stats->fallback_reason);
}

void summary_print(jitcu_context *context)
{
    Rows rows = launched_kernels(context);
    size_t width = strlen("kernel");
    VEC_EACH (row, rows)
        width = MAX(width, strnlen(jitcu_kernel_describe(row->kernel)->name, WIDEST_NAME));
    const jitcu_gpu *gpu = jitcu_context_gpu(context);
    if (rows.count)
        fprintf(stderr, "%-*s %9s %10s %11s  %-7s %9s  limited on %s by\n", (int)width, "kernel",
                "launches", "run ms", "compile ms", "engine", "occupancy", gpu->arch);
    else
        fputs("jitcu: no kernel was launched\n", stderr);
    VEC_EACH (row, rows)
        print_row(gpu, row, (int)width);
    VEC_FREE(rows);
}
